"""Synthesise the demo game's music and effects: make_sound.py [NAME ...]."""

import argparse
import zlib
from pathlib import Path

import numpy as np
from sound import duel, effects, music
from sound.mixing import write_opus

GAME = Path(__file__).resolve().parents[2] / "game"
MUSIC = {"office": music.OFFICE, "platform": music.PLATFORM, "hill": music.HILL, "duel": music.DUEL}
EFFECTS = {
    "tram-bell": effects.tram_bell,
    "page": effects.page,
    "stamp": effects.stamp,
    "midnight": effects.midnight,
    "wind": effects.wind,
}
DUEL = {sound.__name__: sound for sound in duel.SOUNDS}


def main() -> None:
    known = MUSIC | EFFECTS | DUEL
    parser = argparse.ArgumentParser(description="Synthesise the demo game's sound.")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(known)} (default: all)")
    names = parser.parse_args().names or list(known)
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no sound is called {unknown[0]}; choose from {', '.join(known)}")
    for name in names:
        wave = known[name](np.random.default_rng(zlib.crc32(name.encode())))
        folder, bit_rate = ("bgm", 64_000) if name in MUSIC else ("vocal", 56_000)
        if name == "duel" or name in DUEL:
            bit_rate = 24_000
        write_opus(wave, GAME / folder / f"{name}.ogg", bit_rate)
        print(f"made {name}")


if __name__ == "__main__":
    main()
