"""A skill's tree of calls to programs, or exactly what is wrong with it."""

import hashlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from webgal_py.diagnostics import Diagnostic, GameError, quoted, suggest
from webgal_py.project import limits
from webgal_py.script.values import to_text
from webgal_py.skills.language.arguments import BoundArguments, bind
from webgal_py.skills.language.catalog import Call, Calls, Script, Section, SkillProgram
from webgal_py.skills.language.signature import BlockCall, Trigger
from webgal_py.skills.language.syntax import CallNode, ValueNode

_PARTS = ("section", "onmessage", "oninterrupt", "onstop", "emitskill", "hitskill")
_EMBEDDED_IDS = 10


class Compiled(NamedTuple):
    id: int | None
    script: Script
    problems: list[Diagnostic]  # with any, the script must not be used


def compile_skill(node: CallNode, triggers: Mapping[str, Trigger]) -> Compiled:
    compiler, id_ = _Compiler(triggers), None
    try:
        if node.name not in ("skill", "skilldsl"):
            message = f"{quoted(node.name)} stands outside any skill"
            raise node.place.fault("bad-skill", message, "write skill(1){ section(100){ ... }; };")
        id_ = _whole(node, "its id", limits.SKILL_ID)
        compiler.program(node, "")
    except GameError as error:
        compiler.problems.append(error.diagnostic)
    return Compiled(id_, compiler.script, compiler.problems)


class _Compiler:
    def __init__(self, triggers: Mapping[str, Trigger]) -> None:
        self.script: dict[str, SkillProgram] = {}
        self.problems: list[Diagnostic] = []
        self._triggers = triggers

    def program(self, node: CallNode, path: str) -> None:
        sections: list[Section] = []
        handlers: dict[str, Calls] = {}
        endings: dict[str, Calls] = {}
        for part in _body(node):
            if part.name == "section":
                sections.append(Section(_number(part, "its length"), self._block(part)))
            elif part.name == "onmessage":
                _once(part, _message(part) in handlers)
                handlers[_message(part)] = self._block(part)
            elif part.name in ("oninterrupt", "onstop"):
                _once(part, part.name in endings)
                endings[part.name] = self._block(part)
            elif part.name in ("emitskill", "hitskill"):
                id_ = _whole(part, "its id", _EMBEDDED_IDS) if part.arguments else 1
                inner = f"{path}/{part.name.removesuffix('skill')}{id_ or 1}".lstrip("/")
                _once(part, inner in self.script)
                self.program(part, inner)
            else:
                hint = suggest(part.name, _PARTS, f"a skill holds {', '.join(_PARTS)}")
                hint = "put it in a section" if part.name in self._triggers else hint
                raise part.place.fault("bad-skill", f"{quoted(part.name)} cannot stand here", hint)
        blocks = [*(section.calls for section in sections), *handlers.values(), *endings.values()]
        used = [call.trigger for block in blocks for call in block]
        own = [part for part in _body(node) if not part.name.endswith("skill")]
        self.script[path] = SkillProgram(
            tuple(sections),
            handlers,
            endings.get("oninterrupt", ()),
            endings.get("onstop", ()),
            frozenset(each.name for each in used),
            any(each.sends for each in used),
            hashlib.sha256(ascii(own).encode()).hexdigest()[:12],
            node.place,
        )

    def _block(self, part: CallNode) -> Calls:
        calls = []
        for node in _body(part):
            try:
                if len(self.problems) < limits.SKILL_FAULTS:
                    calls.append(self._call(node))
            except GameError as error:
                self.problems.append(error.diagnostic)
        calls.reverse()  # Equal starts run in reverse written order, and the sort is stable.
        return tuple(sorted(calls, key=lambda call: call.start))

    def _call(self, node: CallNode) -> Call:
        trigger = self._triggers.get(node.name)
        if trigger is None:
            hint = suggest(node.name, self._triggers, "docs/triggers.md lists them")
            hint = 'close the block before it with "};"' if node.name in _PARTS else hint
            message = f"there is no trigger {quoted(node.name)}"
            raise node.place.fault("unknown-trigger", message, hint)
        written = trigger.reshape(node) if trigger.reshape else node.arguments
        arguments = bind(trigger.signature, written, node.place, trigger.usage)
        pairs = zip(trigger.signature.parameters, arguments.values, strict=False)
        start = next((value for each, value in pairs if each.kind == "start"), 0.0)
        assert isinstance(start, float)
        return Call(trigger, start, arguments, tuple(self._options(trigger, node)), node.place)

    def _options(
        self, trigger: Trigger, node: CallNode
    ) -> Iterator[tuple[BlockCall, BoundArguments]]:
        for inner in (*([node.trailer] if node.trailer else ()), *(node.block or ())):
            option = trigger.options.get(inner.name)
            if option is None:
                known = ", ".join(trigger.options) or "no block"
                hint = suggest(inner.name, trigger.options, f"{trigger.name} takes {known}")
                hint = 'put ";" before it' if inner is node.trailer else hint
                message = f"{quoted(inner.name)} does not belong to {trigger.name}"
                raise inner.place.fault("bad-skill", message, hint)
            if inner.trailer or inner.block is not None:
                message = f"nothing may follow {inner.name}(...)"
                raise inner.place.fault("bad-skill", message, 'end it with ";"')
            yield (
                option,
                bind(option.signature, inner.arguments, inner.place, str(option.signature)),
            )


def _body(node: CallNode) -> tuple[CallNode, ...]:
    if node.block is None or node.trailer:
        hint = f"write {node.name}(...){{ ... }};"
        raise node.place.fault("bad-skill", f"{node.name} needs a block", hint)
    return node.block


def _once(node: CallNode, is_repeated: bool) -> None:
    if is_repeated:
        raise node.place.fault("bad-skill", f"this {node.name} is there twice", "join the two")


def _message(node: CallNode) -> str:
    words = [to_text(each.value) for each in node.arguments if isinstance(each, ValueNode)]
    if not words or len(words) < len(node.arguments):
        raise node.place.fault("bad-skill", "onmessage needs a name", 'write onmessage("cut"){ };')
    return ":".join(words)


def _number(node: CallNode, what: str, most: float = limits.MAGNITUDE) -> float:
    value = getattr(node.arguments[0], "value", None) if len(node.arguments) == 1 else None
    if not isinstance(value, float) or abs(value) > most:
        message = f"{node.name} needs one number, {what}, of at most {most:,.0f}"
        raise node.place.fault("bad-skill", message, f"write {node.name}(1){{ ... }};")
    return value


def _whole(node: CallNode, what: str, most: int) -> int:
    number = _number(node, what, most)
    if number < 0 or not number.is_integer():
        message = f"{node.name} needs a whole number for {what}"
        raise node.place.fault("bad-skill", message, f"write {node.name}(1){{ ... }};")
    return int(number)
