"""The pieces of a state as JSON. schema.py describes each field."""

import math

from webgal_py.motion.easing import STORED_EASES
from webgal_py.motion.timeline import Timeline
from webgal_py.motion.transform import DEFAULT, Transform
from webgal_py.project import limits
from webgal_py.story.cues import Introduce, Speak
from webgal_py.story.saving.constants import FIELDS
from webgal_py.story.saving.document import Json, value_to_json
from webgal_py.story.saving.figure_sources import source_to_json
from webgal_py.story.state import (
    Asset,
    Caller,
    Choice,
    Cursor,
    Dialogue,
    Figure,
    Intro,
    Origin,
    Question,
    State,
    Track,
    Video,
)

_FIELD_NAMES = {field: name for name, field in FIELDS.items()}
_EASE_NAMES = {ease: name for name, ease in STORED_EASES.items()}
_BLANK = Figure(0)


class Parts:
    """It notes each place in a scene that it writes, for the save's outlines."""

    def __init__(self) -> None:
        self.lines: set[Origin] = set()
        self.places: set[tuple[str, int]] = set()

    def place(self, cursor: Cursor) -> Json:
        self.places.add((cursor.scene, cursor.position - 1))
        return {"scene": cursor.scene, "passed": cursor.position}

    def caller(self, caller: Caller) -> Json:
        locals_ = {name: value_to_json(value) for name, value in caller.locals.items()}
        return {"place": self.place(caller.cursor), "locals": locals_, "result": caller.result}

    def figure(self, new: Figure, old: Figure | None) -> Json:
        """Only what differs from the figure that held the target."""
        old = old or _BLANK
        plain = (
            ("serial", old.serial, new.serial),
            ("position", old.position, new.position),
            ("zIndex", old.z_index, new.z_index),
            ("arrival", old.arrival, new.arrival),
            ("blendMode", old.blend_mode, new.blend_mode),
            ("exit", old.exit, new.exit),
            ("exitDuration", old.exit_duration, new.exit_duration),
        )
        record: Json = {name: after for name, before, after in plain if before != after}
        if new.source != old.source:
            was = source_to_json(old.source)
            record |= {k: v for k, v in source_to_json(new.source).items() if v != was[k]}
        if new.pose.base != old.pose.base:
            record["baseTransform"] = _transform(new.pose.base)
        if new.pose.rest != old.pose.rest:
            record["transform"] = _transform(new.pose.rest)
        if new.held != old.held:
            record["held"] = [_timeline(timeline) for timeline in new.held]
        if new.origin != old.origin:
            record["origin"] = self._origin(new.origin)
        return record

    def track(self, track: Track) -> Json:
        return {"file": track.file, "volume": track.volume, "origin": self._origin(track.origin)}

    def dialogue(self, new: Dialogue, old: Dialogue) -> Json:
        """Only what differs."""
        plain = (
            ("speaker", old.speaker, new.speaker),
            ("text", old.text, new.text),
            ("fontSize", old.font_size, new.font_size),
            ("hidden", old.hidden, new.hidden),
            ("film", old.film, new.film),
        )
        record: Json = {name: after for name, before, after in plain if before != after}
        if new.avatar != old.avatar:
            record["avatar"] = self._asset(new.avatar)
        return record

    def cover(self, cover: Intro | Video) -> Json:
        origin = self._origin(cover.origin)
        if isinstance(cover, Video):
            return {
                "kind": "video",
                "file": cover.file,
                "skippable": cover.skippable,
                "origin": origin,
            }
        return {
            "kind": "intro",
            "lines": cover.lines,
            "fontSize": cover.font_size,
            "fontColor": cover.font_color,
            "backgroundColor": cover.background_color,
            "background": self._asset(cover.background),
            "animation": cover.animation,
            "delay": cover.delay,
            "holds": cover.holds,
            "shown": cover.shown,
            "origin": origin,
        }

    def choice(self, choice: Choice) -> Json:
        options = [
            {"text": option.text, "target": option.target, "enabled": option.enabled}
            for option in choice.options
        ]
        return {"options": options, "origin": self._origin(choice.origin)}

    def question(self, question: Question) -> Json:
        return {
            "variable": question.variable,
            "title": question.title,
            "button": question.button,
            "default": question.default,
            "rule": question.rule,
            "ruleFlags": question.rule_flags,
            "refusal": question.refusal,
            "refusalButton": question.refusal_button,
            "origin": self._origin(question.origin),
        }

    def spoken(self, cue: Speak | Introduce, state: State) -> Json:
        if isinstance(cue, Introduce):
            return self.cover(cue.intro)
        record: Json = {"kind": "say", "origin": self._origin(cue.origin)}
        if cue.dialogue is not state.dialogue:
            record["dialogue"] = self.dialogue(cue.dialogue, state.dialogue)
        if cue.already_shown:
            record["alreadyShown"] = cue.already_shown
        if cue.continues:
            record["continues"] = True
        if not cue.lingers:
            record["lingers"] = False
        if cue.voice:
            record["voice"] = self.track(cue.voice)
        if cue.talker is not None:
            record["talker"] = cue.talker
        return record

    def _asset(self, asset: Asset | None) -> Json | None:
        return asset and {"file": asset.file, "origin": self._origin(asset.origin)}

    def _origin(self, origin: Origin) -> Json:
        self.lines.add(origin)
        return {"scene": origin.file, "line": origin.line}


def _transform(transform: Transform) -> Json:
    values = zip(Transform._fields, transform, DEFAULT, strict=True)
    return {
        _FIELD_NAMES[field]: _bounded(value) for field, value, usual in values if value != usual
    }


def _timeline(timeline: Timeline) -> Json:
    tracks = {
        _FIELD_NAMES[field]: [
            {"time": key.time, "value": _bounded(key.value), "ease": _EASE_NAMES[key.ease]}
            for key in keys
        ]
        for field, keys in timeline.tracks.items()
    }
    return {"duration": timeline.duration, "tracks": tracks}


def _bounded(number: float) -> float:
    """A game that multiplies a scale past all sense must still give a save that opens."""
    if abs(number) <= limits.SAVE_MAGNITUDE:
        return number
    return 0.0 if math.isnan(number) else math.copysign(limits.SAVE_MAGNITUDE, number)
