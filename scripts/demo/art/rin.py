"""Rin, the tram driver: her hair, her face and her cap."""

from art import rin_outfits
from art.anatomy import draw_head
from art.colour import GOLD, faded, vertical
from art.face import Expression, Features
from art.figure import Character, Pose
from art.hair import Hair, thin_over_brows
from art.pen import Pen
from art.posture import Posture
from art.rin_outfits import TEAL
from art.shapes import evenly, oval, star, symmetric
from art.tailoring import bow, button

TURN = -12
JAW = "190,-100 188,10 174,90 128,148 52,190 0,202"
HAIR = Hair(
    base=vertical(-360, 560, "#b4512f", "#cc693a", "#b9532f", "#e58c48", at=(0, 0.3, 0.55, 1)),
    shadow="#7c2a2c",
    shine="#ffd09a",
    line="#5a2022",
)
PONYTAIL = (
    ("170,-240 270,-180 280,60 270,260 330,420", 100),
    ("170,-240 300,-280 384,-110 394,90 480,210", 84),
    ("170,-240 296,-240 340,-20 346,210 420,370 396,520", 120),
    ("170,-240 270,-210 304,0 312,190 284,340", 64),
    ("170,-246 270,-316 380,-270 440,-130", 46),
)
NAPE = (
    ("-150,0 -156,130 -186,226", 70),
    ("150,0 152,130 176,220", 64),
)
FRINGE = (
    ("-60,-326 -190,-230 -228,-90 -262,20", 70),
    ("0,-330 170,-250 222,-100 252,4", 70),
    ("-50,-316 -160,-210 -198,-20 -184,130 -140,226", 56),
    ("-20,-316 150,-220 198,-20 188,130 150,220", 56),
    ("-56,-318 -122,-240 -164,-130 -176,4", 78),
    ("-54,-318 -84,-240 -118,-160 -158,-88", 62),
    ("-30,-318 84,-256 156,-150 186,-6", 92),
    ("-40,-318 46,-250 104,-170 134,-62", 82),
    ("-50,-318 -46,-240 -48,-170 -76,-78", 52),
    ("-44,-318 6,-240 44,-150 52,-52", 70),
    ("-48,-318 -22,-230 -8,-130 -24,-16", 60),
)


def _back_hair(pen: Pen) -> None:
    HAIR.locks(pen, PONYTAIL)
    HAIR.gleam(pen, "262,-120 330,-156 400,-190", (250, -500), 64, 11)
    HAIR.strays(pen, "390,-160 428,0 450,90 496,120", "380,250 450,350 456,440")
    with pen.at(212, -266, 1.15, 44):
        bow(pen, "#f6e7c8")
    HAIR.mass(pen, symmetric("0,-330 160,-280 224,-110 200,70 150,190 70,226 0,220"), shadowed=0.7)
    HAIR.locks(pen, NAPE)


def _fringe(pen: Pen) -> None:
    crown = "-228,-70! -222,-190 -150,-308 -52,-340! 40,-350 160,-298 222,-186 228,-70!"
    HAIR.mass(pen, f"{crown} 150,-190 0,-240 -150,-190")
    HAIR.locks(pen, FRINGE)
    HAIR.gleam(pen, "-214,-150 -130,-210 0,-228 130,-208 214,-150", (-40, -420))
    thin_over_brows(pen, "-140,-116! 140,-116! 140,-40! -140,-40!")
    HAIR.locks(pen, (("-50,-330 -56,-384 -10,-412 44,-392", 20),))
    HAIR.strays(pen, "-200,-60 -218,80 -190,190", "-20,-240 20,-120 18,-40")
    for slant in (-22, 26):
        with pen.at(-172, -118, turn=slant):
            pen.stroke("-28,0 28,0", "#7a4420", 11)
            pen.stroke("-28,0 28,0", GOLD, 6)


