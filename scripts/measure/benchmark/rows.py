"""The table: what each row measures, against whom, and its target."""

from typing import NamedTuple

from measure.benchmark import FULL_SCREEN, WINDOW, Size

# The trials that are played in a window, and the scene of each.
SCENES = {
    "launch": "start",
    "still": "start",
    "moving": "moving",
    "faces": "faces",
    "stranger": "stranger",
    "poses": "poses",
    "crowd": "crowd",
    "long": "long",
    "models": "start",
    "foreseen": "start",
}
TRIALS_OF_ART = {"launch", "still", "moving", "faces", "stranger", "poses", "compose", "blend"}
PACE = "× real time"
RATES = {"fps", "lines/s", PACE}  # the units in which more is better


class Row(NamedTuple):
    group: str  # what --rows calls it
    trial: str  # the kind of process that finds it
    figure: str  # its name among that process's findings
    title: str
    unit: str = "ms"
    peer: str | None = None
    ratio: float | None = None  # the target, as a multiple of the peer's figure
    bound: float | None = None  # the target, in its own unit
    window: Size = WINDOW


def _full_screen(trial: str, figure: str, title: str, unit: str = "ms") -> Row:
    return Row("1440", trial, figure, title, unit, "renpy", 1, window=FULL_SCREEN)


COMPARED = (
    Row("launch", "launch", "launch", "Launch to the first line", "s", "renpy", 0.55),
    Row("fps", "moving", "fps", "Frame rate, three characters moving", "fps", "renpy", 1.6),
    Row("face", "faces", "face", "Face change, statement to frame", "ms", "renpy", 0.6),
    Row("compose", "compose", "compose", "Composing a face change", "ms", "webgal", 0.03),
    Row("stall", "stranger", "stall", "Longest frame, unforeseen character", "ms", "renpy", 0.12),
    Row("stall", "stranger", "arrival", "… until that character shows", "ms", "renpy", 0.55),
    Row("poses", "poses", "pose-1", "A character of 120 parts, first showing", "ms", "renpy", 0.5),
    Row("poses", "poses", "pose-2", "… a change of pose", "ms", "renpy", 0.5),
    Row("memory", "still", "pss", "Memory (PSS)", "MiB", "renpy", 0.55),
    Row("memory", "still", "rss", "… as RSS", "MiB", "renpy"),
    _full_screen("launch", "launch", "At 2560 × 1440: launch to the first line", "s"),
    _full_screen("stranger", "arrival", "… until an unforeseen character shows"),
    _full_screen("poses", "pose-1", "… a character of 120 parts, first showing"),
    _full_screen("poses", "pose-2", "… a change of pose"),
    _full_screen("still", "pss", "… memory (PSS)", "MiB"),
    Row("models", "models", "fps", "Frame rate, two Live2D models talking", "fps", "webgal", 3),
    Row("parse", "parse", "parse", "Parsing 100,000 lines", "s", "parser", 0.5),
    Row("parse", "parse", "parse-scenes", "… as 100 scenes", "s", "parser"),
    Row("skip", "long", "skip", "Skipping to the next choice", "lines/s", "renpy", 5),
    Row("save", "long", "save", "Saving after 5,000 lines", "ms", "renpy", 0.3),
    Row("save", "long", "save-frame", "… the frame thread's share", "ms", "renpy"),
    Row("save", "long", "thumbnail", "… with a thumbnail", "ms", "renpy"),
    Row("save", "long", "thumbnail-frame", "… the frame thread's share of that", "ms", "renpy"),
    Row("idle", "still", "idle", "Processor use, still scene", "% of a core", "webgal", bound=2),
)
OURS_ONLY = (
    Row("decode", "compose", "decode", "Decode and compose a new character"),
    Row("blend", "blend", "blend", "Compose a face change under a multiply layer with a clip"),
    Row("blend", "blend", "plain", "… without that layer"),
    Row("blend", "blend", "blend-ratio", "… the first over the second", "×", bound=2),
    Row("models", "model_step", "step", "A step of a Live2D model", bound=8),
    Row("models", "models", "stall", "… the longest frame while one loads", bound=50),
    Row("models", "models", "arrival", "… until it shows"),
    Row("models", "foreseen", "arrival", "… until it shows, if it was loaded ahead"),
    Row("models", "foreseen", "stall", "… the longest frame while it is loaded ahead"),
    Row("crowd", "crowd", "newcomer", "Eight characters of 300 large parts: until the last shows"),
    Row("crowd", "crowd", "peak", "… the most memory (RSS)", "MiB", bound=600),
    Row("run", "run", "run", "Run 5,000 lines with no window"),
    Row("check", "check", "check", "Check 150 scenes and 700 assets, CPU time", bound=3000),
    Row("lsp", "lsp", "lsp-commands", "Editor, on those 150 scenes: complete a command", bound=50),
    Row("lsp", "lsp", "lsp-variables", "… a variable", bound=50),
    Row("lsp", "lsp", "lsp-files", "… one of 500 files", bound=50),
    Row("lsp", "lsp", "lsp-diagnostics", "… from an edit to its file's diagnostics", bound=200),
    Row("lsp", "lsp", "lsp-open", "… from opening the first scene to its diagnostics"),
    Row("translate", "translate", "translate-new", "Translate 50,000 lines, CPU time", bound=5000),
    Row("translate", "translate", "translate-update", "… again after 3,000 edits", bound=5000),
    Row("translate", "translate", "translate-open", "… what that file adds to a launch"),
    Row("store", "store", "save-cold", "Write a save whose 200 lines are all new"),
    Row("store", "store", "save-warm", "… a line after the last save"),
    Row("store", "store", "card", "Read its summary for the load screen"),
    Row("store", "store", "load", "Load it"),
    Row("store", "store", "marks", "The frame thread's share of keeping 100,000 read marks"),
    Row("watch", "watch", "watch-line", "`--watch`, from an edited line to the screen", bound=300),
    Row("watch", "watch", "watch-face", "… an edited face", bound=300),
    Row("watch", "watch", "watch-background", "… an edited background", bound=300),
    Row("fight", "fight", "burn", "Simulate 50 combatants with a burn each", PACE, bound=20),
    Row("fight", "fight", "burn-viewed", "… with 60 views a second", PACE, bound=10),
    Row("fight", "fight", "spin", "… each spun by its buff", PACE, bound=20),
)
ROWS = (*COMPARED, *OURS_ONLY)
