"""Jobs that die and files that go wrong in mid-play: the fault is told, and play goes on."""

import io

import pytest
from PIL import Image
from support.clips import sound, tone
from support.games import BLUE, FACE, GREEN, RED

from webgal_py.compositor.composition import Composition
from webgal_py.media.sound import SoundDecoder
from webgal_py.project.files import GameFiles
from webgal_py.storage import atomic
from webgal_py.storage.save_slots import SaveSlots

SKY = (2000, 200)
deaths = pytest.mark.parametrize(
    ("error", "code"), [(MemoryError(), "out-of-memory"), (KeyError("odd"), "unexpected-error")]
)


@pytest.fixture
def kill():
    """Until the patch is undone, that function raises."""

    def killing(owner, name, error):
        def die(*_, **__):
            raise error

        patch = pytest.MonkeyPatch()
        patch.setattr(owner, name, die)
        patches.append(patch)
        return patch

    patches = []
    yield killing
    for patch in patches:
        patch.undo()


def places(rig):
    return [(problem.code, problem.file, problem.line) for problem in rig.problems]


@deaths
def test_a_character_whose_job_dies_keeps_its_look_and_takes_the_next(
    game, play, kill, error, code
):
    game.doll()
    rig = play("character:yuki", "character:yuki/+face.sad", "character:yuki/+face.glad")
    patch = kill(Composition, "picture", error)
    assert rig.next().wait(999).pixel(*FACE) == GREEN
    patch.undo()
    assert rig.next().wait(999).pixel(*FACE) == RED
    assert places(rig) == [(code, "scene/start.txt", 2)]


@deaths
def test_a_background_whose_job_dies_is_named(game, play, kill, error, code):
    game.image("background/a.png", (16, 9), RED)
    rig = play(":One", "changeBg:a.png", ":Three")
    kill(GameFiles, "read", error)
    assert rig.next().next().text == "Three"
    assert places(rig) == [(code, "scene/start.txt", 2)]
    assert "background/a.png" in rig.problems[0].message


@deaths
def test_a_decoder_that_dies_is_silent(game, play, kill, error, code):
    game.write("vocal/a.wav", sound(tone(440, 200)))
    kill(SoundDecoder, "samples", error)
    rig = play("Ann:One -a.wav", ":Two")
    assert not rig.speakers.render(500).any()
    assert (rig.next().text, places(rig)) == ("Two", [(code, "scene/start.txt", 1)])


@deaths
def test_what_a_dying_writer_missed_is_written_by_the_end(sit, kill, error, code):
    seat = sit(":One", "setVar:seen=1 -global", ":Two", ":Three").wait(10_000)
    patch = kill(atomic, "write", error)  # Any sooner, and its dialog could take the click.
    seat.click().press("quick_save").wait(10_000)
    seat.store.card("continue").result()  # The writer has had its turn.
    seat.wait(1)
    assert {problem.code for problem in seat.problems} == {code}
    patch.undo()
    seat = sit(title=True)
    assert seat.ui.profile.globals["seen"] == 1
    assert seat.store.load("continue").save.batches[-1].state.dialogue.text == "Two"


@deaths
def test_a_save_whose_reader_dies_is_not_taken_for_damaged(sit, kill, error, code):
    seat = sit(":One").press("quick_save")
    patch = kill(SaveSlots, "open", error)
    assert seat.store.card("quick").result().problem.code == code
    patch.undo()
    seat.store.save("quick", seat.player.playthrough.save()).result()


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "JPEG", "GIF"])
def test_a_truncated_image_is_reported(game, play, kind):
    Image.effect_noise((700, 700), 60).save(data := io.BytesIO(), kind)
    game.write("background/a.png", data.getvalue()[: data.tell() // 2])
    rig = play("changeBg:a.png", ":Two")
    assert (rig.next().text, places(rig)) == ("Two", [("bad-image", "scene/start.txt", 1)])


@pytest.mark.parametrize("share", [0, 0.01, 0.5])
def test_a_truncated_sound_plays_as_far_as_it_goes(game, play, share):
    whole = sound(tone(440, 2000), "flac", "flac")
    game.write("vocal/a.flac", whole[: int(len(whole) * share)])
    rig = play("Ann:One -a.flac", ":Two")
    assert rig.speakers.render(3000).any() == (share == 0.5)
    assert (rig.next().text, places(rig)) == ("Two", [("bad-sound", "scene/start.txt", 1)])


def test_files_deleted_in_mid_play(game, play, tmp_path):
    game.doll()
    game.image("background/a.png", (16, 9), BLUE)
    game.write("bgm/a.wav", sound(tone(440, 200)))
    game.write("scene/next.txt", ":Never")
    rig = play(
        *("changeBg:a.png -next", "character:yuki", "character:yuki/+face.sad"),
        *("bgm:a.wav", "changeScene:next.txt", ":Still here"),
    )
    game.root.rename(tmp_path / "gone")
    assert rig.next().next().wait(999).text == "Still here"
    assert (rig.pixel(*SKY), rig.pixel(*FACE)) == (BLUE, GREEN)
    assert [(code, line) for code, _, line in places(rig)] == [
        ("missing-asset", 3),
        ("missing-asset", 4),
        ("missing-scene", 5),
    ]


def test_the_autosave_is_written_though_its_scene_was_deleted(game, sit):
    seat = sit(":One", ":Two").next()
    (game.root / "scene/start.txt").unlink()
    seat.close()
    seat = sit(":One", ":Two", title=True)
    assert seat.store.load("continue").save.batches[-1].state.dialogue.text == "Two"
