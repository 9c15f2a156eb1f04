"""Image formats, animated images, video backgrounds and models, from a file to its pixels."""

import io
import math
import struct

import pytest
from PIL import ExifTags, Image, ImageChops, ImageCms, ImageOps
from support import clips
from support.checking import CheckResult
from support.games import BLACK, BLUE, GREEN, GREY, RED, WHITE, YELLOW, HeldJobs

from webgal_py.media.images import decode_image

CENTRE = (1280, 720)
# A square figure is 1440 wide on stage; these are the middles of its quarters.
QUARTERS = [(920, 360), (1640, 360), (920, 1080), (1640, 1080)]
CUT = "-duration=0"


def encoded(image, format_, **options):
    file = io.BytesIO()
    image.save(file, format_, **options)
    return file.getvalue()


def animation(format_, colors, delays, size=(32, 32), **options):
    first, *others = (Image.new("RGB", size, color) for color in colors)
    options |= {"save_all": True, "append_images": others, "duration": delays, "lossless": True}
    return encoded(first, format_, **options)


def gif(*frames):
    """A 32 x 32 GIF from (colour, box, disposal), 100 ms each. Pillow would rework the frames."""
    data = b"GIF89a" + struct.pack("<HHBBB", 32, 32, 0x80, 0, 0) + bytes(YELLOW) * 2
    for color, (x, y, right, bottom), disposal in frames:
        still = encoded(Image.new("RGB", (right - x, bottom - y), color), "GIF")
        start = 13 + (6 << (still[10] & 7))
        flags = 0x80 | still[10] & 7 | still[start + 9] & 0x40
        data += struct.pack("<3sBHBB", b"!\xf9\x04", disposal << 2, 10, 0, 0)
        data += struct.pack("<cHHHHB", b",", x, y, right - x, bottom - y, flags)
        data += still[13:start] + still[start + 10 : -1]
    return data + b";"


def colors_at(driver, times, place=CENTRE):
    return [driver.wait(time - driver.now).pixel(*place) for time in times]


def near(*colors, by=4):
    return [pytest.approx(color, abs=by) for color in colors]


@pytest.mark.parametrize("format_", ["GIF", "WEBP", "PNG"])
@pytest.mark.parametrize("command", ["changeFigure", "changeBg"])
def test_an_animation_is_found_by_content_and_loops_on_time(game, play, format_, command):
    data = animation(format_, [RED, GREEN, BLUE], [200, 50, 300])
    for folder in ("figure", "background"):
        game.write(f"{folder}/a.jpg", data)
    driver = play(f"{command}:a.jpg {CUT};")
    times = [0, 199, 200, 249, 250, 549, 550, 5500 + 220]
    assert colors_at(driver, times) == [RED, RED, GREEN, GREEN, BLUE, BLUE, RED, GREEN]
    assert driver.problems == []


@pytest.mark.parametrize("delay", [0, 10])
def test_too_short_a_delay_lasts_100_ms(game, play, delay):
    game.write("figure/a.gif", animation("GIF", [RED, GREEN], delay))
    driver = play(f"changeFigure:a.gif {CUT};")
    assert colors_at(driver, [15, 99, 100, 200]) == [RED, RED, GREEN, RED]


@pytest.mark.parametrize(("disposal", "left"), [(1, GREEN), (2, WHITE), (3, RED)])
def test_gif_disposal_keeps_clears_to_transparent_or_restores(game, play, disposal, left):
    game.image("background/white.png", (16, 9), WHITE)
    frames = (
        (RED, (0, 0, 32, 16), 1),
        (GREEN, (0, 0, 16, 16), disposal),
        (BLUE, (16, 16, 32, 32), 1),
    )
    game.write("figure/a.gif", gif(*frames))
    driver = play(f"changeBg:white.png {CUT} -next;", f"changeFigure:a.gif {CUT};")
    assert [driver.wait(250).pixel(*QUARTERS[0])] == [left]
    assert [driver.pixel(*place) for place in QUARTERS[1:]] == [RED, WHITE, BLUE]
    driver.wait(100)
    assert [driver.pixel(*place) for place in QUARTERS] == [RED, RED, WHITE, WHITE]


