"""Yuki, the lost-property clerk: her hair, her face and her earmuffs."""

import math

from art import yuki_outfits
from art.anatomy import draw_head, draw_neck
from art.colour import CREAM, faded, vertical
from art.face import Expression, Features
from art.figure import Character, on_head
from art.hair import Hair, thin_over_brows
from art.pen import Pen
from art.shapes import oval, symmetric, tube, union

TILT = -3
JAW = "190,-100 188,10 170,88 122,150 52,193 0,206"
HAIR = Hair(
    base=vertical(-360, 800, "#39416f", "#3a4678", "#323a69", "#4c62a0", at=(0, 0.25, 0.5, 1)),
    shadow="#1b1c42",
    shine="#9db8ee",
    line="#16152f",
)
BACK = (
    ("-190,-160 -262,150 -300,480 -292,760", 120),
    ("190,-160 262,150 306,480 322,740", 120),
    ("-180,-200 -240,60 -290,380 -362,640", 72),
    ("180,-200 240,60 296,360 378,610", 72),
)
FRINGE = (
    ("60,-330 185,-235 226,-50 222,170", 74),
    ("-20,-330 -180,-240 -226,-50 -220,170", 74),
    ("50,-320 160,-220 200,-10 188,220 150,400", 66),
    ("0,-320 -156,-220 -200,-10 -190,220 -156,410", 66),
    ("50,-322 122,-240 166,-130 184,-10", 78),
    ("48,-322 82,-240 120,-160 172,-96", 70),
    ("20,-322 -100,-250 -158,-130 -172,-4", 86),
    ("30,-322 -56,-250 -106,-150 -122,-54", 88),
    ("44,-322 46,-230 44,-140 58,-70", 62),
    ("34,-322 -22,-240 -54,-140 -56,-56", 78),
    ("42,-322 14,-230 -2,-120 12,-24", 66),
)


def _body(pen: Pen) -> None:
    with on_head(pen, TILT):
        curtain = "0,-330 170,-270 240,-80 270,250 290,600 250,790! 215,740! 150,810! 0,800"
        HAIR.mass(pen, symmetric(curtain), shadowed=0.7)
        HAIR.locks(pen, BACK)
    draw_neck(pen)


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
    thin_over_brows(pen, "-140,-116! 140,-116! 140,-30! -140,-30!")
    HAIR.strays(pen, "-90,-334 -210,-270 -266,-110 -268,60", "206,-60 222,140 206,330")
    with pen.at(170, -132, turn=12):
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
    head_tilt=TILT,
    features=Features(
        upper_lid="-54,-4 -32,-29 6,-38 40,-32 62,-17",
        lower_lid="-48,20 -24,42 10,46 40,37 56,12",
        iris=("#27335f", "#5c82b8", "#b4dcf0"),
        lash="#231b38",
        brow="#1d1a38",
        brow_width=7.5,
    ),
    faces={
        "calm": Expression(eyes_open=0.92, mouth_width=17, smile=-0.05, blush=0.15),
        "smile": Expression(squint=0.6, brow_lift=4, worry=0.2, mouth_width=26, smile=0.85),
        "laugh": Expression(
            0, happy_eyes=True, worry=0.4, mouth_open=0.65, mouth_width=28, smile=0.9, blush=0.55
        ),
        "sad": Expression(0.78, gaze=(-2, 6), worry=1, mouth_width=18, smile=-0.6, tears=True),
        "surprised": Expression(1.2, iris_size=0.82, brow_lift=17, mouth_open=0.55, mouth_width=15),
        "pout": Expression(
            0.7, gaze=(10, 0), brow_lift=-7, worry=-0.8, mouth_width=15, blush=0.6, puffed=True
        ),
        "shy": Expression(
            0.86, squint=0.4, gaze=(-13, 4), worry=0.75, mouth_width=14, smile=0.3, blush=1
        ),
    },
    body=_body,
    outfits={"clerk": yuki_outfits.clerk, "coat": yuki_outfits.coat},
    head_parts={
        "head": lambda pen: draw_head(pen, JAW, FRINGE),
        "fringe": _fringe,
        "earmuffs": _earmuffs,
    },
    presets={
        "work": ["body", "outfit.clerk", "head", "face.calm", "fringe"],
        "winter": ["work", "outfit.coat", "earmuffs"],
        "default": ["work"],
    },
)
