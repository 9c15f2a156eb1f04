"""Finds the English that the package shows to people, as templates such as `no scene "{0}"`."""

import ast
import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

PACKAGE = Path(__file__).resolve().parent.parent / "webgal_py"
VALUE = "\0"

# Files whose English is not for reading, or is written to files.
_SKIPPED_FILES = re.compile(
    r"""__init__|api|app/(log_file|platform/error_dialog)|character/json_schema|stage/painter
    | tools/build/(launchers|notices|release)|tools/psd/effects
    | ui/screens/shortcuts|tools/build/rust_crates
    | ui/text/(emoji|emoji_art|font_families|system_fonts)|models/scripts/isolate_process
    | ui/template/(box_styles|built_in|choices)|messages/.*""",
    re.VERBOSE,
)
# Other texts that only look like messages.
_NOT_MESSAGES = Path(__file__).with_name("not_messages.txt")
_SKIPPED_CALLS = re.compile(
    r"re(gex)?\.\w+|.*\.(startswith|endswith|remove(pre|suf)fix|add_argument)"
)
_SKIPPED_KEYWORDS = ("description", "pattern", "usage")
# Here a word with a capital is a label.
_LABELLED_FILES = re.compile(r"cli/.*|tools/(preview|art|psd|parts|split|record|build)/.*")


class Message(NamedTuple):
    template: str
    section: str  # its code, where the source makes that plain
    place: str
    values: tuple[str, ...]  # the expressions behind {0}, {1} and so on
    is_prose: bool


_Form = tuple[str, tuple[str, ...]]  # a text with VALUE in it, and the expression for each


def source_messages(package: Path = PACKAGE) -> list[Message]:
    """Every text in the source. Those that need a translation are `is_prose`."""
    ignored = set(_NOT_MESSAGES.read_text("utf-8").splitlines())
    return [
        message._replace(is_prose=False) if message.template in ignored else message
        for path in sorted(package.rglob("*.py"))
        for message in _Module(path, package).messages()
    ]


class _Module:
    def __init__(self, path: Path, package: Path) -> None:
        self._name = path.relative_to(package).with_suffix("").as_posix()
        self._tree = ast.parse(path.read_text("utf-8"))

    def messages(self) -> Iterator[Message]:
        if not _SKIPPED_FILES.fullmatch(self._name):
            yield from self._under(self._tree, ())

    def _under(self, node: ast.AST, parents: tuple[ast.AST, ...]) -> Iterator[Message]:
        forms, inner = _texts(node)
        for text, values in forms:
            yield from self._lines(text, list(values), node, parents)
        for child in inner:
            yield from self._under(child, (node, *parents))

    def _lines(
        self, text: str, values: list[str], node: ast.AST, parents: tuple[ast.AST, ...]
    ) -> Iterator[Message]:
        is_asked_for = any(_called(parent) == "localized" for parent in parents[:1])
        for line in map(str.strip, text.split("\n")):
            own = tuple(values.pop(0) for _ in range(line.count(VALUE)))
            template = line
            for number in range(len(own)):
                template = template.replace(VALUE, f"{{{number}}}", 1)
            is_prose = self._is_prose(line) or (is_asked_for and re.search("[A-Za-z]", line))
            section = self._section(parents) if is_prose else ""
            yield Message(template, section, f"{self._name}.py:{node.lineno}", own, bool(is_prose))

    def _is_prose(self, line: str) -> bool:
        if re.search(r"[\u3040-\u9fff]|\\[.wsd]|\(\?|\.\*|\]\{|\[A-Z|^-\S*( \S*)?$", line):
            return False  # translated already, a regular expression, or a flag
        if _LABELLED_FILES.fullmatch(self._name) and re.fullmatch(r"[A-Z][a-z]+…?", line):
            return True
        return " " in line and bool(re.search(r"(?<![\w-])[A-Za-z][a-z]+(?![\w=-])", line))

    def _section(self, parents: tuple[ast.AST, ...]) -> str:
        """The code of the call that takes the text, else the only one nearby."""
        if code := next(filter(None, map(_code_of, parents)), None):
            return code
        scope = next((each for each in parents if isinstance(each, ast.FunctionDef)), self._tree)
        calls = sorted(filter(_code_of, ast.walk(scope)), key=lambda call: call.lineno)
        if assignment := next((each for each in parents if isinstance(each, ast.Assign)), None):
            names = _names(*assignment.targets)
            for call in calls:
                if call.lineno >= assignment.lineno and names & _names(call):
                    return _code_of(call)
        if self._name.startswith("tools/preview/"):
            return "preview"
        if self._name.startswith("cli/"):
            return "command-line"
        codes = {*map(_code_of, calls or ast.walk(self._tree))} - {""}
        return codes.pop() if len(codes) == 1 else "shared"


