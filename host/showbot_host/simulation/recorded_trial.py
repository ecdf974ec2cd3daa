"""A trial with a computer attached."""

from collections.abc import Sequence

from showbot_host.body import STEP_MS
from showbot_host.reports.recording import Recording
from showbot_host.world.spec import Scenario
from showbot_host.world.stage import Result
from showbot_host.world.story import Step
from showbot_host.world.trial import Trial


class RecordedTrial(Trial):
    """Also the computer at the other end of the hub's `print`."""

    def __init__(self, scenario: Scenario, seed: int, story: Sequence[Step], recording: Recording) -> None:
        self.now_ms = 0
        self.recording = recording
        super().__init__(scenario, seed, story)

    def step(self) -> None:
        self.now_ms += STEP_MS
        super().step()

    def write(self, output: bytes) -> None:
        self.recording.feed(self.now_ms, output)

    def read(self) -> bytes:
        return self.rover.take_typed()

    def result_after_the_end(self) -> Result:
        """A program that ends leaves its robot standing, and any checks judge that for the rest of the drive."""
        if self.stage.phase != "driving":
            return self.result()
        if not self.stage.scenario.success:
            return self.stage.result(True, "")
        while not self.finished and self.stage.phase == "driving":
            Trial.step(self)
        return self.results[-1]
