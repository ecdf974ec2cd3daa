"""Which names cost least in a compiled program, and which ones the firmware's own objects have."""

import functools
import importlib.util
import itertools
import keyword
import re
from collections.abc import Iterator
from pathlib import Path

# Strings that every MicroPython knows by number: they take two bytes in the file and none in the heap's string pool.
# Those that the interpreter itself looks up on objects (send, throw, close, read, write) or treats specially are left
# out, and so are long ones.
_STATIC_WORDS = """
    _ id abs all any chr dir end get int key len map ord pop pow sep set str sum zip args bool copy dict eval exec find
    hash iter join keys list main next open repr self sort step stop type bytes clear count index items lower print
    rfind round split start strip tuple upper value append extend format insert little locals lstrip object remove
    rindex rsplit rstrip sorted update values
"""
_MEANINGFUL_TO_COMPILER = frozenset(("range", "super", "const", "micropython", "send", "throw", "close", "write"))
_PRICE_OF_A_NEW_WORD = 3  # In letters. Hubs hash a name letter by letter at each look-up, so short ones are faster.


def cheap_words(present: set[str]) -> list[str]:
    """Words for globals and attributes, best first, given those that the program has to hold anyway."""
    usable = {word for word in present if word.isidentifier() and word.isascii() and not word.startswith("__")}
    words = (usable | set(_STATIC_WORDS.split())) - _MEANINGFUL_TO_COMPILER - set(keyword.kwlist)
    return sorted(words, key=lambda word: (len(word) + _PRICE_OF_A_NEW_WORD * (word not in present), word))


def new_words(stem: str) -> Iterator[str]:
    return (f"{stem}_{number}" for number in itertools.count())


@functools.cache
def firmware_attributes() -> frozenset[str]:
    """Every attribute of the built-in types and of the classes in the Pybricks stubs. The library has no sets."""
    kinds = (int, float, str, bytes, bytearray, list, tuple, dict, range, slice, OSError, StopIteration)
    words = {word for kind in kinds for word in dir(kind)} | {"send", "throw", "close"}
    stubs = importlib.util.find_spec("pybricks")
    assert stubs and stubs.origin
    for path in Path(stubs.origin).parent.glob("*.py"):
        words.update(re.findall(r"^ +(?:async )?(?:def |self\.)?(\w+) *[(:=]", path.read_text("utf-8"), re.MULTILINE))
    return frozenset(words)
