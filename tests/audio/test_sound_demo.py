"""The demo's own music and effects, as they leave the mixer."""

import numpy as np
import pytest
from support.clips import RATE
from support.games import DEMO
from support.listening import SoundDriver, steepest

from webgal_py.media.sound import SoundDecoder
from webgal_py.project.files import GameFiles

LOOPS = ["bgm/office.ogg", "bgm/platform.ogg", "bgm/hill.ogg", "bgm/duel.ogg", "vocal/wind.ogg"]


@pytest.mark.parametrize("path", LOOPS)
@pytest.mark.slow
def test_a_loop_has_no_hole_or_click_at_its_seam(path):
    samples = np.concatenate(list(SoundDecoder(GameFiles(DEMO), path).samples(loop=False)))[:, 0]
    before, after = samples[-RATE // 50 :], samples[: RATE // 50]
    assert min(before.std(), after.std()) > samples.std() / 10
    assert abs(after[0] - before[-1]) < steepest(samples) / 2


@pytest.mark.parametrize("name", ["tram-bell", "page", "stamp", "midnight"])
def test_an_effect_stands_out_from_the_music_without_startling(game, name):
    for path in ("bgm/office.ogg", "vocal/wind.ogg", f"vocal/{name}.ogg"):
        game.write(path, (DEMO / path).read_bytes())
    game.scene("bgm:office.ogg;", "playEffect:wind.ogg -id=w;", f"playEffect:{name}.ogg;", ":1;")
    ear = SoundDriver(game.root)
    peak = np.abs(ear.hear(1000)).max()
    ear.soundtrack.close()
    assert 0.2 < peak < 0.7
    assert ear.problems == []
