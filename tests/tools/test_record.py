"""`record`, judged by decoding what it writes."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import av
import numpy as np
import pytest
from support import clips
from support.fights import CAST, HIT, FightBuilder
from support.games import BLUE, DEMO, GREEN, RED, cli, environment
from support.models import HAND_AT_REST, HAND_RAISED, write_live2d

from webgal_py.diagnostics import GameError, Reporter
from webgal_py.project import limits
from webgal_py.project.game import open_game
from webgal_py.story.options import Options
from webgal_py.story.route import Route
from webgal_py.tools import offscreen
from webgal_py.tools.record import launch, mp4
from webgal_py.tools.record.options import RecordOptions

QUICK = Options(text_speed=100, auto_speed=100)
COLORS = {"red": RED, "green": GREEN, "blue": BLUE, "skin": (224, 172, 140)}


class Video:
    def __init__(self, path):
        with av.open(str(path)) as file:
            self.frames = list(file.decode(video=0))
        with av.open(str(path)) as file:
            self.sound_codec = file.streams.audio[0].codec_context.name
            self.samples = np.concatenate([f.to_ndarray()[0] for f in file.decode(audio=0)])

    def picture(self, number):
        frame = self.frames[number]
        return frame.to_ndarray(format="rgb24", src_colorspace="ITU709").astype(int)

    def color(self, number):
        """The name of the background, seen near the top left corner."""
        pixel = self.picture(number)[4, 4]
        return next((name for name, rgb in COLORS.items() if abs(pixel - rgb).max() <= 4), None)


def cut(color):
    return f"changeBg:{color}.png -duration=0 -enterDuration=0 -exitDuration=0 -next"


@pytest.fixture
def record(game, opengl, tmp_path, monkeypatch):
    class Shared:
        """The session's OpenGL context stays."""

        def close(self):
            pass

    monkeypatch.setattr(offscreen, "open_hidden", Shared)
    for name, color in COLORS.items():
        game.image(f"background/{name}.png", (64, 36), color)

    def run(*lines, route=None, load=None, size=(128, 72), fps=10, options=QUICK, **more):
        if lines:
            game.scene(*lines)
        problems, plan = [], RecordOptions(tmp_path / "out.mp4", size, fps, options, **more)
        report = Reporter(problems.append)
        made = launch.record(
            open_game(game.root), route or Route(), plan, report, lambda *step: None, load
        )
        video = Video(plan.out)
        video.made, video.codes = made, [problem.code for problem in problems]
        assert len(video.frames) == made.frames
        return video

    return run


@pytest.mark.parametrize(("fps", "changes"), [(30, (15, 31)), (7, (4, 8))])
def test_frame_n_shows_its_own_time_and_a_sound_starts_at_its_own_sample(
    game, record, fps, changes
):
    tone = clips.tone(1000, 200) * np.linspace(1, 0, 9600)
    game.write("vocal/tone.wav", clips.sound(tone))
    video = record(
        *(cut("red"), "wait:500", cut("skin"), "wait:510"),
        *(cut("blue"), "playEffect:tone.wav", "wait:500"),
        fps=fps,
    )
    colors = [video.color(n) for n in range(len(video.frames))]
    assert (colors[0], colors.index("skin"), colors.index("blue")) == ("red", *changes)
    assert [frame.time for frame in video.frames[:3]] == pytest.approx([0, 1 / fps, 2 / fps])
    start = 1010 * 48
    near = video.samples[start - 2000 : start + 2000 + len(tone)]
    assert np.correlate(near, tone).argmax() == 2000
    assert abs(len(video.samples) - len(colors) * 48_000 / fps) < 1024


def test_a_timed_choice_takes_the_routes_answer_and_no_more_than_its_time(record):
    lines = (cut("red"), "choose:A:a|B:b -timeout=300 -default=2", "label:a", cut("green"))
    video = record(*lines, "wait:3000", "end", "label:b", cut("blue"), "wait:3000")
    colors = [video.color(n) for n in range(len(video.frames))]
    assert (colors.index("green"), set(colors)) == (5, {"red", "green"})
    assert colors.count("green") >= 30


def test_pauses_within_a_line_take_their_time(record):
    plain, timed, clicked = (
        record(f":[A]({note})B", ":End").made.frames
        for note in ("pause=0", "pause=2000", "pause=click")
    )
    assert timed - plain == pytest.approx(20, abs=1)
    assert clicked - plain == pytest.approx(QUICK.auto_pause / 100, abs=1)


