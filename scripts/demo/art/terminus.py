"""The platform at Snowbell, the end of the line."""

from random import Random

from art.colour import GOLD, WHITE, darker, faded, radial, vertical
from art.pen import Blend, Pen
from art.props import bench, clock, fairy_lights, garland, street_lamp, suitcase
from art.scenery import (
    LAMPLIGHT,
    WINDOW_LIGHT,
    drift,
    footprints,
    forest,
    house,
    moon,
    mountains,
    pine,
    snow_cap,
    snowfall,
    stars,
)
from art.shapes import box, evenly, oval, polygon, shape, symmetric, trace
from art.tram import CHASSIS, draw_tram

BOARDS = "#8c5660"
TIMBER = "#54384c"


def _distance(pen: Pen, rng: Random) -> None:
    pen.wash(vertical(0, 860, "#141c4c", "#2c3c80", "#6a6cb0"))
    stars(pen, rng, 420, 640)
    moon(pen, 1560, 150, 46)
    skyline = "-100,600 300,330 700,560 1130,230 1560,520 1960,300 2240,500 2480,380 2700,560"
    mountains(pen, rng, skyline, 820, "#a4b2ea", "#5660a8")
    forest(pen, rng, "0,800 800,830 1700,780 2560,740", 90, 110, "#404e94", "#707ec0")
    pen.fill(
        "0,830! 900,850 1800,810 2560,780! 2560,1440! 0,1440!",
        vertical(800, 1440, "#7c88c8", "#a4b0e4"),
    )
    for x, y in ((830, 880), (940, 866), (2180, 846), (2300, 858)):
        house(pen, rng, x, y, 0.8)
    forest(pen, rng, "1500,930 2100,930 2600,950", 12, 250, "#2c4274", "#93a3dc")


def _track(pen: Pen) -> None:
    rails = ("2700,915 1900,1030 1170,1160 300,1440", "2700,935 2060,1050 1420,1190 860,1460")
    for (x, y), (far_x, far_y) in zip(*(evenly(rail, 34) for rail in rails), strict=True):
        pen.stroke(f"{x - 30},{y} {far_x + 30},{far_y}", "#5c609c70", (y - 850) / 34, 1.5)
    for rail in rails:
        pen.line(rail, "#3c3e6c", 16, (0.2, 0.5, 0.8, 1.1))
        pen.line(trace(rail) - (0, 4), "#e4d4d0", 5, (0.2, 0.5, 0.8, 1.1))
    pen.stroke("0,60 900,290 1630,394 2560,560", faded(CHASSIS, 0.7), 3)


def _platform(pen: Pen, rng: Random) -> None:
    pen.solid(polygon("1400,930 1400,970 130,1440 -10,1440 -10,1010"), "#5c5884", 0)
    for x, y in evenly("60,1380 1100,1020", 17):
        pen.stroke(f"{x},{y} {x},{y + 60}", "#44406c", 2.5)
    deck = polygon("-10,940 1400,900 1400,916 -10,1400")
    pen.fill(deck, vertical(900, 1400, "#8490ce", "#a4ace2", "#bcc4ee"))
    snow_cap(pen, rng, "-40,1416 560,1206 1300,956", 26)
    footprints(pen, "100,1290 380,1170 470,1060", 11, 17)


