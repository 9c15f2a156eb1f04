"""Targets that draw no stage: each gives its input to one parser, and plays what comes of it."""

# ruff: noqa: SIM905 (the dictionaries read best as words)

import json
import math
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random
from unittest.mock import patch

from measure.fuzz_targets.mutations import mutated_json, trigger_call
from measure.fuzz_targets.target import DEMO, STOPS, WORK_LIMIT, Target, examples, scene_pieces
from measure.games.assets import SKILL_TABLE, SKILLS
from measure.games.folder import DOLL
from measure.games.saving import encoded, library_of, loaded, save_at
from webgal_py.character.items import apply_items
from webgal_py.character.layers import blink_and_talk, layers_of
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.motion.easing import EASES
from webgal_py.motion.transform import PAIRS, SINGLES
from webgal_py.project import limits
from webgal_py.script.declarations import ARGUMENT_NAMES, COMMANDS
from webgal_py.script.evaluation import Evaluator
from webgal_py.script.interpolation import interpolate
from webgal_py.script.parser import parse
from webgal_py.script.rich_text import parse_rich_text, plain_text
from webgal_py.script.values import to_json, to_text
from webgal_py.skills.triggers import TRIGGERS
from webgal_py.story.library import BUILT_IN_ANIMATIONS, Library
from webgal_py.story.route import Route
from webgal_py.tools.run import transcript
from webgal_py.ui.template.built_in import BUILT_IN
from webgal_py.ui.template.classes import Classes
from webgal_py.ui.template.css.cascading_sheet import CascadingSheet
from webgal_py.ui.template.css.properties import READERS
from webgal_py.ui.template.css.sheet import StyleSheet
from webgal_py.ui.text.layout import lay_out
from webgal_py.ui.text.rendering import render_text

_VARIABLES = {"n": 3.0, "text": "Ann", "big": 1e308, "nan": math.nan, "yes": True, "a": ""}
SCRIPTS = (
    "น้ำที่นี่ใสมาก [ผู้ใหญ่](style=text-decoration:underline)|தமிழ் கொடு नमस्ते क्षत्रिय",
    "اشتريت 3 [كتب](pause=click) (من Amazon)|"
    "[שָׁלוֹם](shalom) 👨\u200d👩\u200d👧 [⭐](style=opacity:0.4)",
)
_STAGING = (
    "character:yuki -left -framing=close -flip -next;",
    "miniAvatar:yuki/+face.sad;",
    "character:yuki -right -glide;",
    "character:yuki -framing=near -flip=false;",
    "miniAvatar:yuki;",
)


class Scenes(Target):
    traced = ("script.", "story.commands.", "story.placement", "story.animating", "story.step")
    words = (
        *(f"\n{command}:" for command in COMMANDS),
        *(f" -{name}{sign}" for name in sorted(ARGUMENT_NAMES) for sign in ("", "=")),
        *(";", "\\;", "|", "->", "{a}", "{$stage.bgName}", "：", "\\\n", "none", "random()"),
        *("yuki", "/+face.sad", ",!coat", "cat.png", "call.txt", "start.txt", "\ufdd0", "\0"),
        *(
            " -framing=close",
            " -framing=full",
            " -flip=false",
            " -right -glide -next",
            "yuki.winter",
        ),
    )

    def seeds(self) -> list[bytes]:
        return [text.encode() for text in (*scene_pieces(), "\n".join(_STAGING))]

    def feed(self, data: bytes) -> None:
        self.game.write("scene/start.txt", data)
        try:
            self.play()
        except GameError as error:
            assert error.diagnostic.code != "damaged-save", error


