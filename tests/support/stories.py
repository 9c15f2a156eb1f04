"""Generates small stories that use most of the language and always come to an end.

@given(stories())
def test_something(tmp_path_factory, generated):
    library = generated.library(tmp_path_factory.mktemp("game"))
    batches = generated.play(Story(library, Start(seed=generated.seed)))
"""

import json
from typing import NamedTuple

from hypothesis import strategies as st
from measure.games.assets import CAST, SKILL_TABLE, SKILLS, game_with_assets  # noqa: F401

from webgal_py.motion.easing import EASES
from webgal_py.project.game import open_game
from webgal_py.story.cues import Introduce, Speak
from webgal_py.story.library import Library
from webgal_py.story.runner import Halt

ANSWERS = ("Ann", "7", "a|b [c](d) {n}; -next", "雪\udc80", "")

one_of = st.sampled_from


class GeneratedStory(NamedTuple):
    scenes: dict[str, list[str]]  # lines, by file
    seed: int
    answer_seed: int  # decides the player's answers

    def write(self, root):
        game = game_with_assets(root)
        for file, lines in self.scenes.items():
            game.write(f"scene/{file}", "\n".join(lines) + "\n")
        return game

    def library(self, root):
        return Library(open_game(self.write(root).root))

    def pick(self, state):
        """The index to choose. It depends only on the state, so a replay answers alike."""
        enabled = [n for n, option in enumerate(state.choice.options) if option.enabled]
        return enabled[(self.answer_seed + state.cursor.position) % len(enabled)]

    def typed(self, state):
        return ANSWERS[(self.answer_seed + state.cursor.position) % len(ANSWERS)]

    def answer(self, story, batch):
        if batch.halt is Halt.CHOICE:
            story.choose(self.pick(batch.state))
        elif batch.halt is Halt.INPUT:
            story.reply(self.typed(batch.state))

    def steps(self, story):
        """Click through to the end. Each batch is answered after it has been given."""
        while not (batch := story.run_batch()).halt.is_final:
            yield batch
            self.answer(story, batch)
        yield batch

    def play(self, story):
        return list(self.steps(story))


def exactly(state):
    """Compare these: `==` on states ignores order and origins, and finds NaN unlike itself."""
    return repr(state)


def words_of(batch):
    return [cue for cue in batch.cues if isinstance(cue, Speak | Introduce)]


def _line(pattern, *parts):
    return st.builds(pattern.format, *parts)


def _maybe(*flags):
    return one_of(["", *(f" -{flag}" for flag in flags)])


_NEXT = _maybe("next", "next", "continue")
_PLACE = _maybe("left", "right", "left13", "id=guest", "id=extra -zIndex=3 -blendMode=add")
_TARGET = one_of([*CAST, "fig-center", "fig-left", "guest", "foe", "bg-main", "stage-main"])
_KEEP = _maybe("keep", "keep", "keep -parallel", "parallel", "writeDefault")
_NAME = one_of("abc")
_TEXT = one_of(["……", "……", "Yes.", "[雪](ゆき)|again", "{a} and {name}", "{g} {mine}", "Go on."])
_TRANSFORM = st.fixed_dictionaries(
    {},
    optional={
        "position": st.fixed_dictionaries({"x": st.floats(-900, 900)}),
        "scale": st.fixed_dictionaries({"x": st.floats(-2, 2), "y": st.just(1.25)}),
        "alpha": st.floats(0, 1),
        "colorRed": st.integers(0, 255),
        "blur": st.integers(0, 9),
    },
)
_FRAMES = st.lists(
    st.builds(
        lambda fields, duration, ease: fields | {"duration": duration, "ease": ease},
        _TRANSFORM,
        st.integers(0, 900),
        one_of(sorted(EASES)),
    ),
    min_size=1,
    max_size=3,
)
_SUM = one_of(["random()", "random(1,6)", "a+1", "b*2", "0/0", "1/0", "-1/0", "true", "1", "name"])

