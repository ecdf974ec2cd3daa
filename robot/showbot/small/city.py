"""The City Hub has the memory to `run()` any lesson, but to learn only with the small robot."""

from showbot.lesson import Lesson
from showbot.level import Level
from showbot.small.as_lesson import as_lesson
from showbot.small.lesson import COUNT
from showbot.small.robot import Robot, introduce
from showbot.small.storage import recall
from showbot.storage import StoredLesson
from showbot.ticker import Ticker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from showbot.small.inputs import Source


def as_source(source: Level) -> "Source":
    pieces = source.pieces if source.span_ms else 0
    return source.read, source.label, source.span_ms, pieces, source.may_be_held, source.home and source.home.motor


def small_main(ticker: Ticker) -> None:
    if len(ticker.inputs) > 1:
        raise ValueError("This hub learns from one sensor. Unplug the other, and start the program again.")
    robot = Robot([as_source(ticker.inputs[0])], [output.motor for output in ticker.outputs])
    robot.reads = ticker.inputs[0].reads
    robot.main()


def open_lesson(stored: StoredLesson, ticker: Ticker) -> Lesson:
    """What main() taught, or else a lesson that the computer has stored."""
    source, motors = ticker.inputs[0], [output.motor for output in ticker.outputs]
    numbers = recall(introduce(as_source(source), motors, source.reads), False)
    if numbers[COUNT] and stored.prefix == b"|":
        return as_lesson(numbers, len(motors))
    return stored.opened()
