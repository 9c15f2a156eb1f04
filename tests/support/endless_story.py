"""A story that goes round for ever, played by the whole player, and the resources that it uses.

test_soak.py and test_growth.py play it. Linux only.
"""

import gc
import os
import threading
from pathlib import Path
from typing import NamedTuple

from support.clips import sound, tone
from support.games import BLUE, RED

_LOOKS = ("/+face.sad", "/winter", "/+hat", "/+face.glad", "/!coat")
ROUND = 200  # stops, with a switch at every tenth


class ResourceUsage(NamedTuple):
    resident_mib: float
    textures: int
    framebuffers: int
    threads: int
    files: int


def write_round(game):
    """Over its rounds, Yuki's badge and pin make 1,600 different pictures."""
    game.doll("rin")
    game.doll()
    template = game.root / "figure/yuki/figure.json"
    extras = ", ".join(
        f'"{group}": {{{", ".join(_variant(n, y) for n in range(40))}}}'
        for group, y in (("badge", 100), ("pin", 150))
    )
    template.write_text(
        template.read_text().replace('"components": {', f'"components": {{{extras},')
    )
    game.image("background/a.png", (640, 360), RED)
    game.image("background/b.png", (640, 360), BLUE)
    game.write("vocal/a.wav", sound(tone(440, 200)))
    game.write("bgm/a.wav", sound(tone(220, 900)))
    events = {
        3: ["changeBg:a.png -next", "bgm:a.wav", "character:rin -right -next"],
        33: ["playEffect:a.wav -id=wind", "pixiPerform:snow", "miniAvatar:rin/calm.png"],
        43: ['setTransform:{"blur":4} -target=rin -duration=200 -next'],
        53: ["playEffect:none -id=wind", "pixiInit", "miniAvatar:none"],
        103: ["changeBg:b.png -next", "bgm:none", "character:rin -clear -next"],
        153: ["setVar:rounds=n -global", "setAnimation:shake -target=yuki -next"],
    }
    lines = ["setVar:n=0", "character:yuki -left -next", "label:again"]
    for stop in range(ROUND - 1):
        lines += events.get(stop, [])
        if stop % 10 == 0:
            lines += ["setVar:n=n+1", "setVar:a=n%40", "setVar:b=(n-a)/40%40"]
            lines.append(f"character:yuki{_LOOKS[stop // 10 % 5]},+badge.{{a}},+pin.{{b}} -next")
        lines.append(f"yuki:Line {stop} of turn {{n}}, 雪.{' -a.wav' * (stop % 50 == 7)}")
    game.scene(*lines, "choose:Again:again|Once more:again")


def play_on(app, stops, frame_every):
    """Mostly at the pace of skipping. Every picture is composed and uploaded."""
    for stop in range(stops):
        if app.state.choice:
            app.choose(1)
        else:
            app.player.hurry(app.now)
        app.now += 500 if stop % 37 == 0 else 20
        app.wait(0)
        if stop % frame_every == 0:
            app.frame()
        app.speakers.mixer.skip_mixing()  # As with no sound device.


def resource_usage():
    from pyglet import gl

    def live(generate, delete, exists):
        """Asked of the driver, which hands out low names first."""
        generate(1, fresh := gl.GLuint())
        delete(1, fresh)
        return sum(map(bool, map(exists, range(1, fresh.value + 5000))))

    gc.collect()
    for thread in threading.enumerate():
        if thread.daemon and thread.name != "loader":  # Those stay until the game closes.
            thread.join(0.2)  # A decoder that was told to stop may not have had its turn yet.
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return ResourceUsage(
        round(pages * os.sysconf("SC_PAGE_SIZE") / 2**20, 1),
        live(gl.glGenTextures, gl.glDeleteTextures, gl.glIsTexture),
        live(gl.glGenFramebuffers, gl.glDeleteFramebuffers, gl.glIsFramebuffer),
        len(list(Path("/proc/self/task").iterdir())),
        len(list(Path("/proc/self/fd").iterdir())),
    )


def _variant(number, y):
    return f'"{number}": {{"src": "calm.png", "x": {number}, "y": {y}}}'
