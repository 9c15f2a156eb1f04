"""Real files are edited under a running player."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageChops
from support.clips import sound, tone
from support.fights import CAST, HIT, FightBuilder
from support.games import BLACK, BLUE, BODY, DOLL, FACE, GREEN, RED, YELLOW
from support.stories import stories

from webgal_py.story.playthrough import Playthrough
from webgal_py.story.runner import Halt, Start, Story
from webgal_py.tools.watch.rerun import PlayedHistory, rerun_story

BRANCHING = [
    *("setVar:gold=1", "getUserInput:name", "choose:Left:left|Right:right"),
    *("label:left", ":Went left", "end"),
    *("label:right", "setVar:gold=gold+1", ":One", ":{name} has {gold}", ":Three", ":Four"),
]


@pytest.fixture
def midway(watch):
    app = watch(*BRANCHING).wait(500)
    app.shell.field.insert("Ann")
    app.press("confirm").choose(2).next()
    assert app.words == "Ann has 2"
    return app


def edited(old, *new):
    index = BRANCHING.index(old)
    return [*BRANCHING[:index], *new, *BRANCHING[index + 1 :]]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (edited("setVar:gold=1", "; a note", ":New", "setVar:gold=40"), "Ann has 41"),
        (edited(":{name} has {gold}", ":Now {name} holds {gold}"), "Now Ann holds 2"),
        (edited(":One", ":One", ":Inserted"), "Ann has 2"),
        (edited(":One"), "Ann has 2"),
        (
            edited("choose:Left:left|Right:right", "choose:Up:left|Go east:right|Left:left"),
            "Ann has 2",
        ),
        (edited("choose:Left:left|Right:right", "choose:Right:right|Left:left"), "Ann has 2"),
        (edited(":One", "choose:Back:left|On:on", "label:on", ":One"), "Ann has 2"),
        (edited(":{name} has {gold}"), "Three"),
        (edited(":{name} has {gold}", ":{name} has {gold} -next"), "Three"),
        (edited(":One", ":One", "jumpLabel:left"), "Went left"),
    ],
    ids=str,
)
def test_an_edit_applies_as_if_written_from_the_start(game, midway, lines, words):
    game.scene(*lines)
    assert midway.sees().words == words


def test_an_edit_of_a_skill_or_of_its_row_changes_the_fight_so_far(game, watch):
    arena = FightBuilder(game).skill("section(99){impact(0);};" + HIT)
    game.image("figure/dot.png", (4, 4), RED)
    app = watch(*arena.opening, CAST, ":{B.hp} left", ":End").wait(1000)
    assert app.words == "90 left"
    game.write("skill/all.dsl", f"skill(1){{section(99){{impact(0);impact(9);}};{HIT}}};")
    assert app.sees("skill/all.dsl").words == "80 left"
    game.write("skill/skills.json", [{"id": 1, "targetType": 1, "damage": 25}])
    assert app.sees("skill/skills.json").words == "50 left"


def test_play_and_rollback_go_on_in_the_edited_story(game, midway):
    game.scene(*edited(":One", ":Uno"), ":Five")
    assert midway.sees().press("previous").words == "Uno"
    assert [midway.next().words for _ in range(4)] == ["Ann has 2", "Three", "Four", "Five"]


@pytest.mark.parametrize("kept", [0, 1, 3, 8, 9])
def test_a_half_written_file_loses_nothing(game, midway, kept):
    game.scene(*BRANCHING[:kept])
    assert midway.sees().page is None
    game.scene(*edited("setVar:gold=1", "setVar:gold=7"))
    assert midway.sees().words == "Ann has 8"


def test_an_editor_may_save_by_renaming(game, midway):
    scene = game.root / "scene/start.txt"
    scene.rename(scene.with_name("start.txt~"))
    assert midway.sees().words == "Ann has 2"
    game.write("scene/.start.txt.tmp", "\n".join(edited("setVar:gold=1", "setVar:gold=2"))).rename(
        scene
    )
    assert (midway.sees().words, midway.faults.found) == ("Ann has 3", [])


def test_dice_loops_and_globals_come_out_the_same(game, watch):
    lines = [
        *("setVar:die=random(1000000)", "setVar:n=0", "setVar:runs=runs+1 -global", "label:top"),
        *("setVar:n=n+1", ":{n} {die} {runs}", "jumpLabel:top -when=n<5"),
    ]
    game.write("config.txt", "runs:0;")
    app = watch(*lines).next().next()
    before = app.words
    for extra in range(1, 3):
        game.scene(*[":New"] * extra, *lines)
        assert app.sees().words == before
    assert before[0] + before[-1] == "31"


def test_a_loaded_game_is_retraced_too(game, watch, midway):
    app = watch(title=True).tap("continue")
    game.scene(*edited("setVar:gold=1", "setVar:gold=5"))
    assert app.sees().words == "Ann has 6"


def test_a_long_loaded_game_is_retraced_from_its_oldest_line(game, watch):
    many = [f":Line {n}" for n in range(300)]
    watch(*many, ":Old -next", "choose:A").set(skips_unread=True).press("leap").wait(10)
    app = watch(title=True).tap("continue")
    game.scene(":First", *many, ":New -next", "choose:A|B")
    assert (app.sees().words, len(app.state.choice.options)) == ("New", 2)


def test_the_line_that_play_began_at_moves_with_the_text(game, watch):
    app = watch("setVar:a=1", ":One", ":Two {a}", ":Three {a}", start=Start("start.txt", 3)).next()
    game.scene(":New", ":Newer", "setVar:a=2", ":One", ":Two {a}", ":Three {a}")
    assert app.sees().words == "Three 2"
    assert app.press("previous", "previous").words == "Two 2"


def test_parts_templates_and_backgrounds(game, watch):
    game.doll()
    app = watch("changeBg:sky.png -next", "character:yuki -next", ":Hi").wait(2000)
    assert (app.pixel(*FACE), [f.code for f in app.faults.found]) == (
        GREEN,
        ["missing-asset"],
    )
    game.image("figure/yuki/calm.png", (40, 40), RED)
    assert app.sees("figure/yuki/calm.png").pixel(*FACE) == RED
    game.write("figure/yuki/figure.json", DOLL | {"presets": {"default": ["face.sad"]}})
    assert (app.sees("figure/yuki/figure.json").pixel(*FACE), app.pixel(*BODY)) == (
        BLUE,
        BLACK,
    )
    game.image("background/sky.png", (16, 9), YELLOW)
    assert (app.sees("background/sky.png").pixel(*BODY), app.faults.found) == (YELLOW, [])


def test_a_fault_shows_in_the_window_until_it_is_mended(game, watch):
    game.doll()
    app = watch("character:yuki -next", ":Hi").wait(2000)
    game.write("figure/yuki/figure.json", json.dumps(DOLL)[:50])
    faulty = app.sees("figure/yuki/figure.json").frame()
    assert [(f.code, f.line) for f in app.faults.found] == [("bad-json", 1)]
    app.overlay.dismiss()
    assert ImageChops.difference(faulty, app.frame()).getbbox()[1] < 40
    game.doll()
    assert (app.sees("figure/yuki/figure.json").pixel(*FACE), app.faults.found) == (GREEN, [])


def test_a_figure_may_become_another_kind(game, watch):
    game.doll()
    game.image("figure/a.png", (100, 200), RED)
    app = watch("changeFigure:a.png -next", ":Hi").wait(2000)
    for line, color in (("character:yuki", GREEN), ("changeFigure:a.png", RED)):
        game.scene(f"{line} -next", ":Hi")
        assert app.sees("scene/start.txt").wait(2000).pixel(*FACE) == color


def test_an_edited_animation_plays_again(game, watch):
    def slide(x):
        frames = [{"position": {"x": 0}, "duration": 0}, {"position": {"x": x}, "duration": 2000}]
        game.write("animation/slide.json", frames)

    game.doll()
    slide(100)
    app = watch("character:yuki", "setAnimation:slide -target=yuki").next().wait(5000)
    slide(800)
    assert app.sees("animation/slide.json").pixel(FACE[0] + 800, FACE[1]) == BLACK
    assert app.wait(2000).pixel(FACE[0] + 800, FACE[1]) == GREEN


def test_replaced_music_is_heard_and_other_edits_leave_it_playing(game, watch):
    def hertz():
        app.speakers.render(app.now)
        samples = app.speakers.render(app.wait(1000).now)[:, 0]
        return np.abs(np.fft.rfft(samples)).argmax()

    game.write("bgm/a.wav", sound(tone(200, 9000)))
    app = watch("bgm:a.wav", ":Hi")
    assert hertz() == 200
    game.scene("bgm:a.wav", ":Hello")
    assert app.sees().ui.sound.music_position(app.now)[0] > 1500
    game.write("bgm/a.wav", sound(tone(900, 9000)))
    app.sees("bgm/a.wav")
    assert hertz() == 900


def test_settings_and_style_sheets(game, watch):
    app = watch(":{Greeting}")
    game.write("config.txt", "Game_name:Renamed;\nGreeting:Hello;\nDefault_Language:ja;")
    app.sees("config.txt")
    assert (app.shell.caption, app.words, app.ui.language) == ("Renamed", "Hello", "ja")
    sheet = "template/Stage/TextBox/textbox.scss"
    box = "position:absolute;left:0;right:0;bottom:0;height:400px"
    game.write(sheet, f".TextBox_main {{{box}}} .TextBox_Background {{background:#00f}}")
    red, _, blue = app.set(box_opacity=100).sees(sheet).pixel(100, 1350)
    assert (red, blue) == (0, 255)


def test_the_control_bar_follows_the_theme(game, watch):
    def colors():
        return np.ptp(np.asarray(app.frame()).astype(int), axis=2).max()

    app = watch(":Hi").set(bar_is_locked=True).wait(2000)
    assert colors() > 100
    game.write("template/theme.json", {"colors": {"panel": "#333", "accent": "#ccc"}})
    app.sees("template/theme.json").wait(5000)
    assert colors() <= 16


def test_the_title_follows_too(game, watch):
    app = watch(":Hi", title=True)
    game.image("background/t.png", (16, 9), RED)
    game.write("config.txt", "Title_img:t.png;")
    assert app.sees("config.txt", "background/t.png").pixel(2000, 200) == RED


def test_the_inspector_shows_what_changes(game, watch):
    game.doll()
    app = watch("character:yuki -next", ":Hi", "setVar:n=1", "setVar:n=2 -global", ":Hi")
    plain = app.wait(2000).frame()
    app.overlay.inspects = True
    first, second = app.frame(), app.next().wait(2000).frame()
    assert ImageChops.difference(plain, first).getbbox()[2] > 400
    assert ImageChops.difference(first, second).crop((0, 0, 640, 250)).getbbox()[2] < 240


@settings(max_examples=30)
@given(stories(), st.randoms(use_true_random=False))
@pytest.mark.slow
def test_lines_added_anywhere_change_nothing_else(tmp_path_factory, generated, dice):
    library = generated.library(tmp_path_factory.mktemp("game"))
    story = Story(library, Start(seed=generated.seed))
    playthrough = Playthrough(story, depth=None)
    for _ in range(dice.randint(1, 60)):
        if playthrough.past and playthrough.batch.halt is Halt.CHOICE:
            playthrough.choose(generated.pick(playthrough.batch.state))
        elif playthrough.past and playthrough.batch.halt is Halt.INPUT:
            playthrough.reply(generated.typed(playthrough.batch.state))
        if playthrough.go_on().halt.is_final:
            break
    if not playthrough.batch.halt.is_stop and not playthrough.step_back():
        return
    history = PlayedHistory(list(playthrough.past), dict(library.scenes), story.start, True, {})
    for file, lines in generated.scenes.items():
        added = list(lines)
        for number in range(3):
            added.insert(dice.randrange(len(added)), f"label:new{number};")
        (library.game.files.root / "scene" / file).write_text("\n".join(added), "utf-8")
    library.refresh({f"scene/{file}" for file in generated.scenes})
    found = rerun_story(history, library, story.profile)
    before, after = playthrough.batch.state, found.entries[-1].batch.state
    assert found.is_exact
    assert repr((after.variables, after.random, after.dialogue.text)) == repr(
        (before.variables, before.random, before.dialogue.text)
    )


def test_in_a_real_window(desktop, game):
    for name, color in {"red": RED, "green": GREEN, "blue": BLUE}.items():
        game.image(f"background/{name}.png", (160, 90), color)
    game.scene("changeBg:red.png -duration=0", "changeBg:green.png -duration=0 -next", ":Hi")
    sky = (1200, 450)
    desktop.start(game.root, "--watch", "--scene", "start.txt")
    desktop.until(lambda: desktop.sees(sky, RED))
    desktop.key("space")
    desktop.until(lambda: desktop.sees(sky, GREEN))
    game.scene("changeBg:red.png -duration=0", "changeBg:blue.png -duration=0 -next", ":Hi")
    desktop.until(lambda: desktop.sees(sky, BLUE))
    desktop.key("F12")
    desktop.until(lambda: not desktop.sees((28, 40), BLUE))
