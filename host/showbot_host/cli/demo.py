"""`showbot demo`: one simulated robot is taught twice, and the sums and lines are shown."""

import argparse
import textwrap
from collections.abc import Callable
from pathlib import Path

from showbot_host.brains.brain import Brain
from showbot_host.brains.cpython import CPythonBrain
from showbot_host.hubs import HUBS, ROBOT_INT_MAX, Hub, hub_name
from showbot_host.lessons.lesson import Lesson
from showbot_host.programs import ready_made
from showbot_host.reports.paragraphs import fitted_lines, headroom, indented, sums_table
from showbot_host.reports.picture import Strip, save_picture
from showbot_host.simulation import Simulation, simulate
from showbot_host.world.scenario import load_scenario
from showbot_host.world.stage import Result
from showbot_host.world.story import click, drive, teach

PICTURE = Path("showbot-demo.png")
_WIDTH = 100
_INTRODUCTION = (
    "A simulated robot has {motors} and one light sensor, and knows nothing. A person presses its button and pushes "
    "it about, looking at the room and not at the sensor. Ten times a second the robot reads the light, L, and each "
    "motor's speed, M, and adds them to five sums. It keeps the sums, and none of the readings. It also notes the "
    "light in which it was left to rest, and which way is forward for each motor."
)
_LESSONS = {
    "dark-seeker": (
        "Lesson 1: hide in the shade",
        "It is pushed across the room into a shade, and left there for a few seconds.",
    ),
    "light-seeker": (
        "Lesson 2: bask in the light",
        "Same robot, same program. Now it is pushed through the gloom to a lamp, and left there.",
    ),
}
_FORMULAS = ["slope = (n ΣLM - ΣL ΣM) / (n ΣL² - ΣL ΣL)", "start = (ΣM - slope ΣL) / n", "M = start + slope * L"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--hub", type=hub_name, choices=[name for name in HUBS if name != "ev3"], default="technic")
    parser.add_argument("--firmware", action="store_true", help="run on the emulated hub's own firmware")


def _has_two_ports(hub: str) -> bool:
    return len(HUBS[hub].motor_ports) == 2


def teach_twice(seed: int = 0, hub: str = "technic", brain: Callable[[Hub], Brain] = CPythonBrain) -> Simulation:
    dark, light = map(load_scenario, _LESSONS)
    story = [teach(dark), drive(dark), click(), teach(light), drive(light)]
    program = "one_motor" if _has_two_ports(hub) else "light_seeker"
    return simulate(ready_made()[program], dark, hub, seed, brain=brain, story=story, static_check=False)


def run(arguments: argparse.Namespace) -> int:
    if arguments.firmware:
        from showbot_host.brains.firmware import FirmwareBrain  # Only this needs the emulator.

        simulation = teach_twice(hub=arguments.hub, brain=FirmwareBrain)
    else:
        simulation = teach_twice(hub=arguments.hub)
    lessons, results = simulation.recording.lessons, simulation.results
    if simulation.outcome.crash or not len(lessons) == len(results) == len(_LESSONS):
        print(simulation.report.as_text())
        return 1
    has_one_motor = _has_two_ports(arguments.hub)
    introduction = _INTRODUCTION.format(motors="one motor" if has_one_motor else "two motors")
    lines = [*textwrap.wrap(introduction, _WIDTH), "The sums give the straight line that fits best:"]
    lines += indented(_FORMULAS)
    if not has_one_motor:
        lines.append("If the two motors differ only by the hand's wobble, both drive by the mean line.")
    strips = []
    for (title, showing), taught, result in zip(_LESSONS.values(), lessons, results, strict=True):
        lines += ["", title, *indented([showing, *_lesson_lines(taught.lesson, result)])]
        strips.append(Strip(title, taught, result))
    if simulation.outcome.largest_value:  # The firmware does not tell.
        lines += ["", "Big sums from small numbers", *indented(textwrap.wrap(_headroom_text(simulation), _WIDTH))]
    print("\n".join(lines))
    save_picture(strips, PICTURE)
    print(f"\nThe paths and the lines are drawn in {PICTURE}. To push a robot yourself, try: showbot studio")
    return 0 if all(result.success for result in results) else 1


def _lesson_lines(lesson: Lesson, result: Result) -> list[str]:
    return [
        "The five sums:",
        *indented(sums_table(lesson)),
        "The lines, in degrees a second (R² is 1 for a perfect fit):",
        *indented(fitted_lines(lesson)),
        f"Put down somewhere new for a minute, it {'did' if result.success else 'did not do'} as it was shown:",
        *indented(result.reason.split("; ")),
    ]


def _headroom_text(simulation: Simulation) -> str:
    lessons = [taught.lesson for taught in simulation.recording.lessons]
    pairs = [lesson.five_sums(0, motor) for lesson in lessons for motor in range(len(lesson.lines))]
    largest_sum = max(max(sums.squares, sums.products) for sums in pairs if sums)
    largest = simulation.outcome.largest_value or 0
    return (
        f"The robot works only with 16-bit numbers, which end at {ROBOT_INT_MAX:,}, yet one of those sums reached "
        f"{largest_sum:,}. It keeps each sum in small pieces and carries between them, as you do on paper. Every step "
        f"was checked: the largest was {largest:,}, which leaves {headroom(largest):,} of headroom before an overflow."
    )
