"""The manual's words on a command or an argument, for hovers and completions."""

import re
from functools import cache
from pathlib import Path

_LINK = re.compile(r"\[((?:`[^`]*`|[^\[\]`])+)\]\([\w./-]*(?:\.md|#)[\w#-]*\)")
_SHARED = re.compile(r"all the\s+arguments of\s+\[(\w+)\]")
_ROW = re.compile(r"(?m)^\| (`-.*?) \| (.*) \|$")
_SENTENCE_END = re.compile(r"(?<=\.) ")
_LIKE_A_FIGURE = "As for figures"


def about_command(command: str) -> str:
    """Markdown: its section, down to the table of its arguments."""
    return _prose(_sections().get(command, "").partition("\n|")[0]).removesuffix(":")


@cache
def about_argument(command: str, key: str) -> str:
    """Markdown: its row of the table, or else the sentences that name it."""
    section, named = _sections().get(command, ""), re.compile(rf"`-{re.escape(key)}[`=]")
    for table in (section, _page("scenes.md").partition("| On any line")[2].partition("\n\n")[0]):
        for keys, meaning in _ROW.findall(table):
            if named.search(keys):
                if meaning == _LIKE_A_FIGURE and (own := about_argument("character", key)):
                    meaning = own.partition("`: ")[2] or meaning
                    keys = ", ".join(filter(named.search, keys.split(", ")))
                return _prose(f"{keys}: {meaning}")
    prose = _prose(re.sub(r"(?m)^\|.*", "", section))
    if sentences := [each for each in _SENTENCE_END.split(prose) if named.search(each)]:
        return " ".join(sentences)
    shared = _SHARED.search(section)
    return about_argument(shared[1], key) if shared else ""


@cache
def _sections() -> dict[str, str]:
    _, *pieces = re.split(r"(?m)^### (\w+)\n", _page("commands.md"))
    texts = (text.partition("\n## ")[0].strip() for text in pieces[1::2])
    return dict(zip(pieces[0::2], texts, strict=True))


@cache
def _page(name: str) -> str:
    """Inside the package when installed, beside it in a checkout."""
    here = Path(__file__).resolve().parent
    folder = here / "pages" if (here / "pages").is_dir() else here.parents[2] / "docs"
    return (folder / name).read_text("utf-8")


def _prose(markdown: str) -> str:
    """A link between the manual's pages leads nowhere in an editor."""
    return _LINK.sub(r"\1", " ".join(markdown.split())).replace("\\|", "|")
