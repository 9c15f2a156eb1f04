"""The title, the menus and the extras, by mouse, keys and controller."""

import errno
import json
import math
import string

import pytest
from PIL import ImageChops
from support.games import BLUE, FACE, GREEN, RED, ROOT, WHITE, YELLOW, HeldJobs

from webgal_py.script.typed_text import reveal
from webgal_py.story.options import LANGUAGES, Options
from webgal_py.ui.screens.actions import Action
from webgal_py.ui.words import default_language, words_of

LINES = [f"Ann:Line {number}" for number in range(1, 9)]
SKY = (2000, 200)


def enabled(app):
    return [control.key for control in app.shell.page.controls() if control.enabled]


def pad(app, *names):
    from webgal_py.app.window import press_button

    for name in names:
        press_button(app.shell, name, True)
        press_button(app.shell, name, False)
        app.wait(300)
    return app


def save_file(app, slot):
    return app.store.folder / "saves" / f"{slot}.json"


def chart(game, *scenes):
    nodes = [{"id": s, "data": {"label": s, "sceneName": f"{s}.txt"}} for s in scenes]
    edges = [{"source": scenes[0], "target": scene} for scene in scenes[1:]]
    main = {"id": "m", "name": "Main", "type": "main", "nodes": nodes, "edges": edges}
    game.write("flowchart.json", {"flowcharts": [main]})


def test_logos_come_before_the_title_and_a_click_skips_one(game, launch):
    for name, color in {"a": RED, "b": GREEN, "title": BLUE}.items():
        game.image(f"background/{name}.png", (16, 9), color)
    game.write("config.txt", "Game_Logo:a.png|gone.png|b.png;\nTitle_img:title.png;")
    app = launch(*LINES, title=True)
    assert (app.pixel(*SKY), app.wait(2500).pixel(*SKY)) == (WHITE, RED)
    assert app.click().wait(2500).pixel(*SKY) == GREEN
    assert app.wait(2500).wait(500).pixel(*SKY) == BLUE
    assert [(p.code, p.file) for p in app.problems] == [("missing-asset", "config.txt")]


def test_the_landing_picture_waits_for_a_click_before_the_logos(game, launch):
    for name, color in {"landing": RED, "logo": GREEN, "title": BLUE}.items():
        game.image(f"background/{name}.png", (16, 9), color)
    game.write("config.txt", "Landing_img:landing.png;\nGame_Logo:logo.png;\nTitle_img:title.png;")
    app = launch(*LINES, title=True)
    assert app.wait(500).wait(60_000).pixel(*SKY) == RED
    assert app.click().wait(2500).pixel(*SKY) == GREEN
    assert (app.wait(2500).wait(500).pixel(*SKY), app.problems) == (BLUE, [])


def test_continue_returns_to_the_last_line_until_the_story_has_ended(launch):
    app = launch(":One", ":Two", "end", title=True)
    assert enabled(app) == ["start", "load", "options", "exit"]
    app.tap("start").next()
    app = launch(title=True).press("confirm")
    assert app.text == "Two"
    app.next().press("confirm", "confirm")  # A player who is still clicking starts nothing.
    assert (app.page, "continue" in enabled(app)) == ("Title", False)
    assert app.wait(1000).tap("start").text == "One"


def test_the_place_is_kept_within_a_second_with_no_goodbye(launch):
    app = launch(*LINES).next().next().wait(1000)
    assert app.store.summary("continue").result().text == "Line 3"


def test_a_new_game_does_not_lose_the_place_that_was_left(launch):
    app = launch(*LINES).next().next().press("title").tap("yes").tap("start").wait(2000)
    app.press("load").tap(1, "yes")
    assert app.text == "Line 3"


def test_a_story_that_cannot_go_on_says_why(launch):
    app = launch(":One", "label:a", "jumpLabel:a").next()
    assert app.page == "Dialog"
    assert "scene/start.txt" in app.shell.page.detail
    assert app.wait(1000).press("confirm").tap("continue").text == "One"


