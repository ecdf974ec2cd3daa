"""How well each learner drives, in closed loop from untaught starts: python -m tests.bench.driving"""

import argparse
import contextlib
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean, geometric_mean

import numpy as np

from showbot.inputs import STILL_DPS, TICK_MS, Event, Level
from showbot_host.body import Device, Quantity
from showbot_host.brains.cpython import CPythonBrain
from showbot_host.hubs import HUBS
from showbot_host.programs import find_program
from showbot_host.standin.machine import Machine
from showbot_host.standin.modules import builtin_modules
from showbot_host.world.scenario import load_scenario, scenario_names
from showbot_host.world.trial import Trial
from tests.bench import peers

HUB = HUBS["prime"]
SENSOR_CLASSES = {
    Device.COLOR: "ColorSensor",
    Device.COLOR_DISTANCE: "ColorDistanceSensor",
    Device.FORCE: "ForceSensor",
    Device.ULTRASONIC: "UltrasonicSensor",
}
NEIGHBOURS = {f"nearest {k}": peers.nearest_neighbours(k) for k in peers.NEIGHBOUR_COUNTS}
PEERS = {"added lines": peers.added_lines, **NEIGHBOURS, "network": peers.small_network}
METHODS = ("showbot", "auto", *PEERS, "told")


class Silence:
    def write(self, output):
        pass

    def read(self):
        return b""


def run_peer(method, trial, scenario):
    """Teaches and drives a peer through the same stand-in sensors, motors and event clock as Showbot's programs."""
    machine = Machine(HUB, trial, Silence(), b"")
    machine.center_stops = False
    modules = {module.__name__: module for module in builtin_modules(machine)}
    devices, ports = modules["pybricks.pupdevices"], modules["pybricks.parameters"].Port
    motors = [devices.Motor(getattr(ports, port)) for port in (scenario.build.left_motor, scenario.build.right_motor)]
    inputs = []
    for spec in scenario.build.sensors:
        sensor = getattr(devices, SENSOR_CLASSES[spec.device])(getattr(ports, spec.port))
        is_bumper = spec.quantity == Quantity.FORCE_NEWTONS
        inputs.append(Event(sensor.pressed) if is_bumper else Level(getattr(sensor, spec.quantity.value)))

    machine.wait_until(lambda: trial.button_down)
    machine.wait_until(lambda: not trial.button_down)
    rows = []
    while not trial.button_down:
        speeds = [motor.speed() for motor in motors]
        still = max(map(abs, speeds)) < STILL_DPS
        readings = [source.sample(still) for source in inputs]
        if rows or not still:
            rows.append(readings + speeds)
        machine.wait(TICK_MS)
    table = np.array(rows, float)
    if method == "told":  # No learner: what is left is the motors' own lag behind the hand's intent.

        def predict(_):
            return trial.stage.meant_dps
    else:
        predict = PEERS[method](table[:, : len(inputs)], table[:, len(inputs) :])
    machine.wait(1000)
    with contextlib.suppress(SystemExit):
        while True:
            speeds = predict(np.array([source.sample(False) for source in inputs], float))
            for motor, speed in zip(motors, speeds, strict=True):
                motor.run(round(speed))
            machine.wait(TICK_MS)


def attempt(method, name, seed, reaction_ms=None):
    scenario = load_scenario(name)
    trial = Trial(scenario, seed, reaction_ms=reaction_ms, keep_paths=False)
    if method in ("showbot", "auto"):
        program = find_program("auto" if method == "auto" else scenario.program)
        crash = CPythonBrain(HUB, guard=False).run(program, trial, Silence()).crash
        assert not crash, crash
    else:
        run_peer(method, trial, scenario)
    result = trial.result()
    return result.success, result.rms_error_dps


def measure(pool, method, name, seeds, reaction_ms=None):
    """The successes, and the mean over the seeds of each drive's RMS wheel error."""
    futures = [pool.submit(attempt, method, name, seed, reaction_ms) for seed in seeds]
    successes, errors = zip(*(future.result() for future in futures), strict=True)
    return sum(successes), fmean(errors)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=5000, help="the robot's settings were chosen on 0 to 99")
    parser.add_argument("--seeds", type=int, default=40)
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    print(f"RMS wheel error in deg/s, and successes out of {len(seeds)}\n")
    print("| Scenario | Showbot | auto.py | Added lines | Nearest neighbour | Network | Told | Showbot / better peer |")
    print("|---|---|---|---|---|---|---|---|")
    ratios, auto_ratios = [], []
    with ProcessPoolExecutor() as pool:
        for name in scenario_names():
            scores = {method: measure(pool, method, name, seeds) for method in METHODS}
            best = min(NEIGHBOURS, key=lambda method: scores[method][1])
            peer_error = min(scores["added lines"][1], scores[best][1])
            ratios.append(scores["showbot"][1] / peer_error)
            auto_ratios.append(scores["auto"][1] / peer_error)
            cells = {method: f"{error:.1f} ({successes})" for method, (successes, error) in scores.items()}
            cells[best] += f", k = {best.split()[1]}"
            shown = [cells[method] for method in ("showbot", "auto", "added lines", best, "network", "told")]
            print(f"| {name} | {' | '.join(shown)} | {ratios[-1]:.2f} |", flush=True)
        print(
            f"\nGeometric mean of the ratio: {geometric_mean(ratios):.2f} (auto.py: {geometric_mean(auto_ratios):.2f})"
        )


if __name__ == "__main__":
    main()
