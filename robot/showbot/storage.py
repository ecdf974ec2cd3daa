"""One robot's stored lesson, and the one before it."""

from showbot.hub import hub
from showbot.layout import fingerprint
from showbot.packing import pack, unpack
from showbot.platform import STORAGE_BYTES
from showbot.records import Shelf
from showbot.response import Response, look_up
from showbot.version_1 import old_knots, restore
from showbot.wide import to_int
from showbot.wiring import VERSION_1_CODES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from showbot.work import Work


def _shelf() -> Shelf:
    return Shelf(hub.system.storage(0, STORAGE_BYTES))


def forget(name: str = "") -> None:
    """Takes a lesson out of the hub's storage."""
    shelf = _shelf()
    shelf.remove(bytes(name, "utf-8"))
    hub.system.storage(0, write=shelf.storage())


class Keeper:
    """A lesson is kept as packed numbers: a check for each of the robot's parts, and then its response."""

    def __init__(self, name: str, parts: list[str]) -> None:
        self.name = bytes(name, "utf-8")
        self.parts = parts
        self.packed = self.earlier = b""  # The lesson in hand, and the one that undo brings back.
        self._is_stored = True

    def recall(self, response: Response) -> str:
        """Fills in the lesson in hand, or else the stored one. Gives the reason if there is none."""
        shelf = _shelf()
        old, packed = shelf.version_1, self.packed or shelf.lessons.get(self.name)
        if packed:
            numbers = [to_int(0, number) for number in unpack(packed)]
            for part, check in zip(self.parts, fingerprint(self.parts)):
                if check != numbers.pop(0):
                    return "The lesson was not taught with '%s'. Change that back, or teach again." % part
            response.restore(numbers)
        elif (
            old
            and not self.name
            and (old[1] | old[2] << 7) in VERSION_1_CODES
            and (knots := old_knots(old, len(response.ways), response.inputs))
        ):
            restore(response, old, knots)
        else:
            return "There is no lesson. Teach one with a click, or teach()."
        self.packed = packed or self._pack(response)
        return ""

    def _pack(self, response: Response) -> bytes:
        return pack(fingerprint(self.parts) + response.numbers())

    def check_room(self, response: Response) -> None:
        """Before anyone spends a minute on teaching. A curve needs at least half of its pieces."""
        motors, shelf = len(response.ways), _shelf()
        needed = 5 + 9 * motors
        for source in response.inputs:
            needed += 8 + 4 * motors * (max(source.pieces // 2, 2) if source.kind in ("curve", "event") else 2)
        if needed > shelf.remove(self.name):
            raise ValueError(
                "The hub's storage is too full. Use fewer inputs, or forget() one of %s." % list(shelf.lessons)
            )

    def keep(self, response: Response, is_new: bool) -> "Work[None]":
        """Takes a lesson in hand, and stores it unless it would replace a better one."""
        shelf = _shelf()
        stored = shelf.lessons.get(self.name)
        is_better = stored and list(unpack(stored))[len(self.parts)] if stored else shelf.version_1 and not self.name
        room = shelf.remove(self.name)
        if is_new and (self._is_stored or not self.earlier):
            self.earlier = self.packed
        while True:
            yield
            self.packed = self._pack(response)
            # While it is too large, the corner that matters least goes.
            corners = []
            for curve in sum(response.curves, []) * (len(self.packed) > room):
                for at in range(2, len(curve) - 2, 2):
                    corners.append((abs(look_up(curve[:at] + curve[at + 2 :], curve[at]) - curve[at + 1]), at, curve))
                    yield
            if not corners:
                break
            _, at, curve = min(corners)
            del curve[at : at + 2]
        self._is_stored = response.is_learnt() or not is_better
        if self._is_stored:
            yield
            self._store()

    def undo(self) -> None:
        """Doing it again undoes the undo."""
        self.packed, self.earlier, self._is_stored = self.earlier, self.packed, True
        self._store()

    def _store(self) -> None:
        shelf = _shelf()
        if len(self.packed) > shelf.remove(self.name):
            print("unsaved")
        else:
            shelf.lessons[self.name] = self.packed
            hub.system.storage(0, write=shelf.storage())
