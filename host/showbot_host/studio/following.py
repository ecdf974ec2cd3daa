"""What a robot that follows a line or a wall can do."""

from typing import Any

from showbot.lesson import LINE, WALL
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson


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
