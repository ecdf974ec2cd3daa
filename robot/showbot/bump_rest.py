"""A robot that is left with its bumper pressed, and was never pulled away, learns to stay there."""

from showbot.lesson import MANOEUVRE, Condition, Lesson, latest_event
from showbot.limits import MOST_STOPS, RELEASED_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class BumpRest:
    pressed_source: "int | None" = None

    def note_end(self, lesson: Lesson, last_readings: "Sequence[Sequence[int]]") -> None:
        """An event's clock reads 0 for as long as the bumper is pressed."""
        event = latest_event(lesson, last_readings[0]) if last_readings else None
        is_pressed = event is not None and not any([readings[event] for readings in last_readings])
        self.pressed_source = event if is_pressed else None

    def stop_there(self, lesson: Lesson) -> None:
        source = self.pressed_source
        if source is not None and lesson.inputs[source].role != MANOEUVRE:
            others = [stop for stop in lesson.stops if stop[0].source != source]
            lesson.stops = others[1 - MOST_STOPS :] + [[Condition(source, 0, -1, 0, RELEASED_MS)]]