class Expressions(Target):
    traced = ("script.",)
    words = (
        *"=== !== == != <= >= && || - + * / % < > ! ? : ( ) , \" ' \\ { } . $".split(),
        *("random(", "true", "null", "n", "text", "big", "nan", "\ufdd0", "\ufdd1", "٣", "²"),
    )

    def seeds(self) -> list[bytes]:
        found = re.findall(r"(?:-when=|setVar:\w+=)([^;\n]+)", "\n".join(scene_pieces()))
        own = ["random(n,big,true)%nan", 'yes?text+"\\n":-0x1f/.5e3', "{n}>=a&&!(null===b)"]
        return [text.encode() for text in {*found, *own}]

    def feed(self, data: bytes) -> None:
        text = data.decode(errors="replace")
        evaluator = Evaluator(_VARIABLES.get, lambda: 0.5)
        with suppress(GameError):
            assert isinstance(Evaluator(_VARIABLES.get).condition(text), bool)
            value = evaluator.assignment(text)
            assert isinstance(value, str | float | bool), value
            json.dumps([to_json(value), to_text(value)], allow_nan=False)
            for statement in parse(f":{text} -a={text}", "a.txt").statements:
                interpolate(statement, _VARIABLES.get)


class RichText(Target):
    traced = ("script.rich_text", "script.typed_text", "ui.text.")
    words = (
        *"[ ] ( ) ]( | \\| \\; \\ ~ ; % em px style= style-alltext= ruby= tips=".split(),
        *("font-size:", "color:", " ", "雪", "「", "。", "\u200d", "\u0301", "👩", "ש", "\0", "\t"),
        *("pause=", "pause=click", "speed=", "opacity:", "text-decoration:underline", "italic"),
        *("น้ำ", "เ", "ที่", "مر", "لا", "\u064e", "க்ஷௌ", "क्", "ि", "⭐", "\ufe0f", "🇯", "\u20e3"),
        *("\u200b", "\u200f", "\u202e", "\u2067", "\u2069", "\u2029", "\x1c", "\xad", "ffi", "…"),
    )

    def seeds(self) -> list[bytes]:
        lines = (s for text in scene_pieces() for s in parse(text, "").statements)
        said = sorted({line.content for line in lines if line.command == "say"})
        marked = [text for text in said if "[" in text or "|" in text]
        own = "[雪](style=font-size~200%\\;color~red ruby=ゆき)|x"
        return [text.encode() for text in (*marked, *said[::20], own, *SCRIPTS)]

    def feed(self, data: bytes) -> None:
        markup = data.decode(errors="replace")
        language, width = ("en", "ja", "zh_CN")[len(data) % 3], 30 + len(data) % 7 * 90
        rows = lay_out(parse_rich_text(markup), language, 20, width)
        shown = "".join(atom.text for row in rows for atom in row.atoms)
        assert shown.replace("\n", "") == plain_text(markup).replace("\n", "")
        assert all(math.isfinite(row.width) and row.height > 0 for row in rows)
        render_text(rows[:3], language, "white")


class Templates(Target):
    traced = ("character.", "project.json_text")
    is_json = True
    words = (
        *"Version canvas width height components presets src x y scale transform blink".split(),
        *"talk speakers anchors default plain body face face.calm body.png position".split(),
        *"when flipped z blend opacity clip rotation scaleX scaleY multiply replace hue".split(),
        *"!hat color #e86 avatar framings near close head version name".split(),
    )

    def seeds(self) -> list[bytes]:
        files = [file.read_bytes() for file in sorted(DEMO.glob("figure/*/figure.json"))]
        dolls = (json.dumps(each).encode() for each in (DOLL, staged_doll()))
        return [*dolls, *files, *examples("json", '"components"')]

    def feed(self, data: bytes) -> None:
        self.game.write("figure/yuki/figure.json", data)
        try:
            template = library_of(self.game.root).template("yuki").value
        except GameError as error:
            assert error.diagnostic.file and error.diagnostic.line, error
            return
        items = None
        for name in (*islice(template.presets, 4), *islice(template.parts, 4)):
            for written in (name, f"+{name}", f"!{name}"):
                with suppress(GameError):
                    items = apply_items(template, items, (written,))
                    layers_of(template, items, flipped=True)
                    blink_and_talk(template, items)
        self.play("character:yuki", "yuki:Hi -wear=face.sad", "character:yuki/+coat", *_STAGING)


