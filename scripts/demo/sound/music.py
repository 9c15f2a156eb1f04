"""Three loops that share one figure: a leap up a sixth, then steps back down."""

from sound.instruments import felt_piano, music_box, strings
from sound.score import Part, Piece

_WALTZ = """
    C5 A5:1.5 G5:.5 | G5:2 E5     | F5 D5:1.5 E5:.5 | C5:3     |
    D5 Bb5:1.5 A5:.5 | A5:2 F5    | G5 F5 D5        | E5:2 G5  |
    C5 A5:1.5 G5:.5 | G5 E5 C#5   | D5 F5 A5        | C6:2 A5  |
    Bb5:1.5 A5:.5 F5 | G5:1.5 F5:.5 Db5 | C5 G5 E5  | F5:3
"""

# F major, with one borrowed minor chord before the close.
OFFICE = Piece(
    tempo=80,
    beats_in_bar=3,
    echo=1.6,
    parts=(
        Part(music_box, _WALTZ, 0.42, pan=0.2),
        Part(felt_piano, _WALTZ, 0.34, octave=-1),
        Part(
            felt_piano,
            """F2:3 | E2:3 | D2:3 | A2:3 | Bb2:3 | A2:3 | G2:3 | C3:3 |
               F2:3 | A2:3 | D3:3 | A2:3 | Bb2:3 | Bb2:3 | C3:3 | F2:3""",
            0.45,
            pan=-0.15,
        ),
        Part(
            felt_piano,
            """- A3+C4 A3+C4 | - G3+C4 G3+C4 | - F3+A3 F3+A3 | - E3+A3 E3+A3 |
               - F3+Bb3 F3+D4 | - F3+C4 F3+C4 | - F3+Bb3 F3+Bb3 | - G3+C4 G3+Bb3 |
               - A3+C4 A3+C4 | - G3+C#4 E3+A3 | - F3+A3 A3+D4 | - F3+Eb4 F3+C4 |
               - F3+D4 F3+D4 | - F3+Db4 F3+Bb3 | - G3+Bb3 G3+Bb3 | - A3+C4:2""",
            0.2,
            pan=-0.3,
        ),
    ),
)

# D minor, in open fifths, with room between the phrases.
PLATFORM = Piece(
    tempo=48,
    beats_in_bar=4,
    echo=3.8,
    parts=(
        Part(
            felt_piano,
            """- A4 F5:1.5 E5:.5 | D5:4 | - C5 A5:1.5 G5:.5 | E5:4 |
               - D5 Bb5:1.5 A5:.5 | F5:2 E5 D5 | - D5 F5 A4 | D5:2 E5:2""",
            0.55,
            pan=0.1,
            pedal=True,
        ),
        Part(
            felt_piano,
            """D3 A3 E4:3 | Bb2 F3 A3:1 F4:2 | F2 C3 A3:3 | C3 G3 D4:1 G4:2 |
               G2 D3 Bb3:3 | D3 A3 F4:3 | Bb2 F3 D4:3 | A2 E3 A3:3""",
            0.32,
            pan=-0.2,
            beats=0.5,
            pedal=True,
        ),
        Part(music_box, "| -:2.5 A6:.5 F6 | | -:2.5 G6:.5 E6 | | | | -:3 A6", 0.09, pan=0.5),
        Part(
            strings,
            "D4+A4 | D4+F4 | C4+F4 | C4+G4 | D4+G4 | D4+A4 | D4+F4 | E4+A4",
            0.04,
            beats=4,
        ),
    ),
)

