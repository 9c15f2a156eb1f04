"""States, shields, birth and death."""

from typing import Literal

from webgal_py.skills.engine import health, lifecycle
from webgal_py.skills.engine.runtime import TriggerRun
from webgal_py.skills.events import Born, StateChanged
from webgal_py.skills.language.signature import Delay, trigger

Status = Literal["invincible", "fixedposition", "silence", "sleep", "hidden"]


@trigger()
def consume(run: TriggerRun, t: Delay = 0.0) -> None:
    """Pays the row's `mp`, once. A skill without it pays when it is cast."""
    health.pay(run.instance)


@trigger()
def add_state(run: TriggerRun, state: Status, t: Delay = 0.0) -> None:
    """Gives the owner a state. `invincible` takes no damage; `fixedposition` cannot be moved;
    `silence` cannot cast; `sleep` cannot cast or be moved by the script; `hidden` is not picked, or
    caught by areas.
    """
    owner = run.owner
    if state not in owner.states:
        owner.states = tuple(sorted((*owner.states, state)))
        run.sim.emit(StateChanged(run.sim.time, owner.name, state, on=True))


@trigger()
def remove_state(run: TriggerRun, state: Literal["", Status], t: Delay = 0.0) -> None:
    """Takes a state away; `""` takes all of them."""
    owner = run.owner
    for gone in [each for each in owner.states if state in ("", each)]:
        owner.states = tuple(each for each in owner.states if each != gone)
        run.sim.emit(StateChanged(run.sim.time, owner.name, gone, on=False))


@trigger()
def add_shield(run: TriggerRun, t: Delay = 0.0) -> None:
    """Adds `addshield` to the owner's shield."""
    health.add_shield(run.instance, run.instance.args.add_shield)


@trigger()
def remove_shield(run: TriggerRun, t: Delay = 0.0) -> None:
    """Sets the owner's shield to 0."""
    health.add_shield(run.instance, -run.owner.shield)


@trigger()
def born_finish(run: TriggerRun, t: Delay = 0.0) -> None:
    """Ends the owner's birth: its bars appear, and it can be hurt."""
    if run.owner.phase == "born":
        run.owner.phase = "alive"
        run.sim.emit(Born(run.sim.time, run.owner.name))


@trigger()
def dead_finish(run: TriggerRun, t: Delay = 0.0) -> None:
    """Removes the owner from the fight and from the stage, at the end of this step."""
    lifecycle.schedule_removal(run.sim, run.owner, 0)
