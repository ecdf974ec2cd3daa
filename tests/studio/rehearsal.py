"""A room with no page and no clock, as fast as the computer can."""

from showbot_host.body import steps_in
from showbot_host.studio.commands import Press, Pull, Steer, Work
from showbot_host.studio.rooms import shipped_room
from showbot_host.studio.sandbox import Sandbox


class Rehearsal(Sandbox):
    def __init__(self, room="dark-seeker", seed=0, **work):
        super().__init__(shipped_room(room), Work(**work), seed)
        self.settle()

    @property
    def here(self):
        return self.rover.x_mm, self.rover.y_mm

    @property
    def hint(self):
        self.notebook.look_inside()
        return self.view()["coach"]

    @property
    def light_percent(self):
        return self.rover.room.light_percent(*self.here)

    def wait(self, seconds):
        for _ in range(steps_in(seconds)):
            self.step()

    def until(self, condition, seconds=200):
        for _ in range(steps_in(seconds)):
            if condition():
                return
            self.step()
        raise AssertionError(f"It never came true. The coach says: {self.hint}")

    def settle(self):
        self.until(lambda: not self.assistant.is_busy and not self.assistant.is_asked)

    def press(self, action):
        self.obey(Press(action))
        self.settle()

    def catch_up(self):
        self.until(lambda: not self.hands.drag.path.points)

    def drag(self, points_mm, seconds):
        """Through the points, each in the same time, and lets go."""
        here, steps = self.here, steps_in(seconds / len(points_mm))
        for there in points_mm:
            for step in range(1, steps + 1):
                self.obey(Pull(tuple(a + (b - a) * step / steps for a, b in zip(here, there, strict=True))))
                self.step()
            here = there
        self.obey(Pull(None))

    def hold_keys(self, forward, left, seconds):
        self.obey(Steer(forward, left))
        self.wait(seconds)
        self.obey(Steer(0, 0))

    def teach(self, points_mm, seconds=3, rest_s=3, action="teach"):
        self.press(action)
        self.drag(points_mm, seconds)
        self.wait(rest_s)
        self.press("go")
