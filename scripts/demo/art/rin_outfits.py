"""Rin's clothes: the tram company's uniform and a chunky sweater."""

from art.anatomy import draw_boot, draw_flat_hand, draw_hand, draw_open_hand, skin
from art.colour import CREAM, GOLD, SKIN_SHADE, darker, faded, lighter
from art.pen import Pen
from art.shapes import band, box, evenly, oval, star, symmetric
from art.tailoring import button, cable, ribbing, stitches

TEAL = "#2f8288"
TRIM = "#24505f"
TIE = "#d5503f"
SATCHEL = "#96593a"
MUSTARD = "#e8ac42"
GLOVE = "#fffaf2"
DENIM = "#4b6492"


def _legs(pen: Pen, colour: str, seam: str) -> None:
    for side in pen.both_sides():
        with pen.at(-26 * (side > 0), 0, turn=-1.3 * (side > 0)):
            leg = (
                "-20,1400! 196,1400! 236,1600 222,1900 196,2200 204,2440 "
                "190,2640! 62,2640! 46,2420 44,2200 14,1900 -14,1690!"
            )
            with pen.piece(leg, colour, 36):
                stitches(pen, seam, "214,1560 204,1900 180,2200 184,2600", 44)
                pen.folds(
                    colour,
                    "60,2190 110,2216 170,2196",
                    "70,2540 120,2570 190,2550",
                    "116,1700 122,1920 118,2140",
                )
            with pen.at(126, 2950, 1.06):
                draw_boot(pen, "#5c3d3a", CREAM)


def _collar_and_tie(pen: Pen) -> None:
    pen.solid(symmetric("0,772! 58,740! 110,760! 0,1040!"), CREAM)
    with pen.piece("-14,800! 14,800! 36,950! 0,1030! -32,950!", TIE, 10, 8):
        for y in range(840, 1000, 44):
            pen.stroke(f"-40,{y + 20} 40,{y - 16}", faded(GOLD, 0.85), 6)
    pen.solid("-24,770! 24,770! 15,814! -15,814!", TIE, 8, 6)
    for _ in pen.both_sides():
        pen.solid("0,768! 34,748 53,708! 84,746! 56,826!", "#fffdf8", 8, 10, "#86708a")
        with pen.piece(
            "76,730! 132,764! 150,850! 112,866! 140,900! 70,980 -8,1050! 54,890", TRIM, 8, 14
        ):
            pen.stroke("122,770 138,844! 96,862! 124,898! 60,974 4,1030", faded(GOLD, 0.85), 3.5)


def _satchel(pen: Pen) -> None:
    strap = "-168,778 -70,1020 70,1270 180,1440"
    with pen.piece(band(strap, (38, 38)), SATCHEL, 6, 12):
        stitches(pen, lighter(SATCHEL, 0.5), strap, 36)
    with pen.at(-56, 1048, turn=-26):
        pen.stroke(box(-23, -20, 46, 40, 7), darker(GOLD), 12)
        pen.stroke(box(-23, -20, 46, 40, 7), GOLD, 7)
    with pen.at(176, 1510, turn=-7):
        pen.solid(box(-100, -84, 200, 186, 36), darker(SATCHEL, 0.12), cast=20)
        with pen.piece("-104,-90! 104,-90! 102,0 70,34 0,44 -70,34 -102,0", SATCHEL, 12, 10):
            stitches(pen, lighter(SATCHEL, 0.5), "-90,-76 -88,0 -60,22 0,30 60,22 88,0 90,-76", 22)
        button(pen, 0, 30, 17)


def driver(pen: Pen) -> None:
    _legs(pen, "#33415e", faded(GOLD, 0.6))
    far_arm = (
        "200,804! 258,832 290,930 316,1100 344,1250 310,1390 236,1510! 150,1440! 216,1250 180,1040"
    )
    with pen.piece(far_arm, TEAL, 36):
        pen.folds(
            TEAL,
            "220,1240 270,1256 326,1240",
            "226,1290 260,1310 290,1350",
            "206,980 240,1060 250,1150",
        )
    _jacket(pen)
    _hand_on_hip(pen)
    _satchel(pen)
    for _ in pen.both_sides():
        _epaulette(pen)


