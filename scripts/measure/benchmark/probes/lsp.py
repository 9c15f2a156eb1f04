"""Types a line into a long game, and times the language server's answers as an editor gets them."""

from pathlib import Path

from measure.benchmark import Samples
from measure.benchmark.probes.check import build_long_game
from measure.benchmark.probes.timing import milliseconds
from measure.lsp_client import LspClient

# The longest list, of 500 voices, and two that come from all its scenes.
_TYPED = {"lsp-files": "playEffect:", "lsp-variables": "Ann:Hi -when=", "lsp-commands": "ch"}


def measure(game: Path, scratch: Path) -> Samples:
    build_long_game(scratch)
    (scratch / "scene/unused.txt").write_text("jumpLabel:nowhere;", "utf-8")
    file, client = scratch / "scene/75.txt", LspClient()
    saved = file.read_text("utf-8")

    def open_scene() -> None:
        client.write(file, saved)
        client.diagnostics(file)

    def complete(line: str) -> None:
        client.write(file, f"{line}\n{saved}")
        position = {"line": 0, "character": len(line)}
        assert client.ask("completion", file, position=position)["items"]

    def diagnose(number: int) -> None:
        client.write(file, f"jumpLabel:nowhere{number};\n{saved}")
        assert client.diagnostics(file)

    samples: Samples = {"lsp-open": [milliseconds(open_scene)]}
    client.diagnostics(scratch / "scene/unused.txt")  # The check of the whole game is over.
    for number in range(10):
        for figure, line in _TYPED.items():
            samples.setdefault(figure, []).append(milliseconds(complete, line))
            client.diagnostics(file)
        samples.setdefault("lsp-diagnostics", []).append(milliseconds(diagnose, number))
    client.close()
    return samples
