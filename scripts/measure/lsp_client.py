"""An editor in miniature: it talks to `webgal-py lsp` over pipes, for the benchmark and tests."""

import json
import queue
import subprocess
import sys
import threading
from itertools import count
from pathlib import Path
from typing import Any

from pygls.uris import to_fs_path

from measure.games.folder import environment


class Refused(Exception):
    """The server answered with an error."""


class LspClient:
    patience_seconds = 90

    def __init__(self, **initialize: object) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-m", "webgal_py", "lsp"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment(),
        )
        self.published: dict[str, dict[str, Any]] = {}  # the last diagnostics, by URI
        self.complaints: list[str] = []  # what it logged or showed
        self._versions: dict[str, int] = {}
        self._numbers = count(1)
        self._inbox: queue.Queue[dict[str, Any] | None] = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()
        self.request("initialize", {"processId": None, "capabilities": {}, **initialize})
        self.notify("initialized", {})

    def notify(self, method: str, params: object, **more: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def request(self, method: str, params: object) -> Any:
        number = next(self._numbers)
        self.notify(method, params, id=number)
        while (message := self.receive()).get("id") != number:
            pass
        if "error" in message:
            raise Refused(message["error"]["message"])
        return message["result"]

    def ask(self, method: str, file: Path, **params: object) -> Any:
        document = {"uri": file.as_uri()}
        return self.request(f"textDocument/{method}", {"textDocument": document, **params})

    def write(self, file: Path, text: str) -> None:
        """Open the file with that text, or change it to that. Nothing is saved."""
        uri = file.as_uri()
        is_open, self._versions[uri] = uri in self._versions, next(self._numbers)
        document = {"uri": uri, "version": self._versions[uri]}
        if is_open:
            change = {"textDocument": document, "contentChanges": [{"text": text}]}
            self.notify("textDocument/didChange", change)
        else:
            document |= {"languageId": "webgal-scene", "text": text}
            self.notify("textDocument/didOpen", {"textDocument": document})

    def close_file(self, file: Path) -> None:
        del self._versions[file.as_uri()]
        self.notify("textDocument/didClose", {"textDocument": {"uri": file.as_uri()}})

    def diagnostics(self, file: Path) -> list[dict[str, Any]]:
        """Those of the text that was last written; of a closed file, the first that come."""
        uri = file.as_uri()
        while uri not in self.published or (
            self.published[uri].get("version") != self._versions.get(uri)
        ):
            self.receive()
        return self.published[uri]["diagnostics"]

    def receive(self) -> dict[str, Any]:
        message = self._inbox.get(timeout=self.patience_seconds)
        if message is None:
            raise EOFError("the server has ended")
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[path_of(message["params"]["uri"]).as_uri()] = message["params"]
        elif message.get("method", "").startswith("window/"):
            self.complaints.append(message["params"]["message"])
        return message

    def close(self) -> int:
        """Gives the server's exit status."""
        with self.process:
            try:
                self.request("shutdown", None)
                self.notify("exit", None)
                return self.process.wait(self.patience_seconds)
            finally:
                self.process.kill()

    def _read(self) -> None:
        stream, length = self.process.stdout, 0
        while header := stream.readline():
            if header.startswith(b"Content-Length:"):
                length = int(header.partition(b":")[2])
            elif header == b"\r\n":
                self._inbox.put(json.loads(stream.read(length)))
        self._inbox.put(None)


def path_of(uri: str) -> Path:
    return Path(to_fs_path(uri))
