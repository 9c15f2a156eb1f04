"""Real pyglet controllers over mock devices, on a virtual clock."""

import subprocess
import sys
from unittest import mock

import pyglet
import pytest
from support.games import ROOT

from webgal_py.app.input.controller import BUTTONS, DIRECTIONS, Controllers

# The platform's own part of pyglet.input would fix how OpenGL starts, for all other tests.
with mock.patch.object(pyglet, "compat_platform", "none"):
    from pyglet.input.base import (
        AbsoluteAxis,
        Button,
        Controller,
        ControllerManager,
        Device,
        DeviceOpenException,
    )
    from pyglet.input.controller import Relation

TRIGGERS = ("lefttrigger", "righttrigger")
HAT = {"dpup": 1, "dpright": 2, "dpdown": 4, "dpleft": 8}


class Pad(Device):
    """As the systems give it: a stick's y grows downwards. The d-pad comes in three kinds."""

    def __init__(self, dpad="axes", trigger=(0, 255)):
        super().__init__(None, "mock")
        self.is_allowed = True
        buttons = [*sorted(BUTTONS - set(TRIGGERS)), "guide"]
        buttons += [*(HAT if dpad == "buttons" else ()), *(() if trigger else TRIGGERS)]
        axes = dict.fromkeys(("leftx", "lefty", "rightx", "righty"), (-100, 100))
        axes |= dict.fromkeys(TRIGGERS if trigger else (), trigger)
        self.controls = {name: Button(name) for name in buttons}
        self.controls |= {name: AbsoluteAxis(name, *ends) for name, ends in axes.items()}
        mapping = {name: Relation("hat0", index) for name, index in HAT.items()}
        mapping |= {name: Relation("button", index) for index, name in enumerate(buttons)}
        mapping |= {name: Relation("axis", index) for index, name in enumerate(axes)}
        if dpad == "axes":
            self.controls["hat_x"] = AbsoluteAxis("hat_x", -1, 1)
            self.controls["hat_y"] = AbsoluteAxis("hat_y", -1, 1, inverted=True)
        elif dpad == "hat":
            self.controls["hat"] = AbsoluteAxis("hat", 0, 7)
        self.controller = Controller(self, mapping)

    def get_controls(self):
        return list(self.controls.values())

    def open(self, window=None, exclusive=False):
        if not self.is_allowed:
            raise DeviceOpenException("Permission denied")
        super().open(window, exclusive)

    def move(self, **values):
        for name, value in values.items():
            self.controls[name].value = value


class Desk(ControllerManager):
    """The manager, the clock, and what has been reported."""

    def __init__(self):
        self.pads, self.seconds, self._reports = [], 0.0, []
        self.clock = pyglet.clock.Clock(lambda: self.seconds)

    def get_controllers(self):
        return [pad.controller for pad in self.pads]

    def hear(self, name, is_down):
        self._reports.append(("+" if is_down else "-") + name)

    def plug(self, pad):
        self.pads.append(pad)
        self.dispatch_event("on_connect", pad.controller)
        return pad

    def unplug(self, pad):
        self.pads.remove(pad)
        self.dispatch_event("on_disconnect", pad.controller)

    def after(self, seconds=0.0):
        for _ in range(round(seconds * 1000)):
            self.seconds += 0.001
            self.clock.tick()
        reports, self._reports = self._reports, []
        return " ".join(reports)


@pytest.fixture
def desk(monkeypatch):
    desk = Desk()
    monkeypatch.setattr(pyglet.clock, "_default", desk.clock)
    monkeypatch.setattr(pyglet.input, "ControllerManager", lambda: desk)
    monkeypatch.setattr("webgal_py.app.input.controller._LINUX_NEEDS", ())
    desk.controllers = Controllers(desk.hear)
    desk.after(0.6)
    yield desk
    desk.controllers.close()


def test_each_button_goes_down_and_up_once_and_never_repeats(desk):
    pad = desk.plug(Pad(trigger=None))
    for name in [*sorted(BUTTONS), "guide"]:
        pad.move(**{name: 1})
        held = desk.after(0.6)
        pad.move(**{name: 0})
        assert (held, desk.after()) == ((f"+{name}", f"-{name}") if name in BUTTONS else ("", ""))


@pytest.mark.parametrize("name", DIRECTIONS)
def test_the_stick_and_every_kind_of_dpad_point_the_same_way(desk, name):
    x, y = DIRECTIONS[name]
    clockwise = 2 * ["up", "right", "down", "left"].index(name)
    for kind, push, rest in [
        ("axes", {"leftx": 100 * x, "lefty": -100 * y}, {"leftx": 0, "lefty": 0}),
        ("axes", {"hat_x": x, "hat_y": -y}, {"hat_x": 0, "hat_y": 0}),
        ("hat", {"hat": clockwise}, {"hat": 8}),
        ("buttons", {f"dp{name}": 1}, {f"dp{name}": 0}),
    ]:
        pad = desk.plug(Pad(kind))
        pad.move(**push)
        pad.move(**rest)
        assert desk.after() == f"+{name} -{name}"


