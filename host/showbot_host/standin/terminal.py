"""A program's line to the computer."""

from typing import Protocol


class Terminal(Protocol):
    """The computer's end of the program's `print` and `read_input_byte`."""

    def write(self, output: bytes) -> None: ...

    def read(self) -> bytes:
        """What was typed since the last call."""
