import json
import math

import pytest
from PIL import Image, ImageChops, ImageStat
from support.games import BLACK, BLUE, GREY, RED, WHITE

HALF_SIZE = (1280, 720)
SWITCHES = ["oldFilm", "dotFilm", "reflectionFilm", "glitchFilm", "rgbFilm", "godrayFilm"]
EVERYTHING = dict.fromkeys(SWITCHES, 1) | {
    "bevel": 1,
    "bevelThickness": 30,
    "bloom": 0.3,
    "bloomBlur": 8,
    "blur": 6,
    "shockwave": 0.7,
    "radiusAlpha": 0.6,
}
# A square figure at half scale covers x 920 to 1640 and y 360 to 1080.
SMALL = {"scale": {"x": 0.5, "y": 0.5}}


def near(*color, within=3):
    return pytest.approx(color, abs=within)


def difference(first, second):
    """The mean, in levels of 255."""
    return max(ImageStat.Stat(ImageChops.difference(first, second)).mean)


def ramps():
    """Red counts x and green counts y, each in tenths of a stage pixel."""
    image = Image.new("RGBA", (256, 144))
    image.putdata([(x, y, 0, 255) for y in range(144) for x in range(256)])
    return image


@pytest.fixture
def show(game, play):
    """Plays a background and a figure, each a colour or an image, and filters one target."""

    def start(fields, *, figure=None, background=None, target=None, blend="normal", **options):
        lines = []
        for folder, command, content, size in (
            ("background", "changeBg:a.png", background, (256, 144)),
            ("figure", f"changeFigure:a.png -blendMode={blend}", figure, (720, 720)),
        ):
            if content is not None:
                image = Image.new("RGBA", size, content) if isinstance(content, tuple) else content
                game.write(f"{folder}/a.png", image)
                lines.append(f"{command} -next;")
        target = target or ("bg-main" if figure is None else "fig-center")
        transform = json.dumps(fields, separators=(",", ":"))  # " -" would start an argument.
        lines.append(f"setTransform:{transform} -target={target} -duration=0 -next;")
        driver = play(*lines, ":Look.;", **options)
        driver.screen.shows_interface = False
        assert driver.wait(5000).problems == []
        return driver

    return start


def test_colour_works_on_the_unpremultiplied_value(show):
    driver = show({"gamma": 2, "contrast": 0.5}, figure=(64, 64, 64, 128), background=BLUE)
    level = (0.5 + 0.5 * (math.sqrt(64 / 255) - 0.5)) * 128
    assert driver.pixel(1280, 720) == near(level, level, level + 127)


@pytest.mark.parametrize(
    ("rotation", "lit", "unlit"),
    [(0, (940, 720), (1620, 720)), (90, (1280, 380), (940, 720)), (180, (1620, 720), (940, 720))],
)
def test_bevel_screens_its_colour_onto_one_edge(show, rotation, lit, unlit):
    bevel = {"bevel": 0.5, "bevelThickness": 40, "bevelRotation": rotation, "bevelBlue": 0}
    driver = show(SMALL | bevel, figure=GREY)
    assert driver.pixel(*lit) == near(191, 191, 128)
    assert driver.pixel(*unlit) == driver.pixel(1280, 720) == GREY
    assert driver.box() == near(920, 360, 1640, 1080, within=4)


def test_bevel_keeps_a_translucent_figure_translucent(show):
    driver = show(
        SMALL | {"bevel": 9, "bevelThickness": 40}, figure=(0, 0, 0, 128), background=BLUE
    )
    assert driver.pixel(940, 720) == near(128, 128, 255)


def test_a_soft_bevel_fades_inwards(show):
    driver = show(SMALL | {"bevel": 1, "bevelThickness": 200, "bevelSoftness": 1}, figure=BLACK)
    levels = [driver.pixel(920 + depth, 720)[0] for depth in (90, 150, 200, 250, 310)]
    assert levels == near(255, 191, 128, 64, 0, within=10)


def test_bloom_adds_only_what_is_lighter_than_the_threshold(show):
    fields = {"bloom": 0.5, "bloomBrightness": 0.5, "bloomThreshold": 0.4}
    assert show(fields, background=(200, 100, 20)).pixel(1280, 720) == near(200, 100, 20)
    assert show(fields, background=(180, 100, 20)).pixel(1280, 720) == near(90, 50, 10)


def test_bloom_brightness_needs_no_glow(show):
    assert show({"bloomBrightness": 0.5}, background=GREY).pixel(1280, 720) == near(64, 64, 64)


def test_glow_spreads_outside_a_figure_without_hiding_what_is_behind(show):
    driver = show(SMALL | {"bloom": 1, "bloomBlur": 30}, figure=RED, background=BLUE)
    sigma = math.hypot(8, 15.5, 23, 30.5)
    assert driver.pixel(920 - sigma, 720) == near(0.159 * 255, 0, 255, within=8)
    assert driver.pixel(700, 720) == BLUE


