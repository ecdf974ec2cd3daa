"""What a robot that follows a line or a wall can do, and a child's words for what a robot prints."""

from typing import Any

from showbot.lesson import LINE, WALL
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson

# By how the robot's own line begins. The tests make a robot print each, and so fail if its words change.
_WARNINGS = {
    "It found no edge": "Its wiggle found no edge, so it may steer the wrong way.",
    "It cannot stop here": "Your last rest taught no stop, as it senses the same where you pushed it on.",
}


def can_get_lost(lesson: Lesson | None) -> bool:
    return lesson is not None and lesson.rules.follows in (LINE, WALL)


def can_practise(lesson: Lesson | None) -> bool:
    return lesson is not None and lesson.rules.follows == LINE


def is_practised(lesson: Lesson | None) -> bool:
    return lesson is not None and lesson.rules.practised_percent != 100


def is_practice_of(earlier: Lesson, later: Lesson) -> bool:
    """A practice changes only the pace and the steering."""
    return can_practise(later) and (earlier.layout, earlier.limits) == (later.layout, later.limits)


def practice_in_hand(layout: Layout, robot: Any) -> Lesson:
    """What a live Robot would store if its practice ended now."""
    learner = robot.trainer.learner
    return Lesson.of(layout, learner.lesson, learner.sum_rows() * learner.is_fitted)


def loss_in(printed: str, lesson: Lesson | None) -> str:
    if not printed.startswith("It lost its line"):
        return ""
    return f"It lost the {'wall' if lesson and lesson.rules.follows == WALL else 'line'}, looked for it, and stopped."


def warning_in(printed: str) -> str:
    return next((words for start, words in _WARNINGS.items() if printed.startswith(start)), "")
