"""A route as the plain Pybricks that a team would type: one commented line for each step."""

from pathlib import Path

from showbot import limits
from showbot.routes.steps import ROUTE_MARK
from showbot_host.body import Device
from showbot_host.errors import UserError
from showbot_host.lessons.device_setup import motor_call
from showbot_host.lessons.export_names import Names, identifier
from showbot_host.lessons.matching import FOUND_SENSORS, Candidate, candidate_for, is_found
from showbot_host.lessons.route import AttachmentMove, RouteLesson, Step
from showbot_host.standin.findings import DeviceUse

_OWN_NAMES = "base eye wait left_motor right_motor drive_to_tape follow_line square_up"
_LEAST_ARC_RADIUS_MM = 10
_HELPERS = {
    "drive_to_tape": '''
def drive_to_tape(mm):
    """Looks for the tape within {reach} mm of where it was shown."""
    start, reach = base.distance(), {reach} if mm > 0 else -{reach}
    base.straight(mm + reach, wait=False)
    while not base.done():
        if abs(base.distance() - start) > abs(mm) - {reach} and eye.reflection() < {edge}:
            return
        wait(5)
    print("There was no tape.")
    base.straight(-reach)
''',
    "follow_line": '''
def follow_line(mm, side, turn=0):
    """The line is on the right if `side` is 1, and on the left if it is -1. It bends by `turn` degrees."""
    start, heading = base.distance(), base.angle()
    speed = min(base.settings()[0], {following})
    while (gone := base.distance() - start) < mm:
        astray = heading + turn * gone / mm - base.angle()
        rate = side * min(eye.reflection() / {edge} - 1, 1) * speed * {steering}
        rate = max({gain} * (astray - {seeking}), min(rate, {gain} * (astray + {seeking})))
        base.drive(speed, rate + speed * turn / mm)
        wait(10)
    base.stop()
    base.turn(round(heading + turn - base.angle()))
''',
    "square_up": '''
def square_up(mm):
    """Drives nearly to the wall, and then presses against it."""
    way = 1 if mm > 0 else -1
    base.straight(way * max(abs(mm) - {reach}, 0))
    base.use_gyro(False)
    base.drive(way * 100, 0)
    wait(1700)
    base.stop()
    base.use_gyro(True)
''',
}
_PROGRAM = """# A route that was taught with Showbot. Change the numbers and see what it does.
# Put the robot where the push began. Distances are in mm, and turns are in degrees to the right.

from pybricks.parameters import Direction, Port
from pybricks.pupdevices import {classes}
from pybricks.robotics import DriveBase
from pybricks.tools import wait

{devices}
base.use_gyro(True)  # An EV3 has no gyro: delete each line that mentions it.
{helpers}

def {name}():
{body}


if __name__ == "__main__":
    wait(1000)  # Time to let go.
    {name}()
"""


