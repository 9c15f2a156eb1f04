"""The mess that real WebGAL games contain, and the kinds of bug that their players reported."""

import pytest
from PIL import Image
from support import clips
from support.games import BODY, FACE, GREEN, GREY, RED


@pytest.fixture(autouse=True)
def assets(game):
    for path in ("background/a.png", "figure/a.png", "figure/mei/a.png"):
        game.image(path, (16, 9), RED)
    for path in ("bgm/a.mp3", "bgm/雨 (2).mp3", "vocal/v.wav"):
        game.write(path, b"")


@pytest.mark.parametrize(
    ("scene", "spoken", "codes"),
    [
        ("Mei:Hi", ["Mei:Hi"], []),
        ("choose:Yes|No;\n:On", [":On"], []),
        ("choose:Go:nowhere;\n:On", [":On"], ["unknown-label"]),
        ("choose:Go:gone.txt;\n:On", [":On"], ["missing-scene"]),
        ("setBgAni:fade 2s;\nsetFigAni:a;\nsetBgFilter:b;", [], ["retired-command"] * 3),
        ("setVar:n=Ann\nchoose:(sigh) I'm off|(n=='Ann')->Hi\n:On", [":On"], []),
        ("A:one;\rB:two;\rC:three;\n", ["A:one", "B:two", "C:three"], []),
        ("bgm：a.mp3； comment", [], ["full-width-colon"]),
        ("changebg:a.png;", ["changebg:a.png"], []),
        ("changeBg:gone.png;\n:On", [":On"], ["missing-asset"]),
        ("Mei:Hi -v.wav ;", ["Mei:Hi"], []),
        ("changeFigure:a.PNG;\nchangeFigure:mei\\a.png;\nchangeFigure:a.png -center;", [], []),
        ("Mei:Wait - no;", ["Mei:Wait"], ["cut-text"]),
        ("Mei:Fine -hold -animationFlag=on;", ["Mei:Fine"], []),
        ("Mei:Yes; no", ["Mei:Yes"], []),
        ("Meet at 9:30;", ["Meet at 9:30"], []),
        ("Ann:Oh\nMei：Hi；", ["Ann:Oh", "Ann:Mei：Hi；"], ["full-width-colon"]),
        ("\ufeffMei:Hi\r\nMei:Ho\r\n", ["Mei:Hi", "Mei:Ho"], []),
        ("jumpLabel:nowhere;\n:On", [":On"], ["unknown-label"]),
        ("bgm:https://example.invalid/a.mp3;", [], ["unsafe-path"]),
        ("playEffect:gone.mp3;\n:On -continue;\n:And on", [":On", ":And on"], ["missing-asset"]),
        ("Mei:Hi -when=1>;", [], ["bad-expression"]),
        ("Mei:[red](style=color:#c00\\;);", ["Mei:red"], []),
        ("Mei:a\\;b\\|c\\:d;", ["Mei:a;b|c:d"], []),
        ("jumpLabel:a\nlabel:a\n:First\nlabel:a\n:Last", [":Last"], []),
    ],
)
def test_transcript(game, scene, spoken, codes):
    transcript = game.run(scene)
    assert [f"{event['speaker']}:{event['text']}" for event in transcript.of("say")] == spoken
    assert (transcript.codes, transcript.end["reason"]) == (codes, "end")


@pytest.mark.parametrize("line", ["bgm: a.mp3;", "  bgm:a.mp3;", "bgm:雨 (2).mp3;"])
def test_music_lines(game, line):
    transcript = game.run(line)
    assert (transcript.end["music"], transcript.codes) == (line.partition(":")[2].strip(" ;"), [])


