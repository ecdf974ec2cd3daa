"""A robot's lesson in the hub's storage. None is lost: it keeps the one before, and never removes another unasked."""

from showbot.encoding import decode
from showbot.hub import hub
from showbot.layout import fingerprint
from showbot.lesson import Lesson
from showbot.packing import pack
from showbot.platform import HAS_LARGE_HEAP, HAS_SMALL_ROBOT, STORAGE_BYTES
from showbot.records import Records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from showbot.layout import Part

if HAS_SMALL_ROBOT:
    from showbot.small.storage import erase


def forget(name: str = "") -> None:
    """Takes a lesson out of the hub's storage."""
    prefix = bytes(name + "|", "utf-8")
    for _ in range(2):  # The first time, it may be one of version 1 that goes.
        hub.system.storage(0, None, _read(prefix).without_own())
    if HAS_SMALL_ROBOT and not name:
        erase()


def _read(prefix: bytes) -> Records:
    return Records(hub.system.storage(0, STORAGE_BYTES), prefix)


class StoredLesson:
    # As packed numbers: the lesson in hand, which need not have been worth storing; the stored one, when it was last
    # looked at; and the one that undo brings back.
    in_hand = last_seen = earlier = b""
    facing: "Any" = None  # A Facing, which may change the parts.

    def __init__(self, name: str, parts: "list[Part]", motors: int) -> None:
        self.prefix = bytes(name + "|", "utf-8")
        self.parts = parts
        self.motors = motors

    def look(self) -> Records:
        """Also takes up any change that was made meanwhile, as by forget()."""
        records = _read(self.prefix)
        if records.own != self.last_seen:
            self.in_hand = self.last_seen = records.own
        return records

    def opened(self) -> Lesson:
        """Raises ValueError with the reason if there is none for this robot."""
        is_old = self.look().version_1 and self.prefix == b"|"
        if self.in_hand:
            if HAS_LARGE_HEAP and self.facing:
                self.facing.suit_lesson()
            return decode(self.in_hand, self.parts, self.motors)
        raise ValueError(
            "The lesson is from an older Showbot. Convert it with showbot upload or bundle --convert."
            if is_old
            else "There is no lesson yet. Click the button to teach one, or call teach()."
        )

    def keep(self, packed: bytes, is_new: bool) -> None:
        """Takes a lesson in hand. A steady one is not stored over one that this robot has learnt."""
        stored = self.last_seen
        if is_new and (self.in_hand == stored or not self.earlier):
            self.earlier = self.in_hand
        self.in_hand = packed
        # The first byte of a learnt lesson is odd, and the last are the checks of its robot's parts.
        is_own = stored.endswith(pack(fingerprint(self.parts)))
        if packed[0] & 1 or not (is_own and stored[0] & 1):
            self._store()

    def undo(self) -> None:
        """Doing it again undoes the undo."""
        self.in_hand, self.earlier = self.earlier, self.in_hand
        self._store()

    def _store(self) -> None:
        records = _read(self.prefix)
        if len(self.in_hand) > records.room:
            print("unsaved")
        else:
            hub.system.storage(0, None, records.with_own(self.in_hand))
            self.last_seen = self.in_hand
