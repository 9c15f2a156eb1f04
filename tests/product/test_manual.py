"""The manual says what the code does."""

import json
import re

import pytest
import typer
from support.games import ROOT

from webgal_py.cli.arguments import app
from webgal_py.script.declarations import COMMANDS, Flow
from webgal_py.script.values import to_text
from webgal_py.story.commands.command import REDUCERS

DOCS = ROOT / "docs"
READMES = [ROOT / "README.md", ROOT / "README.zh.md"]
PAGES = [*READMES, *sorted(DOCS.rglob("*.md"))]
FLOWS = {
    Flow.NEXT: "goes straight on",
    Flow.CLICK: "waits for a click",
    Flow.TIMED: "goes on when it is over",
    Flow.INPUT: "waits for an answer",
    **dict.fromkeys((Flow.JUMP, Flow.CALL, Flow.RETURN), "jumps to"),
    Flow.END: "ends the story",
}
EVERYWHERE = {"next", "continue", "when"}


def sections():
    _, *pieces = re.split(r"(?m)^### (\w+)\n", (DOCS / "commands.md").read_text("utf-8"))
    texts = (" ".join(text.split()) for text in pieces[1::2])  # A phrase may span two lines.
    return dict(zip(pieces[0::2], texts, strict=True))


def test_declared_played_and_documented_commands_are_the_same():
    assert set(COMMANDS) == set(REDUCERS) == set(sections())


@pytest.mark.parametrize("name", COMMANDS)
def test_the_reference_gives_flow_folder_arguments_and_defaults(name):
    command, text = COMMANDS[name], sections()[name]
    listed = set(re.findall(r"`-(\w+)(?:=([^`]+))?`", text))
    for other in re.findall(r"all the arguments of \[(\w+)\]", text):
        shared = re.findall(r"`-(\w+)(?:=([^`]+))?`", sections()[other])
        listed |= set(shared[6:] if "but its first six" in text else shared)
    assert FLOWS[command.flow] in text
    assert command.folder is None or f"`{command.folder}/`" in text
    assert {key for key, _ in listed} - EVERYWHERE == set(command.arguments) - EVERYWHERE
    for key, argument in command.arguments.items():
        if argument.default not in (None, False) or (
            argument.kind is float and argument.default == 0
        ):
            assert (key, to_text(argument.default)) in listed


def test_the_command_line_is_listed_whole():
    listed = re.findall(r"(?m)^\| `\[?([a-z-]+)", (DOCS / "running.md").read_text("utf-8"))
    assert typer.main.get_command(app).commands.keys() <= set(listed)


def test_every_diagnostic_code_is_explained():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "webgal_py").rglob("*.py"))
    codes = re.findall(
        r'(?:fault\(|warning\(|"warning",|"error",)\s*"([a-z]+(?:-[a-z]+)+)"', source
    )
    explained = re.findall(r"(?m)^\| `([a-z-]+)` \|", (DOCS / "messages.md").read_text("utf-8"))
    assert set(codes) == set(explained)


def anchors(page):
    """A Chinese heading carries the anchor of the English one."""
    headings = re.findall(r'(?m)^#+ (?:<a id=")?(.+?)(?:"></a>.*)?$', page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|(?<!\\)`[^`\n]*`", "", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
    link = f"({page.relative_to(ROOT).as_posix()})"
    assert any(link in readme.read_text("utf-8") for readme in READMES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_source_paths_that_a_page_names_exist(page):
    """The manual's other paths are in the reader's game; the developers' may be in the package."""
    text = page.read_text("utf-8")
    paths = re.findall(r"(?<![\w./-])(?:webgal_py|scripts|tests|docs|\.ci)/[\w./-]*[\w/]", text)
    roots = [ROOT]
    if page.parent.name == "dev":
        paths += re.findall(r"(?<=[` ])[\w./-]*(?:\w\.(?:py|glsl|toml)|\w/)(?=[` ])", text)
        roots.append(ROOT / "webgal_py")
    made_by_scripts = {"build/fuzz/", "shots/"}
    missing = {path for path in paths if not any((root / path).exists() for root in roots)}
    assert {path for path in missing if not path.startswith(".bench/")} <= made_by_scripts


def test_the_code_names_real_pages():
    files = [*(ROOT / "webgal_py").rglob("*.py"), *(ROOT / "scripts").rglob("*.py")]
    source = "".join(file.read_text("utf-8") for file in files)
    assert {ROOT / page for page in re.findall(r"docs/[\w/-]+\.md", source)} <= set(PAGES)


def test_the_first_example_of_a_character_plays(game):
    blocks = re.findall(r"(?s)```\w*\n(.*?)```", (DOCS / "characters.md").read_text("utf-8"))
    game.write("figure/yuki/figure.json", blocks[0])
    for src in re.findall(r'"src": "(.+?)"', json.dumps(json.loads(blocks[0]))):
        game.write(f"figure/yuki/{src}", b"")
    transcript = game.run(blocks[1])
    assert (transcript.codes, len(transcript.said)) == ([], 3)
