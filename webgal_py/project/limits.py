"""Bounds on untrusted games, set well above what real ones bring. See docs/limits.md."""

MIB = 1024 * 1024

SCENE_BYTES = 32 * MIB
SCENE_LINES = 1_000_000
TRANSLATION_BYTES = 128 * MIB
JSON_BYTES = 4 * MIB
JSON_DEPTH = 100
SHEET_BYTES = MIB
FILES_READ_AHEAD = 200
IMAGE_BYTES = 256 * MIB
IMAGE_PIXELS = 150_000_000
SVG_BYTES = 32 * MIB
SVG_SECONDS = 20
SVG_MEMORY_BYTES = 2048 * MIB
VIDEO_PIXELS = 8192 * 4352
ANIMATION_FRAMES = 50_000
LOOPS = 32

CANVAS_EDGE = 8192
CANVAS_PIXELS = 16_777_216
OVERHANG = 2048  # how far a part of WebGAL's form may stick out, to the left and above
LAYERS = 1024
CLIP_DEPTH = 8
FIGURES = 600  # above COMBATANTS
# A longer edited list is stored as the plain parts that it draws.
ITEMS_KEPT_AS_WRITTEN = 40

MODELS = 24  # on the stage at once; each has a process
MODEL_PARTS = 32  # of a composite
MODEL_BYTES = 128 * MIB
MODEL_SCRIPT_BYTES = 16 * MIB
MODEL_SECONDS = 1.2  # of the processor, for one call of a maker's script
MODEL_MEMORY_BYTES = 1024 * MIB
MODEL_TRIANGLES = 500_000
MODEL_CURVES = 4096
MODEL_PENDULUMS = 256
MODEL_LINKS = 64  # the inputs, outputs or joints of a pendulum

PSD_BYTES = 2048 * MIB
PSD_EDGE = 30_000
PSD_LAYERS = 4000
PSD_PIXELS = 600_000_000  # of all its trimmed layers, which are held in memory

EXPRESSION_TOKENS = 400
EXPRESSION_DEPTH = 50
TEXT_LENGTH = 100_000
TEXT_IN_VARIABLES = 10_000_000
CALL_DEPTH = 64
AREAS = 100
TEXTS_ON_STAGE = 100
# A page of text turns at these too, so that showing a save never lays out a whole chapter.
PAGE_LINES, PAGE_LENGTH = 60, 6000
INPUT_LENGTH = 200
RULE_SECONDS = 0.2
RULE_REPEATS = 100_000
# Any number that places or times something; far larger ones overflow the GPU's floats.
MAGNITUDE = 1e9

# In the units of story/loop_guard.py; about three seconds.
WORK_WITHOUT_A_STOP = 300_000
SECONDS_WITHOUT_A_STOP = 3
STOPS = 100_000
WARNINGS = 100_000  # that `check` keeps
RECORDING_SECONDS = 12 * 3600
# How long a recording follows a story that goes round for ever.
RECORDING_LOOP_SECONDS = 20

SKILL_BYTES = MIB
SKILL_ID = 2**31 - 1
SKILL_NESTING = 32  # of brackets, and of impacts that send each other
SKILL_VARIABLES = 1000
SKILL_FAULTS = 50
COMBATANTS = 500
FIGHT_INSTANCES = 10_000
FIGHT_EFFECTS = 1000
FIGHT_BINDINGS = 1000
CAST_MS = 10 * 60_000
DEATH_MS = 10_000
# For one line, in ticks, triggers and events: room for one move that lasts a whole CAST_MS.
FIGHT_WORK = 1_500_000

SAVE_BYTES = 32 * MIB
SAVE_BATCHES = 1000
# Variables, figures and the like, summed over a save's batches: a small file could ask for many.
SAVE_ENTRIES = 4_000_000
# Relative animations multiply, so a state may hold more than MAGNITUDE.
SAVE_MAGNITUDE = 1e30
THUMBNAIL_BYTES = MIB
PROGRESS_BYTES = 64 * MIB
EXPORT_FILES = 20_000
EXPORT_BYTES = 2048 * MIB

CACHE_BYTES = 192 * MIB
