"""What the hand means: wheel speeds from noise-free sensors, with no lag and no wobble."""

from bisect import bisect_right
from itertools import accumulate

from showbot_host.body import steps_in
from showbot_host.world.rover import Rover
from showbot_host.world.spec import Intent

Speeds = tuple[float, float]


class Meaning:
    """Call `speeds()` once a step; or `cruise()` and `manoeuvre()`, to feed them what a late hand perceives."""

    def __init__(self, intent: Intent, rover: Rover) -> None:
        self._rover = rover
        self._base_dps = intent.speeds_dps
        self._responses = [
            (sensor, sensor.quantity, [point[0] for point in response.points], response.points)
            for response in intent.responses
            for sensor in [rover.build.sensor(response.sensor)]
        ]
        self._bumpers = [rover.build.sensor(manoeuvre.sensor) for manoeuvre in intent.manoeuvres]
        self._manoeuvres = [
            (list(accumulate(steps_in(step[0]) for step in manoeuvre.steps)), [step[1:] for step in manoeuvre.steps])
            for manoeuvre in intent.manoeuvres
        ]
        self._under_way: int | None = None
        self._clock_steps = 0

    def speeds(self) -> Speeds:
        return self.manoeuvre(self.bumped()) or self.cruise()

    def bumped(self) -> int | None:
        """Which manoeuvre's bumper is pressed."""
        for index, bumper in enumerate(self._bumpers):
            if self._rover.pressed(bumper):
                return index
        return None

    def manoeuvre(self, bumped: int | None) -> Speeds | None:
        """The latest bump's manoeuvre, if it is not over. Its clock starts as the bumper is released."""
        if bumped is not None:
            self._under_way, self._clock_steps = bumped, -1
        if self._under_way is None:
            return None
        ends, speeds = self._manoeuvres[self._under_way]
        step = bisect_right(ends, self._clock_steps)
        self._clock_steps += 1
        return speeds[step] if step < len(ends) else None

    def cruise(self) -> Speeds:
        left, right = self._base_dps
        for sensor, quantity, readings, points in self._responses:
            reading = self._rover.measure(sensor, quantity)
            above = bisect_right(readings, reading)
            low, low_left, low_right = points[above - 1 if above else 0]
            high, high_left, high_right = points[above if above < len(points) else -1]
            share = (reading - low) / (high - low) if high > low else 0.0
            left += low_left + share * (high_left - low_left)
            right += low_right + share * (high_right - low_right)
        return left, right
