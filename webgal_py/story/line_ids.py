"""Names for a scene's statements that still hold after its author has edited other lines."""

from collections import Counter
from hashlib import blake2b

from webgal_py.script.parser import Scene
from webgal_py.script.statement import Statement


def marks_of(scene: Scene) -> dict[int, str]:
    """By line. Equal statements are told apart by their order. Players' files hold these."""
    seen: Counter[str] = Counter()
    marks = {}
    for statement in scene.statements:
        digest = digest_in(scene, statement)
        marks[statement.line] = f"{digest}.{seen[digest]}" if seen[digest] else digest
        seen[digest] += 1
    return marks


def digest_in(scene: Scene, statement: Statement) -> str:
    """Of the arguments only the speaker counts: a line that gains a voice is the same line."""
    statement = scene.as_written.get(statement.line, statement)
    content = statement.content.lstrip(" ")  # The space that joins a -concat piece does not count.
    text = f"{statement.command}\n{statement.args.get('speaker', '')}\n{content}"
    return blake2b(text.encode("utf-8", "replace"), digest_size=5).hexdigest()
