"""`Stage_Width` and `Stage_Height`."""

import io
import itertools

import av
import pytest
from PIL import Image, ImageChops
from support.games import BLACK, BLUE, GREEN, RED, GameFolder, PlayerDriver, cli

from webgal_py.project.game import open_game
from webgal_py.story.options import LANGUAGES

SIZES = [(1440, 2560), (1920, 1080), (1600, 1200), (3440, 1440), (1000, 1000), (500, 2000)]


def sized(game, width, height, more=""):
    """It gives the size of a frame that has a pixel for every four of the stage."""
    game.write("config.txt", f"Stage_Width:{width};\nStage_Height:{height};\n{more}")
    game.image("background/blue.png", (16, 9), BLUE)
    game.image("figure/green.png", (100, 800), GREEN)
    return width // 4, height // 4


def green_box(frame):
    """In stage pixels."""
    box = frame.getchannel("G").point(lambda level: level > 120).getbbox()
    return pytest.approx([4 * edge for edge in box], abs=6)


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_figures_fit_the_stage_and_move_by_its_pixels(game, play, width, height):
    size, wide = sized(game, width, height), height / 8
    figure = 'changeFigure:green.png -right -transform={"position":{"x":-100,"y":40}}'
    pan = 'setTransform:{"position":{"x":-60}} -target=stage-main'
    player = play("changeBg:blue.png -next", figure, pan, size=size).wait(2000)
    frame = player.frame()
    assert [width - wide - 100, 40, width - 100, height] == green_box(frame)
    assert frame.getpixel((0, 0)) == frame.getpixel((size[0] - 1, size[1] - 1)) == BLUE
    moved = player.next().wait(1000).frame()
    assert [width - wide - 160, 40, width - 160, height] == green_box(moved)


def test_half_the_resolution_with_half_the_numbers_gives_the_same_picture(tmp_path, opengl):
    drivers = []
    for share in (2, 1):  # Both are open at once.
        game = GameFolder(tmp_path / str(share))
        sized(game, 1280 * share, 720 * share)
        game.doll()
        place = f'{{"position":{{"x":{150 * share}}},"blur":{8 * share}}}'
        game.scene(
            "changeBg:blue.png -next",
            "pixiPerform:snow",
            "character:yuki -left -framing=close -next",
            f"changeFigure:green.png -transform={place} -next",
            "Yuki:Hello -next",
            "choose:One:a|Two:a",
            "label:a",
        )
        drivers.append(PlayerDriver(game.root).wait(3000))
    difference = ImageChops.difference(*(driver.frame() for driver in drivers))
    assert max(high for _, high in difference.getextrema()) <= 3
    for driver in drivers:
        driver.close()


def test_filters_and_weather_reach_all_of_an_upright_stage(game, play):
    size = sized(game, 1440, 2560)
    iris = 'changeBg:blue.png -transform={"radiusAlphaFilter":0.2}'
    player = play(iris, "changeBg:none -next", "pixiPerform:snow", "wait:99999", size=size)
    frame = player.wait(2000).frame()
    assert [frame.getpixel((180, y)) for y in (320, 440, 500)] == [BLUE, BLUE, BLACK]
    frame = player.next().wait(3000).frame()
    assert all(frame.crop((0, y, 360, y + 80)).getbbox() for y in range(0, 640, 80))


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_every_menu_keeps_its_controls_on_the_stage_and_apart(game, launch, width, height):
    size = sized(game, width, height, "Enable_Appreciation:true;")
    unlocks = [f"unlockCg:{n}.png" for n in range(14)] + [f"unlockBgm:{n}.ogg" for n in range(40)]
    for n in range(14):
        game.image(f"background/{n}.png", (16, 9), RED)
    app = launch(*unlocks, "Ann:Hello", "getUserInput:name", size=size).next().wait(500)
    menus, stage = app.shell.menus, app.screen.brush.stage

    def look(open_page, *arguments):
        before = len(app.ui.pages)
        open_page(*arguments)
        areas = [c.area for c in app.shell.page.controls() if not c.mouse_only]
        assert len(app.ui.pages) == before + 1 and areas
        assert all(
            area.clipped(stage) == area and min(area.width, area.height) > 50 for area in areas
        )
        for a, b in itertools.combinations(areas, 2):
            assert min(a.clipped(b).width, a.clipped(b).height) < 1
        app.ui.close_page()

    look(app.shell.show_keyboard)
    for language in LANGUAGES:
        app.set(language=language)
        look(menus.show_tab, "options")
    for name in ("save", "load", "backlog", "data", "controls"):
        look(menus.show_tab, name)
    look(menus.show_pause)
    look(menus.ask_to_quit)
    menus.show_title()
    look(menus.show_tab, "gallery")
    look(menus.show_tab, "music")


