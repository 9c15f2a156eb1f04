"""Whose forms the previewer gives to ideographs, which Chinese and Japanese draw differently."""

from webgal_py.messages import message_language
from webgal_py.project.game import Game
from webgal_py.ui.words import default_language


def label_language(game: Game) -> str:
    """That of its own labels, unless they are English; then that of the game's names."""
    language = message_language()
    return default_language(game.config) if language == "en" else language
