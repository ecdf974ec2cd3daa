"""Stand-ins for a brain, which drive a `Trial` directly."""

from showbot_host.body import STEP_MS
from showbot_host.world.story import drive
from showbot_host.world.trial import Trial
from tests.world.by_hand import program_for

RAMP_DPS = 2000 * STEP_MS / 1000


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
