"""What the player's screens ask of the soundtrack, in the samples that leave the mixer."""

import math
import threading
from typing import get_args

import numpy as np
import pytest
from support import clips
from support.clips import RATE, sound, tone
from support.games import RED
from support.listening import HIGH, LOW, MID, about, level, onset, steepest

from webgal_py.audio.outputs import SilentOutput
from webgal_py.audio.ui_sounds import UiSoundKind
from webgal_py.story.options import Options
from webgal_py.story.state import Origin, Track

pytest_plugins = ["support.sound_fixtures"]

ALL_THREE = ("bgm:low.wav;", "playEffect:mid.wav;", "A:1 -high.wav;")
KINDS = get_args(UiSoundKind)


def track(file, volume=100):
    return Track(file, volume, Origin())


def levels(samples):
    return [level(samples, hertz) for hertz in (LOW, MID, HIGH)]


@pytest.fixture(params=["offline", "silent"])
def output(request):
    return SilentOutput(waits=True) if request.param == "silent" else None


def test_each_volume_turns_its_own_sounds_while_they_play(listen):
    ear = listen(*ALL_THREE)
    ear.hear(100)
    options = Options(main_volume=50, music_volume=100, sound_volume=40, voice_volume=0)
    ear.soundtrack.set_options(options, ear.now)
    ear.hear(40)
    assert levels(ear.hear(300)) == about([0.25, 0.1, 0])


def test_loops_and_video_follow_the_volumes(listen, game):
    game.write("video/a.mp4", clips.video([RED] * 10, samples=tone(HIGH, 1000)))
    ear = listen("playEffect:mid.wav -id=a;", "playVideo:a.mp4;")
    ear.soundtrack.set_options(Options(music_volume=50, sound_volume=20), 0)
    assert levels(ear.hear(500)) == about([0, 0.1, 0.25])


def test_a_fade_keeps_its_course_when_the_volume_changes(listen):
    ear = listen("bgm:mid.wav -enter=1000;", ":1;", "bgm:none -enter=1000;", ":2;")
    ear.hear(400)
    ear.soundtrack.set_options(Options(music_volume=100), ear.now)
    rise = [level(ear.hear(200), MID) for _ in range(4)]
    ear.next().hear(400)
    ear.soundtrack.set_options(Options(music_volume=50), ear.now)
    fall = [level(ear.hear(200), MID) for _ in range(4)]
    assert (rise, fall) == (about([0.25, 0.35, 0.45, 0.5]), about([0.125, 0.075, 0.025, 0]))