def test_a_save_s_picture_has_the_stage_s_shape(game, launch):
    app = launch("changeBg:blue.png -next", ":Hello", size=sized(game, 1440, 2560))
    app.wait(2000).press("quick_save").wait(100)
    thumbnail = app.store.summary("quick").result().thumbnail
    assert Image.open(io.BytesIO(thumbnail)).size == (270, 480)


def test_a_sheet_s_vw_and_vh_follow_the_stage(game, play):
    box = "position:absolute; left:0; bottom:25vh; width:calc(50vw); height:25vh; background:red"
    game.write(
        "template/Stage/TextBox/textbox.scss",
        f".TextBox_main {{{box}}}",
    )
    player = play(":Hi -next", "wait:9000", size=sized(game, 1440, 2560)).wait(2000)
    assert player.box() == pytest.approx((0, 1280, 720, 1920), abs=12)


def test_a_watched_game_takes_a_new_size(game, watch):
    sized(game, 2560, 1440)
    app = watch("changeBg:blue.png -next", ":Hello").wait(2000)
    assert app.frame().getpixel((20, 100)) == BLUE
    sized(game, 1440, 2560)
    app.sees("config.txt")
    frame = app.wait(2000).frame()
    assert [frame.getpixel((x, 100)) for x in (20, 320)] == [BLACK, BLUE] and app.text == "Hello"


def test_shot_and_record_take_the_stage_s_shape(game, tmp_path):
    sized(game, 1440, 2560)
    game.scene("changeBg:blue.png")
    assert cli("shot", game.root, "-o", tmp_path / "a.png").returncode == 0
    assert Image.open(tmp_path / "a.png").size == (720, 1280)
    assert cli("record", game.root, "--max-seconds", 0.1, "-o", tmp_path / "a.mp4").returncode == 0
    with av.open(tmp_path / "a.mp4") as video:
        assert (video.streams.video[0].width, video.streams.video[0].height) == (720, 1280)


def test_check_holds_a_character_against_this_stage(game):
    game.doll()
    game.scene('character:yuki -transform={"position":{"x":800}}', "Yuki:Here")
    assert "off-stage" not in cli("check", game.root).stderr
    sized(game, 1280, 720)
    assert "the stage is 1280 by 720" in cli("check", game.root).stderr


@pytest.mark.parametrize(
    ("width", "height", "line"),
    [("1920x1080", 1080, 1), (1920, -5, 2), (0, 1080, 1), (1920, "9" * 5000, 2), (9000, 200, 2)],
    ids=range(5),
)
def test_a_bad_value_is_reported_and_gives_the_usual_stage(game, width, height, line):
    game.write("config.txt", f"Stage_Width:{width};\nStage_Height:{height};")
    opened = open_game(game.root)
    assert [(p.code, p.file, p.line) for p in opened.warnings] == [
        ("bad-config", "config.txt", line)
    ]
    assert opened.stage_size == (2560, 1440)


def test_the_size_is_read_as_people_save_it(game):
    game.write("config.txt", "\ufeffStage_Width： １０８０ ；\r\nStage_Height:1920.0;\r\n")
    assert open_game(game.root).stage_size == (1080, 1920)
