"""Draw the demo game's characters, backgrounds and stills: draw_art.py [NAME ...]."""

import argparse
from pathlib import Path

from art import clearing, duel, hill, lettering, office, stills, terminus
from art.figure import write_figure
from art.rin import RIN
from art.scenery import write_background
from art.yuki import YUKI

GAME = Path(__file__).resolve().parents[2] / "game"
CHARACTERS = {"yuki": YUKI, "rin": RIN}
BACKGROUNDS = {"office": office.draw, "platform": terminus.draw, "hill": hill.draw}
# These come last, because they are composed from the characters' files.
STILLS = {
    "title": stills.title,
    "cg-lantern": stills.lantern,
    "cg-new-year": stills.new_year,
    "cg-another-year": stills.another_year,
}


def main() -> None:
    known = [*CHARACTERS, *BACKGROUNDS, *STILLS, "clearing", "duel", "logo"]
    parser = argparse.ArgumentParser(description="Draw the demo game's art.")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(known)} (default: all)")
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no drawing is called {unknown[0]}; choose from {', '.join(known)}")
    for name in names:
        file = GAME / "background" / f"{name}.webp"
        if name in CHARACTERS:
            write_figure(CHARACTERS[name], GAME / "figure" / name)
        elif name in BACKGROUNDS:
            write_background(BACKGROUNDS[name], file)
        elif name in STILLS:
            stills.write_still(STILLS[name], GAME, file)
        elif name == "clearing":
            write_background(clearing.draw, file, grain=0, quality=88)
        elif name == "duel":
            duel.write_pictures(GAME)
        else:
            lettering.write_logo(file)
        print(f"drew {name}")


if __name__ == "__main__":
    main()