def test_a_slot_shows_its_picture_and_overwriting_and_deleting_ask(game, launch):
    game.image("background/red.png", (16, 9), RED)
    app = launch("changeBg:red.png -next", *LINES).wait(2000).press("save", "next").tap(0).wait(500)
    assert app.pixel(250, 540) == pytest.approx(RED, abs=4)  # The text box is not in it.
    app.press("back").next().press("save", "confirm", "confirm")
    assert app.store.summary("11").result()[1:3] == ("Ann", "Line 1")
    assert app.press("confirm").tap("yes").store.summary("11").result().text == "Line 2"
    assert "11" in app.press("erase", "back").store.slots()
    assert "11" not in app.tap(("erase", 0), "yes").store.slots()


def test_a_load_restores_the_stage_and_a_choice_without_waiting_for_pictures(game, launch):
    game.doll()
    launch("character:yuki/+face.sad -next", "pixiPerform:rain", "choose:A|B:b", "label:b", ":B")
    jobs = HeldJobs()
    app = launch(title=True, held=jobs).press("confirm")
    assert (app.state.stage.particles.keys(), len(jobs.jobs)) == ({"rain"}, 1)
    assert app.choose(2).text == "B"
    jobs.release_all()
    assert app.wait(1000).wait(1000).pixel(*FACE) == pytest.approx(BLUE, abs=90)


def test_a_save_whose_line_has_gone_offers_the_start_of_its_scene(launch):
    launch(*LINES).next().next()
    app = launch(":All", ":new", ":words", title=True).tap("continue")
    assert "cannot be found" in app.shell.page.text
    assert app.tap("yes").text == "All"


@pytest.mark.parametrize(("change", "words"), [("{", "damaged"), ("newer", "newer")])
def test_an_unreadable_save_is_explained_and_not_overwritten_unasked(launch, change, words):
    app = launch(*LINES).press("quick_save")
    file = save_file(app, "quick")
    text = json.dumps(json.loads(file.read_text("utf-8")) | {"version": 99})
    file.write_text(text := text if change == "newer" else change)
    assert words in app.press("quick_load").shell.page.text
    app.press("back", "quick_save", "confirm")
    assert (app.page, file.read_text()) == (None, text)
    assert app.press("quick_save").tap("yes").store.summary("quick").result().text == "Line 1"


def test_export_clear_and_import(launch):
    app = launch(*LINES).next().press("save", "confirm").tap(("tab", "data"), "export", "ok")
    app.tap("clear-all", "yes")
    assert (app.page, app.store.slots(), app.ui.profile.read) == ("Title", set(), {})
    app.tap("options", ("tab", "data"), "import").press("confirm", "confirm")
    assert app.tap(("tab", "load"), 0).text == "Line 2"


def test_options_are_set_by_key_and_mouse_and_kept(launch):
    app = launch(":{$userData.optionData.textSpeed}", ":{$userData.optionData.language}")
    app.press("options", "right", "down", "right", "right").tap("high_contrast")
    app.click(2000, 330)
    app.shell.drag(0, 900)
    assert launch().ui.options == Options("ja", text_speed=60, high_contrast=True, voice_volume=0)
    app = launch()
    assert (app.text, app.next().text) == ("60", "2")


def test_the_sample_is_typed_at_the_chosen_speed(launch):
    def typed(speed):
        app = launch(":Hi").set(text_speed=speed).press("options").wait(600)
        return app.frame().crop((60, 280, 580, 345)).convert("L").point(lambda v: v > 200).getbbox()

    assert typed(0)[2] < typed(100)[2] - 200


def test_reduced_motion_stills_moves_and_weather(game, launch):
    game.doll()
    app = launch("character:yuki", "pixiPerform:snow", "setAnimation:shake -target=yuki")
    app.set(reduced_motion=True).next()
    assert not ImageChops.difference(app.wait(100).frame(), app.wait(150).frame()).getbbox()


