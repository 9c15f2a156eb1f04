"""Guesses `blink` and `talk` from English, Chinese and Japanese names of eyes and mouths."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from webgal_py.character.layers import Look
from webgal_py.character.template import CharacterTemplate, PartLayer
from webgal_py.messages import localized
from webgal_py.tools.art.figure_text import Figure, template_of
from webgal_py.tools.art.name_words import any_of

_GROUPS = {
    "blink": r"(.*[_-])?(eyes?|[両双]?[目眼]|眼睛|眼部|目パチ|め)[_\d]*",
    "talk": r"(.*[_-])?(mouths?|lips|[口嘴][型形]?|嘴巴|嘴部|口パク|くち)[_\d]*",
}
_HALF = any_of("half|halfopen|halfclosed|halfshut|mid|ajar", "半|うす目|薄目")
_SHUT = any_of("closed?|shut|blink", "[閉闭瞑眨]|とじ|つぶ|つむ|まばたき|瞬き")
_WINK = any_of("wink|left|right", "ウ[ィイ]ンク|[片单單左右]")
_SMILING = any_of("happy|smile|smiling|laugh|sleep|asleep", "[笑眯睡寝]|にっこり|にこ|ニコ|なごみ")
_DRAWN_AS_SIGNS = r"^([>^u=〇○×x@-])_?[<^u=〇○×x@-]$|ぐるぐる"
_OPEN = any_of("open|opened|talk|talking|speak", "[開张張]|开(?!心)|あけ|あき|ひらき|说话|說話")
# For each step of the movement, patterns from the surest to the least sure.
_STEPS = {
    "blink": ((_HALF,), (_SHUT, "^u_?u$")),
    "talk": (
        (_HALF, any_of("small", "小[開开张張口]|微[开张張]|^小$"), "^ほあ$", "^(o|お)$"),
        (_OPEN, any_of("wide", "大口|^大$"), "^(a|aa|ah|あ|あー|啊)$", "^(ほあー|わあー?)$"),
    ),
}


def add_blink_and_talk(figure: Figure) -> None:
    """Where names make them plain. Each pose gets its own, and shut eyes do not blink."""
    template = template_of(figure)
    for key, pattern in _GROUPS.items():
        groups = dict.fromkeys(template.group_of.values())
        named = [group for group in groups if re.fullmatch(pattern, _plain(group))]
        looks = _poses(template, named)
        guesses = [_guess(template, look, named, key) for look in looks]
        if not (first := next((steps for steps, _ in guesses if steps), None)):
            continue
        figure[key] = first
        for look, (steps, variants) in zip(looks, guesses, strict=True):
            is_as_first = steps == [step for step in first if look.fits(step)]
            for variant in variants:
                is_still = key == "blink" and variant not in steps and _never_blinks(variant)
                for layer in look.fitting_layers(variant) if is_still or not is_as_first else ():
                    _entry(figure, layer)[key] = False if is_still else steps or False


def describe_blink_and_talk(figure: Figure) -> list[str]:
    """Lines for the summary that a command prints."""
    titles = {"blink": "Blinks with", "talk": "Talks with"}
    lines = [
        f"  {localized(titles[key])}: {', '.join(figure[key])}" for key in titles if figure.get(key)
    ]
    if missing := " or ".join(f'"{key}"' for key in titles if not figure.get(key)):
        lines.append(
            localized(f"  The names suggest no {missing}; you can add that to figure.json")
        )
    return lines


def _poses(template: CharacterTemplate, groups: Sequence[str]) -> list[Look]:
    """The default look, and one for each `when` that the groups' layers have."""
    variants = (variant for group in groups for variant in template.variants(group))
    whens = dict.fromkeys([(), *(layer.when for v in variants for layer in template.parts[v])])
    usual = template.default or ()
    return [Look(template, (*usual, *filter(template.knows, when))) for when in whens]


def _guess(
    template: CharacterTemplate, look: Look, groups: Sequence[str], key: str
) -> tuple[list[str], list[str]]:
    """The steps for this look, and the variants of their group that fit it."""
    fitting: list[str] = []
    for group in groups:
        variants = [v for v in template.variants(group) if look.fitting_layers(v)]
        fitting = fitting or variants
        plain = [v for v in variants if not re.search(_WINK, _own_name(v))]
        half = _best(plain, _STEPS[key][0])
        rest = [v for v in plain if v != half and not re.search(_HALF, _own_name(v))]
        whole = _best(rest, _STEPS[key][1])
        if whole or (half and key == "talk"):
            return [step for step in (half, whole) if step], variants
    return [], fitting


def _best(variants: Sequence[str], patterns: Sequence[str]) -> str | None:
    """The shortest name is the plainest: `closed` before `closed_crying`."""
    for pattern in patterns:
        if found := [variant for variant in variants if re.search(pattern, _own_name(variant))]:
            return min(found, key=len)
    return None


def _never_blinks(variant: str) -> bool:
    name = _own_name(variant)
    is_shut = re.search(f"{_SHUT}|{_SMILING}|{_DRAWN_AS_SIGNS}", name)
    return bool(is_shut) and not re.search(f"{_HALF}|{_OPEN}|睁", name)


def _own_name(variant: str) -> str:
    return _plain(variant.partition(".")[2])


def _plain(name: str) -> str:
    spaced = re.sub("(?<=[a-z])(?=[A-Z][a-z])", "_", unicodedata.normalize("NFKC", name))
    return spaced.lower()


def _entry(figure: Figure, layer: PartLayer) -> Any:
    entry: Any = figure
    for step in layer.path:
        entry = entry[step]
    return entry
