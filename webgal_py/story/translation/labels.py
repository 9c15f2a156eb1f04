"""The kinds of name that are translated once for the whole game. Each is a `msgctxt`."""

GAME = "game name"
SPEAKER = "speaker"
VARIABLE = "variable"  # words that setVar stores and a line shows
DEFAULT = "default text"  # what an argument says where a line leaves it out
GALLERY = "gallery"
FLOWCHART = "flowchart"
FIGHT = "fight"

ALL = (GAME, SPEAKER, VARIABLE, DEFAULT, GALLERY, FLOWCHART, FIGHT)
