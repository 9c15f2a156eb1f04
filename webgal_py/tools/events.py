"""The events that `run --json` prints and `Story` returns."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from webgal_py.diagnostics import Diagnostic
from webgal_py.project.game import scene_name
from webgal_py.script.rich_text import plain_text
from webgal_py.script.values import to_json
from webgal_py.story.cues import FightChanged, Introduce, Speak
from webgal_py.story.profile import Profile
from webgal_py.story.route import Reason
from webgal_py.story.runner import Batch, Halt
from webgal_py.story.state import (
    BACKGROUND,
    CAMERA,
    STATE_FIELDS,
    Character,
    Figure,
    ImageFile,
    Model,
    Origin,
    State,
)

Event = dict[str, Any]


def as_json(event: Event | Diagnostic) -> Event:
    return event.to_json() if isinstance(event, Diagnostic) else event


def events_of(batch: Batch, scene_folder: str) -> Iterator[Event | Diagnostic]:
    """A choice or a question comes last, and is not answered yet."""

    def event(kind: str, origin: Origin, **details: object) -> Event:
        scene = scene_name(origin.file, scene_folder)
        return {"event": kind, "scene": scene, "line": origin.line, **details}

    for cue in batch.cues:
        if isinstance(cue, Diagnostic):
            yield cue
        elif isinstance(cue, Speak):
            speaker, text = plain_text(cue.dialogue.shown_speaker), plain_text(cue.dialogue.text)
            yield event("say", cue.origin, speaker=speaker, text=text)
        elif isinstance(cue, Introduce):
            yield event("intro", cue.intro.origin, text="\n".join(cue.intro.lines))
        elif isinstance(cue, FightChanged):
            yield from (each.to_json() for each in cue.segment.events)
    choice, question = batch.state.choice, batch.state.question
    if choice and batch.halt is Halt.CHOICE:
        options = [option.text for option in choice.options]
        timer = {"timeout": to_json(choice.timeout), "default": choice.default + 1}
        timer = timer if choice.timeout else {}
        yield event("choice", choice.origin, options=options, chosen=None, **timer)
    if question and batch.halt is Halt.INPUT:
        yield event("input", question.origin, variable=question.variable, value=None)


def end_event(state: State, profile: Profile, reason: Reason, stops: int) -> Event:
    targets = state.stage.targets
    return {
        "event": "end",
        "reason": reason,
        "stops": stops,
        "variables": {name: to_json(value) for name, value in state.variables.items()},
        "background": _figure(targets[BACKGROUND])["file"] if BACKGROUND in targets else None,
        "figures": {target: _figure(figure) for target, figure in state.stage.figures.items()},
        "stage": {name: _pose(targets[name]) for name in (BACKGROUND, CAMERA) if name in targets},
        "globals": {name: to_json(value) for name, value in profile.globals.items()},
        "music": state.sound.music and state.sound.music.file,
        "loops": {name: track.file for name, track in state.sound.loops.items()},
        "particles": list(state.stage.particles),
        "miniAvatar": state.dialogue.avatar and state.dialogue.avatar.file,
        "filmMode": state.dialogue.film,
        **{name: field.summary(field.of(state)) for name, field in STATE_FIELDS.items()},
        "combatants": _combatants(state),
        "gallery": [
            asdict(entry) | {"order": to_json(entry.order)} for entry in profile.gallery.values()
        ],
    }


def _combatants(state: State) -> Event:
    return {
        each.name: {
            "camp": each.camp,
            "hp": to_json(each.hp.now),
            "mp": to_json(each.mp.now),
            "shield": to_json(each.shield),
            "phase": each.phase,
            "states": list(each.states),
            "position": [to_json(round(part, 6)) for part in each.body.position],
            "angles": [to_json(round(part, 6)) for part in each.body.angles],
        }
        for each in (state.fight.combatants if state.fight else ())
    }


def _figure(figure: Figure) -> Event:
    source: Event = dict.fromkeys(("file", "character", "model"))
    match figure.source:
        case ImageFile(file):
            source["file"] = file
        case Character(name, items, flipped):
            flip = {"flipped": True} if flipped else {}
            source["character"] = {"name": name, "items": list(items), **flip}
        case Model(file, kind, arguments):
            source |= {"file": file, "model": {"kind": kind, **arguments}}
    return {
        **source,
        "position": figure.position,
        "zIndex": to_json(figure.z_index),
        "blendMode": figure.blend_mode,
        **_pose(figure),
    }


def _pose(figure: Figure) -> Event:
    return {"baseTransform": figure.pose.base.to_json(), "transform": figure.pose.rest.to_json()}
