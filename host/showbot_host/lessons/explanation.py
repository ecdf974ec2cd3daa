"""A lesson in equations, and the verdict on it with advice on what to show next."""

from collections.abc import Iterator
from dataclasses import dataclass

from showbot import lesson as rules
from showbot.lesson import IGNORED, MANOEUVRE
from showbot.wide import HALF_MAX
from showbot_host.lessons import meaning
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.meaning import response
from showbot_host.lessons.route import RouteLesson
from showbot_host.lessons.sentences import number

# Below this share of the variance, the hand's wobble could have made the lines by itself.
WEAK_R_SQUARED = 0.1
FLICKER_COUNTS = 6
SHORT_SAMPLES = 50


@dataclass(frozen=True)
class Verdict:
    word: str  # As the robot says it: "learnt", "steady" (no input matters) or "nothing" (it was not moved).
    advice: tuple[str, ...] = ()


NOT_PUSHED = Verdict("nothing", ("The motors hardly moved. Teach it again, and push or pose it for a few seconds.",))


def equations(lesson: Lesson) -> list[str]:
    """One a motor, counted forwards, such as `motor 1 = 12.30 + 4.56 * light`. Limits and stops come on top."""
    names = () if isinstance(lesson, RouteLesson) else lesson.layout.motor_names
    return [f"{name} = {_formula(lesson, motor)}" for motor, name in enumerate(names)]


def _formula(lesson: Lesson, motor: int) -> str:
    """A curve is only named, and takes in the intercept."""
    line, inputs, ending = lesson.lines[motor], lesson.layout.inputs, " (degrees)" * lesson.is_posed(motor)
    mattering = [index for index in range(len(inputs)) if meaning.matters(lesson, index)]
    if len(mattering) == 1 and inputs[mattering[0]].is_choice:
        names = meaning.named_readings(lesson, mattering[0])
        return (
            ", ".join(f"{speeds[motor]} on {names[int(at)]}" for at, speeds in response(lesson, mattering[0])) + ending
        )
    slopes, curves, manoeuvres = [], [], []
    for source, role, slope, bends in zip(inputs, lesson.roles, line.slopes, line.bends, strict=True):
        if role == MANOEUVRE:
            manoeuvres.append(f", or curve({source.name})")
        elif bends or (slope and source.is_choice):
            curves.append(f"{'table' if source.is_choice else 'curve'}({source.name})")
        elif slope:
            slopes.append(f"{float(slope):.{2 if abs(slope) >= 1 else 4}f} * {source.name}")
    if meaning.held_inputs(lesson) and motor in lesson.rules.pair:  # The outer wheel is always at this limit.
        ending = f", up to {lesson.rules.motors[motor].most}"
    terms = [*(curves or [f"{float(line.intercept):.2f}"]), *slopes]
    return " + ".join(terms).replace("+ -", "- ") + "".join(manoeuvres) + " after a hit" * bool(manoeuvres) + ending


def verdict(lesson: Lesson) -> Verdict:
    if isinstance(lesson, RouteLesson):
        return Verdict("learnt")
    is_learnt = rules.is_learnt(lesson.rules)
    advice = [text for index in meaning.shown_inputs(lesson) for text in _on_input(lesson, index, is_learnt)]
    if not (lesson.rules.stops or MANOEUVRE in lesson.roles):  # Those need no line, nor many samples.
        shares = [share for motor in range(len(lesson.lines)) if (share := lesson.r_squared(motor)) is not None]
        if is_learnt and shares and max(shares) < WEAK_R_SQUARED:
            advice.append(
                "The motors hardly followed the sensors. Make the difference bigger, and do the same thing each time."
            )
        if lesson.samples and lesson.samples < SHORT_SAMPLES:
            advice.append("The lesson is under five seconds long. Teach more.")
    return Verdict("learnt" if is_learnt else "steady", tuple(advice))


def _on_input(lesson: Lesson, index: int, is_learnt: bool) -> Iterator[str]:
    source, (low, high), unit = lesson.layout.inputs[index], lesson.limits[index], lesson.unit(index)
    if lesson.rules.inputs[index].is_clipped:
        cure = "Teach it afresh, and it keeps fewer decimals" if unit > 1 else "Scale it down in the program"
        yield f"The {source.name} went beyond ±{HALF_MAX // unit:,} and was clipped. {cure}."
    if meaning.matters(lesson, index) or lesson.roles[index] == IGNORED:
        return
    names = list(meaning.named_readings(lesson, index).values())
    if source.is_event and low >= source.span_ms:
        yield f"The {source.name} was never hit. Push the robot until it is, then show what comes next."
    elif source.is_choice and len(names) < 2:
        yield f"The {source.name} was always {''.join(names) or 'changing'}. Show each value for a second or more."
    elif not names and (high - low) * unit <= FLICKER_COUNTS:
        yield (
            f"The {source.name} never changed by more than noise (it read {number(lesson, index, low)} to "
            f"{number(lesson, index, high)}). Show the robot both a low and a high reading, and what to do at each."
        )
    elif is_learnt or all(rule.is_posed for rule in lesson.rules.motors):
        yield (
            f"The {source.name} made no difference: it rarely changed, or only together with another input, "
            "or the motors ignored it. Change it by itself for a few seconds, and show what to do."
        )
    elif source.kind == "floor":
        yield (
            f"The {source.name} made no difference. To follow a line, weave along its edge: steer off the line when "
            "the sensor is over it, and back when it is not. To stop on a mark, let it rest there for three seconds."
        )
    else:
        yield (
            f"The {source.name} made no difference. Let the robot rest for three seconds where it should stop, "
            "or push it plainly faster, slower or round as the reading changes."
        )
