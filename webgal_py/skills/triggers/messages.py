"""Variables and messages."""

from webgal_py.script.values import Value
from webgal_py.skills.engine.trigger_run import TriggerRun
from webgal_py.skills.events import GfxMessage, HudEvent, StoryMessage
from webgal_py.skills.language.signature import Passed, Start, trigger
from webgal_py.skills.state import Fight, PendingMessage
from webgal_py.skills.triggers.animation import wear
from webgal_py.skills.triggers.blocks import VARIABLES, Variable


@trigger(VARIABLES)
def params(act: TriggerRun, t: Start = 0.0) -> None:
    """Sets variables, for this instance's later triggers and for what it sends afterwards."""
    act.instance.assign(dict(act.options(Variable)))


@trigger()
def send_story_message(act: TriggerRun, t: Start, msg: str, *args: Passed) -> None:
    """Tells the scene, which goes to the label that `onSkillMessage` has bound to `msg`."""
    act.sim.emit(StoryMessage(act.sim.time, act.owner.name, msg, args))
    _write_to_story(act, msg, args)


@trigger()
def send_gfx_message(act: TriggerRun, t: Start, object_: str, msg: str, *args: Passed) -> None:
    """Has a combatant, or any target on stage such as `bg-main`, play the animation `msg`, which
    for a character may be a preset or a part.
    """
    sim = act.sim
    sim.spend_on_name(msg)
    sim.spend(50 + len(sim.actors) // 8)  # The story works the animation out afterwards.
    sim.emit(GfxMessage(sim.time, act.owner.name, object_, msg, args))
    present = (each.record for each in sim.actors.values() if each.is_present)
    found = Fight(tuple(present)).combatant(object_)
    if found and sim.repertoire.clip(msg, found.character).kind == "look":
        wear(act, sim.actors[found.name], msg)


@trigger()
def send_gfx_message_with_tag(act: TriggerRun, t: Start, tag: str, msg: str, *args: Passed) -> None:
    """A `sendgfxmessage` to each combatant of the camp `tag`."""
    act.sim.spend(len(act.sim.actors) // 8)
    for actor in act.sim.actors.values():
        if actor.is_present and actor.record.camp == tag:
            send_gfx_message(act, t, actor.name, msg, *args)


@trigger()
def publish_gfx_event(act: TriggerRun, t: Start, event: str, group: str, *args: Passed) -> None:
    """Broadcasts an event to the fight's display, and to the scene if `onSkillMessage` has bound
    its name.
    """
    act.sim.emit(HudEvent(act.sim.time, act.owner.name, event, group, args))
    _write_to_story(act, event, args)


def _write_to_story(act: TriggerRun, message: str, args: tuple[Value, ...]) -> None:
    """The story can go to only one label, so a message that is already on its way is enough."""
    sim, instance = act.sim, act.instance
    sim.spend(len(sim.bindings) // 8)
    is_bound = any(binding.message == message for binding in sim.bindings)
    if is_bound and all(letter.message != message for letter in sim.letters):
        held_by = instance.serial if instance.role == "skill" else 0
        sim.letters += (PendingMessage(message, act.owner.name, args, held_by),)
