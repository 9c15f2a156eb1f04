import pytest
from support.editing import Editor, LspClient
from support.games import BLUE, RED, GameFolder

POSED = {
    "pose": {"stand": {"src": "body.png"}, "sit": {"src": "coat.png"}},
    "face": {
        "calm": {"src": "calm.png"},
        "sad": {"src": "sad.png", "when": "pose.stand"},
        "glad": {"src": "glad.png", "when": "pose.sit"},
    },
    "hat": {"src": "hat.png", "y": 100},
}


def furnish(game):
    presets = {"default": ["pose.stand", "face.calm"], "resting": ["pose.sit", "face.calm"]}
    game.doll("yuki", components=POSED, presets=presets, speakers=["小雪"])
    game.image("background/教室.png", (64, 36), BLUE)
    game.image("background/night/street.png", (64, 36), RED)
    game.image("figure/cat.png", (8, 8), RED)
    game.write("vocal/hello.ogg", b"")
    game.write("animation/wobble.json", [{"duration": 100, "position": {"x": 5}}])
    game.write("config.txt", "Game_name:Test;\nLives:3;\n")
    game.write("scene/start.txt", "changeScene:two.txt;\n")
    two = "\ufeffsetVar:好感=1;\r\nAnn:😀 {好感} -when=好感>0;\r\nchangeFigure:cat.png -id=tom;\r\n"
    game.write("scene/two.txt", two)
    return game


@pytest.fixture(scope="module")
def client():
    client = LspClient(locale="en")
    yield client
    assert client.close() == 0


@pytest.fixture(scope="module")
def shared_game(tmp_path_factory):
    return furnish(GameFolder(tmp_path_factory.mktemp("游戏 #1").resolve()))


@pytest.fixture
def editor(client, shared_game):
    """In a game whose files no test changes."""
    yield Editor(client, shared_game)
    complaints, client.complaints = client.complaints, []
    assert complaints == []


@pytest.fixture
def own_editor(editor, game):
    return Editor(editor.client, furnish(game))
