"""The JavaScript patterns of `getUserInput -rule`."""

import re

from webgal_py.project import limits

_PIECE = re.compile(r"\\u\{([0-9a-fA-F]{1,6})\}|\\.|\[\^\]|[\[\]]", re.DOTALL)
# JavaScript's classes are ASCII alone.
_CLASSES = {r"\d": "0-9", r"\w": "A-Za-z0-9_"}
_COUNT = re.compile(r"\{([0-9]+)")


class RuleError(Exception):
    """The rule is no pattern, or takes too long."""


def accepts(rule: str, flags: str, text: str) -> bool:
    """Whether the pattern is found anywhere in `text`."""
    import regex  # Unlike `re`, it can give up on a pattern that would never finish.

    repeats = 1  # Compiling unrolls counted repeats, and that has no time limit.
    for count in _COUNT.findall(rule):
        repeats *= max(1, int(count[:9]))
    if repeats > limits.RULE_REPEATS:
        raise RuleError("it repeats too much")
    try:
        pattern = regex.compile(_translated(rule), regex.IGNORECASE if "i" in flags else 0)
        return pattern.search(text, timeout=limits.RULE_SECONDS) is not None
    except TimeoutError:
        raise RuleError("it takes too long to match") from None
    except (regex.error, RecursionError, ValueError, OverflowError) as error:
        raise RuleError(str(error)) from None


def _translated(rule: str) -> str:
    in_class = False

    def piece(match: re.Match[str]) -> str:
        nonlocal in_class
        text = match[0]
        if match[1]:
            return re.escape(chr(int(match[1], 16)))
        if text == "[^]":
            return r"[\s\S]"
        if text in "[]":
            was_in_class, in_class = in_class, text == "["
            return r"\[" if was_in_class and in_class else text
        if text in _CLASSES:
            return _CLASSES[text] if in_class else f"[{_CLASSES[text]}]"
        if text.lower() in _CLASSES and not in_class:
            return f"[^{_CLASSES[text.lower()]}]"
        return text

    return _PIECE.sub(piece, rule)
