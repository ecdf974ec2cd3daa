"""Teaching, and running while a teacher may correct. Each is a generator that pauses once a tick."""

from gc import collect

from pybricks.parameters import Color

from showbot.awaiting import answer
from showbot.bands import drop_corner
from showbot.demonstration import Demonstration
from showbot.encoding import encode
from showbot.hub import show
from showbot.learner import Learner
from showbot.lesson import ADDS, LINE, InputRule, Lesson, MotorRule, is_learnt
from showbot.limits import (
    CORNER_BYTES,
    CORRECTION_PARTS,
    INPUT_BYTES,
    LEAST_CORRECTION_WEIGHT,
    LESSON_BYTES,
    MOST_CORRECTION_WEIGHT,
    MOTOR_BYTES,
    REACTION_SAMPLES,
    SAMPLE_TICKS,
    TICK_MS,
)
from showbot.parts import awaits_a_hand
from showbot.platform import HAS_LARGE_HEAP
from showbot.practice import practise
from showbot.probe import probe
from showbot.program import TAKES_KEYS
from showbot.steering import Steering
from showbot.storage import StoredLesson
from showbot.telemetry import CORRECTING, IDLE, RUNNING, TEACHING
from showbot.ticker import Ticker
from showbot.wide import clamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator
    from typing import Any

FULL = 'The storage is full. Make room with: showbot upload --forget "%s"'


