"""The scenario for a program that names none."""

from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from showbot_host.programs import ready_made
from showbot_host.simulation.roles import Roles
from showbot_host.world.build import Build, Sensor
from showbot_host.world.room_plan import RoomPlan
from showbot_host.world.scenario import load_scenario, scenario_names
from showbot_host.world.spec import FORMAT_VERSION, Drive, Scenario, Scene

EMPTY_ROOM = Scenario(version=FORMAT_VERSION, name="an empty room", room=RoomPlan((4000, 3000), ambient_percent=40))
_DEFAULT = "dark-seeker"
# The first that asks for nothing that the program lacks.
_FOR_A_ROBOT = {
    "remote-line": "remote turns reflection",
    "remote": "remote wheels distance",
    "car": "steering reflection",
    "colours": "wheels color",
    "two-sensor-line": "turns reflection reflection",
    "follow-line": "turns reflection",
    "bump-and-turn": "turns force force",
    "steer-to-lamp": "turns ambient ambient",
    "dark-seeker": "wheels ambient",
    "keep-distance": "wheels distance",
    "reverse-pause-go": "wheels force",
    "dial": "wheels dial",
    "tilt-steer": "turns tilt",
    "hold-heading": "turns heading",
    "pointer": "angle distance",
}
_FOR_A_PLAIN_PROGRAM = ("colours", "two-sensor-line", "follow-line", "steer-to-lamp", "dark-seeker")
_RULER_MM = (100, 200, 400, 800)


def room_for(program: Path, roles: Roles) -> Scenario:
    """Only a Robot in its button loop is judged: what any other program is meant to do is unknown."""
    rehearsal, traits = roles.rehearsal, roles.traits()
    if rehearsal.probes:
        if roles.robot:
            return load_scenario("remote" if rehearsal.controller else _DEFAULT)
        return _calibration_bench() if "find_levels" in rehearsal.probes else unjudged(load_scenario(_DEFAULT))
    suitable = [name for name, needs in _FOR_A_ROBOT.items() if Counter(needs.split()) <= traits]
    if not roles.robot:
        suitable = [name for name in suitable if name in _FOR_A_PLAIN_PROGRAM]
        return unjudged(load_scenario(suitable[0])) if suitable else EMPTY_ROOM
    if not suitable:
        return unjudged(load_scenario("go-straight" if traits["wheels"] else "pointer"))
    scenario = _meant_for(program, suitable)
    return scenario if roles.has_button_loop else unjudged(scenario)


def _meant_for(program: Path, suitable: list[str]) -> Scenario:
    """A shipped scenario that names the program comes before the first that suits it."""
    if program.stem in ready_made():
        for name in dict.fromkeys([*suitable, *_FOR_A_ROBOT, *scenario_names()]):
            if (scenario := load_scenario(name)).program == program.stem.removesuffix("_ev3"):
                return scenario
    return load_scenario(suitable[0])


def unjudged(scenario: Scenario) -> Scenario:
    return replace(scenario, success=())


def _calibration_bench() -> Scenario:
    """A board is held at each mark of a ruler, and the mark is typed."""
    scenes = [
        scene
        for mark_mm in _RULER_MM
        for scene in (Scene(2, board_mm=mark_mm, types=str(mark_mm)), Scene(2, board_mm=mark_mm))
    ]
    build = Build(sensors=(Sensor("sonar", "ultrasonic", "C"),), wheels=False)
    drive = Drive(sum(scene.seconds for scene in scenes), EMPTY_ROOM.drive.starts, tuple(scenes))
    return replace(EMPTY_ROOM, name="a calibration bench", build=build, drive=drive)