def test_blur_is_a_gaussian_with_no_dark_fringe(show):
    assert show(SMALL | {"blur": 62}, figure=WHITE).pixel(880, 720) == near(41, 41, 41, within=8)
    frame = show(SMALL | {"blur": 62}, figure=WHITE, background=WHITE).frame()
    assert frame.convert("L").getextrema()[0] >= 253


@pytest.mark.parametrize("target", ["bg-main", "stage-main"])
def test_shockwave_bends_a_ring_of_500_pixels_a_unit(show, target):
    driver = show({"shockwaveFilter": 1.2}, background=ramps(), target=target)
    for radius, bend in ((500, 0), (560, -28.1), (600, 0), (640, 28.1), (700, 0)):
        assert driver.pixel(1280 + radius, 720)[0] == pytest.approx(
            128 + (radius + bend) / 10, abs=1.5
        )
        assert driver.pixel(1280, 720 - radius)[1] == pytest.approx(
            72 - (radius + bend) / 10, abs=1.5
        )


def test_the_iris_is_a_soft_circle_measured_in_stage_heights(show):
    driver = show({"radiusAlphaFilter": 0.25}, background=WHITE)
    for radius, level in ((350, 255), (394, 133), (440, 0)):
        assert driver.pixel(1280 + radius, 720) == near(level, level, level, within=8)
        assert driver.pixel(1280, 720 + radius) == near(level, level, level, within=8)


def test_the_iris_is_centred_on_the_stage_and_uncovers_what_is_behind(show):
    driver = show({"radiusAlpha": 0.2, "position": {"x": 600}}, figure=RED, background=BLUE)
    assert (driver.pixel(1300, 720), driver.pixel(1880, 720)) == (RED, BLUE)


@pytest.mark.parametrize("size", [(640, 360), HALF_SIZE])
def test_rgb_split_moves_red_right_and_green_up(show, size):
    frame = show(SMALL | {"rgbFilm": 1}, figure=WHITE, size=size).frame()
    boxes = [band.point(lambda level: level > 100).getbbox() for band in frame.split()]
    assert [[edge * 2560 / size[0] for edge in box] for box in boxes] == [
        near(930, 360, 1650, 1080, within=2),
        near(920, 350, 1640, 1070, within=2),
        near(920, 360, 1640, 1080, within=2),
    ]


def test_glitch_shifts_five_slices_by_up_to_100_pixels(show):
    frame = show(SMALL | {"glitchFilm": 1}, figure=WHITE).frame()
    rows = [frame.crop((0, y, 640, y + 1)).getbbox() for y in range(91, 269)]
    shifts = {left * 4 - 920 for left, *_ in rows}
    assert len(shifts) == 5
    assert max(map(abs, shifts)) <= 100
    assert {(right - left) * 4 for left, _, right, _ in rows} == {720}


def test_glitch_leaves_no_gap_in_a_background(show):
    assert show({"glitchFilm": 1}, background=RED).frame().getcolors() == [(640 * 360, RED)]


def test_reflection_mirrors_the_upper_half_with_growing_ripples(show):
    frame = show({"reflectionFilm": 1}, background=ramps()).frame()
    column = [frame.getpixel((320, y)) for y in range(360)]
    assert [green for _, green, _ in column[180:]] == near(*(c[1] for c in column[179::-1]))
    sways = [[abs(red - 128) for red, _, _ in column[y : y + 30]] for y in (100, 180, 330)]
    assert [max(sway) for sway in sways] == near(0, 0, 2, within=1)
    assert max(sways[2]) > max(sways[0])


def test_a_figure_is_reflected_about_the_middle_of_its_whole_image(show):
    image = Image.new("RGBA", (720, 720))
    image.paste(RED, (0, 100, 720, 200))
    driver = show(SMALL | {"reflectionFilm": 1}, figure=image)
    assert [driver.pixel(1280, y) for y in (510, 720, 930, 1030)] == [RED, BLACK, RED, BLACK]


def test_halftone_follows_its_formula_at_full_size(show):
    frame = show({"dotFilm": 1}, background=(200, 100, 60), size=(2560, 1440)).frame()
    cos, sin = math.cos(5), math.sin(5)
    for x in range(1000, 1030):
        across, down = cos * (x + 0.5) - sin * 700.5, sin * (x + 0.5) + cos * 700.5
        grey = 10 * 120 / 255 - 5 + 4 * math.sin(across) * math.sin(down)
        assert frame.getpixel((x, 700)) == near(*[255 * min(max(grey, 0), 1)] * 3, within=6)


