"""Stand-ins for a brain, which drive a `Trial` directly."""

import numpy as np

from showbot_host.body import STEP_MS, Quantity
from showbot_host.world.rover import PRESSED_NEWTONS
from showbot_host.world.story import drive
from showbot_host.world.trial import Trial
from tests.world.by_hand import program_for

LAG_STEPS = 300 // STEP_MS
RAMP_DPS = 2000 * STEP_MS / 1000
EVENT_KNOTS_S = np.arange(0, 2.01, 0.25)


def run_motors(trial, policy, ramp_dps=float("inf")):
    shafts = (trial.rover.left, trial.rover.right)
    for shaft in shafts:
        shaft.driven_dps = 0.0
    while not trial.finished:
        if trial.stage.phase == "driving":
            for shaft, wanted in zip(shafts, policy(), strict=True):
                shaft.driven_dps += max(-ramp_dps, min(ramp_dps, wanted - shaft.driven_dps))
        trial.step()
    return trial.result()


def drive_by_intent(scenario, seed):
    trial = Trial(scenario, seed, [drive(scenario)], keep_paths=False)
    return run_motors(trial, lambda: trial.stage.meant_dps)


def drive_straight(scenario, seed, speed_dps):
    trial = Trial(scenario, seed, [drive(scenario)], keep_paths=False)
    return run_motors(trial, lambda: (speed_dps, speed_dps))


def hats(knots):
    """A function from a value to its weights on the knots of a piecewise-linear curve, less the last."""
    first, gap, count = float(knots[0]), float(knots[1] - knots[0]), len(knots) - 1
    return lambda value: [max(0.0, 1 - abs(max(value - first, 0) / gap - knot)) for knot in range(count)]


class Learner:
    """Least squares on all the sensors at once: a line or curve for each level, a curve in time for each bumper."""

    def __init__(self, trial):
        self.trial = trial
        sensors = [sensor for sensor in trial.rover.build.sensors if sensor.port]
        self.since_s = {sensor.port: 99.0 for sensor in sensors if sensor.device == "force"}
        self.levels = [(sensor.port, sensor.quantity) for sensor in sensors if sensor.device != "force"]
        curved = any(len(response.points) > 2 for response in trial.stage.scenario.intent.responses)
        self.level_terms = hats(np.linspace(0, 100, 8)) if curved else lambda value: [value]
        self.event_terms = hats(EVENT_KNOTS_S)

    def read(self):
        levels = [term for level in self.levels for term in self.level_terms(self.trial.sense(*level))]
        events = []
        for port, since_s in self.since_s.items():
            pressed = self.trial.sense(port, Quantity.FORCE_NEWTONS) >= PRESSED_NEWTONS
            self.since_s[port] = 0.0 if pressed else since_s + STEP_MS / 1000
            events += self.event_terms(self.since_s[port])
        return [1.0, *levels], events

    def learn(self):
        trial, seen, rows, speeds = self.trial, [], [], []
        while trial.stage.phase != "showing":
            trial.step()
        while trial.stage.phase == "showing":
            trial.step()
            levels, events = self.read()
            seen.append(levels)
            if len(seen) > LAG_STEPS and 0.0 not in self.since_s.values():
                rows.append(seen[-1 - LAG_STEPS] + events)
                speeds.append((trial.rover.left.speed_dps, trial.rover.right.speed_dps))
        self.since_s = dict.fromkeys(self.since_s, 99.0)
        rows = np.array(rows)
        self.weights = np.linalg.lstsq(rows.T @ rows, rows.T @ speeds, rcond=None)[0]

    def predict(self):
        levels, events = self.read()
        return np.dot(levels + events, self.weights).tolist()


def learn_and_drive(scenario, seed):
    learner = Learner(Trial(scenario, seed, keep_paths=False))
    learner.learn()
    return run_motors(learner.trial, learner.predict, RAMP_DPS)


def drive_by_hand_written_program(scenario, seed):
    trial = Trial(scenario, seed, [drive(scenario)], keep_paths=False)
    rover = trial.rover

    def read(name):
        if name in rover.motors:
            return rover.motors[name].angle_deg
        if name in ("heading", "roll"):
            return getattr(rover.motion(), f"{name}_deg")
        return trial.sense(rover.build.sensor(name).port, rover.build.sensor(name).quantity)

    def policy():
        left, right, *angles_deg = next(program)
        for shaft, angle_deg in zip(rover.motors.values(), angles_deg, strict=False):
            shaft.driven_dps = 10 * (angle_deg - shaft.angle_deg)
        return left, right

    program = program_for(scenario)(read)
    return run_motors(trial, policy, RAMP_DPS)
