"""The workload's scenes, in our language. `renpy_game.py` has the same ones in Ren'Py's."""

import json
from collections.abc import Iterator

from measure.benchmark.art import CAST, FACES, POSED
from measure.benchmark.protocol import CROWD, CROWD_LINES, SKIPPED_LINES

PLACES = dict(zip(CAST, ("left", "center", "right"), strict=True))
LOOK = ("body", "outfit", f"face.{FACES[0]}")
*REGULARS, STRANGER = CAST
PARSED_LINES, LINES_AFTER_THE_CHOICE = 100_000, 20
SWAY_PIXELS, SWAY_SECONDS = 100, 1.0
WARDROBE_GROUPS, WARDROBE_VARIANTS = 12, 25  # of each in the crowd

_WORDS = (
    "It was a quiet evening, and the last tram was late",
    "Somebody had left a red umbrella on the bench",
    "The snow had not stopped since the office closed",
)


def sentence(number: int) -> str:
    """No two are alike, so that no cache of lines can help."""
    return f"{_WORDS[number % len(_WORDS)]} ({number})."


def long_read() -> Iterator[tuple[int, str | None]]:
    """Each line's number, and for every tenth the face that is put on before it."""
    for number in range(1, SKIPPED_LINES + 1):
        yield number, None if number % 10 else FACES[number // 10 % len(FACES)]


def scenes(suffix: str) -> dict[str, list[str]]:
    def opening(names: list[str]) -> list[str]:
        return [f"changeBg:room.{suffix} -duration=0 -next;", *(_enter(n, n) for n in names)]

    everyone = opening([*CAST])
    faces = [line for n, face in enumerate(FACES[1:], 1) for line in (_wear(face), _say(n))]
    long = []
    for number, face in long_read():
        long += [_wear(face), f"setVar:count={number};"] if face else []
        long.append(_say(number))
    long += ["choose:Stay:on|Go:on;", "label:on;", *map(_say, range(LINES_AFTER_THE_CHOICE))]
    return {
        "start": [*everyone, _say(0)],
        "moving": [*everyone, _say(0), *map(_sway, CAST), _say(1)],
        "faces": [*everyone, _say(0), *faces],
        # A typed name is one that no look-ahead can know.
        "stranger": [
            *opening(REGULARS),
            _say(0),
            *map(_sway, REGULARS),
            "getUserInput:who;",
            _enter("{who}", STRANGER),
            _say(1),
        ],
        "poses": [*opening(REGULARS), _say(0), *_ask_for_pose(1), *_ask_for_pose(2)],
        "crowd": [*opening([]), *_crowd()],
        "long": [*everyone, _say(0), *long],
    }


def mixed_lines(count: int) -> str:
    """In every 20 lines, 14 of dialogue, 3 `changeFigure`, 2 `setVar` and 1 `choose`.

    None is voiced: webgal-parser copies its list of files at every line, and would take minutes.
    """

    def line(number: int) -> str:
        turn = number % 20
        if turn < 14:
            return _say(number)
        if turn < 17:
            transform = json.dumps({"position": {"x": number}}, separators=(",", ":"))
            return f"changeFigure:a.png -left -transform={transform} -next;"
        return f"setVar:n{turn}={number}+2;" if turn < 19 else f"choose:Stay {number}|Go;"

    return "\n".join(map(line, range(count)))


def _crowd() -> Iterator[str]:
    """All but one enter. Then the last does, while the others change clothes at every line."""

    def enter(number: int) -> str:
        look = ",".join(f"g{group}.0" for group in range(WARDROBE_GROUPS))
        place = json.dumps({"position": {"x": 300 * number - 1050}}, separators=(",", ":"))
        return f"character:extra{number}/{look} -id=e{number} -transform={place} -duration=0 -next;"

    yield from (*map(enter, range(CROWD - 1)), _say(0))
    for line in range(1, CROWD_LINES + 1):
        change = f"+g{line % WARDROBE_GROUPS}.{line % WARDROBE_VARIANTS}"
        yield from (f"character:extra{n}/{change} -duration=0 -next;" for n in range(CROWD - 1))
        if line == 1:
            yield enter(CROWD - 1)
        yield _say(line)


def _say(number: int) -> str:
    return f"Ann:{sentence(number)};"


def _enter(written: str, name: str) -> str:
    return f"character:{written}/{','.join(LOOK)} -{PLACES[name]} -duration=0 -next;"


def _ask_for_pose(number: int) -> list[str]:
    """Its variable is a new one, for look-ahead would go on with what was typed before."""
    enter = f"character:{POSED}/pose.{{pose{number}}} -{PLACES[STRANGER]} -duration=0 -next;"
    return [f"getUserInput:pose{number};", enter, _say(number)]


def _wear(face: str) -> str:
    return f"character:{REGULARS[0]}/+face.{face} -duration=0 -next;"


def _sway(name: str) -> str:
    reach, duration = 2 * SWAY_PIXELS, SWAY_SECONDS * 1000  # The stage is twice the window's size.
    swings = [
        {"position": {"x": x}, "duration": duration, "ease": "linear"} for x in (reach, -reach)
    ]
    frames = json.dumps(
        [{"position": {"x": 0}, "duration": 0}, *swings * 30], separators=(",", ":")
    )
    return f"setTempAnimation:{frames} -target={name} -keep -next;"
