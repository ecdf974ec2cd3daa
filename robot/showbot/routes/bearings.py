"""What landmarks tell of the errors in dead reckoning.

Four things may be wrong: the start, ahead and to the right; the heading; and how far the wheels really carry it.
Each landmark shows a sum of the four, and least squares shares the blame out by how doubtful each still is.
"""

from umath import cos, pi, radians, sin

from showbot.floats import in_floats
from showbot.limits import (
    HEADING_DOUBT_DEG,
    KNOCK_VARIANCES,
    MOST_SLIP_PERCENT,
    ROLLING_DOUBT_PERCENT,
    SPIN_DOUBT_DEG,
    SQUARE_DOUBT_DEG,
    START_DOUBT_MM,
)
from showbot.routes.steps import FULL_GRIP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from showbot.routes.body import Body

UNKNOWNS = 4


class Bearings:
    @in_floats
    def __init__(self, body: "Body") -> None:
        self.body = body
        doubts = START_DOUBT_MM, START_DOUBT_MM, HEADING_DOUBT_DEG, ROLLING_DOUBT_PERCENT
        self.covariances = [[(at == row) * doubts[at] ** 2.0 for at in range(UNKNOWNS)] for row in range(UNKNOWNS)]

    @in_floats
    def found_place(self, way_deg: float, further_mm: float, doubt_mm: int) -> None:
        """A landmark shows that the robot is further that way than it reckoned."""
        along, across = cos(radians(way_deg)), sin(radians(way_deg))
        shares = [along * x + across * y for x, y in self._shifts()]
        expected = _dot([_dot(row, shares) for row in self.covariances], shares)
        for at in 0, 1:  # A surprise far beyond what was expected is a knock, or a landmark that has moved.
            self.covariances[at][at] += max(further_mm**2 - KNOCK_VARIANCES * expected, 0) + doubt_mm * doubt_mm
        self._blame(shares, further_mm, doubt_mm)

    def found_heading(self, right_deg: float) -> None:
        self._blame((0, 0, 1, 0), right_deg, SQUARE_DOUBT_DEG)

    @in_floats
    def found_spin(self, pushed_grip: int) -> None:
        """The gyro shows how the wheels gripped in the turns since this was last called, as it did in the push.

        A wrong axle track or gyro scale is in both figures, and so drops out of their ratio.
        """
        body = self.body
        if pushed_grip and body.wheels_spun_deg:
            slip_percent = 100 - body.gyro_spun_deg / body.wheels_spun_deg * FULL_GRIP / pushed_grip * 100
            if abs(slip_percent) < MOST_SLIP_PERCENT:
                surprise = 100 - slip_percent - body.grip * 100
                self._blame((0, 0, 0, 1), surprise, SPIN_DOUBT_DEG / body.gyro_spun_deg * 100)
        body.gyro_spun_deg = body.wheels_spun_deg = 0

    @in_floats
    def _shifts(self) -> "Sequence[tuple[float, float]]":
        """How far one millimetre, degree or percent of each error has moved the robot by now."""
        x, y, _ = self.body.pose
        return (1, 0), (0, 1), (-y * pi / 180, x * pi / 180), (x / 100, y / 100)

    @in_floats
    def _blame(self, shares: "Sequence[float]", surprise: float, doubt: float) -> None:
        body, weights = self.body, [_dot(row, shares) for row in self.covariances]
        variance = _dot(weights, shares) + doubt * doubt
        errors = [weight * surprise / variance for weight in weights]
        for row, weight in zip(self.covariances, weights):
            for at in range(UNKNOWNS):
                row[at] -= weight * weights[at] / variance
        x, y = [_dot(errors, shifts) for shifts in zip(*self._shifts())]
        body.pose = body.pose[0] + x, body.pose[1] + y, body.pose[2] + errors[2]
        body.grip += errors[3] / 100


@in_floats
def _dot(first: "Sequence[float]", second: "Sequence[float]") -> float:
    return sum([one * other for one, other in zip(first, second)])
