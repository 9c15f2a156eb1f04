"""Flips, framings, glides and the highlight, from a scene to its state and pixels."""

import pytest
from PIL import Image
from support import clips
from support.games import BLACK, BLUE, GREEN, GREY, RED, cli

LEFT, CENTRE, RIGHT = (360, 800), (1280, 800), (2200, 800)
DIMMED = pytest.approx([0.7 * level for level in GREY], abs=1)
HIGHLIGHT = "Speaker_highlight:true;"
BOTH = ("character:yuki -left -next;", "character:rin -right -next;")


@pytest.fixture(autouse=True)
def cast(game):
    game.doll(speakers=["Yuki"])
    game.doll("rin", speakers=["Rin"])


@pytest.fixture
def mei(game):
    """Off the middle of her canvas, with a red left arm. Her head is the top 100 pixels."""
    image = Image.new("RGBA", (400, 720))
    image.paste(GREY, (200, 220, 340, 700))
    image.paste(GREEN, (220, 120, 320, 220))
    image.paste(RED, (200, 300, 220, 400))
    game.write("figure/mei/body.png", image)

    def write(**keys):
        template = {"canvas": {"width": 400, "height": 720}, "presets": {"default": ["body"]}}
        template |= {"Version": 1, "components": {"body": {"src": "body.png"}}}
        game.write("figure/mei/figure.json", template | keys)

    write()
    return write


def looks(transcript):
    return {
        t: (f["character"]["name"], *f["character"]["items"]) for t, f in transcript.figures.items()
    }


def test_a_flip_mirrors_her_about_her_own_middle_and_is_inherited(mei, play):
    lines = ("mei", "mei -flip", "mei/body", "mei -id=x", "mei -flip=false")
    driver = play(*(f"character:{line};" for line in lines)).wait(1000)
    box, arms = driver.box(), []
    for _ in lines:
        assert driver.wait(1000).box() == box
        arms.append([x for x in (1300, 1540) if driver.pixel(x, 700)[:3] == RED])
        driver.click()
    assert arms == [[1300], [1540], [1540], [1540], [1300]]


def test_a_flip_leaves_her_transforms_alone(mei, game):
    placed = 'character:mei -transform={"position":{"x":90},"scale":{"x":2}};'
    before = game.run(placed).figures["fig-center"]
    after = game.run(placed, "character:mei -flip;").figures["fig-center"]
    assert after == before | {"character": before["character"] | {"flipped": True}}


def test_a_save_keeps_the_flip_and_the_framing(mei, game, tmp_path):
    game.scene("character:mei -flip -framing=close -next;", "One.;", "character:mei -right -glide;")
    save = tmp_path / "save.json"
    cli("run", game.root, "--stop", 1, "--save", save)
    resumed = cli("run", game.root, "--load", save, "--json").stdout.splitlines()[-1]
    assert resumed == cli("run", game.root, "--json").stdout.splitlines()[-1]
    assert '"flipped": true' in resumed


def test_a_declared_framing_is_used_as_a_transform_is(mei, game):
    mei(framings={"close": {"position": {"y": 200}, "scale": {"x": 1.5, "y": 1.5}}})
    written = 'character:mei -transform={"position":{"y":200},"scale":{"x":1.5,"y":1.5}};'
    wanted = game.run(written).figures
    assert game.run("character:mei -framing=close;").figures == wanted
    assert game.run("character:mei;", "character:mei -framing=close;").figures == wanted
    both = game.run('character:mei -framing=close -transform={"position":{"y":7}};')
    assert both.figures["fig-center"]["transform"]["position"]["y"] == 7


def test_the_three_framings_come_from_what_is_drawn(mei, play):
    driver = play(*(f"character:mei -framing={name};" for name in ("full", "waist", "close")))
    widths = []
    for _ in range(3):
        left, top, right, bottom = driver.wait(1000).box()
        assert 30 < top < 90
        assert (bottom, (left + right) / 2) == pytest.approx((1440, 1420), abs=8)
        widths.append(right - left)
        driver.click()
    assert widths[0] == pytest.approx(140 * 1382 / 580, abs=8)
    assert widths[0] * 1.3 < widths[1] < widths[2] / 1.3


def test_a_framing_follows_the_head_anchor(mei, play):
    mei(anchors={"head": [270, 400]})
    assert play("character:mei -framing=close;").wait(1000).box()[1] == 0


@pytest.mark.parametrize(
    "lines",
    [
        ["mei -right -framing=close"],
        ["mei -right -framing=big"],
        ["mei -right", "mei -framing=big"],
        ["mei -left -framing=big", "mei -right -glide"],
    ],
)
def test_a_framing_never_pushes_her_off_the_side(mei, play, lines):
    mei(framings={"big": {"scale": {"x": 3, "y": 3}}})
    driver = play(*(f"character:{line};" for line in lines), "wait:9999;")
    for _ in lines:
        driver.next()
    [figure] = driver.player.batch.state.stage.figures.values()
    left, _, right, _ = driver.wait(0).box()
    assert right - left == pytest.approx(280 * figure.pose.rest.scale_x, abs=8)
    assert right > 2400


