"""WebGAL's line grammar."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from webgal_py.diagnostics import Diagnostic, fault
from webgal_py.project import limits
from webgal_py.project.invisible_characters import (
    INVISIBLE,
    WITHOUT_ZERO_WIDTH,
    ZERO_WIDTH,
    visible,
    with_visible_start,
)
from webgal_py.project.text import unify_line_ends
from webgal_py.script.declarations import ARGUMENT_NAMES, COMMANDS, RETIRED, Meaning
from webgal_py.script.statement import Arguments, Statement
from webgal_py.script.values import Value, typed

COMMENT = re.compile(r"(?<!\\);")
_VOICE = re.compile(r".\.(?:ogg|mp3|wav|opus|flac|m4a)(?:$|\?)", re.IGNORECASE)
# Input methods and web pages put other spaces in, which look the same.
_ODD_SPACES = "\t\xa0\u3000"
_ODD_SPACE = re.compile(rf"[{_ODD_SPACES}](?=-(\w+))")
_BEFORE_ARGUMENT = re.compile(f"(?<= )[{ZERO_WIDTH}]++(?=-)")
_HEAD_END = re.compile(r"([:：;])")
_WIDE_COLON = re.compile(r"\s*([A-Za-z]+)\s*：")


@dataclass(frozen=True, slots=True)
class Scene:
    file: str
    statements: tuple[Statement, ...]
    labels: Mapping[str, int]  # name to index in `statements`; the last of equal names wins
    warnings: tuple[Diagnostic, ...] = ()
    # By line, dialogue with the invisible characters that it began with. Read marks count them.
    as_written: Mapping[int, Statement] = field(default_factory=dict)

    def at_line(self, line: int) -> Statement | None:
        index = bisect_left(self.statements, line, key=lambda statement: statement.line)
        return next(
            (each for each in self.statements[index : index + 1] if each.line == line), None
        )


def parse(text: str, file: str, warnings: tuple[Diagnostic, ...] = ()) -> Scene:
    """Raises GameError if it has too many lines."""
    text = unify_line_ends(text)
    if text.count("\n", 0, -1) >= limits.SCENE_LINES:
        message = f"has more than {limits.SCENE_LINES:,} lines"
        raise fault("too-large", message, "split it, and join the parts by changeScene", file=file)
    statements = []
    notes = list(warnings)
    if any(f"{space}-" in text for space in _ODD_SPACES):
        text = _ODD_SPACE.sub(lambda space: " " if space[1] in ARGUMENT_NAMES else space[0], text)
    as_written = {}
    has_invisible = INVISIBLE.search(text)
    may_fold = any(sign in text for sign in ("\\\n", "\n ", "\n\t"))
    for number, line in _folded_lines(text) if may_fold else enumerate(text.split("\n"), 1):
        if len(line) > limits.TEXT_LENGTH and len(COMMENT.split(line)[0]) > limits.TEXT_LENGTH:
            message = f"this line has more than {limits.TEXT_LENGTH:,} characters, so it is skipped"
            notes.append(Diagnostic("error", "too-large", message, "split it", file, number))
            continue
        written, line = line, _without_invisible(line) if has_invisible else line
        if "：" in line and (wide := _WIDE_COLON.match(line)) and wide[1] in COMMANDS:
            line = line.replace("：", ":", 1).partition("；")[0]
            message = f'"{wide[1]}" is followed by a full-width colon'
            hint = "it works here, but WebGAL needs the plain one, :"
            notes.append(Diagnostic("warning", "full-width-colon", message, hint, file, number))
        if statement := _parse_line(line, file, number):
            statements.append(statement)
            if has_invisible and statement.command == "say" and line != written:
                as_written[number] = _parse_line(written, file, number) or statement
    labels = {s.content: index for index, s in enumerate(statements) if s.command == "label"}
    return Scene(file, tuple(statements), labels, tuple(notes), as_written)


def _without_invisible(line: str) -> str:
    """They go from a command, its arguments and its names. Words that are shown keep them."""
    line = _BEFORE_ARGUMENT.sub("", with_visible_start(line))
    head, *rest = _HEAD_END.split(line, maxsplit=1)
    word = visible(head).strip()
    if word not in COMMANDS and word not in RETIRED:
        return line
    line = word + "".join(rest)
    is_text = word in COMMANDS and COMMANDS[word].content in (Meaning.DIALOGUE, Meaning.TEXT)
    return line if is_text else line.translate(WITHOUT_ZERO_WIDTH)


def hangs_from_last_line(line: str) -> bool:
    return line[:1] in (" ", "\t") and line.lstrip()[:1] in ("-", "|") and "-concat" not in line


def is_voice(key: str) -> bool:
    """`-hello.ogg` is short for `-vocal=hello.ogg`."""
    return "." in key and _VOICE.search(key) is not None


def _folded_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each logical line with the number of its first piece."""
    first, pieces = 0, [""]
    for number, line in enumerate(text.split("\n"), 1):
        continued = pieces[-1].endswith("\\")
        piece = line.strip()
        if first and (continued or hangs_from_last_line(line)):
            pieces[-1] = pieces[-1].removesuffix("\\")
            pieces.append(" " + piece if piece.startswith("-") else piece)
        else:
            yield first, "".join(pieces)
            first, pieces = number, [line]
    yield first, "".join(pieces)


def _parse_line(line: str, file: str, number: int) -> Statement | None:
    if "\\;" in line:
        line = COMMENT.split(line, maxsplit=1)[0].replace("\\;", ";")
    else:
        line = line.partition(";")[0]
    head, colon, rest = line.partition(":")
    head = head.strip()
    if not head and not colon:
        return None

    args: dict[str, Value] = {}
    if head in COMMANDS or head in RETIRED:
        command = head
    else:
        command = "say"
        if colon:
            args["speaker"] = head
        else:
            rest = line
    if " -" in rest:
        rest, *pieces = rest.split(" -")
        for piece in pieces:
            _add_argument(args, piece)
    content = rest.strip()
    statement = Statement(file, number, command, "" if content == "none" else content, args)
    if "concat" in args and command == "say" and statement.content and rest.startswith(" "):
        is_indented = not colon and rest.startswith("  ")
        if not is_indented and Arguments(statement).flag("concat"):
            return statement._replace(content=f" {content}")
    return statement


def _add_argument(args: dict[str, Value], piece: str) -> None:
    key, equals, text = piece.partition("=")
    key = (key if key.isidentifier() and key.isascii() else visible(key)).strip()
    if is_voice(key):
        args.setdefault("vocal", piece.strip())
    elif key == "vocal" and equals:
        args.setdefault("vocal", text.strip())
    elif key:
        args.setdefault(key, typed(text.strip()) if equals else True)
