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


def enabled(seat):
    return [control.key for control in seat.shell.page.controls() if control.enabled]


def pad(seat, *names):
    from webgal_py.app.window import press_button

    for name in names:
        press_button(seat.shell, name, True)
        press_button(seat.shell, name, False)
        seat.wait(300)
    return seat


def save_file(seat, slot):
    return seat.store.folder / "saves" / f"{slot}.json"


def chart(game, *scenes):
    nodes = [{"id": s, "data": {"label": s, "sceneName": f"{s}.txt"}} for s in scenes]
    edges = [{"source": scenes[0], "target": scene} for scene in scenes[1:]]
    main = {"id": "m", "name": "Main", "type": "main", "nodes": nodes, "edges": edges}
    game.write("flowchart.json", {"flowcharts": [main]})


def test_logos_come_before_the_title_and_a_click_skips_one(game, sit):
    for name, color in {"a": RED, "b": GREEN, "title": BLUE}.items():
        game.image(f"background/{name}.png", (16, 9), color)
    game.write("config.txt", "Game_Logo:a.png|gone.png|b.png;\nTitle_img:title.png;")
    seat = sit(*LINES, title=True)
    assert (seat.pixel(*SKY), seat.wait(2500).pixel(*SKY)) == (WHITE, RED)
    assert seat.click().wait(2500).pixel(*SKY) == GREEN
    assert seat.wait(2500).wait(500).pixel(*SKY) == BLUE
    assert [(p.code, p.file) for p in seat.problems] == [("missing-asset", "config.txt")]


def test_the_landing_picture_waits_for_a_click_before_the_logos(game, sit):
    for name, color in {"landing": RED, "logo": GREEN, "title": BLUE}.items():
        game.image(f"background/{name}.png", (16, 9), color)
    game.write("config.txt", "Landing_img:landing.png;\nGame_Logo:logo.png;\nTitle_img:title.png;")
    seat = sit(*LINES, title=True)
    assert seat.wait(500).wait(60_000).pixel(*SKY) == RED
    assert seat.click().wait(2500).pixel(*SKY) == GREEN
    assert (seat.wait(2500).wait(500).pixel(*SKY), seat.problems) == (BLUE, [])


def test_continue_returns_to_the_last_line_until_the_story_has_ended(sit):
    seat = sit(":One", ":Two", "end", title=True)
    assert enabled(seat) == ["start", "load", "options", "exit"]
    seat.tap("start").next()
    seat = sit(title=True).press("confirm")
    assert seat.text == "Two"
    seat.next().press("confirm", "confirm")  # A player who is still clicking starts nothing.
    assert (seat.page, "continue" in enabled(seat)) == ("Title", False)
    assert seat.wait(1000).tap("start").text == "One"


def test_the_place_is_kept_within_a_second_with_no_goodbye(sit):
    seat = sit(*LINES).next().next().wait(1000)
    assert seat.store.card("continue").result().text == "Line 3"


def test_a_new_game_does_not_lose_the_place_that_was_left(sit):
    seat = sit(*LINES).next().next().press("title").tap("yes").tap("start").wait(2000)
    seat.press("load").tap(1, "yes")
    assert seat.text == "Line 3"


def test_a_story_that_cannot_go_on_says_why(sit):
    seat = sit(":One", "label:a", "jumpLabel:a").next()
    assert seat.page == "Dialog"
    assert "scene/start.txt" in seat.shell.page.detail
    assert seat.wait(1000).press("confirm").tap("continue").text == "One"


def test_a_slot_shows_its_picture_and_overwriting_and_deleting_ask(game, sit):
    game.image("background/red.png", (16, 9), RED)
    seat = sit("changeBg:red.png -next", *LINES).wait(2000).press("save", "next").tap(0).wait(500)
    assert seat.pixel(250, 540) == pytest.approx(RED, abs=4)  # The text box is not in it.
    seat.press("back").next().press("save", "confirm", "confirm")
    assert seat.store.card("11").result()[1:3] == ("Ann", "Line 1")
    assert seat.press("confirm").tap("yes").store.card("11").result().text == "Line 2"
    assert "11" in seat.press("erase", "back").store.slots()
    assert "11" not in seat.tap(("erase", 0), "yes").store.slots()


def test_a_load_restores_the_stage_and_a_choice_without_waiting_for_pictures(game, sit):
    game.doll()
    sit("character:yuki/+face.sad -next", "pixiPerform:rain", "choose:A|B:b", "label:b", ":B")
    jobs = HeldJobs()
    seat = sit(title=True, held=jobs).press("confirm")
    assert (seat.state.stage.particles.keys(), len(jobs.jobs)) == ({"rain"}, 1)
    assert seat.choose(2).text == "B"
    jobs.release_all()
    assert seat.wait(1000).wait(1000).pixel(*FACE) == pytest.approx(BLUE, abs=90)