# F major again, over a bass that climbs.
HILL = Piece(
    tempo=76,
    beats_in_bar=4,
    echo=2.6,
    parts=(
        Part(
            felt_piano,
            """C5 A5:1.5 G5:.5 F5 | G5:3 D5 | C5 F5 G5 A5 | D5:3 - |
               D5 Bb5:1.5 A5:.5 G5 | A5:1.5 G5:.5 E5 G5 | F5 A5 D6:1.5 C6:.5 | C6:3 A5 |
               Bb5 D6 C6 Bb5 | A5:2 F5 C5 | D5 F5 G5:1.5 A5:.5 | G5:4""",
            0.6,
            pan=0.1,
        ),
        Part(
            felt_piano,
            """F2 C3 F3 A3 C4 A3 G3 A3 | G2 D3 G3 Bb3 D4 Bb3 F4 D4 | A2 F3 A3 C4 F4 C4 A3 C4 |
               Bb2 F3 Bb3 C4 D4 F4 D4 Bb3 | G2 D3 G3 Bb3 D4 Bb3 F4 D4 | C3 G3 C4 D4 E4 C4 G3 C4 |
               D3 A3 D4 E4 F4 D4 A3 D4 | A2 E3 A3 C4 E4 C4 G4 E4 | Bb2 F3 Bb3 D4 F4 D4 Bb3 D4 |
               A2 F3 A3 C4 F4 C4 A3 C4 | G2 D3 G3 Bb3 D4 Bb3 F4 D4 | C3 G3 C4 D4 E4 G4 E4 C4""",
            0.27,
            pan=-0.25,
            beats=0.5,
            pedal=True,
        ),
        Part(
            music_box,
            """| | | -:2 F6:.5 D6:.5 C6 | | | F6 A6 -:2 | -:1 E6:.5 G6:.5 E6:2 |
               F6:2 D6:2 | C6:2 F6:2 | | -:2 E6:.5 G6:.5 C6""",
            0.14,
            pan=0.45,
        ),
        Part(
            strings,
            """A3+F4 | Bb3+F4 | C4+F4 | D4+F4 | D4+G4 | E4+G4 |
               F4+A4 | E4+A4 | F4+Bb4 | F4+A4 | D4+G4 | C4+G4""",
            0.06,
            beats=4,
        ),
    ),
)

_GALOP = """
    A4 F5:1.5 E5:.5 D5 | C#5:.5 D5:.5 E5 A4 -  | A4 G5:1.5 F5:.5 E5   | D5:.5 E5:.5 F5 D5 -  |
    D5 Bb5:1.5 A5:.5 G5 | F5:.5 G5:.5 A5 F5 D5 | E5:.5 F5:.5 E5 D5 G#4 | A4 C#5 E5 A5        |
    C5 A5:1.5 G5:.5 F5 | E5:.5 F5:.5 G5 C5 -   | C5 Bb5:1.5 A5:.5 G5  | F5:.5 G5:.5 A5 F5 -  |
    G5:.5 A5:.5 Bb5 G5 E5 | F5:.5 G5:.5 A5 F5 D5 | E5:.5 F5:.5 G5:.5 E5:.5 C#5 A4 | D5 A4 D4 -
"""
_DM, _A7, _GM = "- F3+A3 - F3+D4", "- G3+A3 - G3+C#4", "- G3+Bb3 - G3+D4"
_E7, _F, _C7 = "- G#3+D4 - G#3+B3", "- A3+C4 - A3+F4", "- G3+Bb3 - G3+E4"

# D minor at a gallop, taking itself very seriously.
DUEL = Piece(
    tempo=184,
    beats_in_bar=4,
    echo=1.0,
    parts=(
        Part(felt_piano, _GALOP, 0.6, pan=0.1),
        Part(music_box, _GALOP, 0.12, pan=0.4, octave=1),
        Part(
            felt_piano,
            """D2 - A2 - | E2 - A2 - | C#2 - A2 - | D2 - A2 - | G2 - D2 - | D2 - A2 - |
               E2 - B2 - | A2 G2 F2 E2 | F2 - C3 - | G2 - C3 - | E2 - C3 - | F2 - C3 - |
               G2 - D2 - | A2 - D2 - | A2 - E2 - | D2 A2 D2 -""",
            0.6,
            pan=-0.15,
        ),
        Part(
            felt_piano,
            "|".join((_DM, _A7, _A7, _DM, _GM, _DM, _E7, "", _F, _C7, _C7, _F, _GM, _DM, _A7, "")),
            0.28,
            pan=-0.3,
        ),
    ),
)
