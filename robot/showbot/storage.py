"""One robot's lesson: the one in hand, the one before it, and the one in the hub's storage."""

from gc import collect

from showbot.hub import hub
from showbot.inputs import Level
from showbot.layout import fingerprint
from showbot.lesson import Lesson
from showbot.outputs import Wheel
from showbot.packing import pack, unpack
from showbot.platform import STORAGE_BYTES
from showbot.records import Shelf, seal
from showbot.response import look_up
from showbot.version_1 import old_knots, restore
from showbot.wide import to_int
from showbot.wiring import VERSION_1_CODES
from showbot.work import finish

TYPE_CHECKING = False
if TYPE_CHECKING:
    from showbot.work import Work


def forget(name: str = "") -> None:
    """Takes a lesson out of the hub's storage."""
    hub.system.storage(0, None, _shelf(bytes(name, "utf-8")).holding(b""))


def _shelf(name: bytes) -> Shelf:
    return Shelf(hub.system.storage(0, STORAGE_BYTES), name)


class Keeper:
    """A lesson is kept as packed numbers: its response, and then a check for each of the robot's parts."""

    lesson: Lesson
    is_open = False  # Whether `lesson` is the one in `packed`.
    packed = earlier = b""  # The lesson in hand, and the one that undo brings back.
    _is_stored = True

    def __init__(self, name: str, parts: list[str], outputs: list[Wheel], inputs: list[Level]) -> None:
        self.name = bytes(name, "utf-8")
        self.parts = parts
        self.outputs = outputs
        self.inputs = inputs

    def open(self) -> str:
        """Takes up the lesson in hand, or else the stored one. Gives the reason if there is none."""
        if not self.is_open:
            self._start_afresh()
        shelf, response = _shelf(self.name), self.lesson.response
        packed = self.packed = self.packed or shelf.own
        if packed:
            numbers = [to_int(0, number) for number in unpack(packed)]
            for part, check in reversed(list(zip(self.parts, fingerprint(self.parts)))):
                if check != numbers.pop():
                    return "Not taught with '%s'. Put it back, or teach." % part
            response.restore(numbers)  # Also when it is open, as another robot may have used the same inputs.
        elif VERSION_1_CODES and (knots := old_knots(shelf.version_1, VERSION_1_CODES, response)):
            restore(response, shelf.version_1, knots)
            self._pack()
        elif not VERSION_1_CODES and shelf.version_1:
            return "Old lesson. Use showbot upload."
        else:
            return "No lesson. Click, or call teach()."
        if not self.is_open:
            finish(self.lesson.replay())
        self.is_open = True
        return ""

    def begin(self, is_more: bool) -> Lesson:
        """Gives the lesson to teach, unless it could not be stored. A curve needs at least half of its pieces."""
        motors, shelf = len(self.outputs), _shelf(self.name)
        needed = 5 + 9 * motors
        for source in self.inputs:
            needed += 8 + motors * max(2 * source.pieces * (source.kind in ("curve", "event")), 8)
        if needed > shelf.room:
            raise ValueError("Storage full. Drop inputs, or forget() one of %s." % shelf.names)
        if self.open() or not is_more:  # Opened in any case, so that undo has something to go back to.
            for source in self.inputs:
                source.forget()
            self._start_afresh()
        self.is_open = False
        return self.lesson

    def learn(self, is_new: bool) -> "Work[None]":
        """Fits the lesson and takes it in hand. It is stored, unless it would replace one that was learnt."""
        for _ in self.lesson.fit():  # The bundler would fold a `yield from` into this frame, and keep its memory.
            yield
        shelf, response = _shelf(self.name), self.lesson.response
        if is_new and (self._is_stored or not self.earlier):
            self.earlier = self.packed
        yield from self._shrink(shelf.room)
        self.is_open, self._is_stored = True, False
        yield
        # The first byte of a learnt lesson is odd, as is that of version 1.
        if response.is_learnt() or not (shelf.own + shelf.version_1 + b"\0")[0] & 1:
            self._store()

    def undo(self) -> None:
        """Doing it again undoes the undo."""
        self.packed, self.earlier, self.is_open = self.earlier, self.packed, False
        self._store()

    def convert(self) -> None:
        """Stores a lesson of version 1 as version 2."""
        shelf = _shelf(self.name)
        if not shelf.own and not self.open():
            finish(self._shrink(shelf.room))
            self._store()

    def sealed(self) -> bytes:
        """For the computer: the lesson, and then the sums that it was fitted to, if they are still at hand."""
        sealed = seal(self.name + b"|" + self.packed)
        try:
            if limbs := b"".join([bytes(row) for samples in self.lesson.fitted for row in samples.sums.rows]):
                sealed += seal(limbs)
        except MemoryError:  # Only reports need the sums.
            pass
        return sealed

    def _start_afresh(self) -> None:
        """The new lesson takes the very memory that the old one had."""
        self.lesson = None  # type: ignore[assignment]
        collect()
        self.lesson = Lesson(self.outputs, self.inputs)

    def _shrink(self, room: int) -> "Work[None]":
        """While the lesson is too large, the corner that matters least goes."""
        yield
        while self._pack() > room:
            corners = []
            for curve in sum(self.lesson.response.curves, []):
                for at in range(2, len(curve) - 2, 2):
                    corners.append((abs(look_up(curve[:at] + curve[at + 2 :], curve[at]) - curve[at + 1]), at, curve))
                    yield
            if not corners:
                break
            _, at, curve = min(corners)
            del curve[at : at + 2]

    def _pack(self) -> int:
        self.packed = pack(self.lesson.response.numbers() + fingerprint(self.parts))
        return len(self.packed)

    def _store(self) -> None:
        shelf = _shelf(self.name)
        self._is_stored = len(self.packed) <= shelf.room
        if self._is_stored:
            hub.system.storage(0, None, shelf.holding(self.packed))
        else:
            print("unsaved")
