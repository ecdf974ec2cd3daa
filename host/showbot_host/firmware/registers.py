"""Memory-mapped registers."""

from collections import defaultdict
from collections.abc import Callable

from unicorn.unicorn_py3.unicorn import Uc


class Registers(defaultdict[int, int]):
    """Words by address. One without an entry in `on_read` or `on_write` keeps what was last written."""

    def __init__(self, engine: Uc) -> None:
        super().__init__(int)
        self._engine = engine
        self.on_read: dict[int, Callable[[], int]] = {}
        self.on_write: dict[int, Callable[[int], object]] = {}

    def map(self, base: int, size: int) -> None:
        on_read, on_write = self.on_read, self.on_write

        def read(_engine: Uc, offset: int, width: int, _data: object) -> int:
            address = base + offset & ~3
            hook = on_read.get(address)
            word = hook() if hook else self[address]
            return word if width == 4 else word >> 8 * (offset & 3) & (1 << 8 * width) - 1

        def write(_engine: Uc, offset: int, width: int, value: int, _data: object) -> None:
            address = base + offset & ~3
            if width < 4:
                shift = 8 * (offset & 3)
                value = self[address] & ~((1 << 8 * width) - 1 << shift) | value << shift
            self[address] = value
            if hook := on_write.get(address):
                hook(value)

        self._engine.mmio_map(base, size, read, None, write, None)


def set_bits(word: int) -> list[int]:
    return [bit for bit in range(word.bit_length()) if word >> bit & 1]
