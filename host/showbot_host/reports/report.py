"""What happened in one run, as text or as JSON."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from showbot.lesson import Condition
from showbot_host.brains.brain import Outcome
from showbot_host.hubs import ROBOT_INT_MAX, ROBOT_INT_MIN, Hub
from showbot_host.lessons import meaning
from showbot_host.lessons.explanation import NOT_PUSHED, Verdict, equations, verdict
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.route import RouteLesson
from showbot_host.lessons.sentences import sentences
from showbot_host.lessons.working import worked_example
from showbot_host.reports.following import follow_advice
from showbot_host.reports.paragraphs import fitted_lines, headroom, indented, sums_table
from showbot_host.reports.recording import Recording, Taught
from showbot_host.telemetry import Garbled, Text, Word
from showbot_host.text import printable
from showbot_host.world.stage import Result

JSON_VERSION = 1
_MOST_PRINTS_SHOWN = 20
_MOST_SPELLS_SHOWN = 12
_WARNINGS = {
    "full": "The hub's storage was too full for another lesson. Make room with `showbot upload --forget NAME`.",
    "unsaved": "The lesson is too large for this hub's storage, so the hub forgets it when the program ends.",
}
_FIRMWARE_FIGURES = {
    "program_bytes": "program, bytes",
    "least_free_heap_bytes": "least free heap, bytes",
    "mean_tick_instructions": "instructions a tick, mean",
    "most_tick_instructions": "instructions a tick, most",
    "missed_ticks": "missed ticks",
}


@dataclass(frozen=True)
class Report:
    """A real hub gives only the recording. A simulation adds the brain's outcome and the result in the room."""

    recording: Recording
    title: str = ""
    hub: Hub | None = None
    outcome: Outcome | None = None
    result: Result | None = None

    @property
    def taught(self) -> Taught | None:
        """The last lesson."""
        return self.recording.lessons[-1] if self.recording.lessons else None

    @property
    def verdict(self) -> Verdict | None:
        for _, message in reversed(self.recording.entries):
            if isinstance(message, Lesson):
                judged = verdict(message)
                return (
                    replace(judged, advice=advice) if self.taught and (advice := follow_advice(self.taught)) else judged
                )
            if message == Word(NOT_PUSHED.word):
                is_route = self.recording.layout and self.recording.layout.is_route  # It has printed its own reason.
                return replace(NOT_PUSHED, advice=()) if is_route else NOT_PUSHED
        return None

    @property
    def prints(self) -> list[str]:
        return [message.line for _, message in self.recording.entries if isinstance(message, Text)]

    @property
    def warnings(self) -> list[str]:
        messages = [message for _, message in self.recording.entries]
        words = {message.word for message in messages if isinstance(message, Word)}
        warnings = [warning for word, warning in _WARNINGS.items() if word in words]
        if garbled := sum(isinstance(message, Garbled) for message in messages):
            warnings.append(f"Garbled lines left out: {garbled:,}. Move the hub closer to the computer.")
        return warnings

    def _firmware_figures(self) -> dict[str, int]:
        return {key: value for key in _FIRMWARE_FIGURES if (value := getattr(self.outcome, key, None)) is not None}

    def as_json(self) -> dict[str, Any]:
        """Every key is always there; what this run cannot tell is null."""
        outcome, result, judged = self.outcome, self.result, self.verdict
        crash, largest = outcome and outcome.crash, outcome.largest_value if outcome else None
        figures = self._firmware_figures()
        return {
            "showbot_report": JSON_VERSION,
            "hub": self.hub and self.hub.name,
            "modes": [asdict(spell) | {"mode": spell.mode.name.lower()} for spell in self.recording.spells],
            "lesson": self.taught and _lesson_json(self.taught.lesson),
            "verdict": judged and judged.word,
            "advice": list(judged.advice) if judged else [],
            "warnings": self.warnings,
            "room": result
            and {
                "scenario": result.scenario.name,
                "success": result.success,
                "reason": result.reason,
                "rms_error_dps": result.rms_error_dps,
            },
            "largest_value": largest,
            "headroom": None if largest is None else headroom(largest),
            "firmware": {"version": outcome.firmware_version, **figures} if outcome and figures else None,
            "crash": crash and {"message": crash.message, "file": crash.file and str(crash.file), "line": crash.line},
            "prints": self.prints,
        }

    def as_text(self) -> str:
        lesson, judged = self.taught and self.taught.lesson, self.verdict
        untaught = ["No lesson was taught or run."] if self.recording.layout else []
        drives = "What drives, in deg/s forward"
        if isinstance(lesson, RouteLesson):
            drives = f"The route's steps, at {lesson.pace_mm_per_s} mm/s"
        sections = [
            [self.title] if self.title else [],
            self._modes(),
            _section("Printed by the program", _last(self.prints, _MOST_PRINTS_SHOWN)),
            _section("The five sums, for each sensor L and motor M", sums_table(lesson) if lesson else []),
            _section("From the sums to the line", worked_example(lesson) if lesson else []),
            _section(drives, fitted_lines(lesson) if lesson else []),
            [f"Verdict: {judged.word}", *indented(judged.advice)] if judged else untaught,
            self.warnings,
            self._room(),
            self._limits(),
            self._crash(),
        ]
        return "\n\n".join("\n".join(map(printable, section)) for section in sections if section)

    def _modes(self) -> list[str]:
        spells = [f"{s.mode.name.lower()} {(s.end_ms - s.start_ms) / 1000:.1f} s" for s in self.recording.spells]
        lines = [f"Modes: {', '.join(_last(spells, _MOST_SPELLS_SHOWN))}"] if spells else []
        if self.taught and self.taught.lesson.samples:
            lines.append(f"Samples learnt: {self.taught.lesson.samples:,}")
        elif self.taught and not self.taught.lesson.layout.is_route:
            lines.append(f"Samples learnt: {self.taught.lesson.rules.sample_count:,}")
            lines.append("A hub stores what drives, but not the sums behind it, so those and R² are unknown.")
        return lines

    def _room(self) -> list[str]:
        if not (result := self.result):
            return []
        lines = result.reason.split("; ")
        if result.rms_error_dps is not None:
            lines.append(f"RMS wheel error against what the hand meant: {result.rms_error_dps:.0f} deg/s")
        return _section(f"In the room: {'success' if result.success else 'failure'}", lines)

    def _limits(self) -> list[str]:
        if self.outcome and (largest := self.outcome.largest_value) is not None:
            return [
                f"Largest value in the robot's code: {largest:,}, "
                f"with {headroom(largest):,} of headroom in 16 bits ({ROBOT_INT_MIN:,} to {ROBOT_INT_MAX:,})"
            ]
        figures = [f"{_FIRMWARE_FIGURES[key]:<28}{value:>9,}" for key, value in self._firmware_figures().items()]
        version = self.outcome and self.outcome.firmware_version
        return _section("On the emulated firmware" + (f", Pybricks {version}" if version else ""), figures)

    def _crash(self) -> list[str]:
        if not (self.outcome and (crash := self.outcome.crash)):
            return []
        place = "".join((f" at {crash.file}" if crash.file else "", f":{crash.line}" if crash.line else ""))
        return _section(f"The program stopped{place}", crash.message.splitlines() or ["for no stated reason"])


