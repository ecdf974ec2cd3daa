"""A lesson in equations and in plain words, with advice on what to show next."""

from dataclasses import dataclass

from showbot_host.lessons.lesson import Lesson

# Below this share of the variance, the hand's wobble could have made the lines by itself.
WEAK_R_SQUARED = 0.1
NOTICEABLE_DPS = 30
FLICKER_COUNTS = 6
SHORT_SAMPLES = 50


@dataclass(frozen=True)
class Verdict:
    word: str  # As the robot says it: "learnt", "steady" (no input matters) or "nothing" (it was not pushed).
    advice: tuple[str, ...] = ()


NOT_PUSHED = Verdict(
    "nothing", ("The wheels did not turn for long enough. Click, push the robot for a few seconds, and click again.",)
)


def response(lesson: Lesson, source: int) -> list[tuple[int, list[int]]]:
    """The corners of one input's line or curve over its taught range, each with every motor's speed there.

    The other levels are mid-range and the other events are long past.
    """
    inputs = lesson.layout.inputs
    low, high = lesson.limits[source]
    readings = [
        most if other.is_event else (least + most) // 2
        for other, (least, most) in zip(inputs, lesson.limits, strict=False)
    ]
    bends = {knot for line in lesson.lines for knot in line.bends[source] if low < knot < high}
    return [
        (reading, lesson.forward_speeds([*readings[:source], reading, *readings[source + 1 :]]))
        for reading in sorted({low, high, *bends})
    ]


def equations(lesson: Lesson) -> list[str]:
    """One a motor, such as `motor 1 = 12.30 + 4.56 * light`. A curve is only named, and takes in the intercept."""
    texts = []
    for motor, line in zip(lesson.layout.motor_names, lesson.lines, strict=True):
        terms = [] if any(line.bends) else [f"{float(line.intercept):.2f}"]
        for source, slope, bends in zip(lesson.layout.inputs, line.slopes, line.bends, strict=True):
            if bends:
                terms.append(f"curve({source.name})")
            elif slope:
                terms.append(f"{float(slope):.{2 if abs(slope) >= 1 else 4}f} * {source.name}")
        texts.append(f"{motor} = {' + '.join(terms).replace('+ -', '- ')}")
    return texts


def sentences(lesson: Lesson) -> list[str]:
    """One for each input that matters, or one for a robot that drives steadily."""
    texts = []
    for index, source in enumerate(lesson.layout.inputs):
        corners = response(lesson, index)
        if _swing_dps(corners):
            opening = (
                f"After {source.name} is hit"
                if source.is_event
                else f"As {source.name} rises from {corners[0][0]} to {corners[-1][0]}"
            )
            courses = [
                f"{name} {_course([speeds[motor] for _, speeds in corners])}"
                for motor, name in enumerate(lesson.layout.motor_names)
            ]
            texts.append(f"{opening}, {', and '.join(courses)}.")
    steady = lesson.forward_speeds([0] * len(lesson.layout.inputs))
    return texts or [f"Whatever the sensors read, the motors turn at {' and '.join(map(str, steady))} deg/s."]


def verdict(lesson: Lesson) -> Verdict:
    advice, is_learnt = [], False
    for index, (source, (low, high)) in enumerate(zip(lesson.layout.inputs, lesson.limits, strict=False)):
        if any(line.slopes[index] or line.bends[index] for line in lesson.lines):
            is_learnt = True
        elif source.is_event and low >= source.span_ms:
            advice.append(f"The {source.name} was never hit. Push the robot until it is, then show what comes next.")
        elif high - low <= FLICKER_COUNTS:
            advice.append(
                f"The {source.name} never changed by more than noise (it read {low} to {high}). "
                "Show the robot both a low and a high reading, and what to do at each."
            )
        else:
            advice.append(
                f"The {source.name} made no difference: it rarely changed, or only together with another input, "
                "or the wheels ignored it. Change it by itself for a few seconds, and show what to do."
            )
    shares = [share for motor in range(len(lesson.lines)) if (share := lesson.r_squared(motor)) is not None]
    if is_learnt and shares and max(shares) < WEAK_R_SQUARED:
        advice.append(
            "The speeds hardly followed the sensors. Make the difference bigger, and do the same thing each time."
        )
    if lesson.samples and lesson.samples < SHORT_SAMPLES:
        advice.append("The lesson is under five seconds long. Double-click to teach more.")
    return Verdict("learnt" if is_learnt else "steady", tuple(advice))


def _swing_dps(corners: list[tuple[int, list[int]]]) -> int:
    motors = zip(*(speeds for _, speeds in corners), strict=True)
    return int(max(max(speeds) - min(speeds) for speeds in motors))


def _course(speeds: list[int]) -> str:
    """Names the ends, and a peak or dip that lies well beyond both."""
    first, last = speeds[0], speeds[-1]
    if max(speeds) - min(speeds) < NOTICEABLE_DPS:
        return f"stays near {(first + last) // 2} deg/s"
    margin = max(NOTICEABLE_DPS, (max(speeds) - min(speeds)) // 3)
    turns = [
        speed
        for speed in (min(speeds), max(speeds))
        if not min(first, last) - margin < speed < max(first, last) + margin
    ]
    stops = [first, *sorted(turns, key=speeds.index), last]
    return f"goes from {' to '.join(map(str, stops))} deg/s"
