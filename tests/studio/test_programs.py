"""What Save gives for each room and hub, run in the simulator."""

import re
from math import dist
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from showbot_host.brains.cpython import CPythonBrain
from showbot_host.checking.check import check
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from showbot_host.programs import ready_made
from showbot_host.simulation import simulate
from showbot_host.studio.commands import Download
from showbot_host.studio.downloads import prepare
from showbot_host.studio.rooms import ROOMS, TABLE
from showbot_host.studio.table import end_of
from showbot_host.world.scenario import load_scenario
from showbot_host.world.trial import Trial
from tests.studio.rehearsal import Rehearsal

STRAIGHT = {"dark-seeker", "light-seeker", "stop-at-wall", "slow-in-shade", "keep-distance", "reverse-pause-go"}
STRAIGHT |= {"half-light", "colours", "pointer", "gate", "dial", "remote"}
LACKING = {"hold-heading": {"move", "city", "ev3"}, "tilt-steer": {"city", "ev3"}}


def can_be_built(room, hub):
    if room in LACKING:
        return hub not in LACKING[room]
    return room in STRAIGHT or hub not in ("city", "essential")


def saved(room, what, hub, folder):
    files = prepare(Download(what, hub), room).files
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder / next(iter(files))


@pytest.mark.slow
@pytest.mark.parametrize("name", ROOMS)
def test_the_program_does_what_was_taught_on_every_hub_that_can_be_built_so(name, tmp_path):
    room = Rehearsal(name)
    room.press("show")
    room.until(lambda: room.notebook.lesson and not (room.notebook.draft or room.assistant.task))
    for hub in HUBS:
        if not can_be_built(name, hub):
            with pytest.raises(UserError, match="Choose"):
                saved(room, "program", hub, tmp_path)
            continue
        program = saved(room, "program", hub, tmp_path)
        assert HUBS[hub].title in program.read_text() and "# Port A: " in program.read_text()
        run = simulate(program, name, hub)
        assert not run.outcome.crash, (hub, run.outcome.crash)
        assert run.result.success, (hub, run.result.reason)
        if name == TABLE:  # Its room judges only a robot that is shown the route there.
            end = end_of(room.notebook.lesson, room.assistant.home)
            assert dist(run.result.driven_path[-1][:2], end[:2]) < 25, hub


@pytest.mark.parametrize("hub", [name for name in HUBS if name != "ev3"])
def test_the_learner_can_be_taught(hub, tmp_path):
    program = saved(Rehearsal(), "learner", hub, tmp_path)
    run = simulate(program, "dark-seeker", hub)
    assert run.recording.lessons and run.result.success, run.result.reason


@pytest.mark.slow
def test_every_room_gives_a_learner_for_the_technic_hub_as_plain_files_or_another_way_to_send_it():
    for name in ROOMS:
        try:
            files, news = prepare(Download("learner", "technic"), Rehearsal(name))
        except UserError as refusal:
            program = re.search(r"too big for Pybricks Code.* Connect a hub.* “(.*)”", str(refusal))[1]
            assert not check(ready_made()[program.replace(" ", "_")], HUBS["technic"]).problems, name
            assert name in ("remote", TABLE)  # The manual names these.
        else:
            assert all(file.endswith(".py") and file in news for file in files) and "Pybricks Code" in news, name


def test_a_hub_that_cannot_be_a_rooms_learner_is_explained():
    with pytest.raises(UserError, match=r"too small for this robot's learner.* Choose a larger"):
        prepare(Download("learner", "move"), Rehearsal("pointer"))


def test_the_learner_can_be_taught_on_an_ev3(tmp_path):
    """It is `auto`, which takes whatever is plugged in. Bundled, it would have `simulate` fill every port."""
    scenario = load_scenario("dark-seeker")
    eye = replace(scenario.build.sensors[0], port="S1", device="color")
    trial = Trial(replace(scenario, build=replace(scenario.build, sensors=(eye,))))
    terminal = SimpleNamespace(write=lambda output: None, read=bytes)
    assert not CPythonBrain(HUBS["ev3"]).run(saved(Rehearsal(), "learner", "ev3", tmp_path), trial, terminal).crash
    assert trial.result().success, trial.result().reason
