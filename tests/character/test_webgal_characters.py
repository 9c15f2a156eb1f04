"""Characters in WebGAL 4.6.7's form, in play and in every tool."""

import json
import math
import os

import pytest
from PIL import Image
from support.checking import CheckResult
from support.games import BLACK, BLUE, BODY, FACE, GREEN, GREY, RED, YELLOW, cli
from support.previewer import PreviewerDriver

from webgal_py import compose_character

ANN = {
    "version": 1,
    "canvas": {"width": 100, "height": 200},
    "components": [
        {"name": "body", "src": "b.png"},
        {"name": "calm", "src": "face/c.png", "x": 30, "y": 20},
        {"name": "grin", "src": "face/g.png", "x": 30, "y": 20},
    ],
    "presets": {"idle": ["body", "calm"], "glad": ["body", "grin"]},
}
MOVED = '-transform={"position":{"x":300},"alpha":0.5}'


def write_ann(game, name="ann", **changes):
    game.image(f"figure/{name}/b.png", (100, 200), GREY)
    game.image(f"figure/{name}/face/c.png", (40, 40), GREEN)
    game.image(f"figure/{name}/face/g.png", (40, 40), RED)
    template = {key: value for key, value in (ANN | changes).items() if value is not None}
    return game.write(f"figure/{name}/figure.json", template)


@pytest.fixture(autouse=True)
def cast(game):
    write_ann(game)
    game.doll("mei")
    game.image("figure/a.png", (10, 10), BLUE)


def looks(transcript):
    found = {target: figure["character"] for target, figure in transcript.figures.items()}
    return {t: look and (look["name"], ",".join(look["items"])) for t, look in found.items()}


def lone_part(game, canvas=None, **part):
    game.image("figure/ann/p.png", (40, 20), RED)
    components = [{"name": "p", "src": "p.png", **part}]
    write_ann(game, canvas=canvas, components=components, presets=None)
    return compose_character(game.root, "ann")


@pytest.mark.parametrize(
    ("content", "name", "items", "codes"),
    [
        ("ann.glad", "ann", "glad", []),
        ("ann", "ann", "idle", []),
        ("ANN . glad", "ann", "glad", []),
        ("ann.nope", "ann", "idle", ["unknown-item"]),
        ("ann.glad -components=calm, body,calm", "ann", "calm,body,calm", []),
        ("ann -components=body,glad,nope", "ann", "body", ["unknown-item"] * 2),
        ("cast/bo.glad", "cast/bo", "glad", []),
        ("cast\\bo", "cast/bo", "idle", []),
        ("v1.2.", "v1.2", "idle", []),
        ("v1.2.glad", "v1.2", "glad", []),
        ("ann/body,grin", "ann", "body,grin", []),
        ("ann/+grin,!calm", "ann", "idle,grin,!calm", []),
        ("cast/bo/glad", "cast/bo", "glad", []),
        ("mei.winter", "mei", "winter", []),
        ("mei -components=body,face.sad", "mei", "body,face.sad", []),
        ("mei/face.sad", "mei", "face.sad", []),
    ],
)
def test_what_a_line_names(game, content, name, items, codes):
    write_ann(game, "cast/bo")
    write_ann(game, "v1.2")
    transcript = game.run(f"character:{content};")
    assert (looks(transcript), transcript.codes) == ({"fig-center": (name, items)}, codes)


@pytest.mark.parametrize(
    "content", ["ann.gl#ad", "ann?", "a%6en", "ann/", "/ann", "ann/../ann", "./ann", "c:ann"]
)
def test_a_name_that_webgal_refuses_voids_the_line(game, content):
    transcript = game.run(f"character:{content};")
    assert (transcript.figures, [d["severity"] for d in transcript.of("diagnostic")]) == (
        {},
        ["warning"],
    )


@pytest.mark.parametrize(
    ("presets", "face"),
    [
        ({"b": ["body", "calm"], "10": ["body"], "2": ["body", "grin"]}, RED),
        ({"empty": [], "calm": ["body", "calm"]}, GREEN),  # A preset may have a part's name.
        ({"outer": ["body", "inner"], "inner": ["grin"]}, GREY),
        ({"backwards": ["grin", "body"]}, GREY),
        (None, RED),
    ],
)
def test_the_usual_look(game, presets, face):
    write_ann(game, presets=presets)
    assert compose_character(game.root, "ann").getpixel((50, 40))[:3] == face


def test_repeats_are_drawn_again(game):
    game.image("figure/ann/b.png", (100, 200), (0, 0, 0, 128))
    assert compose_character(game.root, "ann/body,body").getpixel((0, 0))[3] == 192


