"""The whole player in a game with translations."""

from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageChops
from support.app_driver import AppDriver
from support.clips import sound, tone
from support.games import BLUE, GREEN, RED, GameFolder, cli
from support.listening import HIGH, LOW, level
from support.stories import exactly, stories
from support.translating import fill_in, translated

from webgal_py.story.runner import Halt, Start

TEXT_BOX = (0, 235, 640, 340)


def is_same(first, second, box=TEXT_BOX):
    return ImageChops.difference(first.crop(box), second.crop(box)).convert("RGB").getbbox() is None


def switch(app):
    return app.press("options").tap("story_language").wait(500).press("back").wait(1000)


def test_a_switch_in_mid_line_shows_what_a_game_in_that_language_would(game, launch):
    wanted = launch("Anne:Guten Abend, 1.").wait(9000).frame()
    lines = ["setVar:n=1", "Ann:Good evening, {n}. -next", "setVar:n=2", "setTextbox:on", "Two"]
    translated(game, lines, {"Ann": "Anne", "Good evening, {n}.": "Guten Abend, {n}."})
    app = launch().wait(50)
    before = app.state
    assert is_same(switch(app).frame(), wanted)
    assert app.state is before and app.problems == []
    assert launch().wait(1).screen.translator.language == "de"


@pytest.mark.parametrize(
    ("source", "other", "keys"),
    [
        (["Ann:One", "Two"], ["Anne:Eins", "Zwei"], ["confirm"] * 2 + ["backlog"]),
        (["choose:One|Two"], ["choose:Eins|Zwei"], []),
        (["choose:One|Two", "Two"], ["choose:Eins|Zwei", "Zwei"], ["confirm"] * 2 + ["backlog"]),
        (["intro:One|Two -hold"], ["intro:Eins|Zwei -hold"], []),
        (["getUserInput:a -title=One"], ["getUserInput:a -title=Eins -buttonText=Gut"], []),
        (["showText:One {n}", "setVar:n=3", "Two"], ["showText:Eins 3", "Zwei"], []),
        (
            ["textMode:page", "Ann:One -next", "Two"],
            ["textMode:page", "Anne:Eins -next", "Zwei"],
            [],
        ),
        (["choose:One|Two -timeout=60000"], ["choose:Eins|Zwei -timeout=60000"], []),
        (["choose:One -areas=[[0,0,900,900]]"], ["choose:Eins -areas=[[0,0,900,900]]"], []),
    ],
)
def test_each_kind_of_text_is_drawn_translated(game, opengl, tmp_path, source, other, keys):
    def picture(name):
        with closing(AppDriver(game.root, tmp_path / name)) as app:
            app.set(story_language="de", reduced_motion=True).wait(9000)
            for key in keys:
                app.press(key).wait(9000)
            assert app.problems == []
            return app.frame()

    game.scene(*other)
    wanted = picture("plain")
    words = {"Ann": "Anne", "One": "Eins", "Two": "Zwei", "One|Two": "Eins|Zwei", "OK": "Gut"}
    translated(game, source, words | {"One {n}": "Eins {n}"})
    assert is_same(picture("translated"), wanted, (0, 0, 640, 340))


def test_the_story_follows_the_menus_until_the_player_picks_its_language(game, launch):
    game.write("config.txt", "Game_name:Rain;\nStory_language:en;")
    translated(game, ["One"], {"Rain": "Regen"})
    app = launch(title=True)
    assert app.set(language="de").wait(1).shell.caption == "Regen"
    assert app.set(language="fr").wait(1).shell.caption == "Rain"
    app.tap("options").tap("story_language")
    assert (app.page, app.shell.page.focus) == ("Options", "story_language")
    assert app.set(language="en").wait(1).shell.caption == "Regen"
    app.tap("second_language").tap("story_language")
    assert app.ui.languages == ("en", "de")


def test_traditional_menus_take_hong_kongs_translation_and_its_letter_forms(game, launch):
    game.write("config.txt", "Game_name:Rain;\nStory_language:en;")
    translated(game, ["One"], {"Rain": "下雨"}, "zh_CN")
    translated(game, ["One"], {"Rain": "落雨"}, "zh_HK")
    app = launch(title=True).set(language="zh_TW").wait(1)
    assert (app.shell.caption, app.shell.screen.brush.language) == ("落雨", "zh_TW")


def test_a_game_with_no_translation_has_no_such_options(launch):
    keys = {control.key for control in launch("One").press("options").shell.page.controls()}
    assert "language" in keys and not keys & {"story_language", "second_language"}


def test_a_switch_keeps_what_is_typed_in_a_question(game, launch):
    translated(game, ["getUserInput:name"], {"OK": "Gut"})
    app = launch().wait(1000)
    app.shell.field.insert("An")
    prompt = app.set(story_language="de").wait(1).screen.prompt
    assert (prompt.question.button, prompt.field.text) == ("Gut", "An")


def test_a_translation_replaces_pictures_and_parts_but_not_where_they_stand(game, launch):
    game.doll()
    game.image("background/a.png", (16, 9), RED)
    game.image("translation/de/background/A.png", (16, 9), GREEN)
    game.image("translation/de/figure/yuki/body.png", (100, 170), BLUE)
    app = launch("changeBg:a.png -next", "character:yuki -framing=waist -next", "One").wait(2000)
    assert app.pixel(100, 100)[:3] == RED
    assert (switch(app).pixel(100, 100)[:3], app.pixel(1280, 900)[:3]) == (GREEN, BLUE)
    placed = exactly(app.state)
    assert exactly(launch().wait(2000).state) == placed
    assert switch(launch().wait(2000)).pixel(100, 100)[:3] == RED


