"""More cases for oversized.py: layers and masks, text on the stage, themes and translations."""

import json
import os

from measure.games.oversized import case, padded, png
from webgal_py.project import limits

_LINE = "Line {} of a long day, and of a longer night."
_ENTRY = (
    '{0}msgctxt "start.txt | Ann"\n{0}msgid "{1}"\n'
    '{0}msgstr "長い一日と、もっと長い夜の{2}行目。"\n\n'
)


def _huge_image(game, path, past):
    game.write(path, png(15_000, limits.IMAGE_PIXELS // 15_000 + past, 3))


@case("bad-template", "run shot check lsp")
def clip_depth(game, past):
    parts = {"p0": {"src": "body.png"}}
    for n in range(1, limits.CLIP_DEPTH + 1 + past):
        parts[f"p{n}"] = {"src": "body.png", "clip": f"p{n - 1}", "opacity": 0.9}
    game.doll(components=parts, presets={"default": list(parts)})
    game.scene("character:yuki")


@case("bad-template")
def masked_layers(game, past):
    """Each is turned, blended, and clipped to the body."""
    parts = {"body": {"src": "body.png", "scale": 15}}
    for n in range(1, limits.LAYERS + past):
        place = {"x": n % 32 * 40, "y": n // 32 * 90, "scale": 3, "rotation": n / 100, "z": n % 7}
        blend = ("multiply", "hue", "soft-light", "replace")[n % 4]
        parts[f"p{n}"] = {"src": "calm.png", "clip": "body", "blend": blend, **place}
    canvas = {"width": 1500, "height": 3000}
    game.doll(canvas=canvas, components=parts, presets={"default": list(parts)})
    game.scene("character:yuki")


@case("too-large", "shot check")
def transition_pixels(game, past):
    game.doll()
    _huge_image(game, "transition/a.png", past)
    game.scene("character:yuki -transition=a -duration=900")
    return ["--at", "400"]


@case("too-large", "shot check")
def transition_bytes(game, past):
    game.doll()
    os.truncate(game.write("transition/a.png", png(9, 9)), limits.IMAGE_BYTES + past)
    game.scene("character:yuki -transition=a -duration=900")
    return ["--at", "400"]


@case("bad-argument")
def areas(game, past):
    game.doll()
    places = ",".join(f"[{n * 20},0,90,900]" for n in range(1, limits.AREAS + past))
    options = "|".join(["Go:on"] * (limits.AREAS + past))
    game.scene("character:yuki -next", f"choose:{options} -areas=[yuki,{places}]", "label:on")


@case("too-large", "run shot")
def texts_on_stage(game, past):
    count = limits.TEXTS_ON_STAGE + past
    game.scene(*(f"showText:{n}{'雪' * 50_000} -id=t{n}" for n in range(count)), ":End")


@case("too-large", "run shot check lsp")
def line_of_scripts(game, past):
    game.scene(":" + ("مرحبا 12 น้ำที่นี่ क्षत्रिय ⭐" * 5000)[: limits.TEXT_LENGTH - 1 + past], ":End")


@case("too-large")
def line_of_marks(game, past):
    game.scene(":a" + "\u0301" * (limits.TEXT_LENGTH - 2 + past), ":End")


@case("too-large", "shot check")
def theme_bytes(game, past):
    theme = {"colors": {"panel": "navy"}} | {f"key {n}": n for n in range(limits.JSON_BYTES // 24)}
    game.write("template/theme.json", padded(json.dumps(theme), limits.JSON_BYTES + past))
    game.scene(":End")


@case("too-large", "check")
def theme_pixels(game, past):
    _huge_image(game, "template/a.png", past)
    game.write("template/theme.json", {"background": "a.png"})
    game.scene(":End")


@case("too-large", "run shot check translate")
def translation_bytes(game, past):
    """With 100,000 lines, and entries for lines that are gone up to the limit."""
    game.scene(*(f"Ann:{_LINE.format(n)}" for n in range(100_000)))
    entries = (
        _ENTRY.format("#~ " * (n >= 100_000), _LINE.format(n), n)
        for n in range(limits.TRANSLATION_BYTES // 165)
    )
    game.write("translation/ja.po", padded("".join(entries), limits.TRANSLATION_BYTES + past))
    return ["--language", "ja"]
