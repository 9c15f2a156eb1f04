"""The program that `isolate.py` runs: JavaScript on standard input, results on standard output.

V8 alone cannot bound the memory of array buffers, and ends its process when its heap is full.
"""

import os
import struct
import sys
import threading
import time

REQUEST = struct.Struct("<II")  # the lengths of the code and of the bytes that it is given
REPLY = struct.Struct("<?I")  # whether the code threw, and the length of what follows
TOO_SLOW, TOO_LARGE = 3, 4  # exit statuses
_POLL_SECONDS = 0.05
_WAITING_SECONDS = 30  # A script may also wait, which takes no processor time.


class _Watchdog:
    """Ends the process when a call takes too long, or memory grows too large."""

    def __init__(self, seconds: float, memory: int) -> None:
        self._seconds, self._memory = seconds, memory
        self._call: tuple[float, float] | None = None  # processor and clock time at its start
        threading.Thread(target=self._watch, daemon=True).start()

    def __enter__(self) -> None:
        self._call = time.process_time(), time.monotonic()

    def __exit__(self, *error: object) -> None:
        self._call = None

    def _watch(self) -> None:
        import psutil

        process = psutil.Process()
        while process.memory_info().rss <= self._memory:
            time.sleep(_POLL_SECONDS)
            if (call := self._call) and (
                time.process_time() - call[0] > self._seconds
                or time.monotonic() - call[1] > _WAITING_SECONDS
            ):
                os._exit(TOO_SLOW)
        os._exit(TOO_LARGE)


def main() -> None:
    from py_mini_racer import JSEvalException, MiniRacer

    isolate, source, sink = MiniRacer(), sys.stdin.buffer, sys.stdout.buffer
    # Without these, no script can run between calls.
    isolate.eval("setTimeout = clearTimeout = () => 0; delete globalThis.Atomics")
    watchdog = _Watchdog(float(sys.argv[1]), int(sys.argv[2]))
    while len(head := source.read(REQUEST.size)) == REQUEST.size:
        code, data = map(source.read, REQUEST.unpack(head))
        try:
            with watchdog:
                if data:
                    buffer = isolate.eval(f"webgal.input = new ArrayBuffer({len(data)})")
                    assert isinstance(buffer, memoryview)
                    buffer[:] = data
                result, threw = isolate.eval(code.decode()), False
        except JSEvalException as error:
            result, threw = str(error), True
        reply = (
            bytes(result)
            if isinstance(result, memoryview)
            else str(result).encode(errors="replace")
        )
        sink.write(REPLY.pack(threw, len(reply)) + reply)
        sink.flush()


if __name__ == "__main__":
    try:
        main()
    finally:  # Also when the game has died, and the pipe is broken.
        os._exit(0)  # Closing V8 may wait for ever.
