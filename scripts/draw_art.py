"""Draw the demo game's characters and backgrounds: draw_art.py [NAME ...]."""

import argparse
from pathlib import Path

from art import hill, office, terminus
from art.figure import write_figure
from art.rin import RIN
from art.scenery import write_background
from art.yuki import YUKI

GAME = Path(__file__).resolve().parent.parent / "game"
CHARACTERS = {"yuki": YUKI, "rin": RIN}
BACKGROUNDS = {"office": office.draw, "platform": terminus.draw, "hill": hill.draw}


def main() -> None:
    known = [*CHARACTERS, *BACKGROUNDS]
    parser = argparse.ArgumentParser(description="Draw the demo game's art.")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(known)} (default: all)")
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no drawing is called {unknown[0]}; choose from {', '.join(known)}")
    for name in names:
        if name in CHARACTERS:
            write_figure(CHARACTERS[name], GAME / "figure" / name)
        else:
            write_background(BACKGROUNDS[name], GAME / "background" / f"{name}.webp")
        print(f"drew {name}")


if __name__ == "__main__":
    main()
