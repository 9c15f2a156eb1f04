"""The real window, driven by xdotool."""

import signal
import subprocess

from support.desktop import command_line
from support.games import BLACK, BLUE, DEMO, GREEN, RED, WHITE, YELLOW, environment

GOLD = (241, 203, 131)


def on_the_title(desktop, row):
    """Whether the demo's title shows, with the focus on that one of its six buttons."""
    return desktop.sees((90, 198 + 65 * row), GOLD, 25) and not desktop.sees((5, 5), WHITE)


def shows_a_portrait(desktop):
    corners = all(desktop.sees((x, 535), (59, 71, 129)) for x in (70, 215))
    return corners and desktop.sees((700, 670), (22, 24, 51)) and not on_the_title(desktop, 0)


def test_the_demo_plays_to_an_ending_by_keyboard(desktop):
    desktop.start(DEMO)
    desktop.until(lambda: desktop.sees((5, 5), WHITE, 2))
    desktop.key("Escape")
    desktop.until(lambda: on_the_title(desktop, 0))
    # Keys may outrun the frames. In the searched room, 4 brings a line with a portrait again.
    desktop.until(lambda: shows_a_portrait(desktop), lambda: desktop.key("space", "4"))
    desktop.xdotool("keydown", "Control_L")
    try:
        desktop.until(lambda: on_the_title(desktop, 0), lambda: desktop.key("2"))
    finally:
        desktop.xdotool("keyup", "Control_L")
    desktop.until(lambda: on_the_title(desktop, 5), lambda: desktop.key("Escape"))
    desktop.key("Return", "Return")
    desktop.until(desktop.has_exited)
    assert (desktop.process.returncode, desktop.process.stderr.read()) == (0, "")


def test_title_play_save_quit_restart_continue(desktop, game):
    colors = {"red": RED, "green": GREEN, "blue": BLUE}
    for name, color in (colors | {"title": YELLOW}).items():
        game.image(f"background/{name}.png", (160, 90), color)
    game.write("config.txt", "Title_img:title.png;")
    game.scene(*(f"changeBg:{name}.png -duration=0;" for name in colors))
    sky = (1200, 200)

    def see(color):
        desktop.until(lambda: desktop.sees(sky, color))

    desktop.start(game.root)
    see(YELLOW)
    desktop.click(190, 230)  # Start
    see(RED)
    desktop.key("space")
    see(GREEN)
    desktop.key("Escape", "Down", "Return", "Return")  # Menu, Save, the first slot
    desktop.until(lambda: desktop.sees((120, 220), GREEN))
    desktop.key("Escape", "Escape", "space")
    see(BLUE)
    desktop.key("Escape", "Up", "Return", "Return")  # Menu, Exit, Yes
    desktop.until(desktop.has_exited)
    assert (desktop.process.returncode, desktop.process.communicate()[1]) == (0, "")

    desktop.start(game.root)
    see(YELLOW)
    desktop.key("Return")  # Continue
    see(BLUE)
    desktop.key("Left", "Prior")  # Rollback reaches past the load.
    see(RED)
    desktop.key("F3")
    desktop.until(lambda: desktop.sees((120, 220), GREEN) and not desktop.sees(sky, RED))
    desktop.key("Return", "Return")
    see(GREEN)


def test_mouse_keys_and_resizing(desktop, game):
    for name, color in {"red": RED, "green": GREEN, "blue": BLUE}.items():
        game.image(f"background/{name}.png", (160, 90), color)
    game.scene(
        "changeBg:red.png -duration=0 -next;",
        "choose:Stay:stay|Green:green;",
        "label:green;",
        "changeBg:green.png -duration=0 -next;",
        "choose:Stay:stay|[no]->Locked:stay|Blue:blue;",
        "label:blue;",
        "changeBg:blue.png -duration=0 -next;",
        "label:stay;",
        "Ann:Here we are.;",
    )
    desktop.start("play", game.root, "--scene", "start.txt")
    desktop.until(lambda: desktop.sees((20, 20), RED))
    desktop.until(lambda: desktop.sees((20, 20), GREEN), lambda: desktop.click(640, 302))
    desktop.xdotool("mousemove", 640, 193)  # A late click between two buttons takes the focus off.
    desktop.until(lambda: desktop.sees((480, 193), GOLD, 25))
    desktop.key("Down")
    desktop.until(lambda: desktop.sees((480, 338), GOLD, 25))
    desktop.key("Return")
    desktop.until(lambda: desktop.sees((20, 20), BLUE))

    desktop.xdotool("windowsize", desktop.window, 800, 900)
    desktop.until(lambda: desktop.sees((400, 215), BLACK) and desktop.sees((795, 235), BLUE))
    desktop.process.send_signal(signal.SIGINT)
    assert desktop.process.wait(60) == 130
    assert "Traceback" not in desktop.process.stderr.read()


def test_a_name_can_be_typed_and_edited(desktop, game):
    game.image("background/green.png", (160, 90), GREEN)
    game.scene(
        "getUserInput:name -defaultValue=Ann;",
        'changeBg:green.png -duration=0 -next -when=name=="Bo b";',
        "Ann:Hello.;",
    )
    desktop.start(game.root / "scene" / "start.txt")
    desktop.until(lambda: desktop.sees((570, 393), GOLD, 25))
    desktop.key("space", "shift+b", "o", "x", "BackSpace", "b", "Left", "space")
    desktop.until(lambda: desktop.sees((20, 20), GREEN), lambda: desktop.click(640, 393))


def test_playing_loads_no_tool_and_without_a_fight_no_skill_language(desktop, game):
    game.image("background/red.png", (160, 90), RED)
    game.scene("changeBg:red.png -duration=0;")
    listing = """
import sys
def note(event, details):
    if event == "import" and details[0].startswith("webgal_py"):
        print(details[0], file=sys.stderr, flush=True)
sys.addaudithook(note)"""
    desktop.start("play", game.root, "--scene", "start.txt", prelude=listing)
    desktop.until(lambda: desktop.sees((1200, 200), RED))
    desktop.press_close_button()
    loaded = desktop.process.communicate(timeout=60)[1].split()
    assert "webgal_py.app.shell" in loaded
    unwanted = ("webgal_py.tools", "webgal_py.skills.language", "webgal_py.ui.fight.renderer")
    assert [name for name in loaded if name.startswith(unwanted)] == []


def test_a_plain_game_launches_without_the_libraries_that_it_does_not_use(desktop, game):
    game.doll()
    game.image("background/a.png", (160, 90), BLUE)
    game.scene("changeBg:a.png -duration=0 -next;", "character:yuki -next;", "Ann:Hello")
    # Sound starts once the first whole picture has been drawn.
    prelude = (
        "import os, sys; from webgal_py.audio.device import DeviceOutput\n"
        "DeviceOutput.open = lambda _: (print(*sys.modules, file=sys.stderr), os._exit(0))"
    )
    command = command_line(["play", game.root, "--scene", "start.txt"], prelude)
    env = environment() | {"DISPLAY": desktop.display}
    loaded = subprocess.run(command, env=env, capture_output=True, text=True).stderr.split()
    unused = (
        "av bidi budoux charset_normalizer lark numpy polib psutil py_mini_racer regex rich "
        "tomllib typer uniseg pyglet.image webgal_py.messages.catalog webgal_py.models "
        "webgal_py.skills webgal_py.tools webgal_py.ui.fight webgal_py.ui.template"
    )
    assert "webgal_py.ui.story.textbox" in loaded
    assert [name for name in unused.split() if name in loaded] == []