def test_old_film_is_warm_grainy_and_dark_at_the_corners(show):
    frame = show({"oldFilm": 1}, background=GREY, size=HALF_SIZE).frame()
    center, corner = (
        ImageStat.Stat(frame.crop((x, y, x + 40, y + 40))) for x, y in ((620, 340), (0, 0))
    )
    assert center.mean[0] > center.mean[1] > center.mean[2]
    assert center.stddev[1] > 2
    assert corner.mean[1] < center.mean[1] / 2


def test_godrays_only_lighten_and_lean_by_30_degrees(show):
    frame = show({"godrayFilm": 1}, background=(40, 40, 40)).frame().convert("L")
    assert frame.getextrema()[0] >= 40
    upper, lower = (list(frame.crop((0, y, 640, y + 1)).tobytes()) for y in (0, 104))
    assert max(upper) > min(upper) + 60
    faded = [40 + (level - 40) * (1 - 104 / 360) for level in upper[60:]]
    assert lower[:-60] == near(*faded)


@pytest.mark.parametrize("switch", ["oldFilm", "dotFilm", "godrayFilm"])
def test_a_film_stays_inside_the_figure(show, switch):
    image = Image.new("RGBA", (720, 720), WHITE)
    image.paste((0, 0, 0, 0), (100, 100, 620, 620))
    frame = show({switch: 1}, figure=image, background=BLUE).frame()
    assert frame.crop((200, 60, 440, 300)).getcolors() == [(240 * 240, BLUE)]


@pytest.mark.parametrize("switch", SWITCHES)
def test_a_switch_is_fully_on_at_any_value_and_never_moves(show, switch):
    driver = show({switch: 1}, background=ramps())
    frame = driver.frame()
    assert frame != show({switch: 0}, background=ramps()).frame()
    assert frame == driver.wait(1234).frame() == show({switch: -0.01}, background=ramps()).frame()


def test_filters_run_in_their_order(show):
    # Colour comes before the threshold, the halftone before the split, and the iris after blur.
    dimmed = show({"brightness": 0.5, "bloom": 1, "bloomThreshold": 0.6}, background=WHITE)
    assert dimmed.pixel(1280, 720) == near(*GREY)
    assert show(SMALL | {"dotFilm": 1, "rgbFilm": 1}, figure=WHITE).pixel(1645, 720) == near(*RED)
    assert show({"blur": 200, "radiusAlpha": 0.25}, background=WHITE).pixel(1720, 720) == BLACK


@pytest.mark.parametrize("last", [{"rgbFilm": 1}, {"blur": 8}, {"blur": 8, "radiusAlpha": 0.5}])
@pytest.mark.parametrize(
    ("blend", "expected"),
    [("normal", (114, 114, 114)), ("add", (178, 178, 178)), ("multiply", (89, 89, 89))],
)
def test_alpha_and_blend_mode_apply_once_at_the_end(show, last, blend, expected):
    fields = {"alpha": 0.5, "bloom": 1} | last
    driver = show(fields, figure=(50, 50, 50), background=GREY, blend=blend)
    assert driver.pixel(1280, 720) == near(*expected)


def test_the_stage_is_filtered_as_one_picture(show):
    image = ramps()
    whole = show(EVERYTHING, background=image, target="stage-main").frame()
    assert difference(whole, show(EVERYTHING, background=image).frame()) < 0.5


def test_filters_look_alike_at_every_window_size(show):
    small, large = (
        show(EVERYTHING, figure=ramps(), background=BLUE, size=size).frame()
        for size in ((640, 360), (1280, 900))
    )
    assert difference(small, large.crop((0, 90, 1280, 810)).reduce(2)) < 2


@pytest.mark.parametrize("value", [-1e9, -1, 1e-9, 1e9])
def test_extreme_values_leave_the_other_objects_alone(show, value):
    names = [*EVERYTHING, "bevelRotation", "bevelSoftness", "bevelRed", "bloomThreshold", "gamma"]
    fields = dict.fromkeys([*names, "contrast", "saturation", "brightness", "colorRed"], value)
    local = {"blur": 0, "bloomBlur": 0, "radiusAlpha": 0}
    assert show(SMALL | fields | local, figure=RED, background=BLUE).pixel(200, 720) == BLUE
    assert show(fields, figure=(0, 0, 0, 0), background=BLUE).pixel(1280, 720) == BLUE
    wide = {"blur": value, "bloomBlur": value, "bloom": 1}
    assert show(wide, background=RED).frame().getcolors() == [(640 * 360, RED)]


@pytest.mark.parametrize("placement", [{"scale": {"y": 0}}, {"position": {"x": 1e9}}])
def test_a_filtered_figure_with_no_area_draws_nothing(show, placement):
    frame = show(EVERYTHING | placement, figure=RED, background=BLUE).frame()
    assert frame.getcolors() == [(640 * 360, BLUE)]