def test_the_file_is_what_browsers_take_even_with_no_sound_and_an_odd_size(record, tmp_path):
    video = record(cut("green"), "wait:300", size=(127, 71))
    with av.open(str(tmp_path / "out.mp4")) as file:
        codec = file.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt, codec.width, codec.height) == (
            "h264",
            "yuv420p",
            128,
            72,
        )
        tags = (codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range)
        assert tags == (1, 1, 1, 1)
    data = (tmp_path / "out.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    assert (video.sound_codec, abs(video.samples).max(), video.color(0)) == ("aac", 0, "green")


def test_without_libx264_another_encoder_is_used_and_named(record, monkeypatch):
    monkeypatch.setattr(mp4, "ENCODERS", ("not-built-in", "mpeg4"))
    video = record(cut("skin"), "wait:300")
    assert (video.codes, video.color(2)) == (["video-encoder"], "skin")


def test_only_what_moves_is_drawn_and_that_changes_no_frame(game, record, monkeypatch):
    from webgal_py.tools.record.auto_player import AutoPlayer

    game.doll(blink=["face.sad"], talk=["face.glad"])
    game.write("vocal/voice.wav", clips.sound(clips.tone(300, 600)))
    game.write("video/film.mp4", clips.video([RED, GREEN, BLUE]))
    lines = (
        *("changeBg:red.png -next", "character:yuki -next", "yuki:Hello there.", "wait:4000"),
        *("yuki:Voiced. -voice.wav", "setAnimation:shake -target=yuki", "character:yuki/winter"),
        *("choose:A:a|B:a", "label:a", "playVideo:film.mp4", "intro:One|Two -delayTime=200"),
        *("character:none -next", "changeBg:blue.png", "wait:2000"),
    )
    sparing, real = record(*lines), AutoPlayer.draw

    def always(self, **how):
        self._is_stale = True
        return real(self, **how)

    monkeypatch.setattr(AutoPlayer, "draw", always)
    thorough = record()
    assert sparing.made.drawn < 0.6 * thorough.made.drawn == 0.6 * sparing.made.frames
    assert all(
        (sparing.picture(n) == thorough.picture(n)).all() for n in range(sparing.made.frames)
    )
    assert (sparing.samples == thorough.samples).all()


def test_answers_are_acted_out_and_lead_where_run_leads(game, record, monkeypatch):
    from webgal_py.app.screen import Screen

    seen, real = [], Screen.draw

    def spy(screen, now, **how):
        shown = screen.menu.focus if screen.menu else screen.prompt and screen.prompt.field.text
        if shown is not None and seen[-1:] != [shown]:
            seen.append(shown)
        real(screen, now, **how)

    monkeypatch.setattr(Screen, "draw", spy)
    lines = (
        *(cut("red"), "choose:(0)->Hidden:a|Left:a|Right:b", "label:a", "end", "label:b"),
        *("getUserInput:name -defaultValue=Ann -rule=^.{2}$", cut("green") + ' -when=name=="小雪"'),
        "wait:300",
    )
    route = Route(choices=[2], inputs=["too long", "小雪"])
    video = record(*lines, route=route, size=(320, 180))
    assert seen == [1, "Ann", "小", "小雪"]
    assert (video.color(-1), video.codes) == ("green", ["bad-input"])
    left = record(route=Route(choices=[1]), size=(320, 180))
    assert abs(left.picture(10) - video.picture(10)).max() > 100


def test_a_fight_is_recorded_in_slow_motion_with_its_sound_and_its_outcome(game, record):
    game.write("vocal/thud.wav", clips.sound(clips.tone(400, 200)))
    blow = "section(1000){timescale(0,0.5);impact(500);playsound(500,a,s,0,thud,false);};"
    arena = FightBuilder(game).skill(blow + HIT)
    game.image("figure/dot.png", (4, 40), GREEN)
    video = record(
        *(cut("red"), *arena.opening, CAST, cut("blue") + " -when=B.hp==90", "wait:300"),
        interface=False,
    )
    assert [video.color(n) for n in range(len(video.frames))].index("blue") == 20
    assert abs(video.samples[:45_000]).max() < 0.01 < abs(video.samples[50_000:56_000]).max()
    assert video.codes == []


def test_stop_and_load_count_as_in_run(game, record, tmp_path):
    lines = (
        cut("red"),
        ":One",
        cut("green"),
        ":Two",
        cut("blue"),
        "choose:A:a",
        "label:a",
        cut("skin"),
    )
    assert record(*lines, route=Route(stop=2)).color(-1) == "green"
    assert record(route=Route(stop=3)).color(-1) == "blue"
    assert record(route=Route(stop=9)).codes == ["no-such-stop"]
    game.run(stop=2, save=tmp_path / "save.json")
    loaded = record(route=Route(stop=2), load=tmp_path / "save.json")
    assert (loaded.color(0), loaded.color(-1)) == ("green", "blue")


def test_speeds_set_the_pace_and_no_ui_leaves_the_stage_alone(record):
    quick = record(cut("red"), "Yuki:A line to read.")
    slow_text = record(options=Options(text_speed=0, auto_speed=100))
    slow_auto = record(options=Options(text_speed=100, auto_speed=0))
    assert quick.made.frames + 5 < min(slow_text.made.frames, slow_auto.made.frames)
    bare = record(interface=False)
    assert abs(bare.picture(5) - RED).max() <= 4 < abs(quick.picture(5) - RED).max()
    assert bare.made.frames == quick.made.frames


def test_a_voice_is_heard_out_also_before_a_choice_and_at_the_end(game, record):
    game.write("vocal/long.wav", clips.sound(clips.tone(300, 2500)))
    for lines in ([":Hi -long.wav -next"], [":Hi -long.wav -next", "choose:A:a", cut("red")]):
        video = record(*lines)
        assert abs(video.samples[117_000:119_000]).max() > 0.4
        assert video.color(24) is None


def test_the_mix_is_turned_up_whole_and_fades_at_the_end(game, record):
    game.write("bgm/music.wav", clips.sound(clips.tone(400, 3000, 0.2)))
    game.write("vocal/voice.wav", clips.sound(clips.tone(2000, 500, 0.2)))
    alone = record("bgm:music.wav", "wait:1000").samples
    assert abs(alone[24_000:48_000]).max() == pytest.approx(0.2, rel=0.1)
    assert abs(alone[71_000:]).max() < 0.02
    both = record("bgm:music.wav", ":Hi -voice.wav").samples
    spectrum = abs(np.fft.rfft(both[4800:19_200]))
    assert spectrum[600] / spectrum[120] == pytest.approx(4, rel=0.1)


@pytest.mark.parametrize("body", [":Again.", "wait:400"])
def test_a_story_that_loops_for_ever_ends_with_a_warning(record, monkeypatch, body):
    monkeypatch.setattr(limits, "STOPS", 500)
    monkeypatch.setattr(limits, "WORK_WITHOUT_A_STOP", 5000)
    video = record(cut("red"), "wait:3000", "label:a", body, "jumpLabel:a", fps=2)
    assert video.codes == ["recording-cut"]
    assert len(video.frames) / 2 == pytest.approx(3 + limits.RECORDING_LOOP_SECONDS, abs=1)


def test_a_loop_that_takes_no_time_and_a_wait_that_takes_days_end_too(record, monkeypatch):
    monkeypatch.setattr(limits, "WORK_WITHOUT_A_STOP", 2000)
    assert record("label:a", "wait:0", "jumpLabel:a").codes == ["endless-loop"]
    video = record("wait:999999999", max_seconds=1.5)
    assert (video.codes, len(video.frames)) == (["recording-cut"], 15)


@pytest.mark.parametrize("name", ["none/out.mp4", "game", "x" * 300])
def test_an_unwritable_target_fails_before_anything_is_played(game, record, tmp_path, name):
    game.scene("changeBg:missing.png")
    with pytest.raises(GameError) as raised:
        launch.record(
            open_game(game.root), Route(), RecordOptions(tmp_path / name), pytest.fail, pytest.fail
        )
    assert raised.value.diagnostic.code == "unwritable-file"


def test_the_command_records_the_demo_the_same_way_twice_and_keeps_no_player_data(tmp_path):
    flags = ("--scene", "platform.txt", "--size", "160x90", "--fps", 5, "--max-seconds", 1)
    for name in ("a.mp4", "b.mp4"):
        # On several threads, Mesa's software renderer may round a few pixels either way.
        result = cli("record", DEMO, *flags, "-o", name, cwd=tmp_path, LP_NUM_THREADS="0")
        assert (result.returncode, result.stdout) == (0, f"Wrote {name}: 0:01.0, 160x90, 5 fps\n")
        assert result.stderr.startswith("warning[recording-cut]")
    assert (tmp_path / "a.mp4").read_bytes() == (tmp_path / "b.mp4").read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.mp4", "b.mp4"]
    refused = cli("record", DEMO, "-o", tmp_path / "none/a.mp4")
    assert (refused.returncode, "none/a.mp4 cannot be written" in refused.stderr) == (1, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_bar_and_ctrl_c_keeps_the_old_file(game, tmp_path):
    game.scene("wait:600000")
    (out := tmp_path / "videos/old.mp4").parent.mkdir()
    out.write_text("old")
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "webgal_py", "record", game.root, "-o", out]
    with subprocess.Popen(command, stderr=theirs, env=environment(TERM="xterm")) as process:
        os.close(theirs)
        shown, deadline = b"", time.monotonic() + 60
        while b"Recording" not in shown and time.monotonic() < deadline:
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT if b"Recording" in shown else signal.SIGKILL)
        with suppress(OSError):
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    assert (process.returncode, b"Traceback" in shown, b"%" in shown) == (130, False, True)
    assert [(path.name, path.read_text()) for path in out.parent.iterdir()] == [("old.mp4", "old")]


def test_a_model_moves_and_the_video_waits_for_its_last_motion(game, record):
    write_live2d(game, 2)
    game.write("figure/toy/wave.mtn", "$fps=1\nArm=0,0,0,1,1")
    video = record("changeFigure:toy/model.json -motion=wave -duration=0 -next", size=(256, 144))

    def has_hand(number, x, y):
        return abs(video.picture(number)[int(y / 10), int(x / 10)] - RED[:3]).max() < 20

    assert (has_hand(15, *HAND_AT_REST), has_hand(15, *HAND_RAISED)) == (True, False)
    assert (has_hand(-1, *HAND_AT_REST), has_hand(-1, *HAND_RAISED)) == (False, True)
    assert video.codes == []
