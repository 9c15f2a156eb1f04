"""States, shields, birth and death."""

from typing import Literal

from webgal_py.skills.engine import health, lifecycle
from webgal_py.skills.engine.trigger_run import TriggerRun
from webgal_py.skills.events import Born, StateChanged
from webgal_py.skills.language.signature import Start, trigger

State = Literal["invincible", "fixedposition", "silence", "sleep", "hidden"]


@trigger()
def consume(act: TriggerRun, t: Start = 0.0) -> None:
    """Pays the row's `mp`, once. A skill without it pays when it is cast."""
    health.pay(act.instance)


@trigger()
def add_state(act: TriggerRun, state: State, t: Start = 0.0) -> None:
    """Gives the owner a state. `invincible` takes no damage; `fixedposition` cannot be moved;
    `silence` cannot cast; `sleep` cannot cast or be moved by the script; `hidden` is not picked, or
    caught by areas.
    """
    owner = act.owner
    if state not in owner.states:
        owner.states = tuple(sorted((*owner.states, state)))
        act.sim.emit(StateChanged(act.sim.time, owner.name, state, on=True))


@trigger()
def remove_state(act: TriggerRun, state: Literal["", State], t: Start = 0.0) -> None:
    """Takes a state away; `""` takes all of them."""
    owner = act.owner
    for gone in [each for each in owner.states if state in ("", each)]:
        owner.states = tuple(each for each in owner.states if each != gone)
        act.sim.emit(StateChanged(act.sim.time, owner.name, gone, on=False))


@trigger()
def add_shield(act: TriggerRun, t: Start = 0.0) -> None:
    """Adds `addshield` to the owner's shield."""
    health.add_shield(act.instance, act.instance.errand.add_shield)


@trigger()
def remove_shield(act: TriggerRun, t: Start = 0.0) -> None:
    """Sets the owner's shield to 0."""
    health.add_shield(act.instance, -act.owner.shield)


@trigger()
def born_finish(act: TriggerRun, t: Start = 0.0) -> None:
    """Ends the owner's birth: its bars appear, and it can be hurt."""
    if act.owner.phase == "born":
        act.owner.phase = "alive"
        act.sim.emit(Born(act.sim.time, act.owner.name))


@trigger()
def dead_finish(act: TriggerRun, t: Start = 0.0) -> None:
    """Removes the owner from the fight and from the stage, at the end of this step."""
    lifecycle.doom(act.sim, act.owner, 0)
