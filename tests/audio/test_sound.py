"""A scene in, the samples that reach the mixer's output out."""

import io
import math
import random
import struct
import threading
import tracemalloc
import wave

import numpy as np
import pytest
from support import clips
from support.clips import RATE, sound, tone
from support.games import RED
from support.listening import HIGH, LOW, MID, about, level, onset, steepest

from webgal_py.audio.outputs import SilentOutput
from webgal_py.project.limits import LOOPS

pytest_plugins = ["support.sound_fixtures"]

ENCODINGS = [
    ("libmp3lame", "mp3", 44_100),
    ("libmp3lame", "mp3", 48_000),
    ("libopus", "ogg", 48_000),
    ("libopus", "webm", 48_000),
    ("vorbis", "ogg", 48_000),
    ("aac", "ipod", 44_100),
    ("flac", "flac", 96_000),
    ("pcm_u8", "wav", 8_000),
    ("pcm_s16le", "wav", 22_050),
    ("pcm_s24le", "wav", 44_100),
    ("pcm_f64le", "wav", 48_000),
]


def test_gain_is_the_option_times_the_scripts_volume(listen):
    heard = listen(
        "bgm:low.wav -volume=80;", "playEffect:mid.wav -volume=50;", "A:Hi -high.wav -volume=20;"
    ).hear(500)
    assert [level(heard, hertz) for hertz in (LOW, MID, HIGH)] == about([0.1, 0.25, 0.1])


