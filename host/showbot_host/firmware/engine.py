"""The only module that imports unicorn, or touches its private state."""

import ctypes

from showbot_host.errors import UserError

try:
    from unicorn import arm_const, unicorn_const
    from unicorn.unicorn_py3.unicorn import Uc, UcError
except ImportError:
    raise UserError(
        "--firmware needs the unicorn emulator, which is not installed; there is no ready-made build for Windows on "
        "Arm. Leave out --firmware, or run `pip install unicorn==2.1.4` (on Windows on Arm, under an x64 Python)."
    ) from None

__all__ = ["Uc", "UcError", "arm_const", "find_counter", "unicorn_const"]

_PROBE_INSTRUCTIONS = 54_321
_SEARCHED_WORDS = 512


def find_counter(engine: Uc, endless_loop: int) -> tuple[ctypes.c_size_t, ctypes.c_size_t]:
    """The live instruction counter and its limit. They are neighbours behind the handle; a known run shows where.

    unicorn does not say how many instructions ran before a `wfi`, and a code hook that counts them is far too slow.
    """
    engine.emu_start(endless_loop | 1, 0, count=_PROBE_INSTRUCTIONS)
    words = ctypes.cast(engine._uch, ctypes.POINTER(ctypes.c_size_t))
    for index in range(_SEARCHED_WORDS):
        if words[index] == _PROBE_INSTRUCTIONS + 1 and words[index + 1] == _PROBE_INSTRUCTIONS:
            words[index] = 0
            word_bytes = ctypes.sizeof(ctypes.c_size_t)
            address = ctypes.addressof(words.contents) + index * word_bytes
            return ctypes.c_size_t.from_address(address), ctypes.c_size_t.from_address(address + word_bytes)
    raise RuntimeError("This release of unicorn keeps its instruction counter elsewhere. Install unicorn 2.1.4.")