@pytest.mark.parametrize(
    ("part", "size", "box"),
    [
        ({"x": 10, "y": 10}, (50, 30), (10, 10, 50, 30)),
        ({"width": 10, "height": 30, "scale": 9}, (10, 30), (0, 0, 10, 30)),
        ({"width": 10, "scale": 2, "scaleY": 3}, (80, 60), (0, 0, 80, 60)),
        ({"scaleX": -1, "scaleY": 0, "scale": 0.5}, (20, 10), (0, 0, 20, 10)),
        ({"x": 10, "y": 10, "scaleX": 2, "rotation": math.pi / 2}, (60, 60), (40, 0, 60, 60)),
        ({"x": 0.5}, (41, 20), (0, 0, 41, 20)),
        ({"canvas": {"width": 30.5, "height": 9000}}, (31, 8192), (0, 0, 31, 20)),
        ({"src": "../a.png"}, (2560, 1440), None),
    ],
)
def test_parts_and_the_canvas(game, part, size, box):
    image = lone_part(game, **part)
    assert (image.size, image.getbbox()) == (size, box)


def test_rotation_is_clockwise(game):
    lone_part(game, x=10, y=10, rotation=math.pi / 2)
    halves = Image.new("RGBA", (40, 20), RED)
    halves.paste(BLUE, (20, 0, 40, 20))
    game.write("figure/ann/p.png", halves)
    image = compose_character(game.root, "ann")
    assert [image.getpixel((30, y))[:3] for y in (5, 35)] == [RED, BLUE]


@pytest.mark.parametrize("kind", ["png", "webp", "jpg", "avif", "bmp", "svg"])
def test_each_kind_of_image(game, kind):
    square = '<path d="M0 0h8v8h-8" fill="red"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">{square}</svg>'
    game.write(f"figure/ann/k.{kind}", svg if kind == "svg" else Image.new("RGB", (8, 8), RED))
    assert lone_part(game, src=f"k.{kind}").getpixel((4, 4)) == pytest.approx((*RED, 255), abs=4)


def test_parts_that_stick_out_show_and_do_not_change_the_fit(game, play):
    game.image("figure/ann/wing.png", (51, 20), YELLOW)
    wings = [{"name": f"w{x}", "src": "wing.png", "x": x, "y": 100} for x in (-51, 100)]
    write_ann(game, components=ANN["components"] + wings)
    driver = play(
        "character:ann -components=body,calm,w-51,w100",
        "character:ann -components=body,grin,w-51,w100",
    )
    for face in (GREEN, RED):
        assert driver.wait(1000).box() == pytest.approx((553, 0, 2007, 1440), abs=8)
        assert [driver.pixel(*at) for at in (FACE, (700, 790), (1900, 790))] == [
            face,
            YELLOW,
            YELLOW,
        ]
        driver.click() if face == GREEN else None


def test_with_no_canvas_each_look_is_fitted(game, play):
    write_ann(game, canvas=None)
    driver = play("character:ann", "character:ann -components=calm", "character:ann").wait(1000)
    assert driver.box() == pytest.approx((920, 0, 1640, 1440), abs=8)
    assert driver.click().box() == pytest.approx((1160, 480, 2120, 1440), abs=16)
    assert driver.next().pixel(*FACE) == GREEN


def test_nothing_in_a_template_is_fatal(game, play):
    game.write("figure/ann/bad.png", b"no image")
    more = [{"src": "b.png"}, 7, {"name": "calm", "src": "face/g.png", "x": 30, "y": 20}]
    more += [{"name": "bad", "src": "bad.png"}, {"name": "gone", "src": "gone.png"}]
    write_ann(game, version=2, components=ANN["components"] + more, presets=None)
    driver = play("character:ann -components=body", "character:ann").next().wait(10)
    assert driver.pixel(*FACE) == RED
    assert sorted((problem.severity, problem.code) for problem in driver.problems) == [
        ("warning", code) for code in ("bad-image", *["bad-template"] * 4, "missing-asset")
    ]
    done = cli("compose", game.root, "ann", "-o", game.root / "out.png")
    assert (done.returncode, Image.open(game.root / "out.png").size) == (0, (100, 200))


