"""Yuki, the lost-property clerk: her hair, her face and her earmuffs."""

import math

from art import yuki_outfits
from art.anatomy import draw_head
from art.colour import CREAM, faded, vertical
from art.face import Expression, Features
from art.figure import Character, Pose
from art.hair import Hair, thin_over_brows
from art.pen import Pen
from art.posture import Posture
from art.shapes import oval, symmetric, tube, union

TURN = 12
JAW = "190,-100 187,10 170,90 124,148 48,192 0,205"
HAIR = Hair(
    base=vertical(-360, 800, "#39416f", "#3a4678", "#323a69", "#4c62a0", at=(0, 0.25, 0.5, 1)),
    shadow="#1b1c42",
    shine="#9db8ee",
    line="#16152f",
)
BACK = (
    ("-150,-200 -200,100 -232,480 -216,800", 110),
    ("150,-200 204,100 244,480 262,780", 110),
    ("-150,-270 -222,-60 -256,300 -296,560 -290,740", 74),
    ("150,-270 222,-60 258,280 312,540 326,700", 74),
    ("-200,-160 -250,100 -296,380 -354,560", 34),
    ("200,-160 252,100 306,360 372,520", 34),
)
FRINGE = (
    ("60,-330 185,-235 226,-50 240,230", 66),
    ("-20,-330 -180,-240 -226,-50 -238,230", 66),
    ("50,-320 160,-220 204,-10 186,210 176,350 196,470", 60),
    ("0,-320 -156,-220 -200,-10 -182,210 -170,350 -184,480", 60),
    ("50,-322 122,-240 166,-130 184,-10", 78),
    ("48,-322 82,-240 120,-160 172,-96", 70),
    ("20,-322 -100,-250 -158,-130 -170,20", 86),
    ("30,-322 -56,-250 -106,-150 -116,-44", 80),
    ("44,-322 46,-230 44,-140 70,-58", 56),
    ("34,-322 -22,-240 -54,-140 -44,-40", 70),
    ("42,-322 14,-230 -2,-120 22,-8", 60),
)


def _back_hair(pen: Pen) -> None:
    curtain = "0,-330 170,-270 232,-80 252,250 280,600 250,790! 215,740! 150,810! 0,800"
    HAIR.mass(pen, symmetric(curtain), shadowed=0.7)
    HAIR.locks(pen, BACK)
    HAIR.backlight(pen, "-250,20 -274,200 -304,380 -346,540", "252,20 280,200 314,360 362,500")


def _snowflake_clip(pen: Pen) -> None:
    for ink, width in (("#27305e", 12), ("#f1f9ff", 6.5)):
        for angle in range(0, 360, 60):
            with pen.at(turn=angle):
                pen.stroke("0,0 0,-42", ink, width)
                pen.stroke("-11,-34 0,-23! 11,-34", ink, width * 0.85)
    pen.solid(oval(0, 0, 9), "#9fdcf5")


def _fringe(pen: Pen) -> None:
    crown = "-244,-40! -236,-170 -170,-296 -50,-350 40,-346! 110,-336 200,-262 240,-150 244,-40!"
    HAIR.mass(pen, f"{crown} 150,-190 0,-230 -150,-190")
    HAIR.locks(pen, FRINGE)
    HAIR.gleam(pen, "-226,-140 -140,-200 0,-222 140,-204 226,-146", (30, -420))
    HAIR.backlight(
        pen,
        "20,-341 -50,-342 -164,-290 -229,-168 -240,-20 -252,130",
        "56,-337 108,-329 194,-258 233,-148 241,-20 254,130",
    )
    thin_over_brows(pen, "-140,-116! 140,-116! 140,-30! -140,-30!")
    HAIR.strays(
        pen,
        "-240,-120 -270,100 -316,290",
        "206,-60 222,140 206,330",
    )
    with pen.at(172, -124, 0.9, 12):
        _snowflake_clip(pen)


def _earmuffs(pen: Pen) -> None:
    pen.solid(
        tube("-238,-40 -226,-200 -130,-326 0,-360 130,-326 226,-200 238,-40", (24, 30, 24)),
        "#b8475a",
        8,
        cast=8,
    )
    angles = [step * math.tau / 15 for step in range(15)]
    for side in (-1, 1):
        with pen.at(side * 232, 16, turn=side * 6):
            tufts = (oval(math.cos(a) * 42, math.sin(a) * 64, 20) for a in angles)
            with pen.piece(union(oval(0, 0, 46, 68), *tufts), CREAM, 20, line="#94809c"):
                for curl in ("-24,-34 -14,-44 0,-44", "-26,14 -18,26 -4,28", "8,-14 20,-6 20,8"):
                    pen.line(curl, faded("#94809c", 0.6), 3.5)


YUKI = Character(
    speakers=("Yuki",),
    color="#a9cdff",
    head_turn=TURN,
    features=Features(
        upper_lid="-54,-4 -32,-29 6,-38 40,-32 62,-17",
        lower_lid="-48,20 -24,42 10,46 40,37 56,12",
        iris=("#27335f", "#5c82b8", "#b4dcf0"),
        lash="#231b38",
        brow="#1d1a38",
        brow_width=7.5,
        talk_width=20,
    ),
    faces={
        "calm": Expression(eyes_open=0.92, worry=0.1, mouth_width=16, smile=0.15, blush=0.15),
        "smile": Expression(squint=0.6, brow_lift=2, worry=0.35, mouth_width=26, smile=0.85),
        "laugh": Expression(
            0, happy_eyes=True, worry=0.4, mouth_open=0.65, mouth_width=28, smile=0.9, blush=0.55
        ),
        "sad": Expression(0.78, gaze=(-2, 6), worry=1, mouth_width=18, smile=-0.6, tears=True),
        "surprised": Expression(1.2, iris_size=0.82, brow_lift=17, mouth_open=0.55, mouth_width=15),
        "pout": Expression(
            0.7, gaze=(10, 0), brow_lift=-7, worry=-0.6, mouth_width=15, blush=0.6, puffed=True
        ),
        "shy": Expression(
            0.86, squint=0.4, gaze=(-13, 4), worry=0.75, mouth_width=14, smile=0.3, blush=1
        ),
    },
    back_hair=_back_hair,
    poses={
        "stand": Pose(
            head_tilt=-4,
            posture=Posture(
                sway="740,0 1000,8 1450,26 2100,8 2950,-6",
                slope="730,0 830,0.035 1150,0.01 1450,-0.04 2400,-0.02 2700,0",
            ),
            outfits={"clerk": yuki_outfits.clerk, "coat": yuki_outfits.coat},
        )
    },
    head_parts={
        "head": lambda pen: draw_head(pen, JAW, TURN, FRINGE),
        "fringe": _fringe,
        "earmuffs": _earmuffs,
    },
    presets={
        "work": ["body", "outfit.clerk", "head", "face.calm", "fringe"],
        "winter": ["work", "outfit.coat", "earmuffs"],
        "default": ["work"],
        "fierce": ["face.pout"],
        "ouch": ["face.surprised"],
        "pleased": ["face.smile"],
    },
    anchors={"head": (790, 470), "chest": (805, 1050), "hand": (870, 1040), "feet": (800, 2750)},
    avatar={"x": 430, "y": 100, "width": 720, "height": 720},
)
