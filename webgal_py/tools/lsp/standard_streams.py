"""Connects a server to the editor that started it.

pygls's own way cannot be interrupted while it waits for input, so Ctrl-C would hang.
"""

import asyncio
import os
import threading
from contextlib import suppress

from pygls.io_ import StdoutWriter, run_async
from pygls.lsp.server import LanguageServer

_CHUNK_BYTES = 65536


async def answer_standard_input(server: LanguageServer) -> None:
    """Until it ends. The streams are moved aside, so that no library or child process uses them."""
    incoming, outgoing = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    loop, reader = asyncio.get_running_loop(), asyncio.StreamReader()

    def read() -> None:
        with suppress(RuntimeError):  # The loop has closed.
            with suppress(OSError), os.fdopen(incoming, "rb", buffering=0) as stream:
                while data := stream.read(_CHUNK_BYTES):
                    loop.call_soon_threadsafe(reader.feed_data, data)
            loop.call_soon_threadsafe(reader.feed_eof)

    threading.Thread(target=read, name="standard input", daemon=True).start()
    with os.fdopen(outgoing, "wb") as stream, suppress(asyncio.IncompleteReadError):
        server.protocol.set_writer(StdoutWriter(stream))
        await run_async(
            threading.Event(), reader, server.protocol, None, server.report_server_error
        )
