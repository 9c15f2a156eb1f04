"""Lists what webgal_py/messages/*.toml lacks or has wrong. Missing lines are ready to paste."""

import json
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from source_messages import Message, source_messages

from webgal_py.messages import LANGUAGES
from webgal_py.messages.catalog import PLACEHOLDER, Sections, read_sections

TRANSLATED = [language for language in LANGUAGES.values() if language != "en"]


def problems(sections: Sections, messages: Sequence[Message]) -> Iterator[str]:
    in_source = {message.template for message in messages}
    translated = set()
    for section, entries in sections.items():
        for english, translation in entries.items():
            translated |= {english} if translation else set()
            if english not in in_source and section != "libraries":
                yield f"# [{section}] is not in the source: {english}"
            elif translation and _placeholders(english) != _placeholders(translation):
                yield f"# [{section}] has wrong placeholders: {english}"
    for message in messages:
        if message.is_prose and message.template not in translated:
            translated.add(message.template)
            values = "".join(f"; {{{n}}} is {value}" for n, value in enumerate(message.values))
            entry = f'{json.dumps(message.template, ensure_ascii=False)} = ""'
            yield f"# [{message.section}] lacks, from {message.place}{values}\n{entry}"


def _placeholders(text: str) -> set[str]:
    """Their numbers, and whatever is nearly one, such as {0!r} or ｛0｝."""
    numbers = {number for number, _ in PLACEHOLDER.findall(text)}
    return numbers | set(re.findall(r"[{｛]\s*\d", PLACEHOLDER.sub("", text)))


def main() -> int:
    sys.stdout.reconfigure(encoding="utf-8")
    messages, status = source_messages(), 0
    for language in TRANSLATED:
        if found := list(problems(read_sections(language), messages)):
            print(f"# webgal_py/messages/{language}.toml", *found, "", sep="\n")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
