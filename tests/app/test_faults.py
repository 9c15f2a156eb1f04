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


def places(driver):
    return [(problem.code, problem.file, problem.line) for problem in driver.problems]


@deaths
def test_a_character_whose_job_dies_keeps_its_look_and_takes_the_next(
    game, play, kill, error, code
):
    game.doll()
    driver = play("character:yuki", "character:yuki/+face.sad", "character:yuki/+face.glad")
    patch = kill(Composition, "picture", error)
    assert driver.next().wait(999).pixel(*FACE) == GREEN
    patch.undo()
    assert driver.next().wait(999).pixel(*FACE) == RED
    assert places(driver) == [(code, "scene/start.txt", 2)]


@deaths
def test_a_background_whose_job_dies_is_named(game, play, kill, error, code):
    game.image("background/a.png", (16, 9), RED)
    driver = play(":One", "changeBg:a.png", ":Three")
    kill(GameFiles, "read", error)
    assert driver.next().next().text == "Three"
    assert places(driver) == [(code, "scene/start.txt", 2)]
    assert "background/a.png" in driver.problems[0].message


@deaths
def test_a_decoder_that_dies_is_silent(game, play, kill, error, code):
    game.write("vocal/a.wav", sound(tone(440, 200)))
    kill(SoundDecoder, "samples", error)
    driver = play("Ann:One -a.wav", ":Two")
    assert not driver.speakers.render(500).any()
    assert (driver.next().text, places(driver)) == ("Two", [(code, "scene/start.txt", 1)])


@deaths
def test_what_a_dying_writer_missed_is_written_by_the_end(launch, kill, error, code):
    app = launch(":One", "setVar:seen=1 -global", ":Two", ":Three").wait(10_000)
    patch = kill(atomic, "write", error)  # Any sooner, and its dialog could take the click.
    app.click().press("quick_save").wait(10_000)
    app.store.summary("continue").result()  # The writer has had its turn.
    app.wait(1)
    assert {problem.code for problem in app.problems} == {code}
    patch.undo()
    app = launch(title=True)
    assert app.ui.profile.globals["seen"] == 1
    assert app.store.load("continue").save.batches[-1].state.dialogue.text == "Two"


@deaths
def test_a_save_whose_reader_dies_is_not_taken_for_damaged(launch, kill, error, code):
    app = launch(":One").press("quick_save")
    patch = kill(SaveSlots, "data", error)
    assert app.store.summary("quick").result().problem.code == code
    patch.undo()
    app.store.save("quick", app.player.playthrough.save()).result()


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "JPEG", "GIF"])
def test_a_truncated_image_is_reported(game, play, kind):
    Image.effect_noise((700, 700), 60).save(data := io.BytesIO(), kind)
    game.write("background/a.png", data.getvalue()[: data.tell() // 2])
    driver = play("changeBg:a.png", ":Two")
    assert (driver.next().text, places(driver)) == ("Two", [("bad-image", "scene/start.txt", 1)])


@pytest.mark.parametrize("share", [0, 0.01, 0.5])
def test_a_truncated_sound_plays_as_far_as_it_goes(game, play, share):
    whole = sound(tone(440, 2000), "flac", "flac")
    game.write("vocal/a.flac", whole[: int(len(whole) * share)])
    driver = play("Ann:One -a.flac", ":Two")
    assert driver.speakers.render(3000).any() == (share == 0.5)
    assert (driver.next().text, places(driver)) == ("Two", [("bad-sound", "scene/start.txt", 1)])


def test_files_deleted_in_mid_play(game, play, tmp_path):
    game.doll()
    game.image("background/a.png", (16, 9), BLUE)
    game.write("bgm/a.wav", sound(tone(440, 200)))
    game.write("scene/next.txt", ":Never")
    driver = play(
        *("changeBg:a.png -next", "character:yuki", "character:yuki/+face.sad"),
        *("bgm:a.wav", "changeScene:next.txt", ":Still here"),
    )
    game.root.rename(tmp_path / "gone")
    assert driver.next().next().wait(999).text == "Still here"
    assert (driver.pixel(*SKY), driver.pixel(*FACE)) == (BLUE, GREEN)
    assert [(code, line) for code, _, line in places(driver)] == [
        ("missing-asset", 3),
        ("missing-asset", 4),
        ("missing-scene", 5),
    ]


def test_the_autosave_is_written_though_its_scene_was_deleted(game, launch):
    app = launch(":One", ":Two").next()
    (game.root / "scene/start.txt").unlink()
    app.close()
    app = launch(":One", ":Two", title=True)
    assert app.store.load("continue").save.batches[-1].state.dialogue.text == "Two"
