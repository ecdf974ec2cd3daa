"""The program's end of its line to the computer: `print`, `input`, `read_input_byte`, `usys` and `uselect`."""

import builtins
import io
from collections import deque
from typing import Any

from showbot_host.standin.clock import Clock
from showbot_host.standin.errors import HostFault, RemoteInterrupt
from showbot_host.standin.terminal import Terminal

POLL_FLAGS = {"POLLIN": 1, "POLLOUT": 4, "POLLERR": 8, "POLLHUP": 16}
_CTRL_C = 3


class Console:
    def __init__(self, clock: Clock, terminal: Terminal) -> None:
        self.clock = clock
        self.was_read = False
        self._terminal = terminal
        self._typed: deque[int] = deque()

    def write(self, output: bytes) -> None:
        try:
            self._terminal.write(output)
        except Exception as error:
            raise HostFault from error
        self.clock.poll()

    def print(self, *values: object, sep: str = " ", end: str = "\n", file: Any = None) -> None:
        if file is not None:
            builtins.print(*values, sep=sep, end=end, file=file)
            return
        builtins.print(*values, sep=sep, end=end, file=(text := io.StringIO(newline="\r\n")))
        self.write(text.getvalue().encode(errors="replace"))

    def has_input(self) -> bool:
        self.was_read = True
        if typed := self._terminal.read():
            if _CTRL_C in typed:
                raise RemoteInterrupt
            self._typed.extend(typed)
        return bool(self._typed)

    def read_input_byte(self, last: bool = False, chr: bool = False) -> int | str | None:
        self.clock.poll()
        if not self.has_input():
            return None
        byte = self._typed.pop() if last else self._typed.popleft()
        if last:
            self._typed.clear()
        if chr:
            return builtins.chr(byte) if 32 <= byte <= 126 else None
        return byte

    def next_byte(self) -> bytes:
        while not self.has_input():
            self.clock.wait_until(self.has_input)
        return bytes([self._typed.popleft()])

    def input(self, prompt: object = "") -> str:
        self.print(prompt, end="")
        line = ""
        while not line.endswith("\n"):
            line += Stream(self).read(1)
            self.print(line[-1], end="")
        return line[:-1]


class RawStream:
    """`stdin.buffer` and `stdout.buffer`."""

    def __init__(self, console: Console) -> None:
        self._console = console

    def read(self, size: int) -> Any:
        return b"".join(self._console.next_byte() for _ in range(size))

    def readline(self) -> Any:
        line = self.read(1)
        while line[-1:] not in ("\n", b"\n"):
            line += self.read(1)
        return line

    def write(self, output: str | bytes) -> int:
        self._console.write(output.encode() if isinstance(output, str) else bytes(output))
        return len(output)

    def flush(self) -> None:
        """Nothing is held back."""


class Stream(RawStream):
    """`stdin` and `stdout`, which translate line ends."""

    @property
    def buffer(self) -> RawStream:
        return RawStream(self._console)

    def read(self, size: int) -> Any:
        return super().read(size).decode(errors="replace").replace("\r", "\n")

    def write(self, output: str | bytes) -> int:
        self._console.print(output if isinstance(output, str) else bytes(output).decode(errors="replace"), end="")
        return len(output)


class Poll:
    """`uselect.poll`."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._wanted: dict[object, int] = {}

    def register(self, stream: object, eventmask: int = POLL_FLAGS["POLLIN"] | POLL_FLAGS["POLLOUT"]) -> None:
        self._wanted[stream] = eventmask

    modify = register

    def unregister(self, stream: object) -> None:
        self._wanted.pop(stream, None)

    def _ready(self) -> list[tuple[object, int]]:
        flag = POLL_FLAGS["POLLIN"]
        return [(stream, flag) for stream, mask in self._wanted.items() if mask & flag and self._console.has_input()]

    def poll(self, timeout: int = -1, flags: int = 0) -> list[tuple[object, int]]:
        clock = self._console.clock
        due_ms = clock.now_ms + timeout
        clock.poll()
        clock.wait_until(lambda: self._ready() or (timeout >= 0 and clock.now_ms >= due_ms))
        return self._ready()

    ipoll = poll
