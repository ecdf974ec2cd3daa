"""The paragraphs that `sim`, `monitor` and `demo` share."""

from collections.abc import Sequence
from dataclasses import astuple

from showbot_host.hubs import ROBOT_INT_MAX, ROBOT_INT_MIN
from showbot_host.lessons.explanation import equations
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.meaning import shown_inputs
from showbot_host.lessons.sentences import sentences
from showbot_host.lessons.working import forward_sums

SUM_SYMBOLS = ("n", "ΣL", "ΣM", "ΣL²", "ΣLM")


def indented(lines: Sequence[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def headroom(largest_value: int) -> int:
    return ROBOT_INT_MAX - largest_value if largest_value >= 0 else largest_value - ROBOT_INT_MIN


def sums_table(lesson: Lesson) -> list[str]:
    """A row for each sensor L and motor M, counted forwards as the equations are; nothing if the sums are gone."""
    rows = [["L, M", *SUM_SYMBOLS]]
    for index in shown_inputs(lesson):
        label = lesson.layout.inputs[index].name + {10: " in tenths", 100: " in hundredths"}.get(lesson.unit(index), "")
        for motor, name in enumerate(lesson.layout.motor_names):
            if sums := forward_sums(lesson, index, motor):
                rows.append([f"{label}, {name}", *(f"{figure:,}" for figure in astuple(sums))])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["   ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]
    return lines if len(lines) > 1 else []


def fitted_lines(lesson: Lesson) -> list[str]:
    """Each motor's equation with its R², then the same in plain words."""
    texts = equations(lesson)
    width = max(map(len, texts), default=0)
    shares = map(lesson.r_squared, range(len(texts)))
    lines = [t if share is None else f"{t:<{width}}   (R² {share:.2f})" for t, share in zip(texts, shares, strict=True)]
    return lines + sentences(lesson)