IDLE, GLAD, MEI = ("ann", "idle"), ("ann", "glad"), ("mei", "default")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["ann.glad", "ann"], {"fig-center": IDLE}),
        (["ann -left", "ann.glad"], {"fig-left": IDLE, "fig-center": GLAD}),
        (["ann -left", "ann -right"], {"fig-left": IDLE, "fig-right": IDLE}),
        (["ann -left", "ann", "mei -right", "none"], {"fig-left": IDLE}),
        (["ann -left", "ann", "none -left"], {"fig-center": IDLE}),
        (["ann -left", "ann -clear"], {"fig-left": IDLE}),
        (["ann -id=x", "anyone -id=x -clear"], {}),
        (["ann", "mei -left", "mei -clear"], {"fig-center": IDLE}),
        (["changeFigure:a.png", "ann -clear"], {"fig-center": None}),
        (
            ["ann", "mei -left", "changeFigure:none", "changeFigure:none -left"],
            {"fig-center": IDLE},
        ),
        (["ann", "changeFigure:a.png"], {"fig-center": None}),
        (["ann", "ann:Hi. -wear=grin"], {"fig-center": ("ann", "idle,grin")}),
    ],
)
def test_who_stands_where(game, lines, expected):
    transcript = game.run(*(line if ":" in line else f"character:{line}" for line in lines))
    assert (looks(transcript), transcript.codes) == (expected, [])


@pytest.mark.parametrize(
    ("line", "x", "alpha", "z_index"),
    [
        ("ann.glad -left -enter=exit", 300, 0.5, 3),
        ('ann.glad -left -transform={"alpha":0.9}', 300, 0.9, 3),
        ('ann.glad -left -transform={"alpha":0.9} -transformFrom=default', 0, 0.9, 3),
        ("ann.glad", 0, 1, 0),
        (f"ann.glad -right {MOVED} -enter=nod", 0, 1, 0),
    ],
)
def test_what_a_second_line_keeps(game, line, x, alpha, z_index):
    lines = (f"character:ann -id=a -left -zIndex=3 {MOVED}", f"character:{line} -id=a")
    figure = game.run(*lines).figures["a"]
    at = figure["transform"]
    assert (at["position"]["x"], at["alpha"], figure["zIndex"]) == (x, alpha, z_index)


def test_a_switch_is_a_cut_that_leaves_animations_running(game, play):
    game.write(
        "animation/far.json",
        {"keyframes": [{"time": 1000, "position": {"x": 400}, "ease": "linear"}]},
    )
    driver = play(
        "character:ann",
        "setAnimation:far -target=fig-center -keep -next",
        "character:ann.glad -continue",
        ":Done",
    )
    assert (driver.next().wait(1).pixel(*FACE), driver.text) == (RED, "Done")
    driver.wait(499)
    assert [driver.pixel(x, 700) for x in (1110, 1130)] == [BLACK, GREY]


def test_a_transform_on_a_switch_takes_300_ms(play):
    driver = play(
        "character:ann", 'character:ann.glad -ease=linear -transform={"position":{"x":400}}'
    )
    assert driver.next().wait(150).box()[0] == pytest.approx(1120, abs=8)


def test_the_line_that_clears_her_gives_the_exit(play):
    driver = play(
        "character:ann -enter=nope", "character:none -exitDuration=2000 -continue", ":Done"
    )
    assert (driver.wait(1000).pixel(*BODY), driver.problems[0].code) == (GREY, "unknown-animation")
    assert (driver.click().wait(1000).pixel(*BODY) != BLACK, driver.text) == (True, "")
    assert (driver.wait(1001).text, driver.pixel(1280, 100)) == ("Done", BLACK)


def test_saves_hold_her(game, tmp_path):
    write_ann(game, "cast/bo", presets={"calm": ["body", "calm"]})
    game.scene(
        "character:cast/bo.calm -left -next", "character:cast/bo -components=grin -next", ":1", ":2"
    )
    before = game.run(stop=1)
    assert cli("run", game.root, "--stop", 1, "--save", tmp_path / "s.json").returncode == 0
    after = game.run(load=tmp_path / "s.json")
    assert (after.figures, after.codes) == (before.figures, [])


def test_check_knows_her_form(game):
    write_ann(game, "cast/bo")
    lines = (
        "character:cast/bo.glad -id=b",
        "character:ann",
        "setAnimation:nod -target=ann",
        "character:mei.winter -left",
    )
    assert CheckResult(game, *lines).found == []
    assert CheckResult(game).summary.unused == ["figure/a.png"]
    assert CheckResult(
        game, "character:ann.glda", "character:cast/al.glad", "character:Ann.glad"
    ).found == [
        ("unknown-item", 1),
        ("unknown-character", 2),
        ("wrong-case", 3),
    ]
    write_ann(
        game, "cast/bo", components=[{"name": "body", "src": "gone.png", "scalex": 2}], presets=None
    )
    write_ann(game, "mei/face")
    assert sorted(CheckResult(game, ":1").places) == [
        ("ambiguous-character", "figure/mei/figure.json", 1),
        ("missing-asset", "figure/cast/bo/figure.json", 10),
        ("unknown-field", "figure/cast/bo/figure.json", 11),
    ]
    assert looks(game.run("character:mei/face.glad")) == {"fig-center": ("mei/face", "glad")}


