"""Yuki's clothes: a waistcoat for the office and a duffel coat for the snow."""

from art.anatomy import draw_boot, draw_hand
from art.colour import CREAM, GOLD, darker, faded, lighter
from art.pen import FAR_END, Pen
from art.shapes import band, box, evenly, oval, star, symmetric, tube
from art.tailoring import bow, button, ribbing, stitches

WAISTCOAT = "#8c3f5a"
SKIRT = "#4a5586"
RIBBON = "#5fa3d0"
LEDGER = "#3f7466"
COAT = "#e6d3bb"
SCARF = "#bd4659"
LEATHER = "#7a4c3c"
BLOUSE_LINE = "#86708a"


def _skirt_and_boots(pen: Pen) -> None:
    for side in pen.both_sides():
        pen.solid(band("88,2300 84,2500 74,2700", (130, 122, 92)), "#39324e")
        with pen.at(74, 2950 + side * 8):
            draw_boot(pen, LEATHER)
    hem = "352,2400! 280,2436 214,2430! 120,2464 40,2450! -60,2468 -150,2444! -250,2444 -336,2404!"
    with pen.piece(
        f"-146,1260! 146,1260! 226,1480 290,1900 {hem} -282,1900 -222,1480", SKIRT, 50, 40
    ):
        for y in range(1480, 2400, 130):
            for drop, width in ((0, 34), (40, 4)):
                check = f"-360,{y + drop - 30} 0,{y + drop + 14} 360,{y + drop - 30}"
                pen.stroke(check, "#b9c8f01f", width)
        for x in range(-125, 126, 50):
            pen.line(f"{x},1280 {x * 1.6},1600 {x * 2.5},2460", "#b9c8f01c", 36, (0.4, 0.8, 1))
        pen.stroke("-350,2340 0,2396 360,2336", faded(GOLD, 0.8), 7)
        for top, foot in ((-110, -262), (-58, -150), (10, 40), (76, 214), (118, 300)):
            pleat = f"{top},1320 {top * 0.55 + foot * 0.45},1720 {foot},2460"
            pen.shade(band(pleat, (0, 26, 48, 66)), 0.8)
            pen.line(pleat, faded(darker(SKIRT), 0.8), 4.5)


def _ledger(pen: Pen) -> None:
    pen.stroke("60,-160 96,-196 150,-176 166,-128", "#b8475a", 4)
    with pen.at(168, -132, turn=-10):
        pen.solid("0,-8! 24,14! 24,78! -24,78! -24,14!", "#f3d9a0", 6, cast=8)
        pen.stroke(oval(0, 10, 5), "#b8475a", 3)
        pen.stroke("-12,38 12,38", "#a98455", 3)
        pen.stroke("-12,54 6,54", "#a98455", 3)
    pen.solid(box(-116, -176, 252, 340, 8), LEDGER, cast=20)
    pen.solid(box(-116, -170, 244, 330, 4), CREAM, 0)
    with pen.piece(box(-128, -158, 248, 336, 10), LEDGER, 12):
        pen.fill(box(-130, -160, 40, 340), darker(LEDGER, 0.3))
        pen.stroke(box(-72, -138, 172, 296, 6), faded(GOLD, 0.85), 3)
        for y in (-120, -104, 124, 140):
            pen.stroke(f"-128,{y} -92,{y}", GOLD, 4)
        pen.solid(box(-44, -108, 116, 64, 10), "#f3e4c4", 0)
        pen.fill(star(14, -75, 20), "#d39a3c")


def clerk(pen: Pen) -> None:
    far_sleeve = (
        "180,796! 238,818 274,900 290,1060 312,1230 274,1370 190,1470! 130,1380! 190,1220 160,1000"
    )
    with pen.piece(far_sleeve, CREAM, 44, line=BLOUSE_LINE):
        pen.folds(
            CREAM,
            "200,1220 250,1240 296,1226",
            "210,1270 236,1300 240,1360",
            "232,840 246,920 240,1010",
        )
    _skirt_and_boots(pen)
    pen.solid(symmetric("0,772! 60,740! 204,800! 180,1100! 0,1200!"), CREAM, line=BLOUSE_LINE)
    vest = (
        "0,1010! 60,890 92,746! 186,788! 172,900 "
        "186,1020 166,1140 150,1250 186,1376! 56,1430! 0,1376!"
    )
    with pen.piece(symmetric(vest), WAISTCOAT, 36, 22):
        pen.line("0,1010 -6,1200 0,1380", darker(WAISTCOAT), 5)
        for _ in pen.both_sides():
            stitches(pen, faded(GOLD, 0.7), "104,760 72,896 12,1016", 18)
            pen.folds(WAISTCOAT, "116,1080 98,1230 112,1400", width=14)
            pen.solid("70,1318! 146,1302! 150,1320! 74,1338!", lighter(WAISTCOAT, 0.12), 0)
    for y in (1050, 1130, 1210, 1280, 1346):
        button(pen, -14, y, 11)
    pen.line("0,790 0,1000", BLOUSE_LINE, 3)
    button(pen, 0, 940, 6, CREAM)
    for _ in pen.both_sides():
        pen.solid(
            "0,770! 34,750 54,712! 84,728 106,780 78,822 34,816", "#fffdf8", 8, 12, BLOUSE_LINE
        )
    with pen.at(0, 794, 0.86):
        bow(pen, RIBBON)
    with pen.at(116, 1120, turn=9):
        _ledger(pen)
    with pen.at(10, 1212, 1, -106, side=-1):
        draw_hand(pen)
    near_sleeve = (
        "-184,792! -240,812 -278,890 -290,1040 -308,1210 -276,1322 -170,1336 -84,1306 -46,1276! "
        "-66,1180! -120,1168 -178,1172! -172,1060 -166,920"
    )
    with pen.piece(near_sleeve, CREAM, 22, 16, BLOUSE_LINE):
        pen.shade("-320,1220! -240,1290 -120,1284 -40,1250! -40,1350! -320,1350!", 0.6)
        pen.shade("-160,900! -206,1050 -240,1200! -160,1170!", 0.6)
        pen.folds(
            CREAM,
            "-204,812 -228,860 -232,930",
            "-62,1208 -110,1204 -164,1222",
            "-56,1250 -110,1264 -170,1262",
            "-170,1170 -220,1190 -256,1236",
            "-176,1168 -214,1156 -250,1120",
        )
    pen.solid("-72,1186! -6,1174! 8,1212 14,1254! -50,1276! -58,1230", "#fffdf8", 8, 8, BLOUSE_LINE)
    button(pen, -18, 1244, 7)


