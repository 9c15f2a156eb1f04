import shutil
from itertools import product

import pytest
from PIL import Image
from support.games import DEMO, ROOT, Transcript, cli

from webgal_py import Story, parse_scene, run_story
from webgal_py.character.layers import blink_and_talk, layers_of
from webgal_py.project.game import open_game
from webgal_py.story.library import Library
from webgal_py.ui.flowchart.charts import read_flowcharts


@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.slow
def test_every_route_ends_cleanly_and_all_endings_are_reached(language):
    endings = set()
    for first, options in ((1, 3), (2, 2)):
        for second in range(1, options + 1):
            transcript = Transcript(run_story(DEMO, choose=[1, first, second], language=language))
            assert (transcript.codes, transcript.end["reason"]) == ([], "end")
            endings.add(transcript.end["variables"]["ending"])
    assert endings == {"found", "claimed", "kept"}


@pytest.mark.parametrize(
    ("picks", "outcome"),
    [
        ([1] * 5, ("won", 5)),
        ([2] * 3, ("won", 3)),
        ([3] * 4, ("lost", 4)),
        ([1, 2, 2], ("lost", 3)),
        ([4], ("drawn", 1)),
    ],
)
@pytest.mark.slow
def test_the_duel_ends_either_way_and_leads_back_into_the_story(picks, outcome):
    transcript = Transcript(run_story(DEMO, choose=[2, *picks]))
    variables = transcript.end["variables"]
    assert (variables["duel"], variables["turn"]) == outcome
    assert (transcript.codes, variables["ending"]) == ([], "claimed")


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_the_office_is_searched_until_the_ledger_fills_a_page(language):
    story = Story(DEMO, scene="office.txt", language=language)
    looks = [3, 4, 5, 1]
    while looks:
        assert "diagnostic" not in str(story.step())
        if story.waits_for == "choice":
            story.choose(looks.pop(0))
    pages = [story.step() and story.text for _ in range(3)]
    assert len(set(pages)) == 3 and ("365" in pages[2] or "三六五" in pages[2])
    end = run_story(DEMO, scene="office.txt", language=language, stop=9)[-1]
    assert (end["textMode"], len(end["earlierLines"])) == ("page", 3)


def test_the_first_options_show_every_kind_of_skill():
    events = Transcript(run_story(DEMO)).of("skill")
    started = {(event["role"], event["skill"]) for event in events if event["type"] == "start"}
    assert {("hit", 12), ("bullet", 11), ("buff", 15)} <= started  # The stamp is the melee hit.
    kinds = {"launch", "area", "heal", "shield", "freeze", "timescale", "look", "message", "born"}
    assert kinds <= {event["type"] for event in events}
    assert [len(event["victims"]) for event in events if event["type"] == "area"] == [2]


def test_the_chinese_translation_is_whole_and_up_to_date(tmp_path):
    """After editing the demo, run `webgal-py translate game zh_CN` and fill in what is new."""
    copy = shutil.copytree(
        DEMO, tmp_path / "game", ignore=shutil.ignore_patterns("*.ogg", "*.webp")
    )
    assert "(100%)" in cli("translate", copy, "zh_CN").stdout


@pytest.mark.parametrize(
    ("save", "scene", "english", "chinese"),
    [
        ("en-5", "office.txt", "On the middle shelf", "中间的架子上"),
        ("zh-9", "office.txt", "That page is still being audited!", "那一页还在核对！"),
        ("zhduel-6", "duel.txt", "I am merely checking", "我只是检查一下"),
    ],
)
def test_saves_of_the_released_demo_go_on_at_their_line(save, scene, english, chinese):
    """That demo had a copy of each scene for each language."""
    for language, words in (("en", english), ("zh_CN", chinese)):
        events = run_story(DEMO, load=ROOT / f"tests/kept/demo/{save}.json", language=language)
        assert events[0]["scene"] == scene and words in str(events[:2])
        assert (Transcript(events).codes, events[-1]["reason"]) == ([], "end")


@pytest.mark.parametrize("outfit", ["work", "casual"])
def test_rin_blinks_and_talks_with_the_parts_of_her_pose(outfit):
    rin = Library(open_game(DEMO)).template("rin").value
    for pose, is_greeting in (("pose.stand", False), ("pose.greet", True)):
        look = (outfit, pose, "blush")
        blink, talk = blink_and_talk(rin, look)
        files = [layer.src for layer in layers_of(rin, (*look, blink[-1], talk[-1]))]
        assert {file.startswith("greet/") for file in files} == {is_greeting}
        order = [file.removeprefix("greet/") for file in files]
        assert (
            order.index("eyes/shut.webp") < order.index("blush.webp") < order.index("fringe.webp")
        )


def test_no_part_is_an_empty_image():
    for file in (DEMO / "figure").rglob("*.webp"):
        with Image.open(file) as image:
            assert min(image.size) > 1, file


def test_the_title_has_its_files():
    game = open_game(DEMO)
    folders = {"Title_img": "background", "Game_Logo": "background", "Title_bgm": "bgm"}
    assert all(game.files.has(folder, game.config[key]) for key, folder in folders.items())


def test_every_picture_and_track_of_the_story_has_a_name_in_the_gallery():
    scenes = [parse_scene(file.read_text("utf-8")) for file in (DEMO / "scene").iterdir()]
    named = {line.content for scene in scenes for line in scene if "unlockname" in line.args}
    files = {file.name for folder in ("background", "bgm") for file in (DEMO / folder).iterdir()}
    assert named == files - {"title.webp", "logo.webp"}


def test_the_flowcharts_show_the_ways_that_the_scenes_take():
    charts, problems = read_flowcharts(Library(open_game(DEMO)))
    assert (len(charts), problems) == (1, ())
    for chart in charts:
        names = [node.scene.removeprefix("scene/") for node in chart.nodes]
        texts = [(DEMO / node.scene).read_text("utf-8") for node in chart.nodes]
        ways = {(a, b) for a, b in product(range(len(names)), repeat=2) if names[b] in texts[a]}
        assert {(edge.source, edge.target) for edge in chart.edges} == ways


@pytest.mark.slow
def test_random_routes_follow_the_seed():
    runs = {
        (seed, n): str(run_story(DEMO, choose="random", seed=seed))
        for seed, n in product(range(6), "ab")
    }
    assert all(runs[seed, "a"] == runs[seed, "b"] for seed in range(6))
    assert len(set(runs.values())) > 2


def test_it_is_small():
    assert sum(file.stat().st_size for file in DEMO.rglob("*")) < 8_000_000