class Trainer:
    learner: Learner
    learnt: "bytes | None" = None  # The packed lesson that the learner's sums belong to.
    demonstration: "Demonstration | None" = None  # While teaching.

    def __init__(self, ticker: Ticker, stored: StoredLesson) -> None:
        self.ticker = ticker
        self.stored = stored
        self.steering = Steering(ticker.outputs)

    def settled(self) -> "Iterator[None]":
        """Waits for the button to be let go, and for any job to finish."""
        while self.steering.is_pressed or self.ticker.job:
            yield

    def lack_of_room(self) -> str:
        """What to say if the lesson could not be stored."""
        records, motors = self.stored.look(), self.stored.motors
        needed = LESSON_BYTES + MOTOR_BYTES * motors
        for source in self.ticker.inputs:
            needed += INPUT_BYTES + CORNER_BYTES * motors * source.needed_corners
        if needed <= records.room:
            return ""
        oldest = records.oldest
        return (
            "The storage is too small. Use fewer inputs or pieces." if oldest is None else FULL % str(oldest, "utf-8")
        )

    def take_up(self) -> None:
        """Gets ready to drive or add to the lesson in hand, or raises ValueError with the reason."""
        self.stored.look()
        if self.learnt != self.stored.in_hand:
            self.learner = self.learnt = None  # type: ignore[assignment]  # Opening a lesson needs its memory.
            self._start_from(self.stored.opened())
            for _ in self.learner.replay():
                pass
            self.learnt = self.stored.in_hand

    def announce(self) -> None:
        """Sends the computer the lesson, and then the sums that it was fitted to, if they are still at hand."""
        learner = self.learner
        self.ticker.send_records([self.stored.prefix + self.stored.in_hand] + learner.sum_rows() * learner.is_fitted)
        if TAKES_KEYS or self.steering.handset:
            forwards = [0 if rule.is_posed else rule.forward for rule in learner.lesson.motors]
            if learner.lesson.pair or min(forwards) < 1:  # A lesson from a table does not know which way is forward.
                self.steering.forwards = forwards

    def verdict(self) -> str:
        if is_learnt(self.learner.lesson):
            return "learnt"
        print("No reading mattered. Show it where to rest, or change its pace more.")
        return "steady"

    def demonstrate(self, is_more: bool) -> "Generator[None, None, str]":
        """Gives the word."""
        ticker, steering = self.ticker, self.steering
        try:
            if is_more:
                self.take_up()
        except ValueError:
            is_more = False
        if not is_more:
            if HAS_LARGE_HEAP and self.stored.facing:
                self.stored.facing.suit_evidence()
            inputs = [InputRule([], ADDS, source.unit_for(answer(source.read()))) for source in ticker.inputs]
            self._start_from(Lesson([MotorRule(1, 0, 0, 0, not way) for way in steering.forwards], inputs, []))
        learner, self.learnt = self.learner, None
        self.demonstration = Demonstration(learner)
        ticker.enter(TEACHING, learner.lesson)
        show(Color.RED)
        while not (steering.is_pressed or ticker.fault):
            ticker.move([None] * len(ticker.outputs))
            if HAS_LARGE_HEAP and not is_more and (yield from self._finds_floor()):
                return (yield from self.demonstrate(False))
            if not awaits_a_hand(ticker.inputs + ticker.outputs):
                self._sample(self.demonstration, 1)
            ticker.sample_count = (learner.poses.samples if learner.poses else learner.pushes).sample_count
            ticker.has_angles = learner.poses is not None
            yield
        ticker.release()
        ticker.mode, ticker.sample_count = IDLE, 0
        show(Color.MAGENTA)
        yield from self.settled()  # If the button stays down, the hub switches off with its stored lesson.
        is_enough, self.demonstration, steering.was_pressed = self.demonstration.is_enough(), None, False
        if not is_enough:
            print("The motors hardly moved. Teach it again, and push it for longer.")
            return "nothing"
        ticker.job = learner.fit()
        yield from self.settled()
        if learner.holding and learner.holding.must_probe:
            yield from probe(ticker, learner.holding, learner.lesson)
            ticker.release()
        ticker.job = self._keep(True)
        yield from self.settled()
        return self.verdict()

    def drive_corrected(self, until: "Callable[[], Any] | None", pace: "int | None") -> "Iterator[None]":
        """Whatever a teacher steers meanwhile is learnt as a correction."""
        ticker, steering, learner = self.ticker, self.steering, self.learner
        is_first = True
        weight = clamp(learner.lesson.sample_count // CORRECTION_PARTS, LEAST_CORRECTION_WEIGHT, MOST_CORRECTION_WEIGHT)
        corrections = Demonstration(learner)
        ticker.enter(RUNNING, learner.lesson)
        while not ((until and answer(until())) or ticker.fault):
            ticker.drive_tick(learner.lesson, pace)
            if TAKES_KEYS or steering.handset:
                is_steered = any(steering.controls)
                ticker.mode = CORRECTING if is_steered else RUNNING
                if not (self.learnt or ticker.job or is_steered or any(corrections.weights[REACTION_SAMPLES:])):
                    corrections = Demonstration(learner)  # The fit needs the memory of the samples that wait.
                    ticker.job, is_first = self._learn(is_first), False
                self._sample(corrections, weight * is_steered)
            yield
        ticker.release()
        while ticker.job:
            yield

    def practise(self, seconds: int) -> "Iterator[None]":
        """Until a click, or for that long. Raises ValueError unless the lesson in hand follows a line."""
        self.take_up()
        ticker, lesson = self.ticker, self.learner.lesson
        ticker.enter(RUNNING, lesson)
        if not (ticker.follower and lesson.follows == LINE):
            raise ValueError("It can practise only a line that a Follow has learnt. Teach it one first.")
        show(Color.GREEN)
        steps = practise(ticker, ticker.follower, lesson)
        for _ in range(seconds * (1000 // TICK_MS)):
            if self.steering.is_pressed or ticker.fault:
                break
            yield next(steps)
        ticker.release()
        ticker.mode, ticker.job = IDLE, self._keep(True)
        yield from self.settled()
        print("Its pace is now", lesson.practised_percent, "percent of yours.")

    def _finds_floor(self) -> "Generator[None, None, bool]":
        """Whether a sensor that was taken for an eye turns out to face the floor, once the push has begun."""
        facing = self.stored.facing
        if facing and self.learner.set_off and facing.is_time_to_look():
            return (yield from facing.finds_floor())  # type: ignore[no-any-return]
        return False

    def _sample(self, demonstration: Demonstration, weight: int) -> None:
        ticker = self.ticker
        if not (ticker.tick % SAMPLE_TICKS or ticker.job):
            ticker.job = demonstration.take_sample(ticker.speeds, ticker.angles, ticker.readings, weight)
            if weight:
                self.learnt = None

    def _learn(self, is_new: bool) -> "Iterator[None]":
        yield from self.learner.fit()
        yield from self._keep(is_new)

    def _keep(self, is_new: bool) -> "Iterator[None]":
        learner, stored = self.learner, self.stored
        room = stored.look().room
        while True:
            yield
            packed = encode(learner.lesson, stored.parts)
            yield
            if not (learner.may_bend and len(packed) > room and drop_corner(learner.lesson)):
                break
        stored.keep(packed, is_new)
        self.learnt = packed
        yield
        self.announce()

    def _start_from(self, lesson: Lesson) -> None:
        """The new sums take the very memory that the old ones had."""
        self.learner = None  # type: ignore[assignment]
        collect()
        self.learner = Learner(self.ticker.outputs, self.ticker.inputs, lesson)
