"""Turns the text that a hub prints when a program fails into a message at the user's own file and line."""

import re
from collections.abc import Callable
from pathlib import Path

from showbot_host.errors import Crash
from showbot_host.programs import ROBOT_FOLDER

TRACEBACK_HEADER = "Traceback (most recent call last):"

Origin = Callable[[int, str], tuple[Path, int] | None]  # From a frame's line and file to those of its source.

_FRAME = re.compile(r'  File "(.*)", line (\d{1,9})(, in .*)?')
_KIND_AND_TEXT = re.compile(r"(\w+)(?::(.*))?", re.DOTALL)
_ERRNO_NAME = re.compile(r"\[Errno \d+\] (E[A-Z]+)")
_OUT_OF_MEMORY = "the hub's memory is full. Shorten the program, give it fewer inputs, or use a larger hub"
# The Move Hub's firmware has no room for the text of its exceptions.
_MEANINGS = {
    "AssertionError": "an `assert` found its condition false",
    "AttributeError": "this object has no such attribute or method. Check the spelling, and that this hub has it",
    "ImportError": "this hub has no such module, or the module has no such name",
    "IndexError": "an index is past the end of a list or tuple",
    "KeyboardInterrupt": "the computer sent Ctrl-C",
    "KeyError": "a dictionary has no such key",
    "MemoryError": _OUT_OF_MEMORY,
    "NameError": "a name is not defined. Check the spelling; the Move Hub also lacks `enumerate`, `reversed`, "
    "`bytearray`, `float` and `set`",
    "NotImplementedError": "this hub's Python lacks the feature",
    "OverflowError": "an integer went past about a billion, the most that a hub holds. Divide sooner",
    "RuntimeError": "the hub or one of its devices could not do what was asked",
    "StopIteration": "`next` was called on an iterator that has ended",
    "TypeError": "a value or the number of arguments is wrong. The Move Hub also refuses `/` (use `//`) and slices",
    "ValueError": "an argument is outside what the function accepts",
    "ZeroDivisionError": "a number was divided by zero",
}
_ERRNO_MEANINGS = {
    "EBUSY": "the port is already in use. Make one Motor for each port, and keep it",
    "ENODEV": "the port has no such motor or sensor, or a remote was lost. Check the cable and the port's letter",
    "ETIMEDOUT": "no remote or other device answered in time. Switch it on just before the program looks for it",
    "EPERM": "a motor was probably unplugged. Plug it in and start the program again",  # Before 4.0, not ENODEV.
    "EOPNOTSUPP": "this port or device cannot do that. Check the port's letter",
    "EIO": "a motor or sensor did not answer properly. Unplug it and plug it in again",
}
# These come with no traceback: the program had not begun, or there was no memory left to record one.
_MEANINGS_WITHOUT_TRACEBACK = {
    "MemoryError": _OUT_OF_MEMORY,
    "OverflowError": "the program holds a constant past about a billion, the most that a hub holds",
    "ValueError": "the hub cannot load the program. On the Move Hub, look for a number with a decimal point",
}


def find_crash(output: str, origin: Origin) -> Crash | None:
    """The exception with which `output` ends, if any. Call it once the program has ended."""
    _, header, traceback = ("\n" + output.replace("\r", "")).rpartition(f"\n{TRACEBACK_HEADER}\n")
    lines = traceback.rstrip().split("\n")
    if not header:
        kind = lines[-1].partition(":")[0]
        meaning = _MEANINGS_WITHOUT_TRACEBACK.get(kind)
        return Crash(f"{kind}: {meaning}.") if meaning else None
    frames = filter(None, map(_FRAME.fullmatch, lines))
    places = [place for frame in frames if (place := origin(int(frame[2]), frame[1]))]
    message = _explain("\n".join(line for line in lines if not _FRAME.fullmatch(line)))
    in_users_files = [place for place in places if not place[0].is_relative_to(ROBOT_FOLDER)]
    if places and places[-1] not in in_users_files:
        file, line = places[-1]
        message += f" (It arose in showbot/{file.name}, near line {line}.)"
    return Crash(message, *in_users_files[-1]) if in_users_files else Crash(message)


def _explain(exception: str) -> str:
    parts = _KIND_AND_TEXT.match(exception)
    if not parts:
        return "The program failed, but the hub's message was cut short."
    kind, text = parts[1], " ".join((parts[2] or "").split())
    if (errno := _ERRNO_NAME.match(text)) and errno[1] in _ERRNO_MEANINGS:
        return f"{kind}: {errno[0]}: {_ERRNO_MEANINGS[errno[1]]}."
    if kind in _MEANINGS and (not text or kind == "MemoryError"):
        return f"{kind}: {_MEANINGS[kind]}."
    return f"{kind}: {text}" if text else kind