def test_a_save_whose_line_has_gone_offers_the_start_of_its_scene(sit):
    sit(*LINES).next().next()
    seat = sit(":All", ":new", ":words", title=True).tap("continue")
    assert "cannot be found" in seat.shell.page.text
    assert seat.tap("yes").text == "All"


@pytest.mark.parametrize(("change", "words"), [("{", "damaged"), ("newer", "newer")])
def test_an_unreadable_save_is_explained_and_not_overwritten_unasked(sit, change, words):
    seat = sit(*LINES).press("quick_save")
    file = save_file(seat, "quick")
    text = json.dumps(json.loads(file.read_text("utf-8")) | {"version": 99})
    file.write_text(text := text if change == "newer" else change)
    assert words in seat.press("quick_load").shell.page.text
    seat.press("back", "quick_save", "confirm")
    assert (seat.page, file.read_text()) == (None, text)
    assert seat.press("quick_save").tap("yes").store.card("quick").result().text == "Line 1"


def test_export_clear_and_import(sit):
    seat = sit(*LINES).next().press("save", "confirm").tap(("tab", "data"), "export", "ok")
    seat.tap("clear-all", "yes")
    assert (seat.page, seat.store.slots(), seat.ui.profile.read) == ("Title", set(), {})
    seat.tap("options", ("tab", "data"), "import").press("confirm", "confirm")
    assert seat.tap(("tab", "load"), 0).text == "Line 2"


def test_options_are_set_by_key_and_mouse_and_kept(sit):
    seat = sit(":{$userData.optionData.textSpeed}", ":{$userData.optionData.language}")
    seat.press("options", "right", "down", "right", "right").tap("high_contrast")
    seat.click(2000, 330)
    seat.shell.drag(0, 900)
    assert sit().ui.options == Options("ja", text_speed=60, high_contrast=True, voice_volume=0)
    seat = sit()
    assert (seat.text, seat.next().text) == ("60", "2")


def test_the_sample_is_typed_at_the_chosen_speed(sit):
    def typed(speed):
        seat = sit(":Hi").set(text_speed=speed).press("options").wait(600)
        return (
            seat.frame().crop((60, 280, 580, 345)).convert("L").point(lambda v: v > 200).getbbox()
        )

    assert typed(0)[2] < typed(100)[2] - 200


def test_reduced_motion_stills_moves_and_weather(game, sit):
    game.doll()
    seat = sit("character:yuki", "pixiPerform:snow", "setAnimation:shake -target=yuki")
    seat.set(reduced_motion=True).next()
    assert not ImageChops.difference(seat.wait(100).frame(), seat.wait(150).frame()).getbbox()


def test_the_bar_works_and_unlocked_it_hides(sit):
    seat = sit(*LINES).wait(3000)
    lock = (2267, 1406)
    shown = seat.pixel(*lock)
    seat.click(*lock).shell.point(100, 100)
    assert not seat.ui.options.bar_is_locked
    assert seat.wait(1900).pixel(2300, 1406) != seat.wait(500).pixel(2300, 1406)
    assert (seat.pixel(*lock) != shown, seat.text) == (True, "Line 1")


@pytest.mark.parametrize(("config", "page"), [("", "Panic"), ("Show_panic:false;", None)])
def test_the_panic_screen(game, sit, config, page):
    game.write("config.txt", config)
    seat = sit(*LINES).press("auto", "panic")
    assert (seat.page, seat.shell.caption == "Search") == (page, bool(page))
    assert (seat.wait(5000).text == "Line 1") == bool(page)
    assert seat.press("panic").page is None


def test_the_gallery_stacks_series_in_order_and_music_plays_on(game, sit):
    for name, color in {"a": RED, "b": GREEN, "c": YELLOW}.items():
        game.image(f"background/{name}.png", (16, 9), color)
    game.write("bgm/hill.ogg", (ROOT / "game/bgm/hill.ogg").read_bytes())
    game.write("config.txt", "Enable_Appreciation:true;")
    unlocks = ("a.png -series=s -order=2", "c.png", "b.png -series=s -order=1")
    seat = sit(*(f"unlockCg:{line}" for line in unlocks), "unlockBgm:hill.ogg", ":Hi", title=True)
    assert "extras" not in enabled(seat)
    seat.tap("start")
    seat = sit(title=True).tap("extras")
    assert [key for key in enabled(seat) if isinstance(key, int)] == [0, 1]
    shown = [seat.press("confirm").wait(500).pixel(*SKY) for _ in range(2)]
    assert (shown, seat.press("confirm").page) == ([GREEN, RED], "Gallery")
    seat.press("next_tab", "confirm", "back").wait(3000)
    assert seat.ui.sound.music_position(seat.now)[0] == pytest.approx(3000, abs=20)


