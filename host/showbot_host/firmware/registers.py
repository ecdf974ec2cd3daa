"""Memory-mapped registers."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

from showbot_host.firmware.engine import Uc

PERIPHERALS, PERIPHERAL_BYTES, _BIT_BAND = 0x4000_0000, 0x27000, 0x4200_0000


class Registers(defaultdict[int, int]):
    """Words by address. One without an entry in `on_read` or `on_write` keeps what was last written."""

    def __init__(self, engine: Uc) -> None:
        super().__init__(int)
        self._engine = engine
        self.on_read: dict[int, Callable[[], int]] = {}
        self.on_write: dict[int, Callable[[int], object]] = {}

    def confirm(self, address: int, requests: int, shift: int) -> None:
        """Makes the status bits, which lie `shift` above the request bits, follow them at once."""
        self.on_read[address] = lambda: self[address] & ~(requests << shift) | (self[address] & requests) << shift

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

    def map_bit_band(self) -> None:
        """A word for each bit of the peripherals, by which a Cortex-M4 writes that bit alone."""

        def write(_engine: Uc, offset: int, _width: int, value: int, _data: object) -> None:
            word, bit = divmod(offset // 4, 32)
            address = PERIPHERALS + 4 * word
            self[address] = self[address] & ~(1 << bit) | (value & 1) << bit
            if hook := self.on_write.get(address):
                hook(self[address])

        self._engine.mmio_map(_BIT_BAND, 32 * PERIPHERAL_BYTES, None, None, write, None)


@cache
def set_bits(word: int) -> tuple[int, ...]:
    return tuple(bit for bit in range(word.bit_length()) if word >> bit & 1)