def _cap(pen: Pen) -> None:
    with pen.at(0, -18, turn=-5):
        pen.fill("-196,-190! 204,-190! 176,-134 0,-112 -170,-136", "#5a202260", blur=5)
        top = "0,-412 130,-398 244,-346 268,-296 224,-230! 0,-250"
        with pen.piece(symmetric(top), TEAL, 30):
            pen.line("-266,-304 -150,-352 0,-372 150,-352 266,-304", GOLD, 7)
            pen.folds(TEAL, "-220,-300 -190,-280 -150,-276", "220,-300 190,-280 150,-276")
        pen.solid(symmetric("0,-296 120,-284 226,-246! 230,-176! 120,-206 0,-216"), "#234250", 16)
        with pen.piece(
            symmetric("0,-226 120,-216 228,-184! 196,-164 104,-146 0,-138"), "#2a2c44", 8
        ):
            pen.line("-170,-176 -100,-190 -10,-192", faded("#cfe0ff", 0.55), 14)
        for x, y in evenly("-204,-204 -110,-230 0,-238 110,-230 204,-204", 30):
            with pen.at(x, y, turn=30):
                pen.solid(oval(0, 0, 7, 9), GOLD, 0)
        for _ in pen.both_sides():
            button(pen, 212, -202, 12)
            pen.solid("20,-324! 60,-334 98,-332! 80,-312! 62,-298! 20,-292!", GOLD, 4)
        pen.solid(oval(0, -310, 33), GOLD, 7, 6)
        pen.fill(oval(0, -310, 24), "#234250")
        pen.fill(star(0, -309, 19), "#fff0c0")


RIN = Character(
    speakers=("Rin",),
    color="#ffbe7d",
    head_turn=TURN,
    features=Features(
        upper_lid="-52,4 -35,-29 2,-42 40,-32 60,-2",
        lower_lid="-47,22 -24,45 10,49 40,39 55,16",
        iris=("#6a2c1c", "#d9822b", "#ffd978"),
        lash="#45201f",
        brow="#66261f",
        brow_width=10,
        talk_width=27,
    ),
    faces={
        "calm": Expression(mouth_width=28, smile=0.8, worry=0.15),
        "smile": Expression(
            squint=0.6, brow_lift=9, worry=0.2, mouth_open=0.7, mouth_width=34, smile=1, blush=0.4
        ),
        "laugh": Expression(
            0, happy_eyes=True, brow_lift=10, mouth_open=1.1, mouth_width=43, smile=1, blush=0.6
        ),
        "sad": Expression(0.74, gaze=(0, 6), worry=1.1, mouth_width=22, smile=-0.75, tears=True),
        "surprised": Expression(1.16, iris_size=0.84, brow_lift=22, mouth_open=0.9, mouth_width=21),
        "pout": Expression(
            0.72, gaze=(-10, 0), brow_lift=-5, worry=-0.75, mouth_width=18, blush=0.6, puffed=True
        ),
        "shy": Expression(
            0.84,
            squint=0.6,
            gaze=(13, 3),
            worry=0.8,
            mouth_open=0.22,
            mouth_width=23,
            smile=0.6,
            blush=1,
        ),
    },
    back_hair=_back_hair,
    poses={
        "stand": Pose(
            head_tilt=5,
            posture=Posture(
                sway="740,0 1000,-4 1500,-46 2200,-24 2950,6",
                slope="730,0 830,-0.05 1100,-0.02 1450,0.075 2200,0.03 2700,0",
            ),
            outfits={"driver": rin_outfits.driver, "sweater": rin_outfits.sweater},
        ),
        "greet": Pose(
            head_tilt=-7,
            posture=Posture(
                sway="740,0 1000,14 1500,70 2200,44 2950,0",
                slope="640,0 830,0.07 1100,0.03 1450,-0.09 2200,-0.03 2700,0",
            ),
            outfits={"driver": rin_outfits.saluting, "sweater": rin_outfits.waving},
            hands={"driver": rin_outfits.saluting_hand},
            lacks=("sad", "pout"),
        ),
    },
    head_parts={
        "head": lambda pen: draw_head(pen, JAW, TURN, FRINGE),
        "fringe": _fringe,
        "cap": _cap,
    },
    presets={
        "work": ["pose.stand", "outfit.driver", "head", "face.calm", "fringe", "cap"],
        "casual": ["pose.stand", "outfit.sweater", "head", "face.calm", "fringe"],
        "default": ["work"],
        "fierce": ["face.laugh"],
        "ouch": ["face.surprised"],
        "pleased": ["face.smile"],
    },
    anchors={"head": (815, 470), "chest": (790, 1050), "hand": (510, 1440), "feet": (790, 2750)},
    avatar={"x": 450, "y": 50, "width": 770, "height": 770},
)