def test_a_translation_replaces_voices(game, launch):
    game.write("vocal/a.wav", sound(tone(LOW, 900)))
    game.write("translation/de/vocal/a.wav", sound(tone(HIGH, 900)))
    app = launch("One", "Two -a.wav").wait(2000)  # The first voice has been made ready by then.
    switch(app).speakers.render(app.now)
    heard = app.click().speakers.render(app.now + 300)[:, 0]
    assert level(heard, HIGH) > 20 * level(heard, LOW)


def test_shot_and_record_take_a_language(game, tmp_path):
    translated(game, ["One"], ["Eins"])
    other = GameFolder(tmp_path / "other")
    other.scene("Eins")
    for command, suffix in (("shot", "png"), ("record", "mp4")):
        files = [tmp_path / f"{name}.{suffix}" for name in "ab"]
        size = ("--size", "320x180")
        cli(command, game.root, *size, "--language", "de", "-o", files[0], LP_NUM_THREADS="0")
        cli(command, other.root, *size, "-o", files[1], LP_NUM_THREADS="0")
        assert files[0].read_bytes() == files[1].read_bytes()


def test_watch_follows_the_translation_and_its_pictures(game, watch):
    def shown():
        return app.screen.translator.state(app.state).dialogue.text

    game.image("background/a.png", (16, 9), RED)
    app = watch("changeBg:a.png -next", "One", "Two").next().set(story_language="de")
    translated(game, [], ["Eins", "Zwei"])
    first = app.sees("translation/de.po").frame()
    assert shown() == "Zwei"
    fill_in(game, {"Two": "Zwo"})
    assert not is_same(app.sees("translation/de.po").frame(), first) and shown() == "Zwo"
    for color in (GREEN, BLUE):
        game.image("translation/de/background/a.png", (16, 9), color)
        assert app.sees("translation/de/background/a.png").wait(2000).pixel(100, 500)[:3] == color
    whole = (game.root / "translation/de.po").read_text("utf-8")
    game.write("translation/de.po", whole + "oops")
    app.sees("translation/de.po")
    assert ([fault.code for fault in app.faults.found], shown()) == (["bad-translation"], "Two")
    game.write("translation/de.po", whole)
    assert (app.sees("translation/de.po").faults.found, shown()) == ([], "Zwo")


@settings(max_examples=6)
@given(stories(), st.randoms(use_true_random=False))
def test_a_switch_at_any_stop_changes_no_state_and_no_read_mark(
    opengl, tmp_path_factory, generated, dice
):
    game = generated.write(tmp_path_factory.mktemp("game"))
    translated(game, [], lambda text: f"«{text}» " * 3)
    translated(game, [], lambda text: "雪" if len(text) % 2 else "", "ja")

    def played(languages):
        home, states = tmp_path_factory.mktemp("home"), []
        with closing(AppDriver(game.root, home, start=Start(seed=7), size=(160, 90))) as app:
            app.set(text_speed=100)
            while app.player and len(states) < 25:
                player, batch = app.player, app.player.batch
                if batch.halt.is_stop:
                    states.append(exactly(batch.state))
                    first, second = dice.choice(languages), dice.choice(languages)
                    app.set(story_language=first, second_language=second).wait(0)
                while app.player and player.batch is batch:
                    if batch.halt is Halt.CHOICE:
                        player.pick(generated.pick(batch.state), app.now)
                    else:
                        player.submit(app.now)
                    if player.batch is batch:
                        app.wait(40)
            return states, app.ui.profile.read, app.ui.profile.gallery

    assert played(["", "de", "ja"]) == played([""])


def test_a_second_language_keeps_its_own_punctuation(game, launch):
    def second_row(first):
        game.write("config.txt", "Story_language:en;")
        translated(game, [f"{first}:You’re “here”…"], [first])  # Unread, so not dimmed.
        app = launch().set(story_language="de", second_language="en").wait(9000)
        return app.frame().crop((0, 295, 640, 335))

    row = second_row("你来了")
    assert len(row.getcolors(100_000)) > 200 and row.tobytes() == second_row("Da").tobytes()


def test_a_translation_has_its_own_pauses_and_a_second_language_is_not_typed(game, launch):
    game.write("config.txt", "Story_language:en;")
    translated(game, ["[One](pause=click), and many more words", "Two"], ["[A](pause=700) b", ""])

    def typing_time(**languages):
        launch().set(**languages).wait(1)
        app = launch().wait(1)
        assert not app.screen.textbox.has_more_pages
        return app.screen.textbox.last_letter_at

    alone = typing_time(story_language="de")
    assert alone > 700 and typing_time(second_language="en") == alone


@pytest.mark.parametrize("sheet", ["", ".Choose_item { font-size: 60px; background: navy; }"])
def test_an_option_shows_its_second_language(game, launch, sheet):
    def picture(text):
        translated(game, ["choose:One|Two"], [text, "Zwei"])
        app = launch().set(story_language="en", second_language="de").wait(2000)
        assert app.problems == []
        return app.frame()

    game.write("config.txt", "Story_language:en;")
    if sheet:
        game.write("template/Stage/Choose/choose.scss", sheet)
    assert not is_same(picture("Eins"), picture("Uno"), (0, 0, 640, 340))
