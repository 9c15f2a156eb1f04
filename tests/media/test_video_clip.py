"""Encoded files in, the frames that a clip gives out."""

import io
import random

import pytest
from PIL import Image
from support import clips
from support.games import BLUE, RED

from webgal_py.media import container
from webgal_py.media.video import HEAD_BYTES, VideoClip, is_video
from webgal_py.project.files import GameFiles

ORANGE = (200, 120, 40)
CODECS = [("libx264", "mp4"), ("libx265", "mp4"), ("libvpx-vp9", "webm"), ("libx264", "matroska")]
INDEX_FIRST = {"movflags": "frag_keyframe+empty_moov"}


def numbered(count):
    """Greys that tell which frame they are."""
    return [(index * 5,) * 3 for index in range(count)]


def colour(frame, x=0.5, y=0.5):
    image = Image.frombytes("RGBA", frame.size, frame.data)
    return image.getpixel((int(x * image.width), int(y * image.height)))


def number_at(clip, ms):
    return round(colour(clip.frame_at(ms, wait=True))[1] / 5)


def near(*levels):
    return pytest.approx(levels, abs=4)


@pytest.fixture
def clip_of(game):
    opened = []

    def start(data, name="clip.mp4", *, loop=False, fit=(1280, 720)):
        if data is not None:
            game.write(f"video/{name}", data)
        opened.append(VideoClip(GameFiles(game.root), "video", name, loop=loop, fit=fit))
        return opened[-1]

    yield start
    for clip in opened:
        clip.close()


@pytest.mark.parametrize(("codec", "kind"), CODECS)
def test_gives_the_frame_that_is_due_whatever_the_extension(clip_of, codec, kind):
    clip = clip_of(clips.video(numbered(50), codec, kind), "clip.png")
    times = [0, 99, 100, 250, 4321, 4400, 1234, 0, 4999, 60_000, 2000]
    assert [number_at(clip, ms) for ms in times] == [0, 0, 1, 2, 43, 44, 12, 0, 49, 49, 20]
    assert (clip.size, clip.duration, clip.problem) == ((64, 36), 5000, None)
    assert (clip.has_ended(4999), clip.has_ended(5000)) == (False, True)


@pytest.mark.parametrize(("codec", "kind"), CODECS)
def test_a_loop_comes_round(clip_of, codec, kind):
    clip = clip_of(clips.video(numbered(15), codec, kind), loop=True)
    assert [number_at(clip, ms) for ms in range(0, 4500, 100)] == list(range(15)) * 3
    assert number_at(clip, 1500 * 100_000 + 730) == 7
    assert not clip.has_ended(1e9)


def test_a_file_that_states_no_length_loops_too(clip_of):
    clip = clip_of(clips.video(numbered(15), "libvpx-vp9", "webm", muxing={"live": "1"}), loop=True)
    assert [number_at(clip, ms) for ms in (0, 1400, 1500, 30_720, 200)] == [0, 14, 0, 7, 2]
    assert (clip.duration, clip.problem) == (1500, None)


def test_an_unchanged_frame_is_the_same_object(clip_of):
    clip = clip_of(clips.video(numbered(5)))
    frame = clip.frame_at(110, wait=True)
    assert clip.frame_at(190) is frame
    assert clip.frame_at(200, wait=True) is not frame


def test_it_lasts_until_its_sound_ends(clip_of):
    clip = clip_of(clips.video(numbered(5), samples=clips.tone(440, 2000)))
    assert number_at(clip, 1500) == 4
    assert (clip.duration, clip.problem) == (pytest.approx(2000, abs=30), None)


@pytest.mark.parametrize(
    "options",
    [
        {"matrix": "ITU709"},
        {"matrix": "ITU601"},
        {"matrix": "ITU709", "full_range": True},
        {"matrix": "ITU601", "full_range": True, "codec": "libvpx-vp9", "container": "webm"},
        {"matrix": "ITU601", "tagged": False},
        {"matrix": "ITU709", "tagged": False, "size": (1280, 720)},
        {"pixels": "yuv420p10le", "codec": "libx265"},
    ],
)
def test_colours_follow_the_matrix_and_range(clip_of, options):
    frame = clip_of(clips.video([ORANGE] * 3, **options)).frame_at(0, wait=True)
    assert colour(frame) == near(*ORANGE, 255)


