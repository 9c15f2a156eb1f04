"""Games just inside and just past each limit, and a way to run a command with little memory.

scripts/try_limits.py tries them all, and tests/story/test_limits.py those that are quick.
"""

import json
import os
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable
from typing import NamedTuple

from measure.games.folder import DOLL, GameFolder, environment
from measure.games.png_files import chunk, png_file
from webgal_py.project import limits

CAP = 2048 * limits.MIB
SHEET = "template/Stage/TextBox/textbox.scss"

_FIGHTERS = [
    *("character:yuki -left -next", "changeFigure:yuki/hat.png -id=hat -right -next"),
    *("combatant:yuki -camp=heroes", "combatant:hat -camp=monsters"),
]
_CAST = "castSkill:1 -caster=yuki -target=hat"


class Case(NamedTuple):
    build: Callable[[GameFolder, bool], list[str] | None]  # may give more flags
    code: str  # of the refusal
    commands: str  # those that meet the limit
    has_models: bool


CASES: dict[str, Case] = {}
LOOPS: dict[str, Callable[[GameFolder], object]] = {}


class Outcome(NamedTuple):
    status: int
    errors: str
    cpu_seconds: float
    peak_mib: int


def cli_with_memory_limit(*arguments, has_models=False):
    """Run the command in 2 GiB of address space.

    V8 reserves far more than it uses, so with models only what can be written to is capped.
    """
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA if has_models else resource.RLIMIT_AS, (CAP, CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (300, 300))

    command = [sys.executable, "-m", "webgal_py", *map(str, arguments)]
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        # `check` prints its findings on standard output.
        output = errors if arguments[0] == "check" else subprocess.DEVNULL
        child = subprocess.Popen(
            command, stdout=output, stderr=errors, env=environment(), preexec_fn=cap
        )
        _, status, used = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        seconds = used.ru_utime + used.ru_stime
        return Outcome(child.returncode, errors.read(), seconds, used.ru_maxrss // 1024)


def png(width, height, channels=4):
    """Made row by row, so that it takes no memory here."""
    packer, row = zlib.compressobj(1), b"\0" + b"\xc0" * channels * width
    pixels = b"".join(packer.compress(row) for _ in range(height)) + packer.flush()
    return png_file(width, height, channels, chunk(b"IDAT", pixels))


def layered(game, count):
    parts = {f"p{n}": {"src": "hat.png", "x": n % 40} for n in range(count)}
    game.doll(components=parts, presets={"default": list(parts)})


def case(code, commands="run shot check", *, has_models=False):
    def add(build):
        CASES[build.__name__.replace("_", "-")] = Case(build, code, commands, has_models)

    return add


def padded(text, size):
    return text.encode().ljust(size)


@case("too-large", "run shot check lsp")
def scene_bytes(game, past):
    lines = "".join(
        f"Ann:Line {n} of a long day, and of a longer night.;\n" for n in range(600_000)
    )
    game.write("scene/start.txt", padded(lines + ";", limits.SCENE_BYTES + past))


@case("too-large", "run shot check lsp")
def scene_lines(game, past):
    game.write("scene/start.txt", "a:b -clear -left\n" * (limits.SCENE_LINES + past))


@case("too-large", "check")
def warnings(game, past):
    game.write("scene/start.txt", "a:b -c\n" * (limits.WARNINGS + past))


@case("too-large", "run shot check lsp")
def line_of_dialogue(game, past):
    game.scene(":" + "雪" * (limits.TEXT_LENGTH - 1 + past), ":End")


@case("too-large", "run shot check lsp")
def line_of_options(game, past):
    game.scene("choose:" + ("a:b|" * 25_000)[: limits.TEXT_LENGTH - 7 + past], "label:b", ":End")


@case("too-large")
def line_of_intro(game, past):
    game.scene("intro:" + ("ab|" * 40_000)[: limits.TEXT_LENGTH - 12 + past] + " -hold", ":End")


@case("too-large")
def text_in_variables(game, past):
    count = limits.TEXT_IN_VARIABLES // 50_000 - 2 + 2 * past
    game.scene("setVar:s=" + "雪" * 50_000, *(f"setVar:v{n}=s+1" for n in range(count)), ":End")


@case("bad-expression", "run shot check lsp")
def expression_depth(game, past):
    depth = limits.EXPRESSION_DEPTH + past
    game.scene(f":Hi -when={'(' * depth}1{')' * depth}", ":End")


@case("bad-expression")
def expression_parts(game, past):
    game.scene(f":Hi -when=-1{'+1' * (limits.EXPRESSION_TOKENS // 2 - 1 + past)}", ":End")


@case("bad-json")
def json_depth(game, past):
    depth = limits.JSON_DEPTH - 2 + past
    game.write("animation/a.json", f'[{{"ease":{"[" * depth}{"]" * depth}}}]')
    game.scene("changeBg:none -next", "setAnimation:a -target=stage-main", ":End")


@case("too-large")
def json_bytes(game, past):
    frames = json.dumps([{"alpha": 1, "duration": 1}] * (limits.JSON_BYTES // 30))
    game.write("animation/a.json", padded(frames, limits.JSON_BYTES + past))
    game.scene("setAnimation:a -target=stage-main", ":End")


@case("call-depth")
def call_depth(game, past):
    game.scene("setVar:n=0", "callScene:a.txt", ":End")
    calls = limits.CALL_DEPTH + past
    game.write("scene/a.txt", f"setVar:n=n+1\ncallScene:a.txt -when=n<{calls}")


@case("too-large", "shot check")
def image_pixels(game, past):
    game.write("background/a.png", png(15_000, limits.IMAGE_PIXELS // 15_000 + past, 3))
    game.scene("changeBg:a.png")


@case("too-large", "shot check")
def part_pixels(game, past):
    game.doll(components={"a": {"src": "a.png", "scale": 0.01}}, presets={"default": ["a"]})
    game.write("figure/yuki/a.png", png(15_000, limits.IMAGE_PIXELS // 15_000 + past))
    game.scene("character:yuki")


@case("too-large", "shot check")
def image_bytes(game, past):
    os.truncate(game.write("background/a.png", png(9, 9)), limits.IMAGE_BYTES + past)
    game.scene("changeBg:a.png")


@case("too-large", "run shot")
def figures(game, past):
    game.doll()
    entries = (f"changeFigure:yuki/hat.png -id=f{n} -next" for n in range(limits.FIGURES + past))
    game.scene(*entries, ":End")


@case("bad-template")
def canvas(game, past):
    size = {
        "width": limits.CANVAS_EDGE,
        "height": limits.CANVAS_PIXELS // limits.CANVAS_EDGE + past,
    }
    game.doll(canvas=size, components=DOLL["components"] | {"body": {"src": "body.png", **size}})
    game.scene("character:yuki")


@case("bad-template", "run shot check lsp")
def layers(game, past):
    layered(game, limits.LAYERS + past)
    game.scene("character:yuki")


@case("too-large", "shot check")
def style_sheet(game, past):
    rules = "".join(f".c{n} {{ color: red; padding: 1px 2px }}\n" for n in range(25_000))
    game.write(SHEET, padded(rules, limits.SHEET_BYTES + past))
    game.scene(":End")


@case("damaged-save", "run shot")
def save_bytes(game, past):
    game.run(":One", ":Two", stop=1, save=(file := game.root / "a.json"))
    save = json.loads(file.read_bytes())
    save["globals"] = {f"v{n}": n for n in range(limits.SAVE_BYTES // 20)}
    file.write_bytes(padded(json.dumps(save), limits.SAVE_BYTES + past))
    return ["--load", str(file)]


@case("bad-rule", "run shot")
def input_rule(game, past):
    game.scene("getUserInput:name -rule=^(a|aa)+$", ":End")
    return ["--stop", "2", "--input", "a" * (190 if past else 5) + "!" * past]


@case("too-large")
def skill_bytes(game, past):
    programs = "".join(f"skill({n}){{section(9){{impact(1);}};}};\n" for n in range(1, 25_000))
    game.write("skill/all.dsl", padded(programs, limits.SKILL_BYTES + past))
    game.write("skill/skills.json", [{"id": 1, "targetType": 1}])
    game.doll()
    game.scene(*_FIGHTERS, _CAST, ":End")


def _loop(name, *body, prepare=lambda game: game.doll(), before=()):
    def build(game):
        prepare(game)
        game.scene("setVar:n=0", *before, "label:again", *body, "jumpLabel:again")

    LOOPS[name] = build


def _many_files(game):
    for n in range(3000):
        game.write(f"background/a picture of the day, number {n}.png", b"")


def _long_skill(game):
    game.doll()
    turns = "rotate(0,590000,vector3(0,0,9));" * 20
    game.write("skill/all.dsl", f"skill(1){{section(590000){{{turns}}};}};")
    game.write("skill/skills.json", [{"id": 1, "targetType": 1}])


_COUNT = "setVar:n=n+1"
_loop("bare")
_loop("counter", _COUNT)
_loop("wait", "wait:0")
_loop("talk", "Ann:Hello, 雪 -notend")
_loop("growing-text", "Ann:Hello -notend -concat")
_loop("intro", "intro:One|Two")
_loop("new-variables", _COUNT, "setVar:v{n}=s+n", before=["setVar:s=" + "雪" * 90_000])
_loop("new-figures", _COUNT, "changeFigure:yuki/hat.png -id=f{n} -continue")
_loop("missing-files", _COUNT, "changeBg:a picture of the night {n}.png -next", prepare=_many_files)
_loop("long-casts", _CAST, prepare=_long_skill, before=_FIGHTERS)
_loop("calls", "callScene:start.txt")
_loop(
    "500-layers",
    *("character:yuki/!p250 -next", "character:yuki/+p250 -next"),
    prepare=lambda game: layered(game, 500),
)
_loop("long-edit", f"character:yuki/{'!p1,+p1,' * 500} -next", prepare=lambda g: layered(g, 1000))
