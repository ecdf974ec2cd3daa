"""A competition table with a steady teacher, for tests that are about something other than roughness."""

from math import degrees, dist
from pathlib import Path

from showbot.records import Records, seal
from showbot_host.brains.cpython import CPythonBrain
from showbot_host.hubs import HUBS
from showbot_host.lessons.route import lesson_of
from showbot_host.programs import find_program
from showbot_host.reports.recording import Recording
from showbot_host.simulation.recorded_trial import RecordedTrial
from showbot_host.telemetry import Text, Word
from showbot_host.world.scenario import read_scenario
from showbot_host.world.story import drive, teach

ROBOT = """
from pybricks.parameters import Direction, Port
from pybricks.pupdevices import ColorSensor, Motor, Remote
from pybricks.robotics import DriveBase
from pybricks.tools import run_task, wait
from showbot.inputs import Follow
from showbot.route import Route
left, right, arm = Motor(Port.A, Direction.COUNTERCLOCKWISE), Motor(Port.B), Motor(Port.C)
base = DriveBase(left, right, 56, 112)
"""
ARM = '{ do = "cue", poses_deg = { arm = 90 }, seconds = [0.6, 0.6] }'
REST = '{ do = "rest", seconds = [1, 1] }'


def push(mm, more=""):
    return f'{{ do = "push", mm = [{mm}, {mm}] {more} }}'


def turn(deg):
    return f'{{ do = "turn", deg = [{deg}, {deg}] }}'


def table(*steps, lines=(), walls=(), start="at_mm = [300, 300]", seconds=25, build="", show=""):
    text = f"""
        version = 3
        like = "route-landmarks"
        room.floor.lines = [{", ".join(f"{{ width_mm = 20, points_mm = {each} }}" for each in lines)}]
        room.walls = [{", ".join(f"{{ from_mm = {one}, to_mm = {other} }}" for one, other in walls)}]
        flaws = {{ push_slip_percent = [0, 0], drive_slip_percent = [0, 0] }}
        teacher = {{ pace_mm_per_s = [150, 150], wobble = [0.02, 0.02], pauses_a_minute = [0, 0] }}
        build = {{ {build} }}
        show = {{ {show} start = {{ at_mm = [300, 300] }}, steps = [{", ".join(steps)}] }}
        drive = {{ seconds = {seconds}, starts = [{{ {start} }}] }}
    """
    return read_scenario(text.encode(), Path("table.toml"))


class Played:
    def __init__(self, scenario, story=None, program="route", hub="prime", storage=b"", seed=1, brain=CPythonBrain):
        self.recording = Recording()
        self.trial = RecordedTrial(scenario, seed, story or [teach(scenario), drive(scenario)], self.recording)
        self.outcome = brain(HUBS[hub]).run(find_program(str(program)), self.trial, self.trial, storage)
        messages = [message for _, message in self.recording.entries]
        self.words = [each.word for each in messages if isinstance(each, Word)]
        self.said = " ".join(each.line for each in messages if isinstance(each, Text))
        self.rover, self.storage = self.trial.rover, self.outcome.storage

    @property
    def route(self):
        """The one in the storage."""
        layout = self.recording.layout
        records = Records(self.storage, f"{layout.name}|".encode())
        return lesson_of(layout, seal(records.prefix + records.own))

    @property
    def heading_deg(self):
        return degrees(self.rover.heading_rad)

    def miss_mm(self):
        """From where the push ended."""
        return dist(self.trial.stage.shown.end.at_mm, (self.rover.x_mm, self.rover.y_mm))


def written(folder, text):
    (path := folder / "team.py").write_text(ROBOT + text)
    return path
