"""The only code that touches unicorn's private state: its instruction counter and that counter's limit.

unicorn does not say how many instructions ran before a `wfi`, and a code hook that counts them is far too slow.
"""

import ctypes

from unicorn.unicorn_py3.unicorn import Uc

_PROBE_INSTRUCTIONS = 54_321
_SEARCHED_WORDS = 512


def find_counter(engine: Uc, endless_loop: int) -> tuple[ctypes.c_size_t, ctypes.c_size_t]:
    """The live counter and limit. They are neighbours behind the handle; a run of known length shows where."""
    engine.emu_start(endless_loop | 1, 0, count=_PROBE_INSTRUCTIONS)
    words = ctypes.cast(engine._uch, ctypes.POINTER(ctypes.c_size_t))
    for index in range(_SEARCHED_WORDS):
        if words[index] == _PROBE_INSTRUCTIONS + 1 and words[index + 1] == _PROBE_INSTRUCTIONS:
            words[index] = 0
            word_bytes = ctypes.sizeof(ctypes.c_size_t)
            address = ctypes.addressof(words.contents) + index * word_bytes
            return ctypes.c_size_t.from_address(address), ctypes.c_size_t.from_address(address + word_bytes)
    raise RuntimeError("This release of unicorn keeps its instruction counter elsewhere. Install unicorn 2.1.4.")
