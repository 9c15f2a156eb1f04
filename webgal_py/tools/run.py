"""A story as a list of events: what `run` prints."""

import posixpath
from collections import deque
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from webgal_py.diagnostics import Diagnostic, Reporter, fault
from webgal_py.project.game import Game
from webgal_py.script.rich_text import plain_text
from webgal_py.script.values import to_json
from webgal_py.story.cues import Achievement, FightChanged, Introduce, Speak
from webgal_py.story.library import Library
from webgal_py.story.profile import Profile
from webgal_py.story.route import Route, RouteStep, walk
from webgal_py.story.runner import Halt, Story
from webgal_py.story.save import BATCHES_KEPT, Save
from webgal_py.story.state import (
    BACKGROUND,
    CAMERA,
    STATE_FIELDS,
    Character,
    Figure,
    ImageFile,
    Intro,
    Model,
    Origin,
    State,
)

Event = dict[str, Any]
Hook = Callable[[str], object]


def transcript(
    game: Game,
    route: Route,
    on_achievement: Hook | None = None,
    *,
    load: Path | None = None,
    save: Path | None = None,
) -> Iterator[Event | Diagnostic]:
    """Raises GameError: before any event, if the first scene or `load` cannot be read; after the
    last, if `save` cannot be written.
    """
    story, route = begin(game, route, load)
    legs = walk(story, route)
    if save:
        legs = _saving(legs, story, route.loaded, save)
    return _events(story, legs, on_achievement)


def begin(game: Game, route: Route, load: Path | None) -> tuple[Story, Route]:
    if load is None:
        return Story(Library(game), route.start), route
    from webgal_py.storage.save_file import resume_from  # pydantic is slow to import.

    return resume_from(load, Library(game), route)


def _saving(
    legs: Iterator[RouteStep], story: Story, loaded: Save | None, path: Path
) -> Iterator[RouteStep]:
    from webgal_py.storage.save_file import write_save

    recent = deque(loaded.batches[:-1] if loaded else (), maxlen=BATCHES_KEPT)
    last_stop = None
    for leg in legs:
        if leg.batch.halt.is_stop or any(isinstance(c, Speak | Introduce) for c in leg.batch.cues):
            recent.append(leg.batch)
        if leg.batch.halt.is_stop:
            last_stop = Save(tuple(recent), story.profile.written_globals)
        yield leg
    if last_stop is None:
        message = f"the story never waits for the player on this route, so {path} is not written"
        raise fault("no-such-stop", message, "a save is made at a stop")
    write_save(path, last_stop, story.library)


def _events(
    story: Story, legs: Iterator[RouteStep], on_achievement: Hook | None
) -> Iterator[Event | Diagnostic]:
    events: list[Event | Diagnostic] = []
    report = Reporter(events.append)
    folder = story.library.game.scene_folder

    @cache
    def scene_name(file: str) -> str:
        return posixpath.relpath(f"/{file}", f"/{folder}")

    def event(kind: str, origin: Origin, **details: object) -> Event:
        return {"event": kind, "scene": scene_name(origin.file), "line": origin.line, **details}

    for number, leg in enumerate(legs):
        cues, cover = leg.batch.cues, leg.batch.state.cover
        if not number and isinstance(cover, Intro) and Introduce(cover) not in cues:
            cues = (*cues, Introduce(cover))  # It was loaded part of the way through an intro.
        for cue in cues:
            if isinstance(cue, Diagnostic):
                report(cue)
            elif isinstance(cue, Speak):
                speaker, text = plain_text(cue.dialogue.speaker), plain_text(cue.dialogue.text)
                events.append(event("say", cue.origin, speaker=speaker, text=text))
            elif isinstance(cue, Introduce):
                events.append(event("intro", cue.intro.origin, text="\n".join(cue.intro.lines)))
            elif isinstance(cue, FightChanged):
                events.extend(each.to_json() for each in cue.segment.events)
            elif isinstance(cue, Achievement) and on_achievement:
                on_achievement(cue.name)
        for problem in leg.problems:
            report(problem)
        halt, choice, question = leg.batch.halt, leg.batch.state.choice, leg.batch.state.question
        if choice and halt is Halt.CHOICE:
            options = [option.text for option in choice.options]
            events.append(event("choice", choice.origin, options=options, chosen=leg.answer))
        if question and halt is Halt.INPUT:
            details = {"variable": question.variable, "value": leg.answer}
            events.append(event("input", question.origin, **details))
        if leg.reason:
            events.append(_ending(leg, story.profile))
        yield from events
        events.clear()


def _ending(leg: RouteStep, profile: Profile) -> Event:
    state = leg.batch.state
    targets = state.stage.targets
    return {
        "event": "end",
        "reason": leg.reason,
        "stops": leg.stops,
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
        **{name: copy(field.of(state)) for name, field in STATE_FIELDS.items()},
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
