"""A sandbox with no clock: a script plays the page, one step at a time, as fast as the computer can."""

from showbot_host.studio.commands import Press, Pull
from showbot_host.studio.rooms import shipped_scenarios
from showbot_host.studio.sandbox import Sandbox
from showbot_host.world.intent import steps_in


class Rehearsal(Sandbox):
    """`script(rehearsal)` is a generator that yields once a step."""

    def __init__(self, script, room="start-here"):
        super().__init__(shipped_scenarios()[room])
        self._script = script(self)
        self.run()
        assert self.finished, self.view()["trouble"]

    def await_step(self):
        self.finished = next(self._script, True) is True

    def wait(self, seconds):
        yield from [None] * steps_in(seconds)

    def press(self, action):
        while self.assistant.is_busy:
            yield
        self.apply(Press(action))
        yield
        while self.assistant.is_busy:
            yield

    def drag(self, points_mm, seconds):
        """Through the points at an even pace, and lets go."""
        here = self.rover.x_mm, self.rover.y_mm
        steps = steps_in(seconds / len(points_mm))
        for there in points_mm:
            for step in range(1, steps + 1):
                self.apply(Pull(tuple(a + (b - a) * step / steps for a, b in zip(here, there, strict=True))))
                yield
            here = there
        self.apply(Pull(None))

    @property
    def light_percent(self):
        return self.rover.room.light_percent(self.rover.x_mm, self.rover.y_mm)