class StyleSheets(Target):
    traced = ("ui.colors", "ui.template.css.")
    words = (
        *(f"{name}:" for name in READERS),
        *'{ } ; ( ) , / // /* */ &:hover % px em deg vh calc( url( rgba( hsl( #fff " \\ *'.split(),
        *("linear-gradient(", "radial-gradient(", "to right", "none", "auto", "!important", " "),
        *"-webkit- -moz- -- : > & . div button :not(:disabled) :disabled ::before @media".split(),
    )

    def seeds(self) -> list[bytes]:
        own = [f"{rule}}}".encode() for rule in BUILT_IN.split("}")]
        nested = b".a > div.b, button:hover { &.c { .d { color: red } } :disabled { top: 0 } }"
        return [*own, nested, *examples("scss"), *examples("css")]

    def feed(self, data: bytes) -> None:
        sheet = StyleSheet(data.decode(errors="replace"), "a.scss")
        assert all(problem.line for problem in sheet.problems)
        assert isinstance(Classes(sheet, tuple(sheet.rules), {}, lambda problem: None).urls, list)
        variant = CascadingSheet(data.decode(errors="replace"), "a.scss")
        assert all(problem.line for problem in variant.problems)
        assert all(rule.matches(rule.steps) for rule in variant.selected)


class Animations(Target):
    traced = ("motion.", "project.json_text", "story.animating")
    is_json = True
    words = (
        *(*SINGLES, *PAIRS, *sorted(EASES)),
        *"x y duration ease effects frameMode keyframes version relative absolute".split(),
        *"inherit relativeCalc add multiply multiplyWithZeroFallback".split(),
    )

    def seeds(self) -> list[bytes]:
        files = [*sorted(BUILT_IN_ANIMATIONS.iterdir()), *sorted(DEMO.glob("animation/*"))]
        frames = [{"scale": {"x": 2}, "duration": 0}, {"alpha": 0, "duration": 9, "ease": "backIn"}]
        forms = [{"effects": frames}, {"keyframes": frames, "relativeCalc": {"alpha": "multiply"}}]
        written = [json.dumps(form).encode() for form in forms]
        return [*(file.read_bytes() for file in files), *written, *examples("json", "duration")]

    def feed(self, data: bytes) -> None:
        self.game.write("animation/a.json", data)
        inline = " ".join(data.decode(errors="replace").split())
        self.play(
            "changeFigure:cat.png -id=cat -enter=a -exit=a",
            *["setAnimation:a -target=cat -keep -next"] * 4,
            f"setTempAnimation:{inline} -target=cat -keep -parallel",
            f"setTransform:{inline} -target=cat",
            "changeFigure:none -id=cat",
        )


class Saves(Target):
    traced = ("story.saving.", "story.fight.")
    is_json = True
    words = (
        *"scene/start.txt scene/call.txt yuki fig-center bg-main stage-main winter".split(),
        *"click choice input time end linear number NaN".split(),
        *"flipped framing framingShift close yuki/face.sad".split(),
    )

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self.game.scene(
            *("setVar:a=0/0", "setVar:g=1 -global", "changeBg:hill.png -next", "bgm:calm.ogg"),
            "character:yuki/winter -flip -framing=close -next",
            *("miniAvatar:yuki/+hat", "changeFigure:m.json -left -motion=wave -next"),
            *("setAnimation:shake -target=yuki -keep -next", "playEffect:wind.ogg -id=a"),
            *("pixiPerform:snow", "miniAvatar:cat.png", "applyStyle:a->b", "yuki:Hi -hello.ogg"),
            *("intro:One|Two -userForward", "callScene:call.txt -mine=1 -writeReturnTo=b"),
            *("choose:Stay:on|[false]->Go:on", "label:on", "getUserInput:name -rule=^a"),
            *("character:yuki/+hat", "setTransform:{} -target=yuki", ":{name} {a} -concat"),
            *("changeFigure:cat.png -id=cat -right -next", "combatant:yuki -mp=30 -camp=heroes"),
            *("combatant:cat -camp=monsters", "castSkill:2 -caster=yuki -target=cat -next"),
            *("wait:300 -next", ":In flight", "wait:900 -next", ":Burning", "wait:3000", ":End"),
        )
        self.game.write("skill/all.dsl", examples("", "section(")[0])
        self.game.write("skill/skills.json", examples("json", '"targetType"')[0])
        self._library: Library = library_of(root)

    def seeds(self) -> list[bytes]:
        saves = (save_at(self._library, stop) for stop in range(1, 11))
        return [encoded(s._replace(batches=s.batches[-2:]), self._library) for s in saves]

    def feed(self, data: bytes) -> None:
        file = self.game.write("a.json", data)
        try:
            events = list(transcript(self._library.game, Route(stop=STOPS), load=file))
        except GameError as error:
            assert error.diagnostic.message
            return
        json.dumps([e for e in events if not isinstance(e, Diagnostic)], allow_nan=False)
        loaded(encoded(loaded(data, self._library).save, self._library), self._library)