def test_the_bar_works_and_unlocked_it_hides(launch):
    app = launch(*LINES).wait(3000)
    lock = (2267, 1406)
    shown = app.pixel(*lock)
    app.click(*lock).shell.point(100, 100)
    assert not app.ui.options.bar_is_locked
    assert app.wait(1900).pixel(2300, 1406) != app.wait(500).pixel(2300, 1406)
    assert (app.pixel(*lock) != shown, app.text) == (True, "Line 1")


@pytest.mark.parametrize(("config", "page"), [("", "Panic"), ("Show_panic:false;", None)])
def test_the_panic_screen(game, launch, config, page):
    game.write("config.txt", config)
    app = launch(*LINES).press("auto", "panic")
    assert (app.page, app.shell.caption == "Search") == (page, bool(page))
    assert (app.wait(5000).text == "Line 1") == bool(page)
    assert app.press("panic").page is None


def test_the_gallery_stacks_series_in_order_and_music_plays_on(game, launch):
    for name, color in {"a": RED, "b": GREEN, "c": YELLOW}.items():
        game.image(f"background/{name}.png", (16, 9), color)
    game.write("bgm/hill.ogg", (ROOT / "game/bgm/hill.ogg").read_bytes())
    game.write("config.txt", "Enable_Appreciation:true;")
    unlocks = ("a.png -series=s -order=2", "c.png", "b.png -series=s -order=1")
    app = launch(*(f"unlockCg:{line}" for line in unlocks), "unlockBgm:hill.ogg", ":Hi", title=True)
    assert "extras" not in enabled(app)
    app.tap("start")
    app = launch(title=True).tap("extras")
    assert [key for key in enabled(app) if isinstance(key, int)] == [0, 1]
    shown = [app.press("confirm").wait(500).pixel(*SKY) for _ in range(2)]
    assert (shown, app.press("confirm").page) == ([GREEN, RED], "Gallery")
    app.press("next_tab", "confirm", "back").wait(3000)
    assert app.ui.sound.music_position(app.now)[0] == pytest.approx(3000, abs=20)


def test_the_flowchart_resumes_reached_scenes_at_their_start(game, launch):
    game.write("scene/a.txt", ":A1 {n};\ncallScene:b.txt;\n:A2;\n:A3;")
    game.write("scene/b.txt", ":B1;")
    game.write("scene/c.txt", ":C1;")
    chart(game, "start", "a", "b", "c")
    app = launch(":Start", "setVar:n=4", "changeScene:a.txt").next().next().next().next()
    app.press("previous").next()
    app = launch(title=True).tap("extras").tap(3)
    assert app.page == "Flowchart"
    assert app.tap(1).text == "A1 4"


def test_a_controller_alone_starts_names_chooses_saves_and_leaves(launch):
    app = launch(
        "getUserInput:name", "choose:A:a|B:b", "label:a", ":A", "label:b", ":{name}", title=True
    )
    pad(app, "a", "a", "right", "a", "down", "down", "a", "a", "x", "down", "down")
    assert (app.page, app.shell.field.text) == ("Keyboard", "Bb")
    pad(app, "left", "a", "down", "a")
    pad(app, "start", "down", "a", "a")
    assert app.store.summary("1").result().text == "Bb"
    assert pad(app, "b", "up", "up", "a", "a").shell.menus.wants_to_quit


