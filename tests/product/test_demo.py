from itertools import product

import pytest
from PIL import Image
from support.games import DEMO, Transcript

from webgal_py import parse_scene, run_story
from webgal_py.character.layers import blink_and_talk, layers_of
from webgal_py.project.game import open_game
from webgal_py.story.library import Library
from webgal_py.ui.flowchart.charts import read_flowcharts


@pytest.mark.parametrize("language", [1, 2])
@pytest.mark.slow
def test_every_route_ends_cleanly_and_all_endings_are_reached(language):
    endings = set()
    for first, options in ((1, 3), (2, 2)):
        for second in range(1, options + 1):
            transcript = Transcript(run_story(DEMO, choose=[language, first, second]))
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
    transcript = Transcript(run_story(DEMO, choose=[3, *picks]))
    variables = transcript.end["variables"]
    assert (variables["duel"], variables["turn"]) == outcome
    assert (transcript.codes, variables["ending"]) == ([], "claimed")


@pytest.mark.parametrize("language", [1, 2])
def test_the_first_options_show_every_kind_of_skill(language):
    events = Transcript(run_story(DEMO, choose=[language])).of("skill")
    started = {(event["role"], event["skill"]) for event in events if event["type"] == "start"}
    assert {("hit", 12), ("bullet", 11), ("buff", 15)} <= started  # The stamp is the melee hit.
    kinds = {"launch", "area", "heal", "shield", "freeze", "timescale", "look", "message", "born"}
    assert kinds <= {event["type"] for event in events}
    assert [len(event["victims"]) for event in events if event["type"] == "area"] == [2]


def test_both_languages_are_staged_alike():
    def staging(language, name):
        text = (DEMO / "scene" / language / name).read_text("utf-8").replace(f"{language}/", "")
        spoken = ("say", "choose", "intro", "getUserInput")
        return [s.command if s.command in spoken else s for s in parse_scene(text)]

    for scene in (DEMO / "scene/en").iterdir():
        assert staging("en", scene.name) == staging("zh", scene.name)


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
    scenes = [parse_scene(file.read_text("utf-8")) for file in (DEMO / "scene/en").iterdir()]
    named = {line.content for scene in scenes for line in scene if "unlockname" in line.args}
    files = {file.name for folder in ("background", "bgm") for file in (DEMO / folder).iterdir()}
    assert named == files - {"title.webp", "logo.webp"}


def test_the_flowcharts_show_the_ways_that_the_scenes_take():
    charts, problems = read_flowcharts(Library(open_game(DEMO)))
    assert (len(charts), problems) == (2, ())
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
