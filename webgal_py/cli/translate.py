"""The `translate` command."""

import gc
import os
import re
from pathlib import Path
from typing import Annotated

import typer

from webgal_py.diagnostics import GameError, print_diagnostic, printable
from webgal_py.messages import localized
from webgal_py.project.game import Game, open_game
from webgal_py.story.translation.language_codes import same_language
from webgal_py.story.translation.languages import FOLDER, languages_of

_CODE = re.compile(r"([A-Za-z]{2,3})((?:[-_][A-Za-z0-9]{2,12}){0,3})")
_COUNTRIES = {"cn": "zh_CN", "tw": "zh_TW", "hk": "zh_HK", "jp": "ja", "kr": "ko", "vn": "vi"}


def translate(
    game: Annotated[Path, typer.Argument(metavar="GAME", help="A game's folder.")],
    language: Annotated[str, typer.Argument(metavar="LANG", help="Such as en, ja or zh_CN.")],
    sheet: Annotated[
        Path | None,
        typer.Argument(metavar="SHEET", help="For --csv; else translation/LANG.csv."),
    ] = None,
    csv: Annotated[
        bool,
        typer.Option("--csv", help="Take in a sheet's edits, if it exists, and write it anew."),
    ] = False,
) -> None:
    """Write or update translation/LANG.po, with all that a player reads."""
    from webgal_py.tools.check.check_context import CheckContext
    from webgal_py.tools.translate.game_texts import game_texts
    from webgal_py.tools.translate.update import update

    if sheet and not (csv and sheet.suffix.lower() == ".csv"):
        raise typer.BadParameter(
            localized("name a sheet like this: --csv story.csv"), param_hint="SHEET"
        )
    gc.disable()  # It would search the growing list of entries again and again.
    context = CheckContext(opened := open_game(game))
    language = _code_of(language, opened)
    texts = game_texts(context.library, context.scenes.values())
    if context.unreadable:  # Its translations would all be put aside.
        raise GameError(context.unreadable[0])
    sheet = sheet or (opened.files.root / FOLDER / f"{language}.csv" if csv else None)
    updated = update(opened, texts, language, sheet, print_diagnostic)
    done, fuzzy, missing = updated.progress
    share = 100 * done // len(texts) if texts else 100
    lines = [f"Wrote {_short(updated.path)}: {done} of {len(texts)} translated ({share}%)"]
    if fuzzy or missing:
        lines.append(f"To do: {fuzzy} fuzzy, {missing} missing")
    if updated.obsolete:
        lines.append(f"Kept at its end, for lines that are gone or reworded: {updated.obsolete}")
    if sheet:
        lines.append(f"Wrote {_short(sheet)}; edited rows taken from it: {updated.from_sheet}")
    if "Story_language" not in opened.config:
        lines.append('Name the language of the scenes in config.txt, such as "Story_language:en;"')
    print(printable(localized("\n".join(lines))))


def _code_of(written: str, game: Game) -> str:
    """As its file spells it; a new one as gettext would."""
    source, *others = languages_of(game)
    if same_language(written, [source]):
        message = f"the story is written in {source}, as config.txt says; name another language"
        raise typer.BadParameter(localized(message), param_hint="LANG")
    if known := same_language(written, others):
        return known
    if meant := _COUNTRIES.get(written.lower()):
        raise typer.BadParameter(localized(f'did you mean "{meant}"?'), param_hint="LANG")
    if not (code := _CODE.fullmatch(written)):
        raise typer.BadParameter(
            localized("give a language's code: en, ja, zh_CN, ..."), param_hint="LANG"
        )
    parts = re.split(r"[-_]", code[2])[1:]
    return "_".join([code[1].lower(), *(p.upper() if len(p) == 2 else p.title() for p in parts)])


def _short(path: Path) -> str:
    here = Path(os.path.realpath(os.curdir))
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