@pytest.mark.parametrize("tab", ["save", "load", "backlog", "flowchart", "options", "data"])
def test_arrows_reach_every_control(game, launch, tab):
    chart(game, "start", "a", "b", "c")
    app = launch(*LINES, size=(320, 180)).next().next().press("save").tap(("tab", tab))
    page = app.shell.page
    wanted = {c.key for c in page.controls() if c.enabled and not c.mouse_only}
    reached, ahead = {page.focus}, [page.focus]
    while ahead:
        start = ahead.pop()
        for arrow in ("up", "down") if tab == "options" else ("up", "down", "left", "right"):
            if (tab, arrow, start) == ("backlog", "down", 2):  # That closes it.
                continue
            page.focus = start
            app.press(arrow)
            if page.focus not in reached:
                reached.add(page.focus)
                ahead.append(page.focus)
    assert {key for key in wanted - reached if tab != "options" or isinstance(key, str)} <= {"back"}
    assert "back" in reached or tab == "options"


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_word(language):
    def blanks(words):
        parse = string.Formatter().parse
        return {key: {name for _, name, _, _ in parse(text) if name} for key, text in words.items()}

    assert blanks(words_of(language)) == blanks(words_of("en"))
    assert all(words_of(language).values())


@pytest.mark.skipif("sys.platform != 'linux'")
@pytest.mark.parametrize(
    ("config", "system", "language"),
    [
        ({"Default_Language": "ko"}, "de_DE.UTF-8", "ko"),
        ({"Default_Language": "xx"}, "de_DE.UTF-8", "zh_CN"),
        ({}, "de_AT.UTF-8", "de"),
        ({}, "zh_HK.UTF-8", "zh_TW"),
        ({}, "zh_SG", "zh_CN"),
        ({}, "sv:pt_PT", "pt_BR"),
        ({}, "C", "en"),
    ],
)
def test_the_default_language(monkeypatch, config, system, language):
    monkeypatch.setenv("LANGUAGE", system)
    assert default_language(config) == language


def test_the_panic_key_works_outside_the_story_and_outlasts_a_logo(game, launch):
    game.image("background/a.png", (16, 9), RED)
    game.write("config.txt", "Game_Logo:a.png;")
    app = launch(*LINES, title=True).press("panic")
    assert (app.wait(9000).wait(100).page, app.press("panic").page) == ("Panic", "Title")


@pytest.mark.parametrize(("typed", "pause"), [("", 0), ("Bo", 0), ("Bo", 100)])
def test_enter_hands_in_the_answer_after_a_click_on_its_field(launch, typed, pause):
    app = launch("getUserInput:n -defaultValue=Ann", ":{n}").wait(500).click(1280, 620)
    if typed:
        app.shell.point(280, 1000)
        app.shell.field.insert(typed)
    if pause:
        assert app.wait(pause).page is None
    assert reveal(app.press("confirm").text) == (typed or "Ann")


def test_a_click_beside_the_letters_reaches_the_button_or_puts_them_away(launch):
    app = launch("getUserInput:n", ":{n}").wait(500)
    assert app.click(1280, 620).tap(1).click(100, 100).page is None
    app.click(1280, 620).tap("other-letters", 60).click(1280, 786)
    assert reveal(app.text) == "Bõ"


def test_a_held_arrow_sets_a_switch_once(launch):
    app = launch(*LINES).press("options").tap("fullscreen")
    held = [app.press(key).ui.options.fullscreen for key in ("right", "right", "left", "left")]
    assert (held, app.press("confirm").ui.options.fullscreen) == (
        [True, True, False, False],
        True,
    )


@pytest.mark.parametrize("tab", ["save", "load", "backlog", "flowchart", "options", "controls"])
def test_a_screen_that_is_left_alone_comes_to_rest(game, launch, tab):
    chart(game, "start", "a")
    app = launch(*LINES, size=(320, 180)).press("save").tap(("tab", tab))
    for _ in range(5):
        app.wait(4000)
    assert app.shell.moves_until < app.now
    assert app.shell.next_change(app.now) == math.inf


def settled(app):
    """Let the store finish what it does unasked."""
    app.store.summary("1").result()
    return app.wait(1)