def saluting(pen: Pen) -> None:
    with pen.at(side=-1):
        _legs(pen, "#33415e", faded(GOLD, 0.6))
    _jacket(pen)
    _satchel(pen)
    with pen.at(side=-1):
        _hand_on_hip(pen)
    arm = (
        "-176,782! -236,778 -340,764 -446,730! -408,650 -362,574! -456,514! -534,630 -598,742 "
        "-596,808 -536,848 -400,904 -270,958 -198,1010! -180,890"
    )
    with pen.piece(arm, TEAL, 28, 12):
        pen.shade("-600,800! -520,812 -390,862 -200,930! -190,1030! -600,900!", 0.55)
        pen.folds(
            TEAL,
            "-446,730 -484,748 -510,782",
            "-448,728 -488,716 -524,722",
            "-250,786 -272,830 -268,880",
            "-204,980 -250,924 -320,892",
        )
    _epaulette(pen)
    with pen.at(-134, 770, turn=15), pen.at(134, -770, side=-1):
        _epaulette(pen)


def saluting_hand(pen: Pen) -> None:
    with pen.at(-388, 512, 1.04, -127):
        draw_flat_hand(pen, GLOVE)
    with pen.piece("-498,572! -448,500! -396,520 -352,566! -394,640! -448,616", TRIM, 8):
        pen.stroke("-490,556 -436,598 -382,622", GOLD, 7)
        pen.stroke("-476,534 -424,576 -370,600", GOLD, 4)


def _jacket(pen: Pen) -> None:
    jacket = (
        "0,1030! 76,740! 218,804! 200,930 204,1030 178,1160 "
        "164,1270 212,1410 246,1570! 130,1606 24,1610! 0,1560!"
    )
    with pen.piece(symmetric(jacket), TEAL, 44, 30):
        pen.folds(TEAL, "10,1040 4,1300 0,1570", width=14)
        for _ in pen.both_sides():
            pen.folds(
                TEAL,
                "196,1060 176,1100 146,1130",
                "168,1220 140,1236 110,1236",
                "130,1340 146,1400 150,1440",
            )
            pen.stroke("240,1550 130,1586 24,1590", faded(GOLD, 0.85), 4)
            pen.solid("100,1450! 204,1428! 216,1470! 108,1494!", TRIM, 6, 8)
        pen.solid("-190,1262! 0,1280 190,1262! 190,1312! 0,1330 -190,1312!", TRIM, 0, 10)
    pen.stroke(box(-30, 1280, 60, 50, 8), GOLD, 8)
    for side in (-1, 1):
        for y in (1110, 1204, 1394):
            button(pen, side * 58, y, 15)
    _collar_and_tie(pen)
    pen.solid(box(110, 974, 72, 28, 6), GOLD, 5, 6)
    pen.stroke("124,988 168,988", darker(GOLD, 0.4), 4)


def _hand_on_hip(pen: Pen) -> None:
    with pen.at(-252, 1322, 1, -60, side=-1):
        draw_hand(pen, GLOVE)
    near_arm = (
        "-204,800! -266,822 -330,910 -412,1040 -466,1140 -446,1210 -360,1290 "
        "-282,1366! -226,1276! -290,1206 -332,1146! -260,1056 -198,980! -190,890"
    )
    with pen.piece(near_arm, TEAL, 28, 12):
        pen.folds(
            TEAL,
            "-330,1146 -370,1130 -410,1136",
            "-330,1150 -362,1170 -384,1204",
            "-206,970 -250,950 -284,910",
        )
        pen.solid("-350,1310! -280,1206! -210,1270! -276,1380!", TRIM, 0)
        pen.stroke("-334,1316 -270,1220", GOLD, 7)
        pen.stroke("-316,1334 -256,1240", GOLD, 4)


def _epaulette(pen: Pen) -> None:
    pen.solid("134,756! 236,796! 246,816 230,830! 128,784!", TRIM, 4, 8)
    pen.stroke("232,800 224,824", GOLD, 6)
    button(pen, 150, 778, 8)


def waving(pen: Pen) -> None:
    sweater(pen, is_waving=True)


