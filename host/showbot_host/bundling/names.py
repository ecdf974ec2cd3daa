"""Which names cost least in a compiled program."""

import ast
import itertools
import keyword
import string
from collections.abc import Iterable, Iterator

from showbot_host import hub_python
from showbot_host.hubs import Hub

# Strings that every MicroPython knows by number: they take two bytes in the file and none in the heap's string pool.
_STATIC_WORDS = """
    _ id abs all any chr dir end get int key len map ord pop pow sep set str sum zip args bool copy dict eval exec find
    hash iter join keys list main next open repr self sort step stop type bytes clear count index items lower print
    rfind round split start strip tuple upper value append extend format insert little locals lstrip object remove
    rindex rsplit rstrip sorted update values divmod getattr globals hasattr isalpha isdigit islower isspace isupper
    popitem replace reverse setattr builtins callable endswith to_bytes bytearray
"""
_MEANINGFUL_TO_INTERPRETER = frozenset(("range", "super", "const", "micropython", "send", "throw", "close", "write"))
_STATIC_BYTES, _BYTES_BESIDES_LETTERS, _POOL_BYTES = 2, 2, 6
_LONGEST_INTERNED_STRING = 10
_LETTERS_PER_BYTE = 4  # Hubs hash a name letter by letter at each look-up, so short ones are faster.


def held_words(nodes: Iterable[ast.AST]) -> set[str]:
    """The words, other than those of variables, that compiled code has to hold."""
    words = set()
    for node in nodes:
        match node:
            case ast.Constant(value=str(word)) if len(word) <= _LONGEST_INTERNED_STRING:
                words.add(word)
            case ast.keyword(arg=str(word)) | ast.alias(name=word) | ast.ImportFrom(module=str(word)):
                words.add(word)
    return words


def cheap_words(present: set[str], hub: Hub) -> list[str]:
    """Words for globals, attributes and parameters, best first, given those that the program has to hold anyway."""
    static, in_firmware = set(_STATIC_WORDS.split()), hub_python.every_word(hub)

    def price_bytes(word: str) -> float:
        in_file = _STATIC_BYTES if word in static else len(word) + _BYTES_BESIDES_LETTERS
        in_heap = 0 if word in static or word in in_firmware else _POOL_BYTES
        return len(word) / _LETTERS_PER_BYTE + (0 if word in present else in_file + in_heap)

    words = present | static | in_firmware | set(string.ascii_letters)
    usable = (word for word in words - _MEANINGFUL_TO_INTERPRETER if word.isidentifier() and word.isascii())
    plain = (word for word in usable if (word == "_" or word[0] != "_") and not keyword.iskeyword(word))
    return sorted(plain, key=lambda word: (price_bytes(word), word))


def hidden_words() -> Iterator[str]:
    """`import *` passes over these, and nobody asks `globals()` for them."""
    return (f"_{number}" for number in itertools.count())
