"""Rich text to rows of placed atoms, in screen pixels."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from webgal_py.script.rich_text import Span
from webgal_py.ui.text.breaking import inside_words, is_punctuation, may_break
from webgal_py.ui.text.clusters import controls_as_spaces, is_simple
from webgal_py.ui.text.direction import paragraph_levels, visual_order
from webgal_py.ui.text.fonts import PLAIN, FontStack, language_of
from webgal_py.ui.text.shaping import Shaped, joined, shape, shape_whole

LINE_HEIGHT = 1.6
_SECOND_LINE_HEIGHT = 1.4
RUBY_SCALE = 0.48
LONGEST_RUBY = 200
MOST_RISE, MOST_DEPTH = 1.6, 0.9  # em, of ink from the baseline
_LONGEST_CARRY = 24  # atoms; with no place to break among these, the row breaks where it is full
_LETTER_BEATS = 0.4  # So a word takes about as long letter by letter as it does whole.
_WORD_GAP = 1.2  # The font's space is narrow for running text.
_BASELINE_BELOW_MIDDLE = 0.38  # em
_CSS_SIZE = re.compile(r"([0-9]*\.?[0-9]+)(%|em|rem|px)")
_CSS_UNITS = {"%": 0.01, "em": 1.0, "rem": 1.0, "px": 1 / 52}


@dataclass(frozen=True, slots=True)
class Atom:
    """What is drawn, typed and wrapped as one: a word, a cluster or a ruby group."""

    shaped: Shaped
    start: int  # in the plain text
    unit: int  # its turn in typing
    size: int
    width: float
    span: Span
    x: float = 0.0
    font_stack: FontStack = PLAIN
    beats: float = 1.0  # how long its turn takes, in the typewriter's gaps
    pause: float = 0.0  # after it: milliseconds, or UNTIL_CLICK

    @property
    def text(self) -> str:
        return self.shaped.text


@dataclass(frozen=True)
class TextRow:
    atoms: tuple[Atom, ...]  # in reading order
    height: int
    baseline: int
    is_leftward: bool = False
    indent: float = 0.0

    @cached_property
    def width(self) -> float:
        return max((atom.x + atom.width for atom in self.atoms if atom.text.strip()), default=0.0)

    def caret(self, index: int) -> float:
        """Where the pen is after that many characters. A word is shared evenly by its letters."""
        if not self.atoms:
            return 0.0
        atom = next((atom for atom in reversed(self.atoms) if atom.start < index), self.atoms[0])
        share = min((index - atom.start) / len(atom.text), 1.0)
        return atom.x + atom.width * (1 - share if atom.shaped.level % 2 else share)


def ruby_size(size: int) -> int:
    return max(1, round(size * RUBY_SCALE))


def centred(rows: Sequence[TextRow], width: float) -> list[TextRow]:
    return aligned(rows, width, 0.5)


def aligned(rows: Sequence[TextRow], width: float, share: float) -> list[TextRow]:
    """`share` of the spare width goes to the left of each row; 0 is where the reader starts."""

    def moved(row: TextRow) -> TextRow:
        spare = width - (row.width - row.indent)
        indent = spare * (1.0 if row.is_leftward and not share else share)
        if indent == row.indent:
            return row
        atoms = tuple(replace(atom, x=atom.x + indent - row.indent) for atom in row.atoms)
        return replace(row, atoms=atoms, indent=indent)

    return [moved(row) if share or row.is_leftward else row for row in rows]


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
    levels = iter(paragraph_levels(controls_as_spaces(text)))
    level = next(levels)
    rows: list[TextRow] = []
    line: list[Atom] = []
    x = 0.0
    for atom in _atoms(spans, language, size, width, font_stack):
        if atom.text == "\n":
            rows.append(_row(line, size, line_height, level))
            line, x, level = [], 0.0, next(levels)
            continue
        while line and x + atom.width > width and atom.text != " ":  # Spaces hang over the edge.
            starts = [*(placed.start for placed in line), atom.start]
            nearest = range(len(line), 0, -1)[:_LONGEST_CARRY]
            fits = (n for n in nearest if may_break(text, starts[n]))
            count = next(fits, len(line))
            rows.append(_row(line[:count], size, line_height, level))
            line = line[count:]
            x = sum(carried.width for carried in line)
        line.append(atom)
        x += atom.width
    rows.append(_row(line, size, line_height, level))
    return aligned(rows, max(row.width for row in rows), 0.0)


def _atoms(
    spans: Sequence[Span], language: str, size: int, width: float, font_stack: FontStack
) -> Iterator[Atom]:
    start, unit, has_paused = 0, -1, True
    shaped = _shaped(spans, language, font_stack)
    for span, clusters in zip(spans, shaped, strict=True):
        end, is_slow = start + len(span.text), span.speed < 1
        is_second = bool(span.second_language)  # It is not typed, but appears whole.
        own_size = max(1, round(size * _size_factor(span)))
        if span.ruby and sum(cluster.width for cluster in clusters) * own_size > width:
            span = replace(span, ruby="")
        reading = 0.0
        if span.ruby:
            reading = shape_whole(span.ruby[:LONGEST_RUBY], language, font_stack).width
            reading *= ruby_size(own_size)
        for word in [clusters] if span.ruby and clusters else _words(span.text, clusters):
            whole = joined(word)
            is_spelt = not span.ruby and (is_slow or whole.width * own_size > width)
            is_letter = word[1:] and is_slow if is_simple(whole.text) else whole.text[0].isalpha()
            beats = (_LETTER_BEATS if is_letter and not span.ruby else 1.0) / span.speed
            for piece in word if is_spelt else [whole]:
                # Punctuation appears together with what it follows.
                follows = is_punctuation(piece.text) or not piece.glyphs
                unit += has_paused or (not is_second and (is_slow or not follows))
                own_width = min(width, max(reading, piece.width * own_size))
                own_width *= _WORD_GAP if piece.text == " " else 1
                pause = span.pause if start + len(piece.text) == end else 0.0
                has_paused = pause > 0
                yield Atom(
                    piece, start, unit, own_size, own_width, span, 0.0, font_stack, beats, pause
                )
                start += len(piece.text)


def _shaped(spans: Sequence[Span], language: str, font_stack: FontStack) -> list[Sequence[Shaped]]:
    """A second language has its own forms of ideographs and quotation marks."""
    code = next(filter(None, (span.second_language for span in spans)), "")
    if not code:
        return [*shape(tuple(span.text for span in spans), language, font_stack)]
    second = language_of("".join(span.text for span in spans if span.second_language), code)
    words = "".join(span.text for span in spans if not span.second_language)
    first = language_of(words, "" if language == second else language)
    return [
        clusters
        for is_second, run in groupby(spans, lambda span: bool(span.second_language))
        for clusters in shape(
            tuple(s.text for s in run), second if is_second else first, font_stack
        )
    ]


def _words(text: str, clusters: Sequence[Shaped]) -> list[Sequence[Shaped]]:
    """Whole words of alphabetic scripts, and single clusters of the rest."""
    words: list[list[Shaped]] = []
    inside, start = inside_words(text), 0
    for cluster in clusters:
        if start in inside and cluster.level == words[-1][-1].level:
            words[-1].append(cluster)
        else:
            words.append([cluster])
        start += len(cluster.text)
    return list(words)


def _size_factor(span: Span) -> float:
    match = _CSS_SIZE.fullmatch(dict(span.style).get("font-size", ""))
    return min(2.5, max(0.4, float(match[1]) * _CSS_UNITS[match[2]])) if match else 1.0


def _row(atoms: list[Atom], size: int, line_height: float, level: int) -> TextRow:
    if atoms and atoms[0].span.second_language:  # It keeps close to what it translates.
        size, line_height = atoms[0].size, min(line_height, _SECOND_LINE_HEIGHT)
    size = max([size, *(atom.size for atom in atoms)])
    lacking = 0.3 - min(max((line_height - LINE_HEIGHT) / 2, 0.0), 0.3)
    headroom = round(size * lacking) if any(atom.span.ruby for atom in atoms) else 0
    baseline = round(size * (line_height / 2 + _BASELINE_BELOW_MIDDLE))
    above, below = baseline + headroom, round(size * line_height) - baseline
    for atom in atoms:  # Stacked marks may need more room than the row has.
        if atom.shaped.top or atom.shaped.bottom:
            above = max(above, math.ceil(min(atom.shaped.top, MOST_RISE) * atom.size))
            below = max(below, math.ceil(min(-atom.shaped.bottom, MOST_DEPTH) * atom.size))
    return TextRow(_placed(atoms, level), above + below, above, is_leftward=level == 1)


def _placed(atoms: list[Atom], level: int) -> tuple[Atom, ...]:
    """Spaces at the end hang over the edge, which is the left one in a row that runs leftwards."""
    count = len(atoms)
    while count and not atoms[count - 1].text.strip():
        count -= 1
    levels = [atom.shaped.level if n < count else level for n, atom in enumerate(atoms)]
    x = -sum(atom.width for atom in atoms[count:]) if level else 0.0
    placed = list(atoms)
    for index in visual_order(levels):
        placed[index] = replace(atoms[index], x=x)
        x += atoms[index].width
    return tuple(placed)
