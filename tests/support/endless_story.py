"""A story that goes round for ever, played by the whole player, and the resources that it uses.

test_soak.py and test_growth.py play it. Linux only.
"""

import ctypes
import gc
import os
import sys
import threading
from pathlib import Path
from typing import NamedTuple

import psutil

from support.clips import sound, tone, video
from support.games import BLUE, RED
from support.models import write_live2d

_LOOKS = ("/+face.sad", "/winter", "/+hat", "/+face.glad", "/!coat")
_SWITCHES = {"Line 17": "ja", "Line 117": "en"}
ROUND = 201  # stops, one of them a video; Yuki changes at every tenth
_LINES = ROUND - 2


class ResourceUsage(NamedTuple):
    resident_mib: float
    heap_mib: float  # in use; the rest of what is resident is code, or free
    python_blocks: int
    textures: int
    framebuffers: int
    threads: int
    files: int
    processes: int


class _HeapInfo(ctypes.Structure):
    _fields_ = (("numbers", ctypes.c_size_t * 10),)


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
    game.write("video/a.mp4", video([RED, BLUE] * 10, samples=tone(330, 2000)))
    write_live2d(game, 3)
    events = {
        12: ["playVideo:a.mp4"],
        24: ["changeFigure:toy/model.json -motion=wave -next"],
        27: ["changeFigure:toy/model.json -expression=up -next"],
        30: ["changeFigure:none -next"],
        3: ["changeBg:a.png -next", "bgm:a.wav", "character:rin -right -next"],
        33: ["playEffect:a.wav -id=wind", "pixiPerform:snow", "miniAvatar:rin/calm.png"],
        43: ['setTransform:{"blur":4} -target=rin -duration=200 -next'],
        53: ["playEffect:none -id=wind", "pixiInit", "miniAvatar:none"],
        103: ["changeBg:b.png -next", "bgm:none", "character:rin -clear -next"],
        153: ["setVar:rounds=n -global", "setAnimation:shake -target=yuki -next"],
    }
    lines = ["setVar:n=0", "character:yuki -left -next", "label:again"]
    for stop in range(_LINES):
        lines += events.get(stop, [])
        if stop % 10 == 0:
            lines += ["setVar:n=n+1", "setVar:a=n%40", "setVar:b=(n-a)/40%40"]
            lines.append(f"character:yuki{_LOOKS[stop // 10 % 5]},+badge.{{a}},+pin.{{b}} -next")
        lines.append(f"yuki:Line {stop} of turn {{n}}, 雪.{' -a.wav' * (stop % 50 == 7)}")
    game.scene(*lines, "choose:Again:again|Once more:again")
    game.write("config.txt", "Story_language:en;")
    entries = (
        f'msgctxt "start.txt | yuki"\nmsgid "Line {stop} of turn {{n}}, 雪."\n'
        f'msgstr "{{n}}回目の{stop}行目。"\n'
        for stop in range(_LINES)
    )
    game.write("translation/ja.po", "\n".join(entries))


def play_on(app, stops, frame_every):
    """Mostly at the pace of skipping. Every picture is composed and uploaded.

    Gives the languages that were shown.
    """
    languages = set()
    for stop in range(stops):
        if app.state.choice:
            app.choose(1)
        else:
            app.player.hurry(app.now)
        if language := _SWITCHES.get(app.state.dialogue.text.partition(" of ")[0]):
            app.set(story_language=language)
        app.now += 500 if stop % 37 == 0 else 20
        app.wait(0)
        if stop % frame_every == 0:
            app.frame()
        app.speakers.mixer.skip_mixing()  # As with no sound device.
        languages.add(app.ui.translator.language)
    return languages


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
    ctypes.CDLL(None).malloc_trim(0)  # As the window does when it is idle.
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    (mallinfo := ctypes.CDLL(None).mallinfo2).restype = _HeapInfo
    _, _, _, _, mapped, _, _, used, _, _ = mallinfo().numbers
    return ResourceUsage(
        round(pages * os.sysconf("SC_PAGE_SIZE") / 2**20, 1),
        round((mapped + used) / 2**20, 1),
        sys.getallocatedblocks(),
        live(gl.glGenTextures, gl.glDeleteTextures, gl.glIsTexture),
        live(gl.glGenFramebuffers, gl.glDeleteFramebuffers, gl.glIsFramebuffer),
        len(list(Path("/proc/self/task").iterdir())),
        len(list(Path("/proc/self/fd").iterdir())),
        len(psutil.Process().children()),
    )


def _variant(number, y):
    return f'"{number}": {{"src": "calm.png", "x": {number}, "y": {y}}}'
