"""The texts of the key hints and of the F1 help."""

import sys

from webgal_py.messages import localized

COMMAND = "⌘" if sys.platform == "darwin" else "Ctrl+"
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
PAGES = {"page-up": -1, "page-down": 1}
REPEATING = (*ARROWS, *PAGES, "+", "-")

Hints = tuple[tuple[str, str], ...]

IN_THE_LIST: Hints = (
    ("Arrows", "go through the list"),
    ("Enter", "choose"),
    ("Tab", "to the picture"),
    ("Wheel", "zoom"),
    ("Right drag", "pan"),
    ("F1", "all keys"),
)
WITH_A_PART: Hints = (
    ("Arrows", "nudge the layer"),
    ("Shift", "by 10"),
    ("PgUp PgDn", "another layer"),
    ("Shift PgUp PgDn", "forward, back"),
    ("Esc", "let go"),
    ("Tab", "to the list"),
    ("F1", "all keys"),
)
WITH_THE_PORTRAIT: Hints = (
    ("Arrows", "nudge the box"),
    ("PgUp PgDn", "larger, smaller"),
    ("Shift", "by 10"),
    ("Esc", "let go"),
    ("Right drag", "pan"),
    ("F1", "all keys"),
)
IN_THE_PICTURE: Hints = (
    ("Arrows", "pan"),
    ("PgUp PgDn", "pick a layer"),
    ("Tab", "to the list"),
    ("Wheel", "zoom"),
    ("F1", "all keys"),
)
ALL: dict[str, Hints] = {
    "Choosing": (
        ("1 2 3", "Look, Motion, Backdrop"),
        ("Tab", "Between the list and the picture"),
        ("Arrows", "Through the list; move a slider"),
        ("Enter", "Choose; fold a heading"),
        ("PgUp PgDn", "A page of the list"),
        ("P", "Play the animation again"),
        ("R", "Repeat it"),
        ("M", "Flip the character"),
        ("C", "Copy the line"),
        ("E", "Export a PNG"),
    ),
    "Looking": (
        ("+ −", "Zoom; also the wheel"),
        ("0", "Actual pixels"),
        (f"{COMMAND}Arrows", "Pan; also a right drag"),
        ("F", "Fit the character"),
        ("S", "Fit the stage"),
        ("O", "Outlines"),
        ("A", "Anchors"),
        ("B", "Blink"),
        ("T", "Talk"),
        ("F11", "Full screen"),
        (f"{COMMAND}Q", "Close the previewer"),
    ),
    "Editing, in the picture": (
        ("PgUp PgDn", "Pick a layer; also a click"),
        ("Arrows", "Nudge it; also a drag"),
        ("Shift", "Ten steps at once"),
        ("Shift PgUp", "Bring it forward"),
        ("Shift PgDn", "Send it back"),
        ("N", "Its next blend mode"),
        ("G", "Change its whole group"),
        ("H", "The portrait's box"),
        ("Esc", "Let go of it"),
        (f"{COMMAND}Z", "Undo"),
        (f"{COMMAND}Y", "Redo"),
        (f"{COMMAND}S", "Save to figure.json"),
    ),
}


def localized_hints(hints: Hints) -> Hints:
    return tuple((localized(key), localized(meaning)) for key, meaning in hints)
