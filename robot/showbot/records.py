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
    """A hub's storage: the lessons by name, and `others`, which has only what other programs keep there."""

    def __init__(self, storage: bytes) -> None:
        self.lessons = {}
        start = 0
        while start := storage.find(b"\xb2", start) + 1:
            if body := unseal(storage[start - 1 :]):
                name, _, numbers = body.partition(b"|")
                self.lessons[name] = numbers
                storage = storage[: start - 1] + bytes(len(body) + HEADER_BYTES) + storage[start + 4 + len(body) :]
        self.others = storage
        # A lesson of version 1 lies at the start, has no name, and is longer than this.
        old = storage.rstrip(b"\0")
        self.version_1 = old * (storage[0] == FORMAT_1 and len(old) > 15)

    def remove(self, name: bytes) -> int:
        """Gives the room that there is then for a lesson of that name, in bytes."""
        self.lessons.pop(name, None)
        if self.version_1 and not name:
            self.others, self.version_1 = bytes(len(self.others)), b""
        used = max(len(self.version_1), RESERVED_BYTES) + len(self._records())
        return len(self.others) - used - HEADER_BYTES - 1 - len(name)

    def _records(self) -> bytes:
        return b"".join([seal(name + b"|" + numbers) for name, numbers in self.lessons.items()])

    def storage(self) -> bytes:
        records = self._records()
        return self.others[: len(self.others) - len(records)] + records