def test_a_stick_has_a_dead_zone_and_does_not_chatter(desk):
    pad = desk.plug(Pad())
    pad.move(rightx=100, leftx=50, lefty=-50)
    assert desk.after() == ""
    for x, y in [(62, 0), (55, 0), (62, 0), (40, 0), (70, 72), (72, 70), (65, 75)]:
        pad.move(leftx=x, lefty=y)
    assert desk.after() == "+right"
    pad.move(lefty=95, leftx=20)
    pad.move(lefty=30)
    assert desk.after() == "-right +down -down"


@pytest.mark.parametrize("ends", [(0, 255), (-32768, 32767)])
def test_a_trigger_of_either_range_presses_once(desk, ends):
    pad = desk.plug(Pad(trigger=ends))
    for percent in [*range(101), *range(100, -1, -1)]:
        for tremble in (0, 4, 0):
            pad.move(righttrigger=ends[0] + (ends[1] - ends[0]) * (percent + tremble) / 100)
    assert desk.after() == "+righttrigger -righttrigger"


def test_the_newest_direction_repeats_until_it_is_let_go(desk):
    pad = desk.plug(Pad())
    pad.move(hat_y=1)
    assert (desk.after(0.35), desk.after(0.2)) == ("+down", "+down +down")
    pad.move(hat_x=1)
    pad.move(hat_y=0)
    assert desk.after(0.45) == "+right -down +right"
    pad.move(hat_x=0)
    assert desk.after(1) == "-right"


def test_unplugging_releases_only_what_no_other_holds(desk):
    one, other = desk.plug(Pad()), desk.plug(Pad())
    one.move(a=1, b=1, leftx=-100)
    other.move(a=1)
    assert desk.after() == "+a +b +left"
    desk.unplug(one)
    assert (desk.after(1), one.is_open) == ("-b -left", False)
    desk.plug(one).move(x=1)
    assert desk.after() == "+x"


def test_a_device_that_closes_itself_is_released_and_found_again(desk):
    pad = desk.plug(Pad())
    pad.move(leftshoulder=1, hat_y=-1)
    pad.close()
    assert desk.after(1) == "+leftshoulder +up -leftshoulder -up"
    pad.move(a=1)
    assert desk.after() == "+a"


def test_a_device_is_taken_once_it_may_be_opened(desk):
    pad = Pad()
    pad.is_allowed = False
    desk.plug(pad).move(a=1)
    pad.is_allowed = True
    assert desk.after(0.6) == ""
    pad.move(b=1)
    assert desk.after() == "+b"


def test_closing_ends_all_reports_and_frees_the_devices(desk):
    pad = desk.plug(Pad())
    pad.move(hat_x=1)
    desk.controllers.close()
    pad.move(a=1)
    late = desk.plug(Pad())
    assert (desk.after(1), pad.is_open, late.is_open) == ("+right", False, False)
    assert desk.clock.get_sleep_time(True) is None


REAL_MANAGER = """
import builtins, os, sys, pyglet
pyglet.options.shadow_window = False
from webgal_py.app.input.controller import Controllers
case, access, listdir, open_ = sys.argv[1], os.access, os.listdir, builtins.open
os.access = lambda path, mode: case != "absent" if "/input" in path else access(path, mode)
def listing(path):
    if path == "/dev/input" and case == "forbidden":
        raise PermissionError(path)
    return ["event-that-cannot-be-opened"] if path == "/dev/input" else listdir(path)
os.listdir = listing
builtins.open = lambda p, *a, **k: open_(os.devnull if "/proc/bus" in str(p) else p, *a, **k)
seconds = 0
pyglet.clock.set_default(pyglet.clock.Clock(lambda: seconds))
controllers = Controllers(print)
assert "pyglet.input" not in sys.modules
for seconds in range(1, 4):
    pyglet.clock.tick()
assert (controllers._manager is not None) == (case == "masked")
assert ("pyglet.input" in sys.modules) == (case != "absent")
assert not pyglet.app.platform_event_loop.step(0), "the event loop would spin"
controllers.close()
"""


@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="about Linux's device files")
@pytest.mark.parametrize("case", ["absent", "forbidden", "masked"])
def test_pyglets_own_manager_stays_quiet_and_idle_without_devices(case, monkeypatch):
    monkeypatch.delenv("WEBGAL_PY_DEBUG", raising=False)
    command = [sys.executable, "-c", REAL_MANAGER, case]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
