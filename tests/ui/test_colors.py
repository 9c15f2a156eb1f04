"""CSS colours as scripts write them."""

import pytest

from webgal_py.ui.colors import css_color


@pytest.mark.parametrize(
    ("text", "color"),
    [
        ("hsla(120, 100%, 50%, 0.5)", (0, 255, 0, 128)),
        ("hsl(240 100% 50% / 20%)", (0, 0, 255, 51)),
        (" RGBA(0, 0, 255, 1) ", (0, 0, 255, 255)),
        ("rgb(300, 0, 0)", (255, 0, 0, 255)),
        ("rgb(100% 0% 0%)", (255, 0, 0, 255)),
        ("rgb(255, 0, 0, 0.2)", (255, 0, 0, 51)),
        ("rgba(255, 0, 0)", (255, 0, 0, 255)),
        ("#f008", (255, 0, 0, 136)),
        ("Teal", (0, 128, 128, 255)),
        ("transparent", (0, 0, 0, 0)),
    ],
)
def test_colours_read_as_in_a_browser(text, color):
    assert css_color(text, "black") == color


@pytest.mark.parametrize(
    "text",
    ["", "#12", "currentColor", "red blue", "rgb()", "color()", "(" * 5000],
    ids=lambda text: text[:20],
)
def test_anything_else_gives_the_fallback(text):
    assert css_color(text, "black") == (0, 0, 0, 255)
    assert css_color(text, text) == (255, 255, 255, 255)
