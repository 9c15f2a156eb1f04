"""Runs `translate` in this process, and plays the translator."""

import polib

from webgal_py.project.game import open_game
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.tools.translate.game_texts import game_texts
from webgal_py.tools.translate.update import update


def translate(game, *lines, language="de", sheet=None):
    """Write these lines as the first scene, and update its translation."""
    if lines:
        game.scene(*lines)
    context = CheckContext(open_game(game.root))
    texts = game_texts(context.library, context.scenes.values())
    return update(context.game, texts, language, sheet, lambda warning: None)


def po_of(game, language="de"):
    return polib.pofile(str(game.root / f"translation/{language}.po"))


def fill_in(game, translations, language="de"):
    """By a mapping from the source, a function of it, or a list for the scenes' lines in order."""
    po = po_of(game, language)
    entries = [entry for entry in po if not entry.obsolete]
    if isinstance(translations, list):
        lines = (entry for entry in entries if "|" in entry.msgctxt)
        for entry, text in zip(lines, translations, strict=True):
            entry.msgstr = text
    else:
        look_up = translations if callable(translations) else translations.get
        for entry in entries:
            entry.msgstr = look_up(entry.msgid) or entry.msgstr
    po.save()


def translated(game, lines, translations, language="de"):
    translate(game, *lines, language=language)
    fill_in(game, translations, language)
