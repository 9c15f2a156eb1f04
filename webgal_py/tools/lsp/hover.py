"""What is shown for the name under the pointer, in Markdown."""

from contextlib import suppress
from pathlib import Path

from webgal_py.character.layers import Look
from webgal_py.compositor.picture import character_spec
from webgal_py.diagnostics import GameError
from webgal_py.project import suffixes
from webgal_py.script.declarations import COMMANDS
from webgal_py.tools.lsp import manual
from webgal_py.tools.lsp.edited_game import EditedGame
from webgal_py.tools.lsp.looks import LineLooks
from webgal_py.tools.lsp.mentions import Kind, Mention
from webgal_py.tools.lsp.navigation import Symbol, defining, symbol_of
from webgal_py.tools.lsp.pictures import HoverPictures
from webgal_py.tools.lsp.scene_text import Point, Region, SceneText, SourceLine

_MOST_LINES = 6
_LONGEST_CODE = 200


def hover(
    game: EditedGame, scene: SceneText, point: Point, pictures: HoverPictures
) -> tuple[str, Region] | None:
    line, mention = scene.mention_at(point)
    if mention is None:
        return None
    text = ""
    with suppress(GameError):  # The line's diagnostic tells of that.
        text = _about_name(game, scene, line, mention, pictures)
    if not text and mention.kind not in (Kind.SPEAKER, Kind.VARIABLE):
        text = _from_manual(mention)
    return (text, line.region_of(mention)) if text else None


def _from_manual(mention: Mention) -> str:
    if not mention.key:
        return manual.about_command(mention.command)
    is_declared = mention.key in COMMANDS[mention.command].arguments
    return manual.about_argument(mention.command, mention.key) if is_declared else ""


def _about_name(
    game: EditedGame, scene: SceneText, line: SourceLine, mention: Mention, pictures: HoverPictures
) -> str:
    symbol = symbol_of(game, scene, mention)
    is_look = symbol and symbol.kind is Kind.LOOK and mention.kind is not Kind.TARGET
    if is_look or mention.kind is Kind.ITEMS:
        return _about_look(game, LineLooks(game.library, scene, line), pictures)
    if symbol is None:
        return ""
    if symbol.kind is Kind.FILE:
        is_picture = symbol.name.lower().endswith(suffixes.PICTURES)
        picture = pictures.of_file(game.game, symbol.name) if is_picture else None
        return _with_picture(picture, _code(symbol.name))
    return _where_defined(game, symbol)


def _about_look(game: EditedGame, looks: LineLooks, pictures: HoverPictures) -> str:
    if (look := looks.shown()) is None:
        return ""
    template = game.library.template(look.name).value
    has_face = bool(template.avatar) or "head" in template.anchors  # It is small in the whole.
    spec = character_spec(template, look.items, flipped=look.flipped, portrait=has_face)
    worn = Look(template, look.items, flipped=look.flipped).worn
    picture = pictures.of_look(game.game, spec)
    return _with_picture(picture, _code(f"{look.name}: {', '.join(worn)}"))


def _where_defined(game: EditedGame, symbol: Symbol) -> str:
    lines = [
        (f"{scene.file}:{line.rows.start + 1}", line.text)
        for scene, line, _ in defining(game, symbol)
    ]
    if symbol.kind is Kind.VARIABLE and symbol.name in game.game.config:
        lines.insert(0, ("config.txt", f"{symbol.name}:{game.game.config[symbol.name]};"))
    listed = [f"- {_code(text)} ({_code(place)})" for place, text in lines[:_MOST_LINES]]
    return "\n".join([*listed, "- …"] if len(lines) > _MOST_LINES else listed)


def _with_picture(picture: Path | None, caption: str) -> str:
    return f"![](<{picture.as_uri()}>)\n\n{caption}" if picture else caption


def _code(text: str) -> str:
    """A game's text must not be read as Markdown, which could load a picture from the web."""
    plain = " ".join(text.replace("`", "'").split())
    return f"`{plain[:_LONGEST_CODE]}{'…' * (len(plain) > _LONGEST_CODE)}`"