@pytest.mark.parametrize(
    ("format_", "edge", "options"),
    [
        ("WEBP", 32, {"lossless": True}),
        ("WEBP", 32, {"quality": 95}),
        ("WEBP", 1400, {"quality": 95, "method": 0}),
        ("PNG", 32, {}),
        ("PNG", 32, {"disposal": 1, "blend": 1}),
        ("GIF", 32, {"disposal": 2}),
    ],
)
def test_a_moving_shape_leaves_no_trail(game, play, format_, edge, options):
    frames = [Image.new("RGBA", (edge, edge)) for _ in QUARTERS]
    for index, frame in enumerate(frames):
        x, y = index % 2 * edge // 2, index // 2 * edge // 2
        frame.paste((*RED, 255), (x, y, x + edge // 2, y + edge // 2))
    moving = {"save_all": True, "append_images": frames[1:], "duration": 100}
    game.write("figure/a.gif", encoded(frames[0], format_, **moving, **options))
    driver = play(f"changeFigure:a.gif {CUT};")
    for step in range(5):
        expected = [RED if index == step % 4 else BLACK for index in range(4)]
        assert [driver.pixel(*place) for place in QUARTERS] == near(*expected)
        driver.wait(100)


def test_an_animation_takes_transforms_filters_and_fades_as_a_still_does(game, play):
    game.write("figure/a.gif", animation("GIF", [RED, GREEN], 500))
    game.image("figure/a.png", (32, 32), GREEN)
    pose = '{"rotation":0.3,"scale":{"x":0.5,"y":0.4},"blur":4,"brightness":0.8}'
    moving, still = (
        play(f"changeFigure:{file} -left -duration=1000 -transform={pose};").wait(600).frame()
        for file in ("a.gif", "a.png")
    )
    assert still.getbbox()
    assert ImageChops.difference(moving, still).getbbox() is None


def test_an_animation_plays_on_while_it_leaves(game, play):
    game.write("background/a.gif", animation("GIF", [RED, GREEN], 100))
    driver = play("changeBg:a.gif;", "changeBg:none;").next()
    assert colors_at(driver, [10_050, 10_150]) == near(RED, GREEN)


def test_an_animation_wakes_the_window_only_for_its_frames(game, play):
    game.write("figure/a.gif", animation("GIF", [RED, GREEN], [700, 300]))
    driver = play(f"changeFigure:a.gif {CUT};").wait(100)
    stage, surface = driver.screen.stage, driver.screen.surface
    assert stage.next_change(driver.now) == 700
    assert not stage.update(surface, 699)
    assert not stage.is_loading


def test_frames_are_made_on_the_loader_one_ahead(game, play):
    game.write("figure/a.gif", animation("GIF", [RED, GREEN, BLUE] * 100, 100))
    held = HeldJobs()
    driver = play(f"changeFigure:a.gif {CUT};", held=held)
    for _ in range(6):
        held.release_all()
        driver.wait(0)
    assert len(held.jobs) == 3  # the first frame, the file's index, the second frame
    assert colors_at(driver, [100, 200]) == [GREEN, GREEN]
    held.release_all()
    assert driver.wait(0).pixel(*CENTRE) == BLUE


def test_a_cut_off_animation_loops_over_the_frames_that_it_has(game, play):
    game.write("figure/a.gif", gif(*((c, (0, 0, 32, 32), 1) for c in (RED, GREEN, BLUE)))[:-10])
    assert colors_at(play(f"changeFigure:a.gif {CUT};"), [0, 100, 200]) == [RED, GREEN, RED]


@pytest.mark.parametrize("kind", ["animation", "video"])
def test_a_moving_picture_keeps_its_time_when_it_is_zoomed(game, play, kind):
    size, colors = (1280, 720), [RED, GREEN, BLUE]
    is_video = kind == "video"
    data = clips.video(colors, size=size) if is_video else animation("GIF", colors, 100, size)
    game.write("background/a", data)
    zoom = 'setTransform:{"scale":{"x":2,"y":2}} -target=bg-main -duration=0;'
    driver = play(f"changeBg:a {CUT};", zoom).wait(150).click()
    assert colors_at(driver, [150, 250, 350], (2500, 1400)) == near(GREEN, BLUE, RED)


def test_a_video_background_is_found_by_content_loops_and_covers_the_stage(game, play):
    game.write("background/a.png", clips.video([RED, GREEN, BLUE], size=(64, 64)))
    driver = play(f"changeBg:a.png {CUT};")
    assert colors_at(driver, [0, 150, 250, 350, 3150]) == near(RED, GREEN, BLUE, RED, GREEN)
    assert driver.box() == (0, 0, 2560, 1440)
    assert driver.now < driver.screen.stage.next_change(driver.now) <= 3200
    assert driver.problems == []


def test_a_video_background_fades_and_stops_like_an_image(game, play):
    game.write("background/a.webm", clips.video([WHITE] * 3, "libvpx-vp9", "webm"))
    driver = play("changeBg:a.webm -duration=1000 -ease=linear;", "changeBg:none;")
    assert colors_at(driver, [500]) == near(GREY)
    assert driver.next().wait(2000).box() is None
    assert driver.screen.stage.next_change(driver.now) == math.inf


def test_a_video_figure_loops_keeps_its_transparency_and_is_placed_like_an_image(game, play):
    frames = [Image.new("RGBA", (64, 64)) for _ in range(3)]
    frames[1].paste((*RED, 255), (0, 0, 32, 64))
    frames[2].paste((*GREEN, 255), (32, 0, 64, 64))
    film = clips.video(frames, "libvpx-vp9", "webm", size=(64, 64), pixels="yuva420p")
    game.write("figure/v.webm", film)
    game.image("background/blue.png", (16, 9), BLUE)
    driver = play(f"changeBg:blue.png {CUT} -next;", f"changeFigure:v.webm {CUT};")
    assert colors_at(driver, [0, 150, 250, 450], QUARTERS[0]) == near(BLUE, RED, BLUE, RED)
    assert colors_at(driver, [450, 550], QUARTERS[3]) == near(BLUE, GREEN)
    assert (driver.pixel(2100, 700), driver.problems) == (BLUE, [])
    assert CheckResult(game).found == []


def test_a_damaged_video_is_reported_once(game, play):
    game.write("background/a.mp4", clips.video([RED])[:60])
    driver = play("changeBg:a.mp4;").wait(2000)
    assert [(problem.code, problem.line) for problem in driver.problems] == [("bad-video", 1)]
    assert driver.screen.stage.next_change(driver.now) == math.inf


def test_a_model_is_a_silhouette_that_is_placed_like_an_image(play):
    move = '-transform={"position":{"x":400}}'
    centre = play("changeFigure:mei/model.json;").wait(400)
    moved = play(f"changeFigure:mei/model.json -left {move};").wait(400)
    left, top, right, bottom = centre.box()
    assert ((left + right) / 2, bottom) == pytest.approx((1280, 1440), abs=4)
    assert moved.box() == pytest.approx((left - 520, top, right - 520, bottom), abs=4)
    assert [problem.code for problem in centre.problems] == ["missing-asset"]


def test_a_silhouette_shows_its_kind_and_name(play):
    names = ["小雪.json", "阿铃.json", "阿铃.json?type=spine", f"{'long/' * 99}name.json"]
    drivers = [play(f"changeFigure:{name};").wait(400) for name in names]
    assert len({driver.frame().tobytes() for driver in drivers}) == len(names)
    assert len({driver.box() for driver in drivers}) == 1


def test_a_model_background_fills_the_stage(play):
    driver = play("changeBg:city.skel;").wait(2000)
    assert driver.box() == (0, 0, 2560, 1440)
    assert [problem.code for problem in driver.problems] == ["missing-asset"]


def palette_image():
    image = Image.new("P", (8, 8), 1)
    image.putpalette([*RED, *GREEN])
    return image


def swapped_profile():
    """sRGB with its red and blue primaries exchanged, under another name."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    profile = profile.replace(b"rXYZ", b"tXYZ").replace(b"bXYZ", b"rXYZ").replace(b"tXYZ", b"bXYZ")
    return profile.replace("sRGB".encode("utf-16-be"), "sBGR".encode("utf-16-be"))


def flat(mode, color):
    return Image.new(mode, (8, 8), color)


STILLS = {
    "palette": (encoded(palette_image(), "PNG"), GREEN),
    "palette, clear": (encoded(palette_image(), "PNG", transparency=1), BLUE),
    "palette, half clear": (encoded(palette_image(), "PNG", transparency=b"\0\x80"), (0, 128, 127)),
    "still GIF, clear": (encoded(palette_image(), "GIF", transparency=1), BLUE),
    "colour key": (encoded(flat("RGB", RED), "PNG", transparency=RED), BLUE),
    "1-bit": (encoded(flat("1", 1), "PNG"), WHITE),
    "grey": (encoded(flat("L", 128), "PNG"), GREY),
    "grey with alpha": (encoded(flat("LA", (255, 128)), "PNG"), (128, 128, 255)),
    "16-bit": (encoded(flat("I;16", 0x8080), "PNG"), GREY),
    "16-bit, clear": (encoded(flat("I;16", 0x8080), "PNG", transparency=0x8080), BLUE),
    "JPEG": (encoded(flat("RGB", RED), "JPEG"), RED),
    "grey JPEG": (encoded(flat("L", 128), "JPEG"), GREY),
    "CMYK": (encoded(flat("CMYK", (0, 0, 255, 0)), "JPEG"), YELLOW),
    "BMP": (encoded(flat("RGB", RED), "BMP"), RED),
    "AVIF": (encoded(flat("RGB", GREY), "AVIF"), GREY),
    "profile": (
        encoded(flat("RGBA", (0, 0, 255, 128)), "PNG", icc_profile=swapped_profile()),
        (128, 0, 127),
    ),
    "damaged profile": (encoded(flat("RGB", RED), "PNG", icc_profile=b"nonsense"), RED),
}


@pytest.mark.parametrize("kind", STILLS)
def test_a_still_named_png_comes_out_as_a_browser_shows_it(game, play, kind):
    data, over_blue = STILLS[kind]
    game.image("background/blue.png", (16, 9), BLUE)
    game.write("figure/a.png", data)
    driver = play(f"changeBg:blue.png {CUT} -next;", f"changeFigure:a.png {CUT};")
    assert [driver.pixel(*CENTRE)] == near(over_blue, by=2)
    assert driver.problems == []


def test_a_photo_is_turned_as_its_exif_says(game, play):
    image, exif = Image.new("RGB", (64, 32), RED), Image.Exif()
    image.paste(BLUE, (32, 0, 64, 32))
    exif[ExifTags.Base.Orientation] = 6  # a quarter turn clockwise
    game.write("figure/a.jpg", encoded(image, "JPEG", exif=exif))
    driver = play(f"changeFigure:a.jpg {CUT};")
    assert driver.box() == pytest.approx((920, 0, 1640, 1440), abs=4)
    assert [driver.pixel(1280, 200), driver.pixel(1280, 1200)] == near(RED, BLUE)


@pytest.mark.parametrize("turn", range(1, 9))
def test_every_exif_turn_is_made_as_pillow_makes_it(turn):
    image, exif = Image.frombytes("L", (3, 2), bytes(range(6))), Image.Exif()
    exif[ExifTags.Base.Orientation] = turn
    data = encoded(image, "PNG", exif=exif)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGBA")
    decoded = decode_image(data, "a.png", ["PNG"])
    assert (decoded.size, decoded.tobytes()) == (upright.size, upright.tobytes())


def test_an_image_wider_than_any_texture_is_scaled_down_and_shown(game, play):
    image = Image.new("1", (16_000, 4_000))
    image.paste(1, (8_000, 0, 16_000, 4_000))
    game.write("background/a.png", image)
    driver = play(f'changeBg:a.png {CUT} -transform={{"scale":{{"x":12,"y":12}}}};')
    assert [driver.pixel(1200, 700), driver.pixel(1360, 700)] == [BLACK, WHITE]
    assert driver.problems == []
