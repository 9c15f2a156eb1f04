"""Whose mouth moves while a line plays."""

import numpy as np
import pytest
from support import clips
from support.games import BLUE, GREEN, RED

LEFT, RIGHT = (360, 330), (2200, 330)
CAST = ("character:yuki -left -duration=0 -next", "character:rin -right -duration=0 -next")
TEXT = "一二三四五六七八九十"


@pytest.fixture(autouse=True)
def cast(game):
    game.doll(talk=["face.sad", "face.glad"], speakers=["雪"])
    game.doll("rin", talk=["face.sad", "face.glad"])


def faces(driver, ms):
    seen = [(driver.wait(50).pixel(*LEFT), driver.pixel(*RIGHT)) for _ in range(ms // 50)]
    return tuple(set(side) for side in zip(*seen, strict=True))


@pytest.mark.parametrize(
    ("line", "yuki_talks", "rin_talks"),
    [
        (f"雪:{TEXT}", True, False),
        (f"rin:{TEXT}", False, True),
        (f"雪:{TEXT} -figureId=rin", False, True),
        (f"?:{TEXT} -left", True, False),
        (f"雪:{TEXT} -center", True, False),
        (f"雪:{TEXT} -gone.ogg", True, False),
        (f":{TEXT}", False, False),
    ],
)
def test_a_mouth_follows_the_typing(play, line, yuki_talks, rin_talks):
    driver = play(*CAST, line)
    assert [len(side) > 1 for side in faces(driver, 700)] == [yuki_talks, rin_talks]
    assert faces(driver.wait(200), 200) == ({GREEN}, {GREEN})


def test_a_mouth_rests_during_a_pause(play):
    driver = play(*CAST, f"雪:[啊](pause=1000){TEXT}").wait(300)
    assert [len(faces(driver, 700)[0]) > 1 for _ in range(2)] == [False, True]


def test_a_mouth_follows_the_voice_past_a_click(game, play):
    levels = (0.6, 0.0, 0.6)
    game.write(
        "vocal/v.wav", clips.sound(np.concatenate([clips.tone(300, 500, n) for n in levels]))
    )
    driver = play(*CAST, f"雪:{TEXT} -v.wav", ":Next")
    assert [driver.wait(250).pixel(*LEFT), driver.click().click().wait(500).pixel(*LEFT)] == [
        RED,
        GREEN,
    ]
    assert [driver.wait(500).pixel(*LEFT), driver.wait(500).pixel(*LEFT)] == [RED, GREEN]
    assert BLUE not in faces(driver, 200)[0]
