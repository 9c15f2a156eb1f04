import pytest
from PIL import ImageChops, ImageStat
from support.games import BLACK, BLUE

EFFECTS = ["rain", "snow", "heavySnow", "cherryBlossoms"]
HOUR = 3_600_000


@pytest.fixture
def weather(play):
    def start(*lines, **options):
        driver = play(*lines, ":Look.;", **options)
        driver.screen.shows_interface = False
        assert driver.problems == []
        return driver

    return start


def frame_at(driver, now):
    driver.now = now
    return driver.frame()


def after_a_click(driver):
    driver.screen.shows_interface = True  # or the click would only bring it back
    driver.next().screen.shows_interface = False
    return driver


def light(image):
    return ImageStat.Stat(image.convert("L")).mean[0]


def best_shift(before, after, shifts):
    """The one of these shifts, in frame pixels, that lays the most of `before` on `after`."""
    return max(shifts, key=lambda s: light(ImageChops.darker(ImageChops.offset(before, *s), after)))


@pytest.mark.parametrize("effect", EFFECTS)
@pytest.mark.parametrize("now", [0, 60_000, 1000 * HOUR])
def test_the_screen_is_full_from_the_first_frame_on(weather, effect, now):
    frame = frame_at(weather(f"pixiPerform:{effect};"), now)
    parts = [frame.crop((x, y, x + 160, y + 180)) for x in range(0, 640, 160) for y in (0, 180)]
    assert min(map(light, parts)) > light(frame) / 3 > 0


@pytest.mark.parametrize("effect", EFFECTS)
def test_a_frame_depends_only_on_the_time_since_the_start(weather, effect):
    watched = weather(f"pixiPerform:{effect};")
    frames = [frame_at(watched, now) for now in (100, 200, 900)]
    assert frames[0] != frames[1]
    late = after_a_click(weather(":Before.;", f"pixiPerform:{effect};"))
    assert frame_at(late, late.now + 900) == frames[2]


@pytest.mark.parametrize("start", [0, 100 * HOUR])
@pytest.mark.parametrize(
    ("effect", "ms", "across", "down"),
    [
        ("rain", 50, (-1, 0), (12, 27)),
        ("snow", 200, (-1, 1), (2, 11)),
        ("heavySnow", 33, (4, 12), (0, 3)),
    ],
)
def test_particles_move_at_their_speed_even_after_days(weather, start, effect, ms, across, down):
    driver = weather(f"pixiPerform:{effect};")
    before, after = (frame_at(driver, now).convert("L") for now in (start, start + ms))
    x, y = best_shift(before, after, [(x, y) for x in range(-6, 14) for y in range(-6, 30)])
    assert across[0] <= x <= across[1]
    assert down[0] <= y <= down[1]


def test_one_millisecond_still_counts_after_days(weather):
    driver = weather("pixiPerform:heavySnow;")
    frames = [frame_at(driver, 100 * HOUR + ms) for ms in range(4)]
    steps = [light(ImageChops.difference(*frames[n : n + 2])) for n in range(3)]
    assert 0 < max(steps) < 1.2 * min(steps)


def test_petals_are_pink(weather):
    red, green, blue = ImageStat.Stat(weather("pixiPerform:cherryBlossoms;").frame()).mean
    assert red > blue > green


def test_figures_stand_between_the_two_layers(game, weather):
    game.image("background/night.png", (16, 9), BLACK)
    game.image("figure/wall.png", (16, 9), BLACK)

    def snow(command):
        return frame_at(weather("pixiPerform:snow;", f"{command} -next;").wait(2000), 2000)

    both, front = snow("changeBg:night.png"), snow("changeFigure:wall.png")
    assert both == frame_at(weather("pixiPerform:snow;"), 2000)
    assert 0.3 * light(both) < light(front) < 0.8 * light(both)
    assert ImageChops.subtract(front, both, offset=-1).getbbox() is None


def test_another_effect_stacks_and_the_same_one_restarts(weather):
    alone = frame_at(weather("pixiPerform:snow;"), 10_000)
    stacked = after_a_click(weather("pixiPerform:snow;", ":Before.;", "pixiPerform:rain;")).frame()
    assert light(stacked) > light(alone)
    assert light(ImageChops.subtract(alone, stacked)) < light(alone) / 100
    again = after_a_click(weather("pixiPerform:snow;", ":Before.;", "pixiPerform:snow;")).frame()
    assert light(again) == pytest.approx(light(alone), rel=0.2)
    assert light(ImageChops.darker(again, alone)) < light(alone) / 5


def test_only_pixi_init_clears_them(game, weather):
    game.image("background/sky.png", (16, 9), BLUE)
    driver = weather(
        "pixiPerform:rain;", "pixiPerform:snow;", "changeBg:sky.png -next;", ":Wet.;", "pixiInit;"
    )
    assert driver.wait(2000).frame().getcolors(1) is None
    assert after_a_click(driver).frame().getcolors() == [(640 * 360, BLUE)]


def test_they_move_and_fade_with_the_stage(weather):
    def snow(transform):
        camera = f"setTransform:{transform} -target=stage-main -duration=0 -next;"
        return weather("pixiPerform:snow;", camera).wait(100).frame()

    still, moved = snow('{"alpha":1}'), snow('{"position":{"x":400}}')
    gap = ImageChops.difference(still.crop((0, 0, 540, 360)), moved.crop((100, 0, 640, 360)))
    assert light(gap) < light(still) / 50
    assert moved.crop((0, 0, 90, 360)).getbbox() is None
    assert light(snow('{"alpha":0.5}')) == pytest.approx(light(still) / 2, rel=0.05)


@pytest.mark.parametrize("effect", EFFECTS)
def test_they_look_alike_at_every_window_size(weather, effect):
    small, large = (
        weather(f"pixiPerform:{effect};", size=size).frame() for size in ((640, 360), (1920, 1080))
    )
    assert light(small) == pytest.approx(light(large), rel=0.15)
    assert light(ImageChops.darker(small, large.reduce(3))) > 0.7 * light(small)
