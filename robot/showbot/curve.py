"""An input whose response may bend."""

from showbot.bands import add_bands
from showbot.level import Level
from showbot.limits import MOST_PIECES, SHARED_PIECES
from showbot.platform import HAS_LARGE_HEAP
from showbot.program import MAKES_INPUTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from showbot.learner import Learner


class Curve(Level):
    """A reading whose response has up to `pieces` straight pieces, which lie where the readings were."""

    kind = "curve"
    stored_as = "curve"

    def __init__(
        self, read: "Callable[[], Any]", name: str = "", low: int = 0, high: int = 100, pieces: int = 8
    ) -> None:
        """`low` and `high` only tell its lessons apart."""
        if MAKES_INPUTS and not 0 < pieces <= MOST_PIECES:
            raise ValueError("A curve cannot have that many pieces. Give it 1 to 16.")
        self.pieces = pieces
        self.needed_corners = max(pieces // 2, 2)
        self.shape = " %d %d %d" % (pieces, low, high)
        Level.__init__(self, read, name)

    def equip(self, learner: "Learner", source: int) -> None:
        add_bands(learner, source, self.pieces)


class LineOrCurve(Curve):
    """A Curve that has fewer pieces beside other inputs, to save the hub's time and memory."""

    kind = "either"
    stored_as = "either"

    def equip(self, learner: "Learner", source: int) -> None:
        if len(learner.inputs) == 1:
            add_bands(learner, source, self.pieces)
        elif HAS_LARGE_HEAP:
            add_bands(learner, source, min(self.pieces, SHARED_PIECES))