def export_route(route: RouteLesson, program: Path, has_gyro: bool = True) -> str:
    """`program` is the one that it was taught with. It supplies the wheels' sizes, and any gears."""
    candidate = candidate_for(route, program)
    if isinstance(candidate, str) or not (base := candidate.rehearsal.drive_base):
        raise UserError(f"{program.name} has no such Route on a DriveBase. Name the program that it was taught with.")
    uses, names = candidate.rehearsal.devices, Names(_OWN_NAMES)
    ports = [*uses, *(each.label.partition(" ")[2] for each in route.layout.inputs if is_found(each))]
    has_gyro &= not any(port.startswith("S") for port in ports)  # Those are an EV3's.
    has_zero_marks = has_gyro  # The EV3 and BOOST have neither.
    wheels = {"left_motor": base.left_port, "right_motor": base.right_port}
    devices = [_making(name, port, uses[port]) for name, port in wheels.items()]
    pace, arms = route.pace_mm_per_s, []
    body = [(f"base.settings(straight_speed={pace}, turn_rate={pace})", "The pace that it was pushed at.")]
    for motor, (output, angle) in enumerate(zip(route.attachments, route.start_angles, strict=True)):
        use = uses.get(port := output.letter, DeviceUse(Device.MOTOR))
        arms.append(arm := names.new(identifier(use.variable, "arm")))
        targets = [step.target_deg for step in route.steps if isinstance(step, AttachmentMove) and step.motor == motor]
        devices += [_making(arm, port, use), *_lining_up(arm, use, [angle, *targets], has_zero_marks)]
        body.append((f"{arm}.run_target({limits.ARM_HOME_DPS}, {angle})", "As it was when the push began."))
    eye = _floor_sensor(route, candidate)
    body += [(_call(step, arms, bool(eye)), words) for step, words in zip(route.steps, route.sentences(), strict=True)]
    width = max(len(call) for call, _ in body)
    lines = [f"    {call:<{width}}  # {words}" for call, words in body]
    for motor in sorted(
        {step.motor for step in route.steps if isinstance(step, AttachmentMove) and step.while_driving}
    ):
        lines += [f"    while not {arms[motor]}.done():", "        wait(10)"]
    devices += [f"eye = {eye}"] * bool(eye)
    sizes = f"wheel_diameter={base.wheel_diameter_mm:g}, axle_track={base.axle_track_mm:g}"
    helpers = "".join(f"\n{text}" for name, text in _HELPERS.items() if any(call.startswith(name) for call, _ in body))
    text = _PROGRAM.format(
        classes=", ".join(filter(None, (eye.partition("(")[0], "Motor"))),
        devices="\n".join([*devices, f"base = DriveBase(left_motor, right_motor, {sizes})"]),
        helpers=helpers.format(
            reach=limits.LANDMARK_MM,
            edge=max(route.floor_light * limits.EDGE_PERCENT // 100, 1),
            following=limits.FOLLOWING_MM_PER_S,
            steering=limits.EDGE_DEG_PER_100_MM / 100,
            gain=limits.HEADING_GAIN_PER_S,
            seeking=limits.SEEKING_DEG,
        ),
        name=names.new(identifier(route.layout.name.removeprefix(ROUTE_MARK), "route")),
        body="\n".join(lines),
    )
    return "".join(line for line in text.splitlines(keepends=True) if has_gyro or "base.use_gyro(" not in line)


def _lining_up(arm: str, use: DeviceUse, taught_deg: list[int], has_zero_mark: bool) -> list[str]:
    """A motor with a zero mark begins each program within half a turn of it, so it may count from a turn away."""
    least, most = min(taught_deg), max(taught_deg)
    if "reset_angle" in use.methods or use.gear_ratio != 1 or not has_zero_mark or most - least >= limits.TURN_DEG:
        return [f"{arm}.reset_angle({taught_deg[0]})  # First put it as it was when the push began."]
    if max(most, -least) < limits.TURN_DEG // 2 - limits.NUDGE_DEG:
        return []
    low = (least + most - limits.TURN_DEG) // 2
    return [f"{arm}.reset_angle(({arm}.angle() {-low:+}) % 360 {low:+})  # Or it may count from a whole turn away."]


def _call(step: Step, arms: list[str], has_eye: bool) -> str:
    if isinstance(step, AttachmentMove):
        return (
            f"{arms[step.motor]}.run_target({step.speed_dps}, {step.target_deg}{', wait=False' * step.while_driving})"
        )
    if step.guide == "wall":
        return f"square_up({step.mm})"
    if step.guide == "tape" and has_eye:
        return f"drive_to_tape({step.mm})"
    if step.guide and has_eye and step.mm > 0:
        turn = f", turn={step.right_deg}" * bool(step.right_deg)
        return f"follow_line({step.mm}, side={1 if step.guide == 'dark on right' else -1}{turn})"
    if not step.right_deg:
        return f"base.straight({step.mm})"
    if abs(step.radius_mm) < _LEAST_ARC_RADIUS_MM:
        return f"base.turn({step.right_deg})"
    return f"base.arc({step.radius_mm}, angle={abs(step.right_deg) * (1 if step.mm > 0 else -1)})"


def _making(variable: str, port: str, use: DeviceUse) -> str:
    return f"{variable} = {motor_call(port, use.direction < 0, use.gear_ratio)}"


def _floor_sensor(route: RouteLesson, candidate: Candidate) -> str:
    """The call that makes it, if any step needs it and the route has one."""
    if all(isinstance(step, AttachmentMove) or step.guide in ("", "wall") for step in route.steps):
        return ""
    for use in (each for each in candidate.robot.inputs if each.kind != "event"):
        kind, _, method = use.plain_method.partition(".")
        if method != "reflection":
            raise UserError("An export can read the floor only by `reflection`. Give the Route Follow(eye.reflection).")
        return f"{kind}(Port.{use.reading.split(' ')[0]})"
    for source in (each for each in route.layout.inputs if each.kind == "mat" and is_found(each)):
        word, _, port = source.label.partition(" ")
        if port.isalnum():
            return f"{FOUND_SENSORS[word][0]}(Port.{port})"
    return ""