def test_an_unknown_framing_is_named_and_she_still_enters(game):
    transcript = game.run("character:yuki -framing=waste;")
    [warning] = transcript.of("diagnostic")
    assert (warning["code"], warning["hint"]) == ("unknown-framing", 'did you mean "waist"?')
    assert list(transcript.figures) == ["fig-center"]


@pytest.mark.parametrize(("flags", "duration"), [("", 500), ("-duration=2000", 2000)])
def test_a_glide_slides_her_there(play, flags, duration):
    driver = play(
        "character:yuki -left;", f"character:yuki -right -glide {flags} -continue;", ":A;"
    )
    assert driver.next().box()[0] == 0
    assert driver.wait(duration / 2).box()[::2] == pytest.approx((920, 1640), abs=8)
    assert (driver.pixel(*CENTRE)[:3], driver.text) == (GREY, "")
    assert driver.wait(duration / 2 + 1).text == "A"
    assert (driver.pixel(*RIGHT)[:3], driver.pixel(*LEFT)[:3]) == (GREY, BLACK)


def test_a_glide_keeps_all_that_a_move_resets(game):
    first = 'character:yuki/winter -left -zIndex=3 -transform={"position":{"y":9},"blur":2};'
    before = game.run(first).figures["fig-left"]
    glided = game.run(first, "character:yuki -right -glide;").figures
    assert glided == {"fig-right": before | {"position": "right"}}
    moved = game.run(first, "character:yuki -right;").figures["fig-right"]
    assert moved["transform"] == game.run("character:yuki;").figures["fig-center"]["transform"]


def test_she_can_enter_and_glide_in_one_batch(play):
    driver = play("character:yuki -left -duration=0 -next;", "character:yuki -right -glide;")
    assert driver.wait(0).box()[0] == 0
    assert driver.wait(250).box()[::2] == pytest.approx((920, 1640), abs=8)


def test_a_glide_from_nowhere_is_an_entry(game):
    assert looks(game.run("character:yuki -left -glide;")) == {"fig-left": ("yuki", "default")}


@pytest.mark.parametrize("flag", ["", "-glide"])
def test_two_who_trade_places_keep_their_looks(game, play, flag):
    lines = (
        "character:yuki/plain,face.sad -left -next;",
        "character:rin/plain,face.glad -right;",
        f"character:yuki -right {flag} -next;",
        f"character:rin -left {flag};",
    )
    assert looks(game.run(*lines)) == {
        "fig-right": ("yuki", "plain", "face.sad"),
        "fig-left": ("rin", "plain", "face.glad"),
    }
    driver = play().next()
    assert (driver.wait(250).pixel(*CENTRE)[:3] == GREY) == bool(flag)
    assert [driver.wait(1000).pixel(x, 330)[:3] for x in (360, 2200)] == [RED, BLUE]


@pytest.mark.parametrize(
    "between", [":Later.;", "character:rin -clear -next;", "character:none -next;"]
)
def test_one_who_lost_her_place_earlier_starts_afresh(game, between):
    lines = ("character:rin/winter -right;", "character:yuki -right -next;", between)
    assert looks(game.run(*lines, "character:rin -left;"))["fig-left"] == ("rin", "default")


def test_a_character_in_webgals_form_glides_too(game):
    parts = [{"name": "body", "src": "body.png"}]
    game.doll("ann", components=parts, presets={"plain": ["body"]})
    lines = ("character:ann -left;", "character:ann -right -glide;")
    assert list(game.run(*lines).figures) == ["fig-right"]


def test_the_others_ease_to_a_dimmer_light_while_one_speaks(game, play):
    game.write("config.txt", HIGHLIGHT)
    driver = play(*BOTH, "Yuki:A;", "Rin:B;", ":Narration;", "Stranger:C;").wait(1000)

    def levels():
        return [list(driver.pixel(*place)[:3]) for place in (LEFT, RIGHT)]

    assert levels() == [list(GREY), DIMMED]
    driver.next().wait(125)
    assert [pair[0] for pair in levels()] == pytest.approx([0.85 * GREY[0]] * 2, abs=2)
    driver.wait(200)
    assert levels() == [DIMMED, list(GREY)]
    for _ in range(2):
        driver.next().wait(300)
        assert levels() == [list(GREY)] * 2


def test_the_highlight_is_off_unless_asked_for_and_is_no_part_of_the_state(game, play):
    assert play(*BOTH, "Yuki:A;").wait(1000).pixel(*RIGHT)[:3] == GREY
    plain = game.run().figures
    game.write("config.txt", HIGHLIGHT)
    assert game.run().figures == plain


