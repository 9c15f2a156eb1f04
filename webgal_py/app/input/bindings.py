"""Keys and controller buttons, and the actions that they stand for."""

from pyglet.window import key, mouse

from webgal_py.ui.screens.actions import Action

KEYS = {
    key.SPACE: Action.CONFIRM,
    key.TAB: Action.NEXT_CONTROL,
    key.DELETE: Action.ERASE,
    key.BACKSPACE: Action.ERASE,  # A Mac's key of that name.
    key.GRAVE: Action.PANIC,
    key.A: Action.AUTO,
    key.B: Action.BACKLOG,
    key.E: Action.NEXT_TAB,
    key.H: Action.HIDE,
    key.N: Action.LEAP,
    key.O: Action.OPTIONS,
    key.Q: Action.PREVIOUS_TAB,
    key.S: Action.SKIP,
    key.V: Action.VOICE,
}
# These type nothing, so they work while a question is open.
FUNCTION_KEYS = {
    key.ENTER: Action.CONFIRM,
    key.NUM_ENTER: Action.CONFIRM,
    key.ESCAPE: Action.MENU,
    key.F2: Action.SAVE,
    key.F3: Action.LOAD,
    key.F5: Action.QUICK_SAVE,
    key.F9: Action.QUICK_LOAD,
    key.F11: Action.FULLSCREEN,
}
# pyglet repeats these while their key is held.
MOTIONS = {
    key.MOTION_UP: Action.UP,
    key.MOTION_DOWN: Action.DOWN,
    key.MOTION_LEFT: Action.LEFT,
    key.MOTION_RIGHT: Action.RIGHT,
    key.MOTION_PREVIOUS_PAGE: Action.PREVIOUS,
    key.MOTION_NEXT_PAGE: Action.NEXT,
}
SKIP_KEYS = (key.LCTRL, key.RCTRL)
DIGITS = {first + n: n for first in (key._1, key.NUM_1) for n in range(9)}
MOUSE_BUTTONS = {mouse.RIGHT: Action.BACK, mouse.MOUSE4: Action.PREVIOUS, mouse.MOUSE5: Action.NEXT}

SKIP_BUTTON = "righttrigger"
_BUTTONS = {
    "up": Action.UP,
    "down": Action.DOWN,
    "left": Action.LEFT,
    "right": Action.RIGHT,
    "a": Action.CONFIRM,
    "b": Action.BACK,
    "start": Action.MENU,
    "leftshoulder": Action.PREVIOUS,
    "rightshoulder": Action.NEXT,
    "y": Action.BACKLOG,
    "leftstick": Action.VOICE,
}
STORY_BUTTONS = _BUTTONS | {
    "x": Action.AUTO,
    "back": Action.SKIP,
    "lefttrigger": Action.LEAP,
    "rightstick": Action.QUICK_SAVE,
}
PAGE_BUTTONS = _BUTTONS | {
    "x": Action.ERASE,
    "lefttrigger": Action.PREVIOUS_TAB,
    "righttrigger": Action.NEXT_TAB,
}