@pytest.mark.parametrize(
    ("scene", "targets", "stops", "codes"),
    [
        ("changeFigure:a.png -left;\nchangeFigure: -left;", [], 2, []),
        ("changeFigure:a.png -left-next;", ["fig-center"], 1, ["glued-arguments"]),
        ("changeFigure:a.png -id = x  - next;", ["x"], 0, []),
        ("changeFigure:a.png -transform={x:1};", ["fig-center"], 1, ["bad-json"]),
    ],
)
def test_figure_lines(game, scene, targets, stops, codes):
    transcript = game.run(scene)
    assert (list(transcript.figures), transcript.end["stops"]) == (targets, stops)
    assert transcript.codes == codes


def test_a_transform_and_a_named_entry_both_apply(game, play):
    line = 'changeBg:a.png -transform={"blur":"5"} -enter=shake;'
    assert game.run(line).end["stage"]["bg-main"]["transform"]["blur"] == 5
    assert play().wait(150).box()[2] == pytest.approx(2460, abs=8)


def test_images_are_decoded_by_content(game, play):
    Image.new("RGB", (16, 9), GREEN).save(game.root / "background/a.png", "JPEG")
    assert play("changeBg:a.png").wait(1500).pixel(9, 9) == pytest.approx(GREEN, abs=3)


def test_every_row_of_a_line_shows(play):
    driver = play(":H|H|H", size=(1280, 720)).wait(2000)
    text = driver.frame().crop((150, 556, 400, 696)).convert("L").point(lambda level: level > 150)
    assert len("".join(" x"[lit] for lit in text.getprojection()[1]).split()) == 3


def test_skipping_through_nested_calls_gives_the_state_that_clicking_gives(game, play):
    game.write("scene/a.txt", "changeFigure:a.png -left\ncallScene:b.txt\nintro:A\n:Back")
    game.write("scene/b.txt", "setVar:n=random(99)\nwait:900\nchangeBg:a.png\n:Deep -notend")
    lines = ("callScene:a.txt", "setAnimation:jump -target=fig-left", "callScene:b.txt", "choose:A")
    clicked, skipped = play(*lines), play()
    while clicked.screen.menu is None:
        clicked.click()
    skipped.player.skipping = True
    assert skipped.wait(1000).player.batch.state == clicked.player.batch.state
    assert skipped.wait(5000).frame() == clicked.wait(5000).frame()


def test_no_double_click_skips_a_skip_off_video(game, play):
    game.write("video/a.mp4", clips.video([RED] * 5))
    driver = play("playVideo:a.mp4 -skipOff;", ":After")
    assert [driver.click().click().text, driver.wait(500).text] == ["", "After"]


def test_a_shared_body_never_turns_see_through(game, play):
    for name in ("smile", "sad"):
        game.image(f"figure/{name}.png", (100, 200), GREY)
    driver = play("changeBg:a.png -next", "changeFigure:smile.png", "changeFigure:sad.png").next()
    assert {driver.wait(50).pixel(*BODY) for _ in range(10)} == {GREY}


def test_covered_layers_stay_hidden_at_half_alpha(game, play):
    game.doll()
    driver = play('character:yuki -transform={"alpha":0.5}').wait(300)
    assert driver.pixel(*FACE) == pytest.approx((0, 128, 0), abs=1)


def test_achievements_reach_the_hook(game):
    heard = []
    lines = ["callSteam: -achievementId=FIRST", "callSteam: -achievementId=NO -when=false"]
    game.run(*lines, on_achievement=heard.append)
    assert heard == ["FIRST"]


def test_a_large_webp_animation_of_one_frame_is_a_still(game, play):
    file = game.root / "background/b.webp"
    frames = [Image.new("RGB", (800, 600), color) for color in (GREEN, RED)]
    frames[0].save(file, save_all=True, append_images=frames[1:], lossless=True)
    chunks = file.read_bytes()[8 : file.read_bytes().rindex(b"ANMF")]
    file.write_bytes(b"RIFF" + len(chunks).to_bytes(4, "little") + chunks)
    driver = play("changeBg:b.webp").wait(1500)
    assert (driver.pixel(9, 9), driver.problems) == (GREEN, [])