def test_the_highlight_follows_a_rollback_and_spares_the_background(game, launch):
    game.write("config.txt", HIGHLIGHT)
    game.image("background/sky.png", (16, 9), BLUE)
    app = launch("changeBg:sky.png -next;", *BOTH, "Yuki:A;", "Rin:B;", title=False).next()
    app.wait(1000).press("previous").wait(1000)
    assert [list(app.pixel(*at)[:3]) for at in (LEFT, CENTRE, RIGHT)] == [[*GREY], [*BLUE], DIMMED]


BIG = {"big": {"scale": {"x": 3, "y": 3}, "alpha": 1}}


def transform_after(game, *lines):
    [figure] = game.run(*lines).figures.values()
    return figure["transform"]


@pytest.mark.parametrize("name", ["big", "close"])
@pytest.mark.parametrize("last", ["-center -glide", "-center -glide -framing={}"])
def test_where_she_was_moved_inwards_leaves_no_trace_elsewhere(mei, game, name, last):
    mei(framings=BIG)
    lines = (f"character:mei -right -framing={name};", f"character:mei {last.format(name)};")
    assert transform_after(game, *lines) == transform_after(game, f"character:mei -framing={name};")


@pytest.mark.parametrize("name", ["big", "close"])
@pytest.mark.parametrize("change", ["-flip", "-left13 -glide"])
def test_a_flip_or_a_glide_does_not_play_her_framing_again(mei, game, name, change):
    mei(framings=BIG)
    lines = (f"character:mei -framing={name};", 'setTransform:{"alpha":0.5} -target=mei;')
    assert transform_after(game, *lines, f"character:mei {change};") == transform_after(
        game, *lines
    )


@pytest.mark.parametrize("written", ['{"blur":1}', '{"position":{"y":90}}'])
def test_a_framing_keeps_her_on_the_stage_under_a_transform(mei, game, written):
    mei(framings=BIG)
    first, more = "character:mei -framing=big", f"-transform={written}"
    wanted = transform_after(game, f"{first} -right {more};")
    assert wanted["position"]["x"] < 0
    assert transform_after(game, f"{first} {more};", "character:mei -right -glide;") == wanted
    assert transform_after(game, f"{first};", f"character:mei -right -glide {more};") == wanted


def test_a_flip_spares_the_entry_and_the_animations_of_one_who_is_framed(mei, play):
    mei(framings=BIG)
    entry = "character:mei -right -framing=big -duration=4000 -next;"
    driver = play(entry, "character:mei -flip;").wait(1000)
    assert driver.pixel(2300, 1300)[0] < GREY[0] / 2
    held = 'setTempAnimation:[{"duration":0},{"blur":9,"duration":9000}] -target=mei -keep;'
    driver = play("character:mei -framing=big;", held, "character:mei -right -glide;").next().next()
    assert driver.player.batch.state.stage.figures["fig-right"].held


@pytest.mark.parametrize("head", [[-5000, 150], [270, 9000], [270, -9000]])
def test_a_head_anchor_that_is_not_on_her_is_ignored(mei, game, head):
    wanted = transform_after(game, "character:mei -framing=close;")
    mei(anchors={"head": head})
    assert transform_after(game, "character:mei -framing=close;") == wanted


@pytest.mark.parametrize(("flag", "level"), [("-center", DIMMED), ("", list(GREY))])
def test_a_voiced_image_is_highlighted_only_if_the_line_names_it(game, play, flag, level):
    game.write("config.txt", HIGHLIGHT)
    game.image("figure/a.png", (10, 20), RED)
    game.write("vocal/a.wav", clips.sound(clips.tone(300, 500)))
    driver = play(BOTH[0], "changeFigure:a.png -next;", f"Ann:A -a.wav {flag};").wait(1000)
    assert (list(driver.pixel(*LEFT)[:3]), driver.pixel(*CENTRE)[:3]) == (level, RED)


@pytest.mark.parametrize("flag", ["", "-glide"])
def test_two_who_trade_places_stay_in_their_fight(game, play, flag):
    enrol = ("combatant:yuki -hp=5;", "combatant:rin -hp=7;", ":A;")
    first = f"character:yuki -right {flag} -next;"

    def fighting(last):
        combatants = game.run(*BOTH, *enrol, first, last).end["combatants"].items()
        return {n: (c["hp"], c["position"][0]) for n, c in combatants if c["phase"] == "alive"}

    assert fighting(":B;") == {"yuki": (5, 4)}
    assert fighting(f"character:rin -left {flag};") == {"yuki": (5, 4), "rin": (7, -4)}
    driver = play().next()
    assert (driver.wait(250).pixel(*CENTRE)[:3] == GREY) == bool(flag)
    assert [driver.wait(1000).pixel(*at)[:3] for at in (LEFT, RIGHT)] == [GREY, GREY]


def test_a_start_below_two_who_traded_places_has_their_looks(game):
    lines = ("yuki -left", "rin/winter -right", "yuki -right -next", "rin -left")
    whole = game.run(*(f"character:{line};" for line in lines), ":A;")
    assert game.run(scene="start.txt", line=5).figures == whole.figures
