"""The Chinese pages keep in step with the English: a change to one is made in the other."""

import glob
import re
from fnmatch import fnmatchcase

import pytest
from support.games import ROOT

PAIRS = {ROOT / "README.zh.md": ROOT / "README.md"} | {
    page: ROOT / "docs" / page.name for page in sorted((ROOT / "docs/zh").glob("*.md"))
}
BLOCK = re.compile(r"(?s)```\w*\n(.*?)```")
CHINESE = re.compile(r" *(?:[\u3000-\u9fff\uff00-\uffef“”…] *)+")


def sections(page):
    """The text under each heading, by the heading's level and its English anchor."""
    text = BLOCK.sub(lambda block: block[0].replace("\n#", "\n #"), page.read_text("utf-8"))
    # The Chinese tutorial makes a Chinese game.
    text = re.sub(r"(?<=new my-game --language )\w+", "LANG", text)
    top, *pieces = re.split(r"(?m)^(##+) (.+)\n", text)
    found = {("#", ""): top}
    for level, heading, body in zip(pieces[0::3], pieces[1::3], pieces[2::3], strict=True):
        named = re.match(r'<a id="(.+?)"></a>', heading)
        anchor = re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
        found[level, named[1] if named else anchor] = body
    return found


def is_translation(chinese, english):
    """They are the same, but for any words that one has in Chinese."""
    return fnmatchcase(english, "?*".join(map(glob.escape, CHINESE.split(chinese))))


def example_lines(text):
    return [line for block in BLOCK.findall(text) for line in block.splitlines()]


def inline_code(text):
    prose = re.sub(r"(?<![`\\])\\`", "", BLOCK.sub("", text))
    return {" ".join(code.split()) for code in re.findall(r"`([^`]+)`", prose)}


def numbers(text):
    """Not single digits, which either language may spell out."""
    return set(re.findall(r"\d[\d.,]*\d", re.sub(r"\]\(.*?\)", "", BLOCK.sub("", text))))


def rows(text):
    """Of tables and lists."""
    return len(re.findall(r"(?m)^(\||- |\d+\. )", BLOCK.sub("", text)))


@pytest.mark.parametrize("page", PAIRS, ids=lambda page: page.name)
def test_headings_examples_tables_and_figures_are_those_of_the_english(page):
    chinese, english = sections(page), sections(PAIRS[page])
    assert list(chinese) == list(english)
    differences = []
    for heading, source in english.items():
        text = chinese[heading]
        ours, theirs = example_lines(text), example_lines(source)
        found = [b for a, b in zip(ours, theirs, strict=False) if not is_translation(a, b)]
        found += ["the examples' length"] * (len(ours) != len(theirs))
        found += ["the number of rows"] * (rows(text) != rows(source))
        found += numbers(text) ^ numbers(source)
        found += [
            code
            for code in inline_code(source) - inline_code(text)
            if not any(
                is_translation(own, code) for own in inline_code(text) if not CHINESE.fullmatch(own)
            )
        ]
        differences += [f"{' '.join(heading)}: {each}" for each in found]
    assert not differences, "\n".join([f"{page.name} is behind in", *differences])


def test_each_says_that_a_model_wrote_it_and_the_readme_leads_to_them():
    assert "(README.zh.md)" in (ROOT / "README.md").read_text("utf-8").splitlines()[0]
    assert all("AI 模型" in page.read_text("utf-8")[:200] for page in PAIRS)
