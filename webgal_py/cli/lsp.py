"""The `lsp` command."""

from importlib.metadata import version
from typing import Annotated

import typer

from webgal_py.project.extras import require_extra


def lsp(
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,  # Some editors add it.
) -> None:
    """Help a text editor with scenes: the language server, on standard input and output."""
    require_extra("lsp")
    from webgal_py.tools.lsp.server import serve

    serve(version("webgal-py"))