def test_a_folder_that_cannot_be_written_interrupts_once_but_each_save_says_so(launch, tmp_path):
    (tmp_path / "home").write_text("in the way")
    app = settled(launch("choose:X|Y", *LINES))
    assert app.press("confirm").page == "Dialog"  # That key was meant for the story.
    app.wait(1000).press("confirm")
    assert settled(app.choose(1).wait(1000)).page is None
    app.wait(300_000).next()
    assert (app.page, app.ui.notice.text[:13]) == (None, "Saving failed")
    assert app.press("quick_save").shell.page.text.startswith("Saving failed")


@pytest.mark.parametrize("cause", ["full disk", "deleted"])
def test_leaving_writes_the_place_again_where_it_was_lost(launch, monkeypatch, cause):
    def no_room(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    app = settled(launch(*LINES))
    with monkeypatch.context() as patch:
        if cause == "full disk":
            patch.setattr("webgal_py.storage.atomic.write", no_room)
        settled(app.next().wait(2000))
    if cause == "deleted":
        app.press("save").tap(("tab", "data"), "clear-saves", "yes")
    assert launch(title=True).tap("continue").text == "Line 2"


def test_damaged_files_are_explained_one_by_one_after_the_logos(game, launch):
    game.image("background/a.png", (16, 9), RED)
    game.write("config.txt", "Game_Logo:a.png;")
    app = launch(*LINES)
    app.close()
    for name in ("settings", "progress"):
        (app.store.folder / f"{name}.json").write_text("{")
    app = launch(title=True)
    assert (app.page, app.wait(5000).wait(1000).page) == ("Logo", "Dialog")
    assert "settings.json" in app.shell.page.detail
    assert "progress.json" in app.wait(1000).press("confirm").shell.page.detail
    assert app.wait(1000).press("confirm").tap("continue").text == "Line 1"


def test_deleting_everything_brings_the_first_title_back(game, launch):
    game.image("background/first.png", (16, 9), RED)
    game.image("background/later.png", (16, 9), BLUE)
    game.write("config.txt", "Title_img:first.png;")
    app = launch("setVar:Title_img=later.png -global", *LINES).press("save")
    assert app.tap(("tab", "data"), "clear-all", "yes").wait(5000).pixel(*SKY) == RED


def test_the_newest_save_and_its_page_are_marked_and_the_page_is_kept(launch):
    def marked():
        app.wait(500)
        places = {"slot 1": (160, 352), "slot 2": (630, 352), "page 2": (540, 282)}
        return [name for name, place in places.items() if app.pixel(*place)[0] > 200]

    app = launch(*LINES).press("save", "next").tap(1)
    assert marked() == ["slot 2", "page 2"]
    app.tap(0)
    assert marked() == ["slot 1", "page 2"]
    app.press("next_tab").tap(("page", 0), ("tab", "save"), 2)
    assert "13" in app.store.slots()


def test_a_file_that_is_dropped_on_the_load_screen_shows_there(launch, tmp_path):
    app = launch(*LINES).next().press("save", "confirm", "back").next().press("load")
    app.shell.drop(save_file(app, 1).rename(tmp_path / "sent.json"))
    app.wait(1).tap("ok", 0, "yes")
    assert app.text == "Line 2"


def test_a_save_can_be_chosen_before_its_card_has_been_read(launch):
    app = launch(*LINES).press("save", "confirm", "back")
    app.shell.act(Action.LOAD)
    app.shell.act(Action.CONFIRM)
    assert app.page == "Dialog"


def test_the_bar_opens_the_menu_and_keeps_no_tip_from_before_it(launch):
    app = launch(*LINES).wait(3000)
    before, menu = app.frame(), (2135, 1406)
    app.shell.point(*menu)
    assert app.click(*menu).page == "Pause"
    assert not ImageChops.difference(app.tap("resume").wait(1000).frame(), before).getbbox()


def test_a_notice_keeps_clear_of_the_tabs(launch):
    def tabs():
        return app.wait(500).frame().crop((0, 0, 640, 38)).tobytes()

    app = launch(*LINES).press("save")
    before = tabs()
    assert (app.press("confirm").ui.notice.text, tabs()) == ("Saved", before)
