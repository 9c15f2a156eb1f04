"""Random changes that keep the structure of a JSON document or a skill."""

import json
import math
from random import Random
from typing import Any

from webgal_py.skills.language.signature import Parameter, Trigger

# These pass most schemas, and so reach the arithmetic.
_ODD_NUMBERS = [0, -1, 3, 1e-320, -1e-320, 1e-9, 0.001, 1e4, 1e9, -1e9]
_ODD_VALUES: list[Any] = [
    *(None, True, False, 0, -1, 1, 2, 0.5, 1e-320, 1e9, -1e9, 1e30, 1e308, 2**63, 10**400),
    *(math.nan, math.inf, "", " ", "1", "..", "a/b", "a.b", "!a", "\0", "\udc80", "雪", "{a}"),
    *([], {}, [[]], [None], [0, 0], {"": {}}, "x" * 300),
]


def trigger_call(trigger: Trigger, rng: Random) -> bytes:
    """A call that fits the trigger's signature, with odd values now and then."""

    def argument(parameter: Parameter) -> str:
        x, y, z = rng.choices("0 0 0 1 1 2 3 50 300 -1 0.5 1e9 1e-9".split(), k=3)  # noqa: SIM905
        written = {
            "flag": rng.choice(["true", "false"]),
            "vector": f"vector3({x},{y},{z})",
            "color": f"color({x},{y},{z},1)",
            "centre": f"{x},{y},{z},true",
            "id": rng.choice("0123"),
            **dict.fromkeys(("number", "start"), x),
        }
        word = rng.choice(parameter.choices or ("a", "@a", "chest", "shake", "winter", "fireball"))
        return written.get(parameter.kind, f'"{word}"')

    parameters = trigger.signature.parameters
    count = rng.randint(sum(each.is_needed for each in parameters), len(parameters))
    given = [each for each in parameters[:count] for _ in range(7 if each.repeats else 1)]
    return f"{trigger.signature.name}({','.join(map(argument, given))});".encode()


def mutated_json(document: Any, words: tuple[str, ...], rng: Random) -> Any:
    root = [document]
    places: list[tuple[Any, Any]] = [(root, 0)]
    for holder, key in places:
        if isinstance(value := holder[key], dict | list):
            keys = value if isinstance(value, dict) else range(len(value))
            places.extend((value, inner) for inner in keys)
    (holder, key), (other, other_key) = rng.choice(places), rng.choice(places)
    copied = json.loads(json.dumps(other[other_key]))
    new = rng.choice([rng.choice(_ODD_VALUES), rng.choice(words), copied, rng.randint(-2, 9)])
    move = "set" if holder is root else rng.choice(["set", "set", "drop", "add", "rename"])
    if move == "set" and type(holder[key]) in (int, float) and rng.random() < 0.6:
        holder[key] = rng.choice(_ODD_NUMBERS)
    elif move == "set":
        holder[key] = new
    elif move == "drop":
        del holder[key]
    elif isinstance(holder, list):
        holder.insert(key, new if move == "add" else holder[key])
    else:
        name = rng.choice([rng.choice(words), str(other_key), str(rng.choice(_ODD_VALUES))])
        holder[name] = new if move == "add" else holder.pop(key)
    return root[0]