def _scarf(pen: Pen) -> None:
    for x, y in evenly("64,1268 176,1252", 8):
        pen.solid(tube(f"{x},{y - 20} {x + 4},{y + 20} {x + 3},{y + 52}", (15, 16, 9)), SCARF, 0)
    with pen.piece("40,800! 150,780! 176,1000 186,1250! 56,1270! 56,1020", SCARF, 20, 20):
        for y in (1170, 1214):
            pen.stroke(f"40,{y + 10} 200,{y - 12}", CREAM, 15)
        pen.folds(SCARF, "90,860 104,980 100,1100")
    wraps = (
        "-140,720 -166,780 -100,856 20,880 134,840 168,770 130,712 0,730",
        "-96,646! -142,676 -146,740 -70,790 50,796 140,746 144,680 96,642! 0,676",
    )
    for drop, wrap in zip((70, 0), wraps, strict=True):
        with pen.piece(wrap, SCARF, 22, 18):
            pen.shade(oval(6, 668, 120, 54), 0.9, 2)
            for x, y in evenly("-130,712 -60,756 50,762 130,716", 8):
                pen.fill(star(x * (1 + drop / 600), y + drop * 1.15, 13, 0.45, 4), CREAM)
            pen.folds(SCARF, f"-120,{680 + drop} -40,{724 + drop} 90,{716 + drop}")


def _mitten(pen: Pen) -> None:
    pen.solid(tube("110,1130 76,1084 48,1068", (50, 44, 34)), SCARF)
    with pen.piece("140,1130! 90,1092 34,1092 12,1130 36,1180 108,1206!", SCARF, 12, 10):
        pen.fill(star(66, 1140, 20, 0.45, 4), CREAM)
    with pen.piece("132,1110! 176,1132! 160,1190 128,1236! 90,1208! 116,1164", CREAM, 10, 8):
        ribbing(pen, CREAM, "132,1110 90,1208", "176,1132 128,1236", 7)


def coat(pen: Pen) -> None:
    _skirt_and_boots(pen)
    pen.solid(symmetric("0,660 130,670 214,730 226,806! 0,860"), darker(COAT, 0.1))
    body = "0,730! 90,740 216,806! 206,1050 196,1260 252,1560 304,1980! 160,2022 0,2030"
    with pen.piece(symmetric(body), COAT, 52, 34):
        pen.folds(COAT, "-40,860 -42,1400 -48,2040", width=26)
        stitches(pen, darker(COAT, 0.35), "-22,880 -24,1400 -28,2020", 48)
        for _ in pen.both_sides():
            pen.folds(COAT, "176,1740 196,1870 204,2010", width=30)
            pen.solid("104,1540! 222,1524! 240,1670 212,1706 140,1714 116,1686", COAT, 10, 10)
            pen.solid("98,1520! 224,1502! 232,1556! 104,1576!", lighter(COAT), 8, 10)
            button(pen, 166, 1542, 9, LEATHER)
    for y in (1262, 1364, 1466):
        with pen.at(-20, y):
            for _ in pen.both_sides():
                pen.solid("48,-8! 82,-22! 90,0 82,22! 48,8!", LEATHER, 0)
                pen.stroke("54,-4 20,-7 0,0! 20,7 54,4", darker(LEATHER, 0.2), 4)
            pen.solid(tube("6,-32 -2,0 2,26", (9, 19, 13)), "#fbeccd", 4, 6)
    _scarf(pen)
    with pen.at(0, 1070):
        with pen.piece("-62,-26! 62,-26! 58,70 40,104! -40,104! -58,70", "#8fc3dd", 16, 14):
            pen.stroke("-70,2 0,12 70,2", CREAM, 9)
        pen.solid(oval(0, -26, 62, 16), CREAM, 0)
        pen.fill(oval(0, -23, 52, 10), "#7a4636")
        for wisp in ("-16,-40 -30,-80 -8,-120 -22,-170", "18,-40 28,-76 12,-110 22,-140"):
            pen.fill(band(wisp, (2, 15, 12, 0)), "#ffffffb0", 3)
    for _ in pen.both_sides():
        with pen.at(14):
            _mitten(pen)
        sleeve = (
            "204,800! 258,834 292,940 318,1120 336,1260 302,1346 226,1332 128,1256! "
            "166,1196 186,1122! 204,1130! 194,980"
        )
        with pen.piece(sleeve, COAT, 26, 14):
            pen.shade("190,940! 226,1080 280,1200! 200,1130!", 0.6)
            pen.line("222,1144 202,1220 160,1284", darker(COAT), 4, FAR_END)
            pen.line("200,1128 250,1160 296,1216", darker(COAT), 4.5, FAR_END)
            pen.folds(COAT, "250,1190 268,1236 262,1290", "226,850 250,920 250,990")
