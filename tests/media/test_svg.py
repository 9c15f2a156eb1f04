"""SVG drawings, which may load nothing else, and the formats that a character's parts may have."""

import base64
import io

import pytest
from PIL import Image
from support.checking import CheckResult
from support.games import BLACK, BLUE, BODY, DOLL, GREEN, RED

from webgal_py.media.images import PART_FORMATS, decode_image
from webgal_py.project import limits

CENTRE, CUT = (1280, 720), "-duration=0"
WHOLE = 'width="10" height="10"'
SPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'


def svg(body=f'<rect {WHOLE} fill="red"/>', size=WHOLE):
    return f"<svg {SPACES} {size}>{body}</svg>"


def encoded(format_, color=RED, size=(10, 10)):
    file = io.BytesIO()
    Image.new("RGB", size, color).save(file, format_)
    return file.getvalue()


def embedded(kind, data):
    return f'<image {WHOLE} x:href="data:image/{kind};base64,{base64.b64encode(data).decode()}"/>'


def drawn(text):
    return decode_image(text.encode(), "a.svg", PART_FORMATS)


@pytest.mark.parametrize("command", ["changeFigure", "changeBg"])
def test_an_svg_is_found_by_content_shown_and_passed_by_check(game, play, command):
    preamble = f'\ufeff<?xml version="1.0"?>\n<!-- {"licence " * 500} -->\n'
    for folder in ("figure", "background"):
        game.write(f"{folder}/a.png", preamble + svg())
    driver = play(f"{command}:a.png {CUT};")
    assert (driver.pixel(*CENTRE), driver.problems, CheckResult(game).found) == (RED, [], [])


@pytest.mark.parametrize("format_", ["PNG", "WEBP", "JPEG", "AVIF", "BMP", "SVG"])
def test_a_part_may_be_of_any_still_format(game, play, format_):
    name = f"body.{format_.lower()}"
    game.doll(components=DOLL["components"] | {"body": {"src": name}})
    drawing = svg('<rect width="100" height="200" fill="blue"/>', 'width="100" height="200"')
    body = drawing if format_ == "SVG" else encoded(format_, BLUE, (100, 200))
    game.write(f"figure/yuki/{name}", body)
    driver = play("character:yuki;").wait(2000)
    assert driver.pixel(*BODY) == pytest.approx(BLUE, abs=4)
    assert (driver.problems, CheckResult(game).found) == ([], [])


@pytest.mark.parametrize(
    ("size", "pixels"),
    [
        ('width="1in" height="36pt"', (96, 48)),
        ('width="100%" height="100%" viewBox="0,0,20,30"', (20, 30)),
        ('width="40" viewBox="-5 -5 20 30"', (40, 60)),
        ("", (300, 150)),
        ('width="1e7" height="1e5"', (limits.CANVAS_EDGE, 82)),
    ],
)
def test_it_is_drawn_at_its_own_size_within_bounds(size, pixels):
    assert drawn(svg(size=size)).size == pixels


@pytest.mark.parametrize(
    "text",
    [
        svg(embedded("png", encoded("PNG"))),
        svg(embedded("svg+xml", svg().encode())),
        svg(f'<defs><rect id="a" {WHOLE} fill="red"/></defs><use x:href="#a"/>'),
        svg(f"<style>rect {{fill: red}}</style><rect {WHOLE}/>"),
        '<!DOCTYPE svg [<!ENTITY st0 "fill:red">]>' + svg(f'<rect {WHOLE} style="&st0;"/>'),
    ],
    ids=["picture", "drawing", "use", "style", "entity"],
)
def test_what_it_holds_itself_is_drawn(text):
    assert drawn(text).getpixel((5, 5)) == (*RED, 255)


def test_text_is_lettered_in_the_bundled_font_whatever_it_asks_for():
    text = '<text y="40" font-size="40" font-family="Nowhere, sans-serif">雪a</text>'
    left, _, right, _ = drawn(svg(text, 'width="100" height="50"')).getbbox()
    assert right - left == pytest.approx(58, abs=5)


@pytest.mark.parametrize(
    "link",
    [
        f'<image {WHOLE} href="FILE"/>',
        f'<image {WHOLE} x:href="#a.png"/>',
        f'<image {WHOLE} href="data:a.png"/>',
        f'<filter id="f"><feImage href="FILE"/></filter><rect {WHOLE} filter="url(#f)"/>',
        f'<filter id="f"><feImage href="#a.png"/></filter><rect {WHOLE} filter="url(#f)"/>',
    ],
)
def test_it_loads_no_file_even_from_a_drawing_inside_it(tmp_path, monkeypatch, link):
    monkeypatch.chdir(tmp_path)
    for name in ("a.png", "#a.png", "data:a.png"):
        (tmp_path / name).write_bytes(encoded("PNG"))
    link = link.replace("FILE", str(tmp_path / "a.png"))
    body = f'<rect {WHOLE} fill="lime"/>{link}{embedded("svg+xml", svg(link).encode())}'
    assert drawn(svg(body)).getpixel((5, 5)) == (*GREEN, 255)


BOMB = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
DAMAGED = {
    "cut": svg()[:-9],
    "page": "<html><body>404</body></html>",
    "bomb": f'<!DOCTYPE svg [<!ENTITY e0 "ha">{BOMB}]>' + svg("<text>&e12;</text>"),
    "outside": '<!DOCTYPE svg [<!ENTITY e SYSTEM "scene/start.txt">]>' + svg("<text>&e;</text>"),
    "encoding": '<?xml version="1.0" encoding="none"?>' + svg(),
}


@pytest.mark.parametrize("kind", DAMAGED)
def test_a_bad_drawing_is_one_fault_and_play_goes_on(game, play, kind):
    game.write("figure/a.svg", DAMAGED[kind])
    driver = play("changeFigure:a.svg -next;", "Mei:Still here;").wait(1000)
    [problem] = driver.problems
    assert (problem.code, problem.line, driver.text) == ("bad-image", 1, "Still here")
    assert "figure/a.svg: is not a valid SVG" in problem.message
    assert driver.pixel(1280, 300) == BLACK


@pytest.mark.parametrize("kind", ["slow", "deep"])
@pytest.mark.slow
def test_a_drawing_that_would_never_be_done_is_given_up(game, monkeypatch, kind):
    noise = '<filter id="f"><feTurbulence baseFrequency=".1" numOctaves="999999999"/></filter>'
    slow = svg(f'{noise}<rect {WHOLE} filter="url(#f)"/>')
    game.write("figure/a.svg", slow if kind == "slow" else svg("<g>" * 9999 + "</g>" * 9999))
    monkeypatch.setattr(limits, "SVG_SECONDS", 1)
    assert CheckResult(game, "changeFigure:a.svg;").found == [("too-large", 1)]