class Skills(Target):
    """An input is a .dsl file, a form feed and the table."""

    traced = ("skills.", "story.fight.")
    words = (
        *(f"{name}(" for name in TRIGGERS),
        *"section( skill( hitskill{ emitskill{ onmessage( oninterrupt{ onstop{ vector3(".split(),
        *("};", ");", "{", ",", '"a"', "@a", "true", "false", "//", "/*", "1", "2", "3", "50"),
    )
    _columns = (
        *"id type dslSkillId impact targetType aoeType aoeSize aoeAngleOrLength distance".split(),
        *"maxAoeTargetCount duration cooldown interval isInterrupt damage addhp mp params".split(),
    )
    _arguments = "0 0 0 1 2 50 300 -1 0.5 1e9 1e-9 true false vector3(0,1,1) vector3(1e9,0,0) a @a"

    def seeds(self) -> list[bytes]:
        table = examples("json", '"targetType"')[0]
        shown = examples("", "section(")
        pieces = [*(example for example in shown if example.startswith(b"skill(1)"))]
        calls = (trigger_call(trigger, Random(0)) for trigger in TRIGGERS.values())
        pieces += [shown[0].replace(b"storepos(0);", call) for call in calls]
        busy = f"{SKILLS}\f{json.dumps(SKILL_TABLE)}".encode()
        return [*(piece + b"\f" + table for piece in pieces), busy]

    def mutated(self, data: bytes, rng: Random) -> bytes:
        program, _, table = data.partition(b"\f")
        ends = [end.end() for end in re.finditer(rb"\);|\) ?{", program)]
        values = list(re.finditer(rb"(?<=[(,]) ?[\w.@-]+(?=[,)])", program))
        move = rng.randrange(6)
        if move == 0:
            with suppress(ValueError, RecursionError):
                table = json.dumps(mutated_json(json.loads(table), self._columns, rng)).encode()
        elif move < 3 and ends:
            at = rng.choice(ends)
            program = (
                program[:at] + trigger_call(rng.choice([*TRIGGERS.values()]), rng) + program[at:]
            )
        elif move < 5 and values:
            start, end = rng.choice(values).span()
            program = program[:start] + rng.choice(self._arguments.split()).encode() + program[end:]
        else:
            program = super().mutated(program, rng)
        return program + b"\f" + table

    def feed(self, data: bytes) -> None:
        program, _, table = data.partition(b"\f")
        self.game.write("skill/all.dsl", program)
        self.game.write("skill/skills.json", table)
        with patch.object(limits, "FIGHT_WORK", 5 * WORK_LIMIT):
            self.play(
                *("character:yuki -left -next", "changeFigure:cat.png -id=cat -right -next"),
                *("combatant:yuki -mp=30 -camp=heroes", "combatant:cat -hp=35 -camp=monsters"),
                *("castSkill:1 -caster=yuki -target=cat", ":{cat.hp}"),
                *("castSkill:2 -caster=yuki -target=cat -next", ":{yuki.mp}", "wait:900", ":End"),
            )


def staged_doll() -> dict[str, object]:
    """With every key that places or blends something."""
    hat = {"src": "hat.png", "z": 1, "blend": "multiply", "opacity": 0.5, "clip": "body"}
    hats = [
        hat | {"when": "face.calm", "flipped": True},
        hat | {"when": ["!coat"], "talk": False},
    ]
    return DOLL | {
        "components": DOLL["components"] | {"hat": hats},
        "presets": {"default": ["body", "face.calm", "hat"]},
        "anchors": {"head": [50, 40]},
        "avatar": {"x": 30, "y": 20, "width": 40, "height": 40},
        "framings": {"near": {"scale": {"x": 2, "y": 2}, "position": {"x": 9}}},
        "color": "#e86",
    }