_SAY = _line(
    "{}{}{}{};",
    one_of(["", ":", "yuki:", "rin:", "{name}:"]),
    _TEXT,
    _maybe("notend", "concat", "notend -concat", "next", "fontSize=large"),
    _maybe("hello.ogg", "vocal=hello.ogg -volume=40", "wear=face.glad"),
)
_CHARACTER = _line(
    "character:{}{}{}{};",
    one_of(CAST),
    one_of(["", "/winter", "/+face.sad", "/plain,hat", "/!coat", " -clear", " -exit=exit"]),
    _PLACE,
    _NEXT,
)
_MOVE = st.one_of(
    _line("setTransform:{} -target={}{}{};", _TRANSFORM.map(json.dumps), _TARGET, _KEEP, _NEXT),
    _line("setTempAnimation:{} -target={}{}{};", _FRAMES.map(json.dumps), _TARGET, _KEEP, _NEXT),
    _line("setAnimation:{} -target={}{}{};", one_of(["shake", "jump"]), _TARGET, _KEEP, _NEXT),
    _line(
        "setComplexAnimation:{} -target={} -duration=400 -keep;",
        one_of(["universalSoftIn", "universalSoftOff"]),
        _TARGET,
    ),
)
_PICTURE = st.one_of(
    _line("changeBg:{}{};", one_of(["hill.png", "room.png -unlockname=Room", "none"]), _NEXT),
    _line(
        "changeFigure:{}{}{};",
        one_of(["cat.png", "dog.png -eyesClose=cat.png", "m.json -motion=wave", "none"]),
        _PLACE,
        _NEXT,
    ),
)
_DRESSING = one_of(
    [
        *("bgm:calm.ogg;", "bgm:sad.ogg -volume=30 -unlockname=Sad;", "bgm:none;"),
        *("playEffect:wind.ogg -id=a;", "playEffect:hello.ogg -id=b;", "playEffect:none -id=a;"),
        *("pixiPerform:snow;", "pixiPerform:rain;", "pixiInit;"),
        *("miniAvatar:cat.png;", "miniAvatar:none;", "filmMode:on;", "filmMode:none;"),
        *("setTextbox:hide;", "setTextbox:on -next;", "applyStyle:a->b;", "applyStyle:a->a,c->d;"),
    ]
)
_PAUSE = st.one_of(
    _line("intro:One|{}{}{};", _TEXT, _maybe("hold", "userForward"), _maybe("next")),
    one_of(["wait:300;", "wait:50 -nobreak;", "playVideo:film.webm;", "getUserInput:name;"]),
)
_SET = st.one_of(
    _line("setVar:{}={};", _NAME, _SUM),
    _line("setVar:mine={} -local;", _SUM),
    _line("setVar:g={} -global;", one_of(["1", "2", "true", "far"])),
)
_CAST = _line(
    "castSkill:{} {}{};",
    one_of("11224"),
    one_of(["-caster=yuki -target=foe", "-caster=foe -target=yuki"]),
    _maybe("next"),
)
_FIGHT = st.one_of(
    _CAST,
    _line(
        "{}", one_of(["wait:170;", "wait:260 -next;", "skillMessage:hurry;", "setVar:a=foe.hp;"])
    ),
    one_of(["combatant:yuki -hp=30 -mp=5;", "combatant:foe -hp=25;", "combatant:yuki -clear;"]),
)
_KINDS = [*[_SAY] * 4, _CHARACTER, _CHARACTER, _MOVE, _MOVE, _PICTURE, _DRESSING, _PAUSE, _SET]
_KINDS += [_CAST, _FIGHT]
_RUN = st.lists(one_of(_KINDS).flatmap(lambda kind: kind), min_size=3, max_size=7)


@st.composite
def _scene(draw, name, callee, blocks):
    lines = []
    for number in range(draw(blocks)):
        kind, tag = draw(one_of(["call", "run", "choice", "loop", "bound"])), f"{name}{number}"
        if kind == "choice":
            lines += [
                f"choose:Stay:{tag}a|(a>0)->Go:{tag}b|[false]->Never:{tag}a|Pass:{tag}b;",
                *(f"label:{tag}a;", *draw(_RUN), f"label:{tag}b;"),
            ]
        elif kind == "loop":
            lines += [
                *(f"setVar:{tag}=0;", f"label:{tag};", *draw(_RUN)),
                *(f"setVar:{tag}={tag}+1;", f"jumpLabel:{tag} -when={tag}<2;"),
            ]
        elif kind == "bound":
            lines += [
                *(f"onSkillMessage:done -label={tag};", draw(_CAST), *draw(_RUN)),
                *(f"label:{tag};", "onSkillMessage:done;"),
            ]
        elif kind == "call" and callee:
            lines.append(f"callScene:{callee} -mine={number} -writeReturnTo={draw(_NAME)};")
        else:
            lines += draw(_RUN)
    return lines


@st.composite
def stories(draw):
    opening = ["setVar:a=0;", "setVar:b=1;", "character:yuki -left -next;"]
    if draw(st.integers(0, 3)):
        opening += ["changeFigure:dog.png -id=foe -right -next;", "combatant:yuki -mp=9;"]
        opening += ["combatant:foe -hp=30 -mp=2 -dead=5;", draw(_CAST), "wait:170;"]
    few, some = st.integers(1, 2), st.integers(3, 6)
    scenes = {
        "start.txt": [*opening, *draw(_scene("s", "call.txt", some)), "changeScene:last.txt;"],
        "call.txt": [*draw(_scene("c", "inner/deep.txt", few)), "return:random(9);"],
        "inner/deep.txt": draw(_scene("d", None, few)),
        "last.txt": draw(_scene("l", "call.txt", few)),
    }
    return GeneratedStory(scenes, draw(st.integers(-(2**64), 2**64)), draw(st.integers(0, 59)))
