"""`showbot sim`: run a program in a simulated room, and report."""

import argparse
import json
import os
from contextlib import suppress
from pathlib import Path

from showbot_host.brains.brain import Brain
from showbot_host.brains.cpython import CPythonBrain
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS, Hub, hub_name
from showbot_host.lessons.files import load_lesson, save_lesson
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.matching import program_for
from showbot_host.programs import ready_made
from showbot_host.reports.picture import Strip, check_picture_name, save_picture
from showbot_host.simulation import simulate
from showbot_host.world.scenario import load_scenario, shipped_files
from showbot_host.world.spec import Scenario

_MOST_SECONDS = 600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "program",
        nargs="?",
        metavar="PROGRAM",
        help="a Python file, or a ready-made program such as light_seeker; by default the scenario's or the lesson's",
    )
    add("--scenario", metavar="NAME_OR_PATH", help=f"a TOML file, or one of: {', '.join(sorted(shipped_files()))}")
    add("--hub", type=hub_name, choices=HUBS, help="by default technic, or the next that suits the robot and program")
    add("--seed", type=int, default=0, metavar="N", help="another number gives another hand, noise and start")
    add(
        "--seconds", type=_seconds, metavar="S", help="how long the robot drives; by default the scenario's time, or 60"
    )
    add("--type", action="append", default=[], metavar="LINE", help="type this for the program; repeat for more lines")
    add("--json", action="store_true", help="print the report as JSON")
    brains = parser.add_mutually_exclusive_group().add_argument
    brains(
        "--firmware",
        nargs="?",
        const="",
        metavar="ZIP",
        help="run on the emulated hub's own firmware; not for the EV3",
    )
    brains("--unchecked", action="store_true", help="turn the overflow guard off")
    add("--picture", type=Path, metavar="FILE", help="draw the room and the fitted lines: .png, .svg, .pdf or .jpg")
    add("--record", type=Path, metavar="FILE.csv", help="write all that the hub prints to a new CSV file")
    add(
        "--lesson",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="run this saved lesson; repeat for named ones",
    )
    add("--more", action="store_true", help="teach more on top of --lesson, and then run it")
    add("--save-lesson", type=Path, metavar="FILE", help="write the lesson to a new file")


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0.1 <= float(text) <= _MOST_SECONDS:
            return float(text)
    raise argparse.ArgumentTypeError(f"give a number from 0.1 to {_MOST_SECONDS}")


def run(arguments: argparse.Namespace) -> int:
    def brain(hub: Hub) -> Brain:
        if arguments.firmware is None:
            return CPythonBrain(hub, guard=not arguments.unchecked)
        from showbot_host.brains.firmware import FirmwareBrain  # Only this needs the emulator.

        return FirmwareBrain(hub, Path(arguments.firmware) if arguments.firmware else None)

    scenario = load_scenario(arguments.scenario) if arguments.scenario else None
    _check_outputs(arguments, floor_image=scenario.room.floor.image if scenario else None)
    lessons = [_load(path) for path in arguments.lesson]
    simulation = simulate(
        _program(arguments, scenario, lessons),
        scenario,
        arguments.hub,
        arguments.seed,
        brain=brain,
        lesson=lessons,
        more=arguments.more,
        seconds=arguments.seconds,
        typed=arguments.type,
        record=arguments.record,
    )
    report = simulation.report
    if arguments.json:
        print(json.dumps({"program": str(simulation.program), "seed": simulation.seed, **report.as_json()}, indent=2))
    else:
        print(report.as_text())
    if arguments.save_lesson and report.taught:
        is_from_a_hub = any(not lesson.scenario for lesson in lessons)  # Then no simulated room is its own.
        room = None if is_from_a_hub else arguments.scenario or simulation.staging.origin
        _save(report.taught.lesson, arguments.save_lesson, simulation.program, room)
    if arguments.picture:
        save_picture([Strip(report.title, report.taught, report.result)], arguments.picture)
    if arguments.save_lesson and not report.taught:
        raise UserError(f"No lesson was taught, so {arguments.save_lesson} was not written. The report says why.")
    return 1 if simulation.outcome.crash else 0


def _program(arguments: argparse.Namespace, scenario: Scenario | None, lessons: list[Lesson]) -> str | Path:
    if arguments.program:
        return str(arguments.program)
    if lessons:
        return lessons[0].program or program_for(lessons[0], None)
    if scenario:
        return _beside(Path(arguments.scenario), scenario.program, ".py")
    raise UserError("Name a program, such as: showbot sim light_seeker. Or name a --scenario or a --lesson.")


def _load(path: Path) -> Lesson:
    lesson = load_lesson(path)
    lesson.program = lesson.program and _beside(path, lesson.program)
    lesson.scenario = lesson.scenario and _beside(path, lesson.scenario)
    return lesson


def _beside(file: Path, name: str, suffix: str = "") -> str:
    """A file names others from its own folder. Any other name is left as it is: it may be a shipped one."""
    return next((str(path) for ending in ("", suffix) if (path := file.parent / f"{name}{ending}").is_file()), name)


def _save(lesson: Lesson, path: Path, program: Path, scenario: str | None) -> None:
    def from_its_folder(file: str | Path) -> str:
        same_drive = Path(file).resolve().drive == path.resolve().drive
        return Path(os.path.relpath(file, path.parent) if same_drive else Path(file).resolve()).as_posix()

    lesson.program = program.stem if program in ready_made().values() else from_its_folder(program)
    lesson.scenario = scenario and (
        from_its_folder(scenario) if Path(scenario).is_file() else load_scenario(scenario).name
    )
    save_lesson(lesson, path)


def _check_outputs(arguments: argparse.Namespace, floor_image: str | None) -> None:
    """Before the run, so that a slip in a name costs no waiting and leaves no file."""
    outputs = [path for path in (arguments.picture, arguments.record, arguments.save_lesson) if path]
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise UserError("Two of --picture, --record and --save-lesson name the same file. Give each its own.")
    for path in outputs:
        if not path.parent.is_dir():
            raise UserError(f"There is no folder {path.parent} for {path.name}. Make it, or name another.")
        is_replaceable = path == arguments.picture and not (
            floor_image and path.resolve() == Path(floor_image).resolve()
        )
        if path.exists() and not is_replaceable:
            raise UserError(f"{path} already exists. Choose another name, or delete that file.")
    if arguments.picture:
        check_picture_name(arguments.picture)