def test_watching_follows_her_template(game, watch):
    write_ann(game, "cast/bo")
    app = watch("character:cast/bo.glad -next;", ":1;").wait(1000)
    assert app.pixel(*FACE) == RED
    write_ann(game, "cast/bo", presets={"glad": ["body", "calm"]})
    assert app.sees("figure/cast/bo/figure.json").pixel(*FACE) == GREEN


@pytest.mark.parametrize("canvas", [ANN["canvas"], None])
def test_the_previewer_shows_copies_and_moves_her(game, opengl, tmp_path, canvas):
    file = write_ann(game, "cast/bo", canvas=canvas)
    preview = PreviewerDriver(game.root, "cast/bo.glad", tmp_path)
    assert (preview.sees(50, 40), preview.selection.line) == (RED, "character:cast/bo.glad;")
    preview.selection.toggle("calm")
    assert preview.wait(0).selection.line == "character:cast/bo -components=body,grin,calm;"
    preview.drag(preview.at(50, 40), preview.at(50, 100)).key("ctrl s")
    assert (preview.sees(50, 100), preview.problems) == (GREEN, [])
    assert json.loads(file.read_bytes())["components"][1] == ANN["components"][1] | {"y": 80}
    preview.close()


def test_her_sheet(game, tmp_path):
    write_ann(game, "bo", canvas=None, presets=None)
    done = cli("preview", game.root, "--sheet", tmp_path / "sheet.png")
    colors = {color for _, color in Image.open(tmp_path / "sheet.png").getcolors(1 << 20)}
    assert (done.returncode, done.stderr, {RED, GREEN, GREY} <= colors) == (0, "", True)


@pytest.mark.parametrize(
    ("items", "parts"),
    [
        ("+face.sad,hat", "winter,face.sad,hat"),
        ("hat,+face.sad", "winter,hat,face.sad"),
        ("hat,!coat", "winter,hat,!coat"),
        ("plain,+hat", "plain,hat"),  # It starts with a whole figure, and edits that.
        ("+hat -preset=plain", "plain,hat"),
    ],
)
def test_a_list_with_any_edit_is_an_edit(game, items, parts):
    transcript = game.run("character:mei/winter", f"character:mei/{items}")
    assert looks(transcript) == {"fig-center": ("mei", parts)}


@pytest.mark.parametrize("renamed", [False, True])
def test_a_save_whose_items_have_gone(game, tmp_path, renamed):
    game.scene("character:mei/winter -next", "mei:Oh. -wear=face.sad,hat")
    assert cli("run", game.root, "--stop", 1, "--save", tmp_path / "s.json").returncode == 0
    template = json.loads((game.root / "figure/mei/figure.json").read_bytes())
    del template["components"]["hat"]
    if renamed:
        template["presets"]["snow"] = template["presets"].pop("winter")
    game.write("figure/mei/figure.json", template)
    transcript = game.run(load=tmp_path / "s.json")
    items = "default,face.sad" if renamed else "winter,face.sad"
    assert (looks(transcript), transcript.codes) == (
        {"fig-center": ("mei", items)},
        ["changed-character"],
    )


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
@pytest.mark.parametrize("linked", ["figure", "figure/ann", "animation", "template", "config.txt"])
def test_a_link_that_leads_out_is_named_as_such(game, tmp_path, linked):
    for path in ("animation/own.json", "template/template.json", "config.txt"):
        game.write(path, "[]" if "own" in path else "")
    (game.root / linked).rename(tmp_path / "outside")
    (game.root / linked).symlink_to(tmp_path / "outside")
    assert game.run("character:ann.glad").codes == ["unsafe-path"]
    assert "unsafe-path" in dict(CheckResult(game).found)


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
@pytest.mark.parametrize("linked", ["figure", "figure/cast", "figure/cast/bea"])
def test_a_link_above_a_nested_character_is_named_too(game, tmp_path, linked):
    write_ann(game, "cast/bea")
    (game.root / linked).rename(tmp_path / "outside")
    (game.root / linked).symlink_to(tmp_path / "outside")
    assert game.run("character:cast/bea.glad").codes == ["unsafe-path"]
    if linked == "figure":
        assert "unsafe-path" in cli("preview", game.root, "--sheet", tmp_path / "a.png").stderr


def test_any_word_may_stand_on_a_clearing_line(game):
    checked = CheckResult(game, "character:ann -id=k", "character:all -id=k -clear")
    assert {fault["severity"] for fault in checked.faults} <= {"warning"}


@pytest.mark.parametrize("flag", ["-components", "-components="])
def test_an_empty_list_of_components_leaves_the_preset(game, play, flag):
    driver = play(f"character:ann.glad {flag}").wait(1000)
    assert (driver.pixel(*FACE), driver.problems) == (RED, [])