def _station(pen: Pen, rng: Random) -> None:
    with pen.at(330, 1030):
        pen.solid(box(150, -760, 64, 200), "#7c5468")
        snow_cap(pen, rng, "140,-760 224,-760", 22)
        pen.stroke("184,-790 210,-850 180,-900 250,-980", "#c4cff250", 44, 18)
        with pen.piece(symmetric("0,-720! 370,-430! 370,0! 0,0!"), BOARDS, 30):
            for y in range(-700, 0, 34):
                pen.stroke(f"-380,{y} 380,{y}", faded(darker(BOARDS), 0.4), 2.5)
            for row, y in enumerate((-96, -64, -32)):
                for x in range(-400 + row % 2 * 34, 380, 68):
                    pen.solid(box(x, y, 66, 31, 8), rng.choice(("#77709c", "#6a6490")), 4)
            pen.solid(box(-380, -420, 760, 22), TIMBER, 0, 14)
            pen.shade("0,-730! 380,-440! 380,-380! 0,-660! -380,-380! -380,-440!", 1, 8)
        for x, bottom in ((-200, -130), (30, -8), (244, -130)):
            with pen.at(x):
                pane = shape(symmetric(f"0,-352 48,-336 68,-290! 68,{bottom}! 0,{bottom}!"))
                pen.fill(pane, vertical(-350, bottom, "#fff0bc", WINDOW_LIGHT, "#f5a050"))
                pen.stroke(f"0,-350 0,{bottom}", TIMBER, 7)
                for y in (-280, -206):
                    pen.stroke(f"-68,{y} 68,{y}", TIMBER, 6)
                pen.stroke(pane, TIMBER, 14)
                if bottom < -100:
                    snow_cap(pen, rng, f"-88,{bottom} 88,{bottom}", 20)
                else:
                    pen.solid(box(-64, -136, 128, 130), "#3a7078", 6)
                    pen.solid(oval(-16, -110, 7), GOLD)
                pen.glow(0, -240, 260, LAMPLIGHT, 0.45)
                pen.fill(oval(20, 70, 100, 34), "#ffcf8c80", 22)
        garland(pen, rng, "-370,-410 -220,-376 -80,-410! 60,-378 200,-410! 290,-384 370,-410", 70)
        pen.stroke("-430,-400 0,-734! 430,-400", TIMBER, 34)
        for _ in pen.both_sides():
            for x, y in evenly("40,-690 424,-392", 15):
                pen.line(f"{x},{y} {x},{y + rng.uniform(24, 66)}", "#cfdcfbd0", 10, (1, 0.6, 0))
            snow_cap(pen, rng, "-26,-762 220,-582 456,-400", 50)
        pen.solid(symmetric("0,-600 26,-584 36,-530 54,-496! 0,-488"), GOLD, 9, 8)
        pen.solid(oval(0, -484, 11), GOLD)
        pen.stroke(oval(0, -608, 8), GOLD, 5)


def _clock_post(pen: Pen, rng: Random) -> None:
    pen.solid("972,470! 988,470! 992,930! 1006,1030! 954,1030! 968,930!", "#2f3a5c")
    pen.glow(980, 410, 240, LAMPLIGHT, 0.5)
    clock(pen, 980, 410, 62, "#2f3a5c", 11.55)
    snow_cap(pen, rng, "920,366 950,342 980,336 1010,342 1040,366", 20)


def _snowman(pen: Pen) -> None:
    pen.shade(oval(10, 0, 90, 16), 1, 6)
    pen.stroke("40,-90 86,-124! 104,-122! 86,-124! 90,-144", TIMBER, 5)
    for y, radius in ((-52, 62), (-136, 44)):
        pen.solid(oval(0, y, radius, radius * 0.92), "#dfe5fb", line="#8c94c8")
    pen.stroke("-34,-102 0,-92 34,-102! 18,-94! 26,-50", "#bd4659", 15)
    for x, y in ((-20, -146), (8, -146), (-8, -62), (-8, -38)):
        pen.fill(oval(x, y, 4.5), CHASSIS)
    pen.fill("-6,-140! -44,-128! -6,-127!", "#f08c48")
    pen.solid("-28,-168! -16,-212! 26,-206! 30,-164!", "#3a7078")


def draw(pen: Pen, rng: Random) -> None:
    _distance(pen, rng)
    _track(pen)
    pine(pen, rng, 780, 990, 440, "#27406c", "#a9b6e8")
    _platform(pen, rng)
    _station(pen, rng)
    for x, width in ((80, 190), (590, 150)):
        drift(pen, x, 1032, width)
    fairy_lights(pen, "740,610 860,590 976,500", 7)
    bench(pen, 810, 1062, 0.66)
    _clock_post(pen, rng)
    drift(pen, 980, 1032, 54)
    pen.shade(oval(624, 1110, 66, 10), 1, 4)
    with pen.at(620, 1110, 0.6):
        suitcase(pen, 0, 0, 170, 120, "#a8605c")
    pen.fill(oval(1150, 1270, 380, 70), "#ffd89c90", 44)
    pen.fill("1500,1200! 2160,1110! 2400,1180! 1760,1330!", "#ffcf8c58", 30)
    with pen.at(1310, 1160):
        draw_tram(pen, rng)
    pine(pen, rng, 2510, 1200, 860, "#274470", "#aab8ea")
    street_lamp(pen, 2300, 1240, 1.05)
    drift(pen, 2300, 1242, 90, "#bcb4dc")
    drift(pen, 2510, 1204, 150)
    bank = "1300,1460! 1750,1370 2150,1300 2580,1250! 2580,1460!"
    pen.fill(bank, vertical(1250, 1460, "#d4d6f4", "#98a2dc"))
    with pen.at(2400, 1390):
        _snowman(pen)
    footprints(pen, "1240,1430 1480,1310 1570,1210", 10, 20)
    pen.wash(radial((1280, 680), 1600, WHITE, "#ece8f8", "#9c9cd0"), Blend.kModulate)
    snowfall(pen, rng, 800)
