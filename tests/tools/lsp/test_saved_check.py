"""The check of a saved game must not outlast the server."""

import asyncio
import threading

import pytest

from webgal_py.tools.lsp.saved_check import check_saved


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_the_server_can_end_just_as_a_check_starts(game, turns):
    async def serve():
        checks.append(asyncio.create_task(check_saved(game.root)))
        for _ in range(turns):
            await asyncio.sleep(0)

    game.scene(":Hi")
    checks = []
    server = threading.Thread(target=asyncio.run, args=[serve()], daemon=True)
    server.start()
    server.join(30)
    assert not server.is_alive()
    assert checks[0].cancelled()
