"""A character with two poses, in flat colours."""

from support.games import BLUE, GREEN, GREY, RED, WHITE, YELLOW

FILE = "figure/mei/figure.json"
PURPLE, TEAL, ORANGE = (160, 0, 160), (0, 160, 160), (255, 128, 0)
# Her eyes are at FRONT in one pose and at SIDE in the other. Her back hair shows at BEHIND.
FRONT, SIDE, BELLY, BEHIND, FRINGE = (50, 50), (50, 90), (50, 150), (5, 50), (50, 10)
TEXT = """{
  "Version": 1,
  "canvas": {"width": 100, "height": 200},
  "components": {
    // She has two.
    "pose": {"front": {"src": "front.png", "x": 10}, "side": {"src": "side.png", "x": 10}},
    "hair": [{"src": "back.png", "z": -1}, {"src": "fringe.png", "x": 30, "z": 2}],
    "eyes": {
      "z": 1,
      "open": [
        {"src": "green.png", "x": 40, "y": 40, "when": "pose.front"},
        {"src": "teal.png", "x": 40, "y": 80, "when": "pose.side"}
      ],
      "shut": [
        {"src": "blue.png", "x": 40, "y": 40, "when": "pose.front"},
        {"src": "blue.png", "x": 40, "y": 80, "when": "pose.side"}
      ],
      "happy": {"src": "red.png", "x": 40, "y": 40, "when": "pose.front", "blink": false},
      "sly": {"src": "purple.png", "x": 40, "y": 80, "when": "pose.side"}
    },
    "badge": [
      {"src": "red.png", "x": 10, "y": 170, "flipped": false},
      {"src": "blue.png", "x": 10, "y": 170, "flipped": true}
    ]
  },
  "presets": {
    "default": ["pose.front", "hair", "eyes.open"]
  },
  "blink": ["eyes.shut"]
}
"""


def write_mei(game):
    spots = {"green": GREEN, "teal": TEAL, "blue": BLUE, "red": RED, "purple": PURPLE}
    for name, size, color in (
        ("front", (80, 200), GREY),
        ("side", (80, 200), WHITE),
        ("back", (60, 100), ORANGE),
        ("fringe", (40, 20), YELLOW),
        *((name, (20, 20), color) for name, color in spots.items()),
    ):
        game.image(f"figure/mei/{name}.png", size, color)
    return game.write(FILE, TEXT.encode())


def write_with_placeholders(game):
    """As an older `import-psd` kept a hat's place."""
    game.image("figure/yuki/_empty.png", (1, 1), (0, 0, 0, 0))
    slot = {"on": {"src": "hat.png", "x": 20}, "off": {"src": "_empty.png"}}
    game.doll(
        components={"body": {"src": "body.png"}, "hat_slot": slot},
        presets={"default": ["body", "hat_slot.off"], "hat": ["hat_slot.on"]},
    )