def _waving_arm(pen: Pen) -> None:
    upper = (
        "-214,808! -280,850 -350,960 -440,1110 -430,1220 -340,1226 -264,1130 -212,1040! -200,920"
    )
    with pen.piece(upper, MUSTARD, 30, 12):
        cable(pen, MUSTARD, "-252,910 -296,1020 -350,1130", 5, 0.8)
        pen.folds(MUSTARD, "-216,1030 -240,990 -246,940")
    with pen.at(-484, 792, 1.06, -13):
        draw_open_hand(pen)
    with pen.piece("-530,816! -480,812 -432,794! -408,880! -518,906!", MUSTARD, 10, 8):
        ribbing(pen, MUSTARD, "-530,816 -432,794", "-518,906 -408,880", 7)
    forearm = (
        "-524,884! -466,882 -412,858! -366,912 -338,1020 -318,1130 -336,1226 -404,1262 "
        "-478,1220 -534,1090 -552,960"
    )
    with pen.piece(forearm, MUSTARD, 30, 12):
        cable(pen, MUSTARD, "-462,970 -440,1080 -412,1190", 5, 0.8)
        pen.folds(
            MUSTARD,
            "-506,892 -518,930 -516,980",
            "-424,874 -400,910 -390,960",
            "-324,1150 -346,1180 -352,1216",
        )


def sweater(pen: Pen, is_waving: bool = False) -> None:
    with pen.at(side=-1 if is_waving else 1):
        _legs(pen, DENIM, faded(GOLD, 0.8))
    for side in pen.both_sides():
        pocket = "128,1540 166,1590 226,1612"
        hand = "186,1480! 256,1500! 236,1570 214,1640! 130,1570!"
        if side > 0 or not is_waving:
            with pen.within(f"128,1400! {pocket}! 300,1612! 300,1400!"), skin(pen, hand):
                pen.shade(box(130, 1460, 150, 90), 0.7, 3, SKIN_SHADE)
        pen.stroke(pocket, darker(DENIM), 5)
        stitches(pen, GOLD, "116,1548 158,1602 220,1625", 9)
    with pen.piece(symmetric("0,1400! 204,1400! 208,1516! 110,1540 0,1546"), MUSTARD, 26, 22):
        ribbing(pen, MUSTARD, "-200,1410 200,1410", "-204,1530 0,1560 204,1530", 21)
    body = "0,740! 90,744 236,820! 228,1040 236,1240 236,1390 200,1446 100,1466 0,1470"
    with pen.piece(symmetric(body), MUSTARD, 46, 14):
        cable(pen, MUSTARD, "0,1060 0,1450", 7, 1.15)
        for _ in pen.both_sides():
            cable(pen, MUSTARD, "126,1030 122,1240 130,1440", 9, 0.85)
            for x in (56, 72, 180):
                pen.line(f"{x},1000 {x},1240 {x + 4},1460", faded(darker(MUSTARD), 0.3), 5)
            pen.folds(MUSTARD, "214,1340 170,1400 100,1424")
        yoke = "-250,840 -140,920 0,948 140,920 250,840"
        pen.stroke(yoke, CREAM, 84)
        for drop in (-34, 34):
            with pen.at(0, drop):
                stitches(pen, TIE, yoke, 30)
        for x, y in evenly(yoke, 9):
            pen.fill(star(x, y, 22, 0.5, 8), TIE)
            pen.fill(oval(x, y, 5), CREAM)
    if is_waving:
        _waving_arm(pen)
    for side in pen.both_sides():
        if side < 0 and is_waving:
            continue
        with pen.piece("200,1420! 300,1450! 268,1530! 182,1496!", MUSTARD, 10, 10):
            ribbing(pen, MUSTARD, "200,1420 300,1450", "182,1496 268,1530", 7)
        sleeve = (
            "222,812! 276,856 318,980 362,1150 384,1270 362,1390 "
            "304,1472! 240,1462 190,1428! 206,1330 226,1230 206,1080 200,920"
        )
        with pen.piece(sleeve, MUSTARD, 34, 12):
            cable(pen, MUSTARD, "258,920 292,1100 310,1260 280,1400", 10, 0.8)
            pen.folds(
                MUSTARD,
                "226,1230 260,1250 300,1246",
                "222,1200 250,1190 280,1160",
                "226,1440 240,1390 240,1350",
                "300,1462 330,1410 340,1360",
            )
    with pen.piece(symmetric("0,694 76,668! 96,720 104,780! 60,806 0,814"), MUSTARD, 18, 18):
        ribbing(pen, MUSTARD, "-72,672 0,694 72,672", "-100,790 0,822 100,790", 11)