def test_alpha_is_premultiplied(clip_of):
    data = clips.video([(*ORANGE, 128)], "libvpx-vp9", "webm", pixels="yuva420p")
    assert colour(clip_of(data).frame_at(0, wait=True)) == near(100, 60, 20, 128)


def test_a_phone_video_stands_upright(clip_of):
    picture = Image.new("RGB", (64, 36), BLUE)
    picture.paste(RED, (0, 0, 32, 36))
    clip = clip_of(clips.video([picture], rotation=-90))
    frame = clip.frame_at(0, wait=True)
    assert clip.size == frame.size == (36, 64)
    assert (colour(frame, y=0.2), colour(frame, y=0.8)) == (near(*RED, 255), near(*BLUE, 255))


@pytest.mark.parametrize(
    ("fit", "size"), [((50, 50), (50, 14)), ((999, 18), (64, 18)), ((999, 999), (128, 36))]
)
def test_frames_are_no_larger_than_needed(clip_of, fit, size):
    clip = clip_of(clips.video([ORANGE], aspect=2), fit=fit)
    frame = clip.frame_at(0, wait=True)
    assert (clip.size, frame.size, len(frame.data)) == ((128, 36), size, size[0] * size[1] * 4)


@pytest.mark.parametrize("loop", [False, True])
def test_a_truncated_file_plays_as_far_as_it_goes(clip_of, capfd, loop):
    data = clips.video(numbered(50), "libvpx-vp9", "webm")
    clip = clip_of(data[: len(data) * 2 // 3], loop=loop)
    assert number_at(clip, 500) == 5
    assert 0 <= number_at(clip, 4900) < 40
    assert clip.problem.code == "bad-video"
    assert clip.duration < 4000
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("data", [b"", b"no video" * 99, clips.sound(clips.tone(440, 50))])
def test_what_is_no_video_ends_at_once(clip_of, capfd, data):
    clip = clip_of(data, loop=True)
    assert clip.frame_at(0, wait=True) is None
    assert (clip.problem.code, clip.problem.file) == ("bad-video", "video/clip.mp4")
    assert clip.has_ended(0)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(("codec", "kind"), CODECS[:3])
@pytest.mark.slow
def test_random_damage_never_hangs_or_prints(clip_of, capfd, codec, kind):
    whole, dice = clips.video(numbered(20), codec, kind), random.Random(1)
    for attempt in range(25):
        data = bytearray(whole)
        for _ in range(8):
            data[dice.randrange(len(data))] = dice.randrange(256)
        clip = clip_of(bytes(data), f"{attempt}.mp4", loop=attempt % 2 == 0)
        frames = [clip.frame_at(ms, wait=True) for ms in (0, 1500, 9000, 300)]
        assert all(frames) or clip.problem.code == "bad-video"
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("name", "code"), [("gone.mp4", "missing-asset"), ("../../out.mp4", "unsafe-path")]
)
def test_only_the_games_files_are_opened(clip_of, game, name, code):
    (game.root.parent / "out.mp4").write_bytes(clips.video([RED]))
    clip = clip_of(None, name)
    assert clip.frame_at(0, wait=True) is None
    assert clip.problem.code == code


@pytest.mark.parametrize("whitelisted", [False, True])
@pytest.mark.parametrize(
    "playlist",
    [
        "ffconcat version 1.0\nfile other.mp4\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{other}\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_opens_nothing(clip_of, game, monkeypatch, playlist, whitelisted):
    other = game.write("video/other.mp4", clips.video([RED] * 10, muxing=INDEX_FIRST))
    monkeypatch.chdir(other.parent)
    if whitelisted:  # The guards behind the first must hold on their own.
        monkeypatch.setitem(container._GUARDS, "format_whitelist", "concat,hls,mov")
    clip = clip_of(playlist.format(other=other).encode(), "list.m3u8")
    assert clip.frame_at(0, wait=True) is None
    assert clip.problem.code == "bad-video"


def test_first_bytes_tell_videos_from_pictures():
    def saved(kind):
        Image.new("RGB", (8, 8)).save(file := io.BytesIO(), kind)
        return file.getvalue()

    videos = [clips.video([RED] * 5, codec, kind) for codec, kind in CODECS]
    others = [b"", *map(saved, ("PNG", "JPEG", "WEBP", "GIF", "AVIF"))]
    assert all(is_video(data[:HEAD_BYTES]) for data in videos)
    assert not any(is_video(data[:HEAD_BYTES]) for data in others)
