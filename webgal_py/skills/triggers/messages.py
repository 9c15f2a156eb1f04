"""Variables and messages."""

from webgal_py.script.values import Value
from webgal_py.skills.engine.runtime import TriggerRun
from webgal_py.skills.events import GfxMessage, HudEvent, StoryMessage
from webgal_py.skills.language.signature import Delay, ValueArg, trigger
from webgal_py.skills.state import Fight, PendingMessage
from webgal_py.skills.triggers.animation import apply_look
from webgal_py.skills.triggers.blocks import VARIABLES, Variable


@trigger(VARIABLES)
def params(run: TriggerRun, t: Delay = 0.0) -> None:
    """Sets variables, for this instance's later triggers and for what it sends afterwards."""
    run.instance.assign(dict(run.options(Variable)))


@trigger()
def send_story_message(run: TriggerRun, t: Delay, msg: str, *args: ValueArg) -> None:
    """Tells the scene, which goes to the label that `onSkillMessage` has bound to `msg`."""
    run.sim.emit(StoryMessage(run.sim.time, run.owner.name, msg, args))
    _send_to_story(run, msg, args)


@trigger()
def send_gfx_message(run: TriggerRun, t: Delay, object_: str, msg: str, *args: ValueArg) -> None:
    """Has a combatant, or any target on stage such as `bg-main`, play the animation `msg`, which
    for a character may be a preset or a part.
    """
    sim = run.sim
    sim.spend_on_name(msg)
    sim.spend(50 + len(sim.actors) // 8)  # The story works the animation out afterwards.
    sim.emit(GfxMessage(sim.time, run.owner.name, object_, msg, args))
    present = (each.record for each in sim.actors.values() if each.is_present)
    found = Fight(tuple(present)).combatant(object_)
    if found and sim.source.clip(msg, found.character).kind == "look":
        apply_look(run, sim.actors[found.name], msg)


@trigger()
def send_gfx_message_with_tag(
    run: TriggerRun, t: Delay, tag: str, msg: str, *args: ValueArg
) -> None:
    """A `sendgfxmessage` to each combatant of the camp `tag`."""
    run.sim.spend(len(run.sim.actors) // 8)
    for actor in run.sim.actors.values():
        if actor.is_present and actor.record.camp == tag:
            send_gfx_message(run, t, actor.name, msg, *args)


@trigger()
def publish_gfx_event(run: TriggerRun, t: Delay, event: str, group: str, *args: ValueArg) -> None:
    """Broadcasts an event to the fight's display, and to the scene if `onSkillMessage` has bound
    its name.
    """
    run.sim.emit(HudEvent(run.sim.time, run.owner.name, event, group, args))
    _send_to_story(run, event, args)


def _send_to_story(run: TriggerRun, message: str, args: tuple[Value, ...]) -> None:
    """The story can go to only one label, so a message that is already on its way is enough."""
    sim, instance = run.sim, run.instance
    sim.spend(len(sim.bindings) // 8)
    is_bound = any(binding.message == message for binding in sim.bindings)
    if is_bound and all(each.message != message for each in sim.pending_messages):
        held_by = instance.serial if instance.role == "skill" else 0
        sim.pending_messages += (PendingMessage(message, run.owner.name, args, held_by),)
