"""What the user types for the hub, a line at a time, and the arrow keys."""

import asyncio
import codecs
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from showbot_host.link.arrows import Arrows

ENTER = b"\r"  # As a terminal sends it, and as `input()` on a hub expects it.
_CONTROL_BYTES = bytes(byte for byte in range(32) if byte != ord("\t"))  # They would stop or steer the program.
_CTRL_C, _ENTER_KEYS, _BACKSPACE, _CLEAR_LINE = "c-c", ("c-m", "c-j"), "c-h", "c-u"  # As prompt_toolkit names them.
_PIECE_BYTES, _MOST_WAITING_LINES, _POLL_S = 1000, 1000, 0.05


class Keyboard:
    """`unsent` is the line that is being typed. A live view must draw it, because the terminal no longer does."""

    def __init__(self) -> None:
        self.unsent = ""
        self.arrows = Arrows()
        self._lines: queue.Queue[bytes] = queue.Queue(_MOST_WAITING_LINES)

    async def next_line(self) -> bytes:
        while self._lines.empty():
            await asyncio.sleep(_POLL_S)
        return self._lines.get()

    def read_lines(self) -> None:
        """From a pipe, a file, or a terminal that does its own echo."""
        with suppress(OSError, AttributeError):  # There may be no stdin at all.
            threading.Thread(target=self._read_lines, args=[os.dup(sys.stdin.fileno())], daemon=True).start()

    def _read_lines(self, descriptor: int) -> None:
        # Unbuffered, because Python cannot exit cleanly while a thread waits inside a buffered file.
        with suppress(OSError), os.fdopen(descriptor, "rb", buffering=0) as stdin:
            while piece := stdin.readline(_PIECE_BYTES):
                is_whole = piece.endswith(b"\n") or len(piece) < _PIECE_BYTES
                self._lines.put(piece.removeprefix(codecs.BOM_UTF8).translate(None, _CONTROL_BYTES) + ENTER * is_whole)

    @contextmanager
    def read_keys(self, on_change: Callable[[], None], on_line: Callable[[str], None]) -> Iterator[None]:
        """From a terminal, with its echo off."""
        from prompt_toolkit.input import create_input  # Slow to import, and the search for a hub need not wait.

        terminal = create_input()

        def take_keys() -> None:
            for press in terminal.read_keys():
                self._press(press.key, on_line)
            on_change()

        with terminal.raw_mode(), terminal.attach(take_keys):
            yield

    def _press(self, key: str, on_line: Callable[[str], None]) -> None:
        self.arrows.press(key, asyncio.get_running_loop().time())
        if key == _CTRL_C:
            signal.raise_signal(signal.SIGINT)
        elif key in _ENTER_KEYS:
            if not self._lines.full():
                line, self.unsent = self.unsent, ""
                self._lines.put(line.encode() + ENTER)
                on_line(line)
        elif key == _BACKSPACE:
            self.unsent = self.unsent[:-1]
        elif key == _CLEAR_LINE:
            self.unsent = ""
        elif len(key) == 1 and key.isprintable():
            self.unsent += key
