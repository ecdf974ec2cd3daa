"""Lessons as bytes, and how several share a hub's storage. docs/formats.md has the layout."""

from showbot.packing import checksum
from showbot.wide import LIMB_BITS, LIMB_MASK

FORMAT_1 = 0xB1
FORMAT_2 = 0xB2
HEADER_BYTES = 5
# Other programs keep their own bytes at the start, so lessons lie at the end and never use these.
RESERVED_BYTES = 4


def seal(body: bytes) -> bytes:
    size, check = len(body), checksum(body)
    return bytes([FORMAT_2, size & LIMB_MASK, size >> LIMB_BITS, check & LIMB_MASK, check >> LIMB_BITS]) + body


def unseal(sealed: bytes) -> bytes:
    """The body of the record that `sealed` begins with, or nothing unless it is whole."""
    sealed += bytes(3)
    body = sealed[HEADER_BYTES:][: sealed[1] | sealed[2] << LIMB_BITS]
    return body * sealed.startswith(seal(body))


class Shelf:
    """A hub's storage, as the robot of one name sees it."""

    own = version_1 = _records = b""

    def __init__(self, storage: bytes, name: bytes) -> None:
        self._label = name + b"|"
        self.names = []  # Of the other lessons.
        start = -1
        while (start := storage.find(b"\xb2", start + 1)) >= 0:  # FORMAT_2. A loop over each byte would miss a tick.
            if body := unseal(storage[start:]):
                end = start + HEADER_BYTES + len(body)
                if body.startswith(self._label):
                    self.own = body[len(self._label) :]
                else:
                    self.names.append(str(body.split(b"|")[0], "utf-8"))
                    self._records += storage[start:end]
                storage = storage[:start] + bytes(end - start) + storage[end:]
        # A lesson of version 1 lies at the start, has no name, and is longer than this.
        old = storage.rstrip(b"\0")
        old = old if storage[0] == FORMAT_1 and len(old) > 15 else b""
        if old and not name:
            self.version_1, old, storage = old, b"", bytes(len(storage))
        self.names += [""] * bool(old)
        self._others = storage  # Only what other programs keep there.
        self.room = len(storage) - max(len(old), RESERVED_BYTES) - len(self._records + self._label) - HEADER_BYTES

    def holding(self, packed: bytes) -> bytes:
        """The whole storage, with this as the robot's lesson. It must have room."""
        records = seal(self._label + packed) * bool(packed) + self._records
        return self._others[: len(self._others) - len(records)] + records