def test_the_flowchart_resumes_reached_scenes_at_their_start(game, sit):
    game.write("scene/a.txt", ":A1 {n};\ncallScene:b.txt;\n:A2;\n:A3;")
    game.write("scene/b.txt", ":B1;")
    game.write("scene/c.txt", ":C1;")
    chart(game, "start", "a", "b", "c")
    seat = sit(":Start", "setVar:n=4", "changeScene:a.txt").next().next().next().next()
    seat.press("previous").next()
    seat = sit(title=True).tap("extras").tap(3)
    assert seat.page == "Flowchart"
    assert seat.tap(1).text == "A1 4"


def test_a_controller_alone_starts_names_chooses_saves_and_leaves(sit):
    seat = sit(
        "getUserInput:name", "choose:A:a|B:b", "label:a", ":A", "label:b", ":{name}", title=True
    )
    pad(seat, "a", "a", "right", "a", "down", "down", "a", "a", "x", "down", "down")
    assert (seat.page, seat.shell.field.text) == ("Letters", "Bb")
    pad(seat, "left", "a", "down", "a")
    pad(seat, "start", "down", "a", "a")
    assert seat.store.card("1").result().text == "Bb"
    assert pad(seat, "b", "up", "up", "a", "a").shell.menus.wants_to_quit


@pytest.mark.parametrize("tab", ["save", "load", "backlog", "flowchart", "options", "data"])
def test_arrows_reach_every_control(game, sit, tab):
    chart(game, "start", "a", "b", "c")
    seat = sit(*LINES, size=(320, 180)).next().next().press("save").tap(("tab", tab))
    page = seat.shell.page
    wanted = {c.key for c in page.controls() if c.enabled and not c.mouse_only}
    reached, ahead = {page.focus}, [page.focus]
    while ahead:
        start = ahead.pop()
        for arrow in ("up", "down") if tab == "options" else ("up", "down", "left", "right"):
            if (tab, arrow, start) == ("backlog", "down", 2):  # That closes it.
                continue
            page.focus = start
            seat.press(arrow)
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


def test_the_panic_key_works_outside_the_story_and_outlasts_a_logo(game, sit):
    game.image("background/a.png", (16, 9), RED)
    game.write("config.txt", "Game_Logo:a.png;")
    seat = sit(*LINES, title=True).press("panic")
    assert (seat.wait(9000).wait(100).page, seat.press("panic").page) == ("Panic", "Title")


@pytest.mark.parametrize(("typed", "pause"), [("", 0), ("Bo", 0), ("Bo", 100)])
def test_enter_hands_in_the_answer_after_a_click_on_its_field(sit, typed, pause):
    seat = sit("getUserInput:n -defaultValue=Ann", ":{n}").wait(500).click(1280, 620)
    if typed:
        seat.shell.point(280, 1000)
        seat.shell.field.insert(typed)
    if pause:
        assert seat.wait(pause).page is None
    assert reveal(seat.press("confirm").text) == (typed or "Ann")


def test_a_click_beside_the_letters_reaches_the_button_or_puts_them_away(sit):
    seat = sit("getUserInput:n", ":{n}").wait(500)
    assert seat.click(1280, 620).tap(1).click(100, 100).page is None
    seat.click(1280, 620).tap("other-letters", 60).click(1280, 786)
    assert reveal(seat.text) == "Bõ"


def test_a_held_arrow_sets_a_switch_once(sit):
    seat = sit(*LINES).press("options").tap("fullscreen")
    held = [seat.press(key).ui.options.fullscreen for key in ("right", "right", "left", "left")]
    assert (held, seat.press("confirm").ui.options.fullscreen) == (
        [True, True, False, False],
        True,
    )


@pytest.mark.parametrize("tab", ["save", "load", "backlog", "flowchart", "options", "controls"])
def test_a_screen_that_is_left_alone_comes_to_rest(game, sit, tab):
    chart(game, "start", "a")
    seat = sit(*LINES, size=(320, 180)).press("save").tap(("tab", tab))
    for _ in range(5):
        seat.wait(4000)
    assert seat.shell.moves_until < seat.now
    assert seat.shell.next_change(seat.now) == math.inf


