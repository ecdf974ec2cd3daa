"""The whole job on the official firmware: teach, store, run, restart, export and upload."""

from math import dist

import pytest
from msgspec.structs import replace

from showbot.limits import SMALL_HEAP_PLACES
from showbot_host.brains.firmware import FirmwareBrain
from showbot_host.lessons.export import export
from showbot_host.simulation import simulate
from showbot_host.world.script import Habits
from showbot_host.world.story import hold, set_up, teach, wait
from tests.routes.table import ARM, REST, Played, push, table, turn

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("firmware")]
ARC = '{ do = "arc", radius_mm = 150, deg = [90, 90] }'
EYE_ONLY = 'sensors = [{ name = "eye", device = "color", port = "D", looks = "down" }]'
TAPE = [[600, 100], [600, 400]]
TABLES = {
    "technic": table(push(400), ARC, ARM, push(-150), turn(90), push(200), lines=[TAPE], build=EYE_ONLY, seconds=16),
    "prime": table(push(400), turn(-90), '{ do = "push" }', REST, push(-200), ARM, lines=[TAPE], seconds=16),
}


@pytest.mark.parametrize("hub", TABLES)
def test_a_route_is_taught_and_driven_and_so_is_its_export(hub, tmp_path):
    run = simulate("route", TABLES[hub], hub, brain=FirmwareBrain)
    assert (run.outcome.crash, run.report.prints, run.result.success) == (None, [], True), run.result.reason
    assert run.outcome.least_free_heap_bytes > 2000
    assert run.outcome.missed_ticks == 0 or hub == "prime"  # Collecting its large heap may cost it one.
    route = run.report.taught.lesson
    assert "tape" in [getattr(step, "guide", "") for step in route.steps]
    (exported := tmp_path / "exported.py").write_text(export(route, run.program))
    plain = simulate(exported, TABLES[hub], hub, brain=FirmwareBrain, seconds=20)
    assert plain.outcome.crash is None
    assert dist(plain.result.driven_path[-1][:2], run.result.driven_path[-1][:2]) < 20


def test_the_technic_hubs_heap_lasts_through_the_longest_route_that_it_takes():
    steps = [each for way in (1, -1) * 8 for each in (push(70), turn(50 * way))][:SMALL_HEAP_PLACES]
    run = simulate("route", table(*steps, build=EYE_ONLY, seconds=3), "technic", brain=FirmwareBrain)
    assert (run.outcome.crash, run.recording.word) == (None, "learnt")
    assert len(run.report.taught.lesson.steps) >= len(steps) - 2
    assert run.outcome.least_free_heap_bytes > 1000
    assert run.outcome.missed_ticks == 0


def test_the_technic_hub_has_the_heap_to_refuse_a_route_that_is_too_long():
    steps = [each for way in (1, -1) * 5 for each in (push(110, f", poses_deg.arm = {45 + 45 * way}"), turn(50 * way))]
    scenario = table(*steps[:18], build=EYE_ONLY, lines=[[[x_mm, 100], [x_mm, 900]] for x_mm in (600, 900)])
    scenario = replace(scenario, teacher=Habits(pace_mm_per_s=(200, 200), pauses_a_minute=(0, 0)))
    played = Played(scenario, [teach(scenario), wait(1)], hub="technic", seed=3, brain=FirmwareBrain)
    assert (played.outcome.crash, "too long" in played.said) == (None, True)


def test_a_prime_whose_wheels_are_held_names_the_blocked_step():
    storage = Played(
        scenario := table(push(400), build="slips = false, sensors = []"), [teach(scenario), wait(3)]
    ).storage
    blocked = table(walls=[([420, 0], [420, 800])], build="slips = false, sensors = []")
    played = Played(blocked, [set_up(blocked), wait(1), hold(), wait(4)], storage=storage, brain=FirmwareBrain)
    assert ("Step 1 is blocked" in played.said, played.rover.driven) == (True, False)
