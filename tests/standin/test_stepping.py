from showbot_host.hubs import HUBS
from showbot_host.programs import find_program
from showbot_host.standin.stepping import SteppedHub
from tests.standin.bench import Bench


def test_each_tick_is_one_step_of_the_body_and_a_click_starts_teaching():
    bench = Bench(button_ms=range(200, 300), pushed_dps=200)
    hub = SteppedHub(find_program("line_follower"), HUBS["prime"], bench, bench)
    started_ms = bench.now_ms
    for _ in range(100):
        hub.tick()
    assert (hub.crash, bench.now_ms - started_ms, repr(hub.machine.light)) == (None, 2000, "Color.RED")
    assert hub.robot.trainer.demonstration


def test_a_program_that_crashes_before_main_has_no_robot_and_takes_no_ticks():
    bench = Bench(devices={})
    hub = SteppedHub(find_program("line_follower"), HUBS["prime"], bench, bench)
    hub.tick()
    assert (hub.robot, hub.is_on, bench.now_ms) == (None, False, 0)
    assert "ENODEV" in hub.crash.message
