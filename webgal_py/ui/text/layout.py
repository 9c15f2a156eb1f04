"""Rich text to rows of placed atoms, in screen pixels."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from webgal_py.script.rich_text import Span
from webgal_py.ui.text.breaking import atoms_of, is_punctuation, may_break
from webgal_py.ui.text.fonts import PLAIN, FontStack, advance

LINE_HEIGHT = 1.6
RUBY_SCALE = 0.48
_LONGEST_CARRY = 24  # atoms; with no place to break among these, the row breaks where it is full
_LETTER_BEATS = 0.4  # So a word takes about as long letter by letter as it does whole.
_WORD_GAP = 1.2  # The font's space is narrow for running text.
_BASELINE_BELOW_MIDDLE = 0.38  # em
_CSS_SIZE = re.compile(r"([0-9]*\.?[0-9]+)(%|em|rem|px)")
_CSS_UNITS = {"%": 0.01, "em": 1.0, "rem": 1.0, "px": 1 / 52}


@dataclass(frozen=True, slots=True)
class Atom:
    """What is drawn, typed and wrapped as one: a word, a character or a ruby group."""

    text: str
    start: int  # in the plain text
    unit: int  # its turn in typing
    size: int
    width: float
    span: Span
    x: float = 0.0
    font_stack: FontStack = PLAIN
    beats: float = 1.0  # how long its turn takes, in the typewriter's gaps
    pause: float = 0.0  # after it: milliseconds, or UNTIL_CLICK


@dataclass(frozen=True)
class TextRow:
    atoms: tuple[Atom, ...]
    height: int
    baseline: int

    @cached_property
    def width(self) -> float:
        return max((atom.x + atom.width for atom in self.atoms if atom.text.strip()), default=0.0)


def ruby_size(size: int) -> int:
    return max(1, round(size * RUBY_SCALE))


def centred(rows: Sequence[TextRow], width: float) -> list[TextRow]:
    return aligned(rows, width, 0.5)


def aligned(rows: Sequence[TextRow], width: float, share: float) -> list[TextRow]:
    """`share` of the spare width goes to the left of each row."""
    return [
        replace(
            row, atoms=tuple(replace(a, x=a.x + (width - row.width) * share) for a in row.atoms)
        )
        for row in rows
    ]


def lay_out(
    spans: Sequence[Span],
    language: str,
    em: float,
    width: float,
    line_height: float = LINE_HEIGHT,
    font_stack: FontStack = PLAIN,
) -> list[TextRow]:
    size = max(1, round(em))
    text = "".join(span.text for span in spans)
    rows: list[TextRow] = []
    line: list[Atom] = []
    x = 0.0
    for atom in _atoms(spans, language, size, width, font_stack):
        if atom.text == "\n":
            rows.append(_row(line, size, line_height))
            line, x = [], 0.0
            continue
        while line and x + atom.width > width and atom.text != " ":  # Spaces hang over the edge.
            starts = [*(placed.start for placed in line), atom.start]
            nearest = range(len(line), 0, -1)[:_LONGEST_CARRY]
            fits = (n for n in nearest if may_break(text, starts[n]))
            count = next(fits, len(line))
            rows.append(_row(line[:count], size, line_height))
            line = line[count:]
            x = sum(carried.width for carried in line)
        line.append(atom)
        x += atom.width
    return [*rows, _row(line, size, line_height)]


def _atoms(
    spans: Sequence[Span], language: str, size: int, width: float, font_stack: FontStack
) -> Iterator[Atom]:
    def measure(text: str, size: int) -> float:
        return advance(text, language, size, font_stack)

    start, unit, has_paused = 0, -1, True
    for span in spans:
        end, is_slow = start + len(span.text), span.speed < 1
        own_size = max(1, round(size * _size_factor(span)))
        if span.ruby and measure(span.text, own_size) > width:
            span = replace(span, ruby="")
        reading = measure(span.ruby, ruby_size(own_size)) if span.ruby else 0.0
        for word in [span.text] if span.ruby and span.text else atoms_of(span.text):
            too_wide = not span.ruby and measure(word, own_size) > width
            is_spelt = too_wide or (is_slow and not span.ruby)
            beats = (_LETTER_BEATS if is_slow and is_spelt and word[1:] else 1.0) / span.speed
            for piece in word if is_spelt else [word]:
                # Punctuation appears together with what it follows.
                unit += has_paused or is_slow or not (is_punctuation(piece) or piece == "\n")
                own_width = min(width, max(reading, measure(piece, own_size)))
                own_width *= _WORD_GAP if piece == " " else 1
                pause = span.pause if start + len(piece) == end else 0.0
                has_paused = pause > 0
                yield Atom(
                    piece, start, unit, own_size, own_width, span, 0.0, font_stack, beats, pause
                )
                start += len(piece)


def _size_factor(span: Span) -> float:
    match = _CSS_SIZE.fullmatch(dict(span.style).get("font-size", ""))
    return min(2.5, max(0.4, float(match[1]) * _CSS_UNITS[match[2]])) if match else 1.0


def _row(atoms: list[Atom], size: int, line_height: float) -> TextRow:
    size = max([size, *(atom.size for atom in atoms)])
    lacking = 0.3 - min(max((line_height - LINE_HEIGHT) / 2, 0.0), 0.3)
    headroom = round(size * lacking) if any(atom.span.ruby for atom in atoms) else 0
    placed, x = [], 0.0
    for atom in atoms:
        placed.append(replace(atom, x=x))
        x += atom.width
    baseline = round(size * (line_height / 2 + _BASELINE_BELOW_MIDDLE))
    return TextRow(tuple(placed), round(size * line_height) + headroom, baseline + headroom)
