"""The real window, driven by xdotool."""

import signal

from support import BLACK, BLUE, DEMO, GREEN, RED

GOLD = (241, 203, 131)


def test_the_demo_plays_to_an_ending_by_keyboard(desktop):
    desktop.start(DEMO)
    desktop.until(lambda: desktop.sees((480, 228), GOLD, 25))
    name_plate = (150, 531)
    desktop.until(lambda: desktop.sees(name_plate, GOLD, 25), lambda: desktop.key("space"))
    # Skipping halts at each menu. Only the closing card has "Quit" for its second option.
    desktop.xdotool("keydown", "Control_L")
    try:
        desktop.until(desktop.has_exited, lambda: desktop.key("2"))
    finally:
        desktop.xdotool("keyup", "Control_L")
    assert (desktop.process.returncode, desktop.process.stderr.read()) == (0, "")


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
    desktop.start("play", game.root)
    desktop.until(lambda: desktop.sees((20, 20), RED))
    desktop.until(lambda: desktop.sees((20, 20), GREEN), lambda: desktop.click(640, 302))
    desktop.until(lambda: desktop.sees((480, 193), GOLD, 25) or desktop.sees((480, 265), GOLD, 25))
    desktop.key("Down")
    desktop.until(lambda: desktop.sees((480, 338), GOLD, 25))
    desktop.key("Escape", "Return")
    desktop.until(lambda: desktop.sees((20, 20), BLUE))

    desktop.xdotool("windowsize", desktop.window, 800, 900)
    desktop.until(lambda: desktop.sees((400, 215), BLACK) and desktop.sees((795, 235), BLUE))
    desktop.process.send_signal(signal.SIGINT)
    assert desktop.process.wait(60) == 130
    assert "Traceback" not in desktop.process.stderr.read()


def test_the_previewer_switches_parts(desktop, game):
    game.doll()
    face = (280, 160)
    desktop.start("preview", game.root, "yuki/winter")
    desktop.until(lambda: desktop.sees(face, GREEN))
    desktop.key("Down", "Down", "Right", "Return")
    desktop.until(lambda: desktop.sees(face, BLUE))
    desktop.click(905, 166)
    desktop.until(lambda: desktop.sees(face, RED))
    assert desktop.sees((280, 600), (255, 255, 255))


def test_a_name_can_be_typed_and_edited(desktop, game):
    game.image("background/green.png", (160, 90), GREEN)
    game.scene(
        "getUserInput:name -defaultValue=Ann;",
        'changeBg:green.png -duration=0 -next -when=name=="Bo b";',
        "Ann:Hello.;",
    )
    desktop.start(game.root)
    desktop.until(lambda: desktop.sees((570, 393), GOLD, 25))
    desktop.key("space", "shift+b", "o", "x", "BackSpace", "b", "Left", "space")
    desktop.until(lambda: desktop.sees((20, 20), GREEN), lambda: desktop.click(640, 393))
