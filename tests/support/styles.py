"""What the tests of templates share."""

from dataclasses import replace

import pytest
from hypothesis import strategies as st
from PIL import Image, ImageChops

SIZE = (1280, 720)
TEXTBOX = "template/Stage/TextBox/textbox.scss"
CHOOSE = "template/Stage/Choose/choose.scss"
TITLE = "template/UI/Title/title.scss"
_VALUES = """0 1 -1 0.01px 3px -40px 200px 9999px -9999px 1e999px 50% -50% 600% 2em 90em auto none
  red #0000 solid absolute flex column center text inset cover fill / , calc(1px/0) calc(0px-9em)
  linear-gradient(red) linear-gradient(1turn,red,#0000) radial-gradient(0,red,blue) url(a.png)
  repeating-radial-gradient(red,blue) translate(-900%,5em) skewX(30deg) scale(0) rotate() 'a'"""


def near(color, within=6):
    return pytest.approx(color, abs=within)


def choose(driver, **options):
    driver.screen.styling.options = replace(driver.screen.styling.options, **options)
    return driver


def faults(driver):
    return [(problem.code, problem.file, problem.line) for problem in driver.problems]


def bounds(frame, color, area=(0, 0, 2560, 1440)):
    """The stage rectangle around what has this colour."""
    piece = frame.crop([edge // 2 for edge in area])
    distance = ImageChops.difference(piece, Image.new("RGB", piece.size, color)).split()
    farthest = ImageChops.lighter(ImageChops.lighter(*distance[:2]), distance[2])
    box = farthest.point(lambda level: 255 * (level < 40)).getbbox()
    return box and tuple(2 * edge + area[n % 2] for n, edge in enumerate(box))


def sheets(classes):
    """Random sheets for these classes, which have spaces between them."""
    from webgal_py.ui.template.css.properties import READERS

    value = st.lists(st.sampled_from(_VALUES.split()), min_size=1, max_size=3).map(" ".join)
    value = st.sampled_from(_VALUES.split()) | value
    declarations = st.lists(st.tuples(st.sampled_from(sorted(READERS)), value), max_size=25)
    body = declarations.map(lambda pairs: "".join(f"{name}: {value};" for name, value in pairs))
    rules = st.dictionaries(st.sampled_from(classes.split()), body, min_size=2, max_size=6)
    return rules.map(lambda rules: "".join(f".{name} {{{body}}}\n" for name, body in rules.items()))