def _called(node: ast.AST) -> str:
    return ast.unparse(node.func) if isinstance(node, ast.Call) else ""


def _string(node: ast.AST) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _names(*nodes: ast.AST) -> set[str]:
    return {each.id for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)}


def _code_of(node: ast.AST) -> str:
    if _called(node).lower().endswith(("fault", "warning", "diagnostic")):
        for text in filter(None, map(_string, node.args[:2])):
            if re.fullmatch(r"[a-z]+(-[a-z]+)+", text):
                return text
    return ""


def _texts(node: ast.AST) -> tuple[list[_Form], list[ast.AST]]:
    """The texts that this node itself makes, and the nodes in it that may make others."""
    called = _called(node)
    if (text := _string(node)) is not None:
        marked, count = re.subn(r"\{\d\}|\0", VALUE, text)  # It may be for `format`.
        return [(marked, ("a value",) * count)], []
    if isinstance(node, ast.JoinedStr):
        inner: list[ast.AST] = []
        return _forms(node, inner), inner
    if called == "counted" and (noun := _string(node.args[1])):
        return [(f"{VALUE} {noun}(s)", ("number",))], node.args[:1]
    if called.endswith(".join") and (word := _string(node.func.value)) is not None:
        return [(VALUE + word + VALUE, ("first", "others"))], node.args
    if (
        isinstance(node, ast.FunctionDef)
        and _is_command(node)
        and (text := ast.get_docstring(node))
    ):
        return [(text, ())], [*(each.annotation for each in node.args.args), *node.body]
    is_docstring = isinstance(node, ast.Expr) and _string(node.value) is not None
    is_keyword = isinstance(node, ast.keyword) and node.arg in _SKIPPED_KEYWORDS
    if (
        is_docstring
        or is_keyword
        or isinstance(node, ast.Assert)
        or _SKIPPED_CALLS.fullmatch(called)
    ):
        return [], []
    types = (getattr(node, "annotation", None), getattr(node, "returns", None))
    return [], [child for child in ast.iter_child_nodes(node) if child not in types]


def _is_command(function: ast.FunctionDef) -> bool:
    """`--help` shows its docstring."""
    return bool(re.search(r"\b(typer\.(Option|Argument)|flags\.)", ast.unparse(function.args)))


def _forms(node: ast.expr, inner: list[ast.AST]) -> list[_Form]:
    """Each way that a piece of an f-string can come out. What is not plain goes to `inner`."""
    if (text := _string(node)) is not None:
        return [(text.replace(VALUE, ""), ())]
    match node:
        case ast.JoinedStr(pieces):
            ways = itertools.product(*(_forms(piece, inner) for piece in pieces))
            return [
                ("".join(text for text, _ in way), sum((values for _, values in way), ()))
                for way in ways
            ]
        case ast.FormattedValue(value):
            return _forms(value, inner)
        case ast.IfExp(_, ast.Constant(str()) | ast.JoinedStr() as yes, no):
            return _forms(yes, inner) + _forms(no, inner)
        case ast.BinOp(ast.Constant("s"), ast.Mult()):
            return [("(s)", ())]
        case ast.BinOp(ast.Constant(str()) | ast.JoinedStr() as optional, ast.Mult()):
            return [("", ()), *_forms(optional, inner)]
        case ast.Call(ast.Name("quoted"), [value]):
            inner.append(value)
            return [(f'"{VALUE}"', (ast.unparse(value),))]
        case ast.Call(ast.Name("counted"), [_, ast.Constant(str())]):
            return _texts(node)[0]
    inner.append(node)
    return [(VALUE, (ast.unparse(node),))]