def test_a_sound_starts_at_the_very_sample_of_its_batch(listen):
    ear = listen(":one;", "playEffect:mid.wav;", ":two;")
    ear.now = 250
    heard = ear.next().hear(1100)
    assert not heard[: RATE // 4].any()
    assert heard[RATE // 4 :][:RATE] == pytest.approx(tone(MID, 1000), abs=1e-6)
    assert ear.output.mixer.is_idle


def test_the_mix_is_the_same_however_it_is_sliced(listen, game):
    game.write("vocal/loud.wav", sound(tone(MID, 300, 1.0)))
    lines = ("bgm:low.wav -enter=400;", "playEffect:loud.wav;", "A:Hi -high.wav;")
    whole, ear = listen(*lines).hear(1400), listen(*lines)
    assert np.concatenate([ear.hear(7) for _ in range(200)]) == pytest.approx(whole, abs=1e-5)


def test_music_fades_in_and_out_along_a_line(listen):
    ear = listen("bgm:mid.wav -enter=1000;", ":one;", "bgm:none -enter=500;", ":two;")
    rise = [level(ear.hear(250), MID) / 0.125 for _ in range(5)]
    fall = [level(part, MID) / 0.125 for part in np.split(ear.next().hear(750), 3)]
    assert (rise, fall) == (about([0.125, 0.375, 0.625, 0.875, 1]), about([0.75, 0.25, 0]))
    assert ear.output.mixer.is_idle


def test_new_music_cuts_the_old_even_while_that_fades(listen):
    ear = listen("bgm:low.wav;", ":1;", "bgm:none -enter=9000;", ":2;", "bgm:high.wav;", ":3;")
    ear.hear(100)
    assert level(ear.next().hear(200), LOW) > 0.12
    heard = ear.next().hear(500)
    assert (level(heard, LOW), level(heard, HIGH)) == about((0, 0.125))


def test_the_same_music_plays_on_at_its_new_volume(listen):
    again = "bgm:mid.wav -volume=40"
    ear = listen("bgm:mid.wav;", ":1;", f"{again};", ":2;", f"{again} -enter=1000;", ":3;")
    heard = np.concatenate([ear.hear(301), ear.next().hear(299)])
    assert heard[RATE // 3 :] == about(tone(MID, 600, 0.05)[RATE // 3 :])
    assert level(ear.next().hear(1000), MID) == about(0.025)


def test_cuts_do_not_click(listen, game):
    game.write("vocal/flat.wav", sound(np.full(RATE // 10, 0.5)))
    ear = listen(
        *("bgm:low.wav;", "playEffect:flat.wav;", "A:1 -low.wav;"),
        *("bgm:low.wav -enter=100;", "playEffect:flat.wav;", "A:2 -low.wav;"),
        *("bgm:none;", "playEffect:low.wav -id=hum;", ":3;"),
    )
    parts = [[0], ear.hear(51.25), ear.next().hear(151.25), ear.next().hear(51.25)]
    ear.soundtrack.stop_all(ear.now)
    heard = np.concatenate([*parts, ear.hear(50)])
    assert steepest(heard) < 0.035
    assert not heard[-1000:].any()
    assert ear.output.mixer.is_idle


def test_a_mix_that_is_too_loud_is_turned_down_not_clipped(listen):
    heard = listen(*(f"playEffect:mid.wav -id={name};" for name in "abcd"), ":1;").hear(1000)
    assert 0.99 < np.abs(heard).max() <= 1
    assert level(heard, 3 * MID) < 0.005


@pytest.mark.parametrize(("codec", "kind", "rate"), ENCODINGS)
@pytest.mark.parametrize("ms", [500, 2100])
def test_every_format_loops_without_a_gap(listen, game, codec, kind, rate, ms):
    game.write("vocal/loop.mp3", sound(tone(LOW, ms, rate=rate), codec, kind, rate=rate))
    ear = listen("playEffect:loop.mp3 -id=a;", ":1;")
    error = ear.hear(ms * 3) - tone(LOW, ms * 3)
    # Lossy encoders blur a file's two ends. A gap would put all that follows out of step.
    assert np.sqrt(np.mean(error**2)) < 0.02
    assert np.abs(error[RATE // 10 :]).max() < 0.12
    assert ear.problems == []


def test_apples_note_of_the_true_length_is_used(listen, game):
    data = sound(tone(LOW, 510), "aac", "ipod")
    text = b" 00000000 00000400 000001E0 %016X" % (RATE // 2)

    def box(name, body):
        return struct.pack(">I", len(body) + 8) + name + body

    fields = [(b"mean", b"com.apple.iTunes"), (b"name", b"iTunSMPB"), (b"data", bytes(4) + text)]
    note = box(b"----", b"".join(box(name, bytes(4) + body) for name, body in fields))
    tagged = bytearray(data + note)
    for name in (b"moov", b"udta", b"meta", b"ilst"):  # Each of these ends where the file does.
        at = data.rindex(name) - 4
        struct.pack_into(">I", tagged, at, len(tagged) - at)
    game.write("vocal/a.m4a", bytes(tagged))
    heard = listen("playEffect:a.m4a;", ":1;").hear(600)
    assert 600 - onset(heard[::-1], 0.03) == pytest.approx(500, abs=1)


def test_a_loop_of_one_sample_plays(listen, game):
    game.write("vocal/dot.wav", sound(np.full(1, 0.25)))
    assert listen("playEffect:dot.wav -id=a;", ":1;").hear(5000)[-1] == 0.25


@pytest.mark.parametrize(
    ("layout", "sent", "heard"),
    [
        ("mono", [1], (0.5, 0.5)),
        ("stereo", [0, 1], (0, 0.5)),
        ("5.1", [0, 0, 1, 0, 0, 0], (0.354, 0.354)),
        ("7.1", [1, 0, 0, 0, 0, 0, 0, 0], (0.5, 0)),
    ],
)
def test_any_layout_comes_out_in_stereo(listen, game, layout, sent, heard):
    game.write("vocal/a.wav", sound(np.outer(sent, tone(MID, 300)), layout=layout))
    both = listen("playEffect:a.wav;", ":1;").hear_both(300)
    assert [level(side, MID) for side in both.T] == about(heard)


@pytest.mark.parametrize("channels", [1, 2, 3, 4, 9])
def test_a_wav_that_names_no_layout_plays(listen, game, channels):
    samples = np.zeros((RATE // 4, channels), np.int16)
    samples[:, 0] = tone(MID, 250) * 32767
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((channels, 2, RATE, 0, "NONE", ""))
        writer.writeframes(samples.tobytes())
    game.write("vocal/a.wav", file.getvalue())
    assert level(listen("playEffect:a.wav;", ":1;").hear(250), MID) == about(0.5)


def test_a_file_may_change_its_format_midway(listen, game):
    first = sound(tone(LOW, 500, rate=22_050), "aac", "adts", rate=22_050, layout="mono")
    game.write("vocal/a.aac", first + sound(tone(HIGH, 500), "aac", "adts"))
    heard = listen("playEffect:a.aac;", ":1;").hear(1000)
    assert level(heard[: RATE // 2], LOW) > 0.45
    assert level(heard[-RATE // 4 :], HIGH) > 0.45


def test_samples_that_are_no_numbers_do_not_spoil_the_mix(listen, game):
    game.write("vocal/a.wav", sound(np.array([np.nan, np.inf, -np.inf, 1e30] * 50)))
    heard = listen("bgm:mid.wav;", "playEffect:a.wav;", ":1;").hear(1000)
    assert np.abs(heard).max() <= 1
    assert level(heard[-RATE // 4 :], MID) == about(0.125)


@pytest.mark.slow
def test_a_long_file_is_streamed(listen, game):
    game.write("bgm/long.flac", sound(np.zeros(90 * 8000), "flac", "flac", rate=8000))
    tracemalloc.start()
    try:
        ear = listen("bgm:long.flac;", ":1;")
        for _ in range(90):
            ear.hear(1000)
        assert tracemalloc.get_traced_memory()[1] < 8_000_000  # The whole is 35 MB.
    finally:
        tracemalloc.stop()


def test_an_effect_survives_clicks_but_no_other_effect_line(listen):
    ear = listen("playEffect:mid.wav;", ":1;", ":2;", "playEffect:low.wav -id=hum;", ":3;")
    ear.hear(100)
    assert level(ear.next().hear(200), MID) == about(0.5)
    heard = ear.next().hear(300)
    assert (level(heard, MID), level(heard, LOW)) == about((0, 0.5))


def test_loops_are_changed_and_stopped_by_id(listen):
    ear = listen(
        *("playEffect:low.wav -id=a;", "playEffect:mid.wav -id=b;", ":1;"),
        *("playEffect:high.wav -id=a;", "playEffect:mid.wav -id=b -volume=40;", ":2;"),
        *("playEffect:none -id=a;", ":3;"),
    )
    parts = [ear.hear(2500)[-RATE:], ear.next().hear(500), ear.next().hear(500)]
    levels = [[level(part, hertz) for hertz in (LOW, MID, HIGH)] for part in parts]
    assert levels == [about([0.5, 0.5, 0]), about([0, 0.2, 0.5]), about([0, 0.2, 0])]


def test_too_many_loops_are_refused_once(listen):
    ear = listen(*(f"playEffect:mid.wav -id={n} -volume=1;" for n in range(LOOPS + 5)), ":1;")
    assert level(ear.hear(200), MID) == about(LOOPS * 0.005)
    assert [(p.code, p.line) for p in ear.problems] == [("too-many-sounds", LOOPS + 1)]


def test_without_cues_music_and_loops_are_still_right(listen):
    lines = ("bgm:low.wav -enter=5000;", "playEffect:mid.wav -id=a;", "A:1 -high.wav;")
    ear = listen(*lines, "bgm:none -enter=5000;", ":2;", drops_cues=True)
    parts = [ear.hear(300), ear.next().hear(300)]
    levels = [[level(part, hertz) for hertz in (LOW, MID, HIGH)] for part in parts]
    assert levels == [about([0.125, 0.5, 0]), about([0, 0.5, 0])]


def test_only_another_voice_stops_a_voice(listen):
    ear = listen("A:1 -low.wav;", "A:2;", "A:3 -high.wav;")
    ear.hear(100)
    assert level(ear.next().hear(200), LOW) == about(0.5)
    heard = ear.next().hear(300)
    assert (level(heard, LOW), level(heard, HIGH)) == about((0, 0.5))


@pytest.mark.parametrize("is_silent", [False, True])
def test_the_voices_level_is_relative_to_its_peak_so_far(listen, game, is_silent):
    words = [tone(MID, 1000, size) for size in (0.001, 0.2, 0.8, 0.4, 0, 0.2)]
    game.write("vocal/a.wav", sound(np.concatenate(words)))
    ear = listen(":1;", "A:2 -a.wav;", output=SilentOutput(waits=True) if is_silent else None)
    soundtrack = ear.soundtrack
    assert (soundtrack.voice_level(0), soundtrack.next_change(0)) == (None, math.inf)
    ear.now = 10
    ear.next()
    levels = [soundtrack.voice_level(ms) for ms in range(510, 6000, 1000)]
    assert levels == about([0.07, 1, 1, 0.5, 0, 0.25])
    assert soundtrack.next_change(5990) == 6010
    assert (soundtrack.voice_level(6010), soundtrack.next_change(6010)) == (None, math.inf)


def test_a_video_mutes_music_and_voice_and_gives_them_back(listen, game):
    game.write("video/a.mp4", clips.video([RED] * 10, samples=tone(HIGH, 1000)))
    ear = listen("bgm:low.wav -volume=40;", "A:1 -mid.wav;", "playVideo:a.mp4;", ":2;")
    parts = [ear.hear(300), ear.next().hear(300), ear.next().hear(300)]
    levels = [[level(part, hertz) for hertz in (LOW, MID, HIGH)] for part in parts]
    assert levels == [about([0.05, 0.5, 0]), about([0, 0, 0.125]), about([0.05, 0.5, 0])]


@pytest.mark.parametrize(("codec", "kind"), [("libx264", "mp4"), ("libvpx-vp9", "webm")])
@pytest.mark.parametrize("delay", [0, 200])
def test_a_videos_sound_is_at_its_place_in_the_file(listen, game, codec, kind, delay):
    beep = np.concatenate([np.zeros(RATE * 3 // 10), tone(HIGH, 200)])
    game.write("video/a.mp4", clips.video([RED] * 10, codec, kind, samples=beep, sound_delay=delay))
    ear = listen("playVideo:a.mp4;")
    assert onset(ear.hear(1000)) == pytest.approx(300 + delay, abs=2)
    assert ear.problems == []


def test_a_video_that_opens_slowly_catches_up_but_an_effect_loses_nothing(
    listen, game, held_decoders
):
    beep = np.concatenate([np.zeros(RATE * 7), tone(HIGH, 200)])
    game.write("video/a.mp4", clips.video([RED] * 10, samples=beep))
    mixer = listen("playEffect:mid.wav;", "playVideo:a.mp4;").output.mixer
    assert not mixer.mix(5 * RATE, 0, wait=False).any()
    held_decoders.set()
    heard = mixer.mix(3 * RATE, 5000, wait=True)[:, 0]
    assert heard[:RATE] == about(tone(MID, 1000))
    assert onset(heard[RATE * 3 // 2 :]) == pytest.approx(500, abs=2)


@pytest.mark.parametrize("drift", [-100, 100])
def test_a_videos_sound_follows_the_clock_when_the_device_drifts(listen, game, drift):
    beep = np.concatenate([np.zeros(RATE), tone(HIGH, 200)])
    game.write("video/a.mp4", clips.video([RED] * 10, samples=beep))
    mixer = listen("playVideo:a.mp4;").output.mixer
    mixer.mix(RATE // 2, 0, wait=True)
    heard = mixer.mix(RATE, 500 + drift, wait=True)[:, 0]
    assert 500 + drift + onset(heard) == pytest.approx(1000, abs=2)


def test_a_video_needs_no_sound(listen, game):
    game.write("video/a.mp4", clips.video([RED] * 5))
    ear = listen("playVideo:a.mp4;")
    assert not ear.hear(500).any()
    assert ear.problems == []


def test_the_frame_thread_never_waits_for_a_decoder(listen, held_decoders):
    soundtrack = listen("bgm:low.wav;", "A:1 -mid.wav;", output=SilentOutput()).soundtrack
    assert soundtrack.voice_level(500) == 0
    soundtrack.stop_all(600)
    assert soundtrack.voice_level(600) is None


def test_a_missing_file_is_reported_once_and_the_rest_plays(listen):
    ear = listen("bgm:gone.mp3;", "playEffect:mid.wav;", "A:1 -gone.ogg;")
    assert level(ear.hear(300), MID) == about(0.5)
    assert [(p.code, p.line) for p in ear.problems] == [("missing-asset", 1), ("missing-asset", 3)]
    assert ear.soundtrack.voice_level(300) is None


@pytest.mark.parametrize("data", [b"", b"no sound" * 99, b"ffconcat version 1.0\nfile mid.wav\n"])
def test_what_is_no_sound_is_reported_at_its_line(listen, game, capfd, monkeypatch, data):
    monkeypatch.chdir(game.write("bgm/bad.mp3", data).parent)
    ear = listen("; a comment", "bgm:bad.mp3;", ":1;")
    assert not ear.hear(300).any()
    assert [(p.code, p.file, p.line) for p in ear.problems] == [("bad-sound", "scene/start.txt", 2)]
    assert "bgm/bad.mp3" in ear.problems[0].message
    assert capfd.readouterr().err == ""


def test_a_truncated_file_plays_as_far_as_it_goes(listen, game):
    data = sound(tone(MID, 3000), "flac", "flac")
    game.write("vocal/a.flac", data[: len(data) // 2])
    ear = listen("playEffect:a.flac;", ":1;")
    assert level(ear.hear(1000), MID) == about(0.5)
    assert not ear.hear(2000)[RATE:].any()
    assert ear.codes == ["bad-sound"]


@pytest.mark.parametrize(("codec", "kind", "rate"), ENCODINGS[1:8])
def test_random_damage_never_hangs_or_prints(listen, game, capfd, codec, kind, rate):
    whole, dice = sound(tone(MID, 300, rate=rate), codec, kind, rate=rate), random.Random(1)
    for attempt in range(12):
        data = bytearray(whole)
        for _ in range(6):
            data[int(dice.random() ** 3 * len(data))] = dice.randrange(256)
        game.write(f"bgm/{attempt}.ogg", bytes(data))
        ear = listen(f"bgm:{attempt}.ogg;", ":1;")
        assert np.abs(ear.hear(700)).max() <= 1
        assert ear.codes in ([], ["bad-sound"])
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("output", [None, SilentOutput()])
def test_closing_leaves_no_thread_behind(listen, game, output):
    game.write("vocal/long.wav", sound(tone(MID, 9000)))
    before = set(threading.enumerate())
    ear = listen("bgm:low.wav;", "A:1 -long.wav;", "bgm:mid.wav;", "A:2 -long.wav;", output=output)
    ear.next().soundtrack.close()
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
    assert set(threading.enumerate()) <= before
