"""A character's portrait and the colour of her name, from a scene to pixels."""

import pytest
from support.games import BLUE, GREEN, GREY, RED, WHITE, YELLOW

PORTRAIT = (288, 1204)  # its middle
FACE_ONLY = {"x": 30, "y": 20, "width": 40, "height": 40}
PLATE, BACKLOG_NAME = (200, 960, 900, 1090), (120, 1100, 520, 1340)
ORANGE = (238, 136, 102)


@pytest.fixture(autouse=True)
def cast(game):
    game.doll(speakers=["Yuki"], avatar=FACE_ONLY, blink=["face.sad"], talk=["face.glad"])
    game.doll("rin", speakers=["Rin"], avatar=FACE_ONLY | {"y": 150})


def portraits(driver, count):
    seen = []
    for _ in range(count):
        seen.append(driver.wait(3000).pixel(*PORTRAIT)[:3])
        driver.click()
    return seen


def colors_in(driver, area):
    scale = driver.screen.surface.scale
    piece = driver.frame().convert("RGB").crop([edge * scale for edge in area])
    return {color for _, color in piece.getcolors(10**6)}


def test_it_follows_her_look_and_is_her_default_off_stage(play):
    looks = ("yuki/+face.sad", "yuki/+face.glad", "yuki -clear")
    lines = [line for look in looks for line in (f"character:{look} -next;", ":A;")]
    assert portraits(play("miniAvatar:yuki;", ":A;", *lines), 4) == [GREEN, BLUE, RED, GREEN]


@pytest.mark.parametrize("items", ["plain,face.sad", "+face.sad"])
def test_items_fix_its_look(play, items):
    lines = (f"miniAvatar:yuki/{items};", ":A;", "character:yuki/+face.glad,+hat -next;", ":B;")
    driver = play(*lines).next().wait(1000)
    assert (driver.pixel(*PORTRAIT)[:3], driver.pixel(288, 1060)[:3]) == (BLUE, BLUE)


@pytest.mark.parametrize(("anchors", "color"), [({}, GREEN), ({"head": [50, 160]}, WHITE)])
def test_with_no_box_it_is_about_the_head_anchor_or_the_top(game, play, anchors, color):
    game.doll(anchors=anchors)
    assert portraits(play("miniAvatar:yuki/winter;", ":A;"), 1) == [color]


@pytest.mark.parametrize("entry", ["character:yuki -next;", ""])
def test_it_talks_only_on_her_own_lines(play, entry):
    words = "la " * 30
    driver = play(entry, "miniAvatar:yuki;", f"Yuki:{words};", f"Rin:{words};").wait(250)
    assert {driver.wait(45).pixel(*PORTRAIT)[:3] for _ in range(10)} == {GREEN, RED}
    driver.next()
    assert {driver.wait(45).pixel(*PORTRAIT)[:3] for _ in range(10)} == {GREEN}


def test_it_blinks_with_her(play):
    driver = play("character:yuki -next;", "miniAvatar:yuki;", ":A;").wait(1000)
    driver.screen.stage.blinks = True
    seen = set()
    for _ in range(4):
        seen.add((driver.wait(0).pixel(*PORTRAIT)[:3], driver.pixel(1280, 330)[:3]))
        driver.now = driver.screen.next_change(driver.now)
    assert seen == {(GREEN, GREEN), (BLUE, BLUE)}


def test_whoever_speaks_has_it_unless_one_is_set(game, play):
    game.write("config.txt", "Speaker_avatar:true;")
    game.image("figure/a.png", (10, 10), YELLOW)
    lines = ("Yuki:A;", "Rin:B;", "miniAvatar:a.png;", "Yuki:C;", "miniAvatar:none;", "Yuki:D;")
    driver = play(*lines, ":Narration;", "Stranger:E;")
    *speakers, narration, stranger = portraits(driver, 6)
    assert speakers == [GREEN, GREY, YELLOW, GREEN]
    assert narration == stranger != GREEN


def test_a_file_in_her_folder_is_still_a_file(game, play):
    assert play("miniAvatar:yuki/hat.png;", ":A;").wait(1000).pixel(288, 1300)[:3] == YELLOW
    assert game.run().codes == []
    assert game.run("miniAvatar:yuki/gone.png;").codes == ["missing-asset"]
    assert game.run("miniAvatar:yuki/face.sda;").codes == ["unknown-item"]


def test_her_name_has_her_colour_on_the_plate_and_in_the_backlog(game, launch):
    game.doll(speakers=["■■■"], color="#e86")
    app = launch("Rin:A;", "■■■:B;", title=False, size=(1280, 720)).wait(1000)
    assert ORANGE not in colors_in(app, PLATE)
    assert ORANGE in colors_in(app.next().wait(1000), PLATE)
    assert ORANGE in colors_in(app.press("backlog").wait(1000), BACKLOG_NAME)
    assert ORANGE not in colors_in(app.set(high_contrast=True).wait(0), BACKLOG_NAME)


def test_it_stays_on_the_stage_beside_a_templates_box(game, play):
    sheet = ".TextBox_main { position: absolute; left: 25px; right: 25px; height: 330px }"
    game.write("template/Stage/TextBox/textbox.scss", sheet)
    driver = play("miniAvatar:yuki;", ":A;").wait(1000)
    assert GREEN in colors_in(driver, (0, 900, 500, 1440))
    assert GREEN not in colors_in(driver, (0, 900, 4, 1440))


def test_an_edited_look_stays_when_she_changes_her_body(game, play):
    game.doll(avatar=FACE_ONLY, presets={"default": ["body", "face.sad", "hat"]})
    lines = ("miniAvatar:yuki/!hat;", "character:yuki/coat,face.glad,hat -next;", ":A;")
    driver = play(*lines).wait(1000)
    assert driver.pixel(*PORTRAIT)[:3] == driver.pixel(288, 1100)[:3] == BLUE


@pytest.mark.parametrize("name", ["ann", "cast/ann"])
def test_one_in_webgals_form_takes_edits_and_warns_of_wrong_names(game, play, name):
    parts = [{"name": part, "src": f"{part}.png"} for part in ("body", "calm", "sad")]
    parts[2] |= {"width": 100, "height": 200}
    game.doll(name, components=parts, presets={"calm": ["body", "calm"]})
    assert portraits(play(f"miniAvatar:{name}/+sad;", ":A;"), 1) == [BLUE]
    assert game.run(f"miniAvatar:{name}.clam;").codes == ["unknown-item"]


def test_her_voice_moves_it_while_an_image_stands_at_the_centre(game, play):
    game.image("figure/a.png", (10, 10), YELLOW)
    driver = play("changeFigure:a.png -next;", "miniAvatar:yuki;", f"Yuki:{'la ' * 30} -gone.ogg;")
    assert {driver.wait(45).pixel(*PORTRAIT)[:3] for _ in range(16)} >= {GREEN, RED}