def _section(heading: str, lines: list[str]) -> list[str]:
    return [heading, *indented(lines)] if lines else []


def _last(lines: list[str], most: int) -> list[str]:
    return lines if len(lines) <= most else [f"({len(lines) - most:,} earlier)", *lines[-most:]]


def _lesson_json(lesson: Lesson) -> dict[str, Any]:
    names = [source.name for source in lesson.layout.inputs]
    motors, held = lesson.layout.motor_names, meaning.held_inputs(lesson)
    return {
        "samples": lesson.samples,
        "inputs": [
            {
                "name": names[index],
                "least": lesson.limits[index][0],
                "most": lesson.limits[index][1],
                "values": list(meaning.named_readings(lesson, index).values()) or None,
                "counts_per_unit": lesson.unit(index),
                "clipped": lesson.rules.inputs[index].is_clipped,
            }
            for index in meaning.shown_inputs(lesson)
        ],
        "sums": [
            {"input": names[source], "motor": motor, **asdict(sums)}
            for source in meaning.shown_inputs(lesson)
            for index, motor in enumerate(motors)
            if (sums := lesson.five_sums(source, index))
        ],
        "lines": [
            {
                "motor": motor,
                "equation": equation,
                "unit": "degrees" if lesson.is_posed(index) else "deg/s",
                "forward": lesson.forward[index],
                "intercept": float(line.intercept),
                "slopes": dict(zip(names, map(float, line.slopes), strict=True)),
                "bends": {
                    name: [{"knot": knot, "slope": float(bend)} for knot, bend in bends.items()]
                    for name, bends in zip(names, line.bends, strict=True)
                    if bends
                },
                "r_squared": lesson.r_squared(index),
            }
            for index, (motor, line, equation) in enumerate(zip(motors, lesson.lines, equations(lesson), strict=False))
        ],
        "held": {"inputs": [names[index] for index in held], "near": meaning.held_reading(lesson)} if held else None,
        "stops": [[_condition_json(lesson, condition) for condition in stop] for stop in lesson.rules.stops],
        "sentences": sentences(lesson),
        "steps": list(map(asdict, lesson.steps)) if isinstance(lesson, RouteLesson) else None,
    }


def _condition_json(lesson: Lesson, condition: Condition) -> dict[str, Any]:
    """It holds from `least` to `most`; null is no bound."""
    source, reading, side, near = condition.source, condition.reading, condition.side, condition.near
    return {
        "input": lesson.layout.inputs[source].name,
        "least": None if side < 0 else lesson.in_units(source, reading - near),
        "most": None if side > 0 else lesson.in_units(source, reading + near),
    }