def settled(seat):
    """Let the store finish what it does unasked."""
    seat.store.card("1").result()
    return seat.wait(1)


def test_a_folder_that_cannot_be_written_interrupts_once_but_each_save_says_so(sit, tmp_path):
    (tmp_path / "home").write_text("in the way")
    seat = settled(sit("choose:X|Y", *LINES))
    assert seat.press("confirm").page == "Dialog"  # That key was meant for the story.
    seat.wait(1000).press("confirm")
    assert settled(seat.choose(1).wait(1000)).page is None
    seat.wait(300_000).next()
    assert (seat.page, seat.ui.notice.text[:13]) == (None, "Saving failed")
    assert seat.press("quick_save").shell.page.text.startswith("Saving failed")


@pytest.mark.parametrize("mishap", ["full disk", "deleted"])
def test_leaving_writes_the_place_again_where_it_was_lost(sit, monkeypatch, mishap):
    def no_room(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    seat = settled(sit(*LINES))
    with monkeypatch.context() as patch:
        if mishap == "full disk":
            patch.setattr("webgal_py.storage.atomic.write", no_room)
        settled(seat.next().wait(2000))
    if mishap == "deleted":
        seat.press("save").tap(("tab", "data"), "clear-saves", "yes")
    assert sit(title=True).tap("continue").text == "Line 2"


def test_damaged_files_are_explained_one_by_one_after_the_logos(game, sit):
    game.image("background/a.png", (16, 9), RED)
    game.write("config.txt", "Game_Logo:a.png;")
    seat = sit(*LINES)
    seat.close()
    for name in ("settings", "progress"):
        (seat.store.folder / f"{name}.json").write_text("{")
    seat = sit(title=True)
    assert (seat.page, seat.wait(5000).wait(1000).page) == ("Logo", "Dialog")
    assert "settings.json" in seat.shell.page.detail
    assert "progress.json" in seat.wait(1000).press("confirm").shell.page.detail
    assert seat.wait(1000).press("confirm").tap("continue").text == "Line 1"


def test_deleting_everything_brings_the_first_title_back(game, sit):
    game.image("background/first.png", (16, 9), RED)
    game.image("background/later.png", (16, 9), BLUE)
    game.write("config.txt", "Title_img:first.png;")
    seat = sit("setVar:Title_img=later.png -global", *LINES).press("save")
    assert seat.tap(("tab", "data"), "clear-all", "yes").wait(5000).pixel(*SKY) == RED


def test_the_newest_save_and_its_page_are_marked_and_the_page_is_kept(sit):
    def marked():
        seat.wait(500)
        places = {"slot 1": (160, 352), "slot 2": (630, 352), "page 2": (540, 282)}
        return [name for name, place in places.items() if seat.pixel(*place)[0] > 200]

    seat = sit(*LINES).press("save", "next").tap(1)
    assert marked() == ["slot 2", "page 2"]
    seat.tap(0)
    assert marked() == ["slot 1", "page 2"]
    seat.press("next_tab").tap(("page", 0), ("tab", "save"), 2)
    assert "13" in seat.store.slots()


def test_a_file_that_is_dropped_on_the_load_screen_shows_there(sit, tmp_path):
    seat = sit(*LINES).next().press("save", "confirm", "back").next().press("load")
    seat.shell.drop(save_file(seat, 1).rename(tmp_path / "sent.json"))
    seat.wait(1).tap("ok", 0, "yes")
    assert seat.text == "Line 2"


def test_a_save_can_be_chosen_before_its_card_has_been_read(sit):
    seat = sit(*LINES).press("save", "confirm", "back")
    seat.shell.act(Action.LOAD)
    seat.shell.act(Action.CONFIRM)
    assert seat.page == "Dialog"


def test_the_bar_opens_the_menu_and_keeps_no_tip_from_before_it(sit):
    seat = sit(*LINES).wait(3000)
    before, menu = seat.frame(), (2135, 1406)
    seat.shell.point(*menu)
    assert seat.click(*menu).page == "Pause"
    assert not ImageChops.difference(seat.tap("resume").wait(1000).frame(), before).getbbox()


def test_a_notice_keeps_clear_of_the_tabs(sit):
    def tabs():
        return seat.wait(500).frame().crop((0, 0, 640, 38)).tobytes()

    seat = sit(*LINES).press("save")
    before = tabs()
    assert (seat.press("confirm").ui.notice.text, tabs()) == ("Saved", before)
