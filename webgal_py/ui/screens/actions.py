"""What a key, a button or a click asks for, whatever the device."""

from enum import Enum, auto


class Action(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    NEXT_CONTROL = auto()
    PREVIOUS_CONTROL = auto()
    CONFIRM = auto()
    BACK = auto()  # in the story, it hides the text box
    PREVIOUS = auto()  # a page, or in the story a stop
    NEXT = auto()
    PREVIOUS_TAB = auto()
    NEXT_TAB = auto()
    ERASE = auto()
    MENU = auto()
    HIDE = auto()
    VOICE = auto()
    AUTO = auto()
    SKIP = auto()
    LEAP = auto()
    QUICK_SAVE = auto()
    QUICK_LOAD = auto()
    BACKLOG = auto()
    SAVE = auto()
    LOAD = auto()
    OPTIONS = auto()
    TITLE = auto()
    FULLSCREEN = auto()
    LOCK = auto()
    PANIC = auto()


DIRECTIONS = {
    Action.UP: (0, -1),
    Action.DOWN: (0, 1),
    Action.LEFT: (-1, 0),
    Action.RIGHT: (1, 0),
}
PAGE_STEPS = {Action.PREVIOUS: -1, Action.NEXT: 1}
