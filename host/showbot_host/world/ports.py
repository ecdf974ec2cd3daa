"""Plugging a scenario's robot into other ports. Each function returns a changed copy of the scenario."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from showbot_host.errors import UserError
from showbot_host.world.spec import Scenario


def rename_ports(scenario: Scenario, names: Mapping[str, str]) -> Scenario:
    """`rename_ports(scenario, {"C": "S1", "D": "S2"})`; ports that are not named stay."""
    build = scenario.build
    sensors = tuple(replace(sensor, port=names.get(sensor.port or "", sensor.port)) for sensor in build.sensors)
    left, right = (names.get(port, port) for port in (build.left_motor, build.right_motor))
    return replace(scenario, build=replace(build, sensors=sensors, left_motor=left, right_motor=right))


def fold(scenario: Scenario) -> Scenario:
    """For a two-port hub: one motor on A drives both wheels, and the sensor is on B."""
    return repack(scenario, "AB", "AB")


def repack(scenario: Scenario, motor_ports: Sequence[str], sensor_ports: Sequence[str]) -> Scenario:
    """Fits the build to a hub with these ports, changing no more than it must.

    Sensors move to the free ports, in order. If those are too few, it drops the sensors that the hand's intent does
    not use; then, if the robot never has to turn, the second motor.
    """
    build, intent = scenario.build, scenario.intent
    motors: list[str] = list(dict.fromkeys((build.left_motor, build.right_motor)))
    if not set(motors) <= set(motor_ports):
        motors = list(motor_ports[: len(motors)])
    free = [port for port in sensor_ports if port not in motors]
    kept = [sensor for sensor in build.sensors if sensor.port]
    if len(kept) > len(free):
        used = {response.sensor for response in intent.responses} | {move.sensor for move in intent.manoeuvres}
        kept = [sensor for sensor in kept if sensor.name in used]
    if len(kept) > len(free) and not _turns(scenario):
        motors = motors[:1]
        free = [port for port in sensor_ports if port not in motors]
    if len(kept) > len(free):
        raise UserError(
            f"The robot of {scenario.name} needs {len(motors) + len(kept)} ports, more than this hub can give it. "
            "Choose a hub with more ports, or another scenario."
        )
    stay = all(sensor.port in free for sensor in kept)
    ports = {sensor.name: sensor.port if stay else port for sensor, port in zip(kept, free, strict=False)}
    sensors = tuple(replace(sensor, port=ports.get(sensor.name)) for sensor in build.sensors)
    return replace(scenario, build=replace(build, sensors=sensors, left_motor=motors[0], right_motor=motors[-1]))


def _turns(scenario: Scenario) -> bool:
    intent = scenario.intent
    rows = [point for response in intent.responses for point in response.points]
    rows += [step for manoeuvre in intent.manoeuvres for step in manoeuvre.steps]
    return intent.speeds_dps[0] != intent.speeds_dps[1] or any(left != right for _, left, right in rows)