def test_jumping_volumes_and_muting_do_not_click(listen, game):
    game.write("vocal/flat.wav", sound(np.full(RATE, 0.5)))
    ear = listen("playEffect:flat.wav -id=a;", ":1;")
    parts = [ear.hear(50)]
    for step, volume in enumerate([0, 100, 10, 90, 0, 100]):
        ear.soundtrack.set_options(Options(sound_volume=volume), ear.now)
        ear.soundtrack.mute(step == 3, ear.now)
        parts.append(ear.hear(17 * step))
    assert steepest(np.concatenate(parts)[RATE // 50 :]) < 0.001
    assert parts[-1][-1] == pytest.approx(0.5)


def test_a_sound_never_starts_at_an_old_volume(listen):
    ear = listen(":0;", *ALL_THREE)
    ear.soundtrack.set_options(Options(main_volume=0), 0)
    assert not ear.next().hear(200).any()


def test_muting_silences_all_and_keeps_options_set_meanwhile(listen):
    ear = listen(*ALL_THREE)
    ear.soundtrack.mute(True, 0)
    ear.hear(40)
    ear.soundtrack.play_ui_sound("saved", ear.now)
    ear.soundtrack.set_options(Options(voice_volume=20), ear.now)
    assert not ear.hear(200).any()
    assert ear.soundtrack.is_sounding(ear.now)
    ear.soundtrack.mute(False, ear.now)
    assert levels(ear.hear(400)) == about([0.125, 0.5, 0.1])


def test_with_the_option_a_new_line_stops_the_voice_but_its_own_rest_does_not(listen):
    ear = listen("A:1 -low.wav;", "A:and -concat;", "A:2;")
    ear.soundtrack.set_options(Options(interrupts_voice=True), 0)
    heard = [level(part, LOW) for part in (ear.next().hear(200), ear.next().hear(200))]
    assert heard == about([0.5, 0])
    assert not ear.soundtrack.is_sounding(ear.now)


@pytest.mark.parametrize("lines", [("playEffect:long.wav;", ":1;"), ("A:1 -long.wav;",)])
def test_it_sounds_until_the_file_ends_and_wakes_the_loop_there(listen, game, output, lines):
    game.write("vocal/long.wav", sound(tone(MID, 7321)))
    soundtrack = listen(
        "bgm:low.wav;", "playEffect:mid.wav -id=a;", *lines, output=output
    ).soundtrack
    now = 0.0
    while soundtrack.is_sounding(now):
        now = soundtrack.next_change(now)
        soundtrack.update(now)
    assert 7321 <= now <= 7350
    assert soundtrack.next_change(now) == math.inf


@pytest.mark.parametrize("name", ["gone.wav", "bad.wav"])
def test_what_cannot_be_played_does_not_hold_auto_mode(listen, game, output, name):
    game.write("vocal/bad.wav", b"no sound")
    ear = listen(f"playEffect:{name};", f"A:1 -{name};", output=output)
    assert not ear.soundtrack.is_sounding(0)


def test_a_file_that_opens_slowly_gets_its_whole_length(listen, held_decoders):
    before = set(threading.enumerate())
    soundtrack = listen("playEffect:mid.wav;", ":1;", output=SilentOutput()).soundtrack
    soundtrack.update(5000)
    assert soundtrack.is_sounding(5000)
    assert 5000 < soundtrack.next_change(5000) <= 5100
    held_decoders.set()
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
    assert [soundtrack.is_sounding(now) for now in (5999, 6000)] == [True, False]


def test_a_voice_is_replayed_from_its_start_and_stopped(listen):
    ear = listen("A:1 -low.wav;")
    ear.hear(1500)
    ear.soundtrack.speak(track("low.wav", 50), ear.now)
    assert ear.hear(300) == about(tone(LOW, 300, 0.25))
    assert ear.soundtrack.voice_level(ear.now) == about(1)
    ear.soundtrack.speak(None, ear.now)
    assert not ear.hear(300)[RATE // 100 :].any()


def test_hush_leaves_music_and_loops(listen):
    ear = listen("bgm:low.wav;", "playEffect:low.wav -id=a -volume=20;", *ALL_THREE[1:])
    ear.hear(100)
    ear.soundtrack.stop_one_shots(ear.now)
    assert levels(ear.hear(300)) == about([0.225, 0, 0])
    assert not ear.soundtrack.is_sounding(ear.now)


def test_a_menus_music_fades_the_old_out_and_leaves_the_same_alone(listen):
    ear = listen("bgm:low.wav;", ":1;")
    ear.hear(100)
    ear.soundtrack.play_music(track("mid.wav"), ear.now)
    assert levels(ear.hear(400)) == about([0.0625, 0.125, 0])
    ear.soundtrack.play_music(track("mid.wav"), ear.now)
    assert ear.hear(901) == about(tone(MID, 1301, 0.125)[RATE * 2 // 5 :])
    ear.soundtrack.play_music(None, ear.now)
    assert level(ear.hear(400), MID) == about(0.0625)
    assert not ear.hear(100).any()
    assert ear.output.mixer.is_idle


def test_a_menu_shortens_the_storys_long_fade(listen):
    ear = listen("bgm:low.wav;", ":1;", "bgm:none -enter=9000;", ":2;").next()
    ear.soundtrack.play_music(None, 0)
    assert not ear.hear(600)[RATE // 2 :].any()


def test_the_story_takes_over_the_titles_music_without_a_break(listen):
    ear = listen(":0;", "bgm:mid.wav;", ":1;")
    ear.soundtrack.play_music(track("mid.wav"), 0)
    heard = np.concatenate([ear.hear(301), ear.next().hear(299)])
    assert heard == about(tone(MID, 600, 0.125))


@pytest.mark.parametrize(("codec", "kind"), [("libopus", "ogg"), ("libmp3lame", "mp3")])
@pytest.mark.slow
def test_the_musics_position_goes_round_its_length(listen, game, output, codec, kind):
    game.write("bgm/long", sound(tone(LOW, 8000), codec, kind))
    soundtrack = listen(":1;", output=output).soundtrack
    assert soundtrack.music_position(50) == (0, None)
    soundtrack.play_music(track("long"), 100)
    assert soundtrack.music_position(600) == pytest.approx((500, 8000), abs=50)
    assert soundtrack.music_position(9100) == pytest.approx((1000, 8000), abs=50)


def test_missing_title_music_is_reported_and_has_no_position(listen):
    ear = listen(":1;")
    ear.soundtrack.play_music(track("gone.ogg"), 0)
    assert not ear.hear(300).any()
    assert (ear.codes, ear.soundtrack.music_position(300)) == (["missing-asset"], (0, None))


@pytest.mark.parametrize("kind", KINDS)
def test_a_play_ui_sound_is_prompt_short_and_soft(listen, kind):
    ear = listen(":1;")
    threads = set(threading.enumerate())
    ear.soundtrack.play_ui_sound(kind, 100)
    assert set(threading.enumerate()) <= threads
    assert not ear.soundtrack.is_sounding(100)
    heard = ear.hear(800)
    assert onset(heard, 0.005) == pytest.approx(100, abs=2)
    assert 0.03 < np.abs(heard).max() < 0.15
    power = np.abs(np.fft.rfft(heard)) ** 2
    assert power[len(power) // 3 :].sum() < power.sum() / 1e6  # A click would reach past 8 kHz.
    assert ear.output.mixer.is_idle


def test_ui_sounds_differ_overlap_and_follow_their_volume(listen):
    def heard(*kinds, volume=50):
        ear = listen(":1;")
        ear.soundtrack.set_options(Options(interface_volume=volume, sound_volume=0), 0)
        for kind in kinds:
            ear.soundtrack.play_ui_sound(kind, 0)
        return ear.hear(700)

    alone = [heard(kind) for kind in KINDS]
    assert len({samples.tobytes() for samples in alone}) == len(KINDS)
    assert np.allclose(heard(*KINDS, volume=25), sum(alone) / 2, atol=1e-6)
    assert not heard(*KINDS, volume=0).any()


def test_a_flood_of_ui_sounds_stays_soft(listen):
    ear = listen(":1;")
    for _ in range(200):
        ear.soundtrack.play_ui_sound("saved", 0)
    assert np.abs(ear.hear(700)[RATE // 50 :]).max() < 0.7
