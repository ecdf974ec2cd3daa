"""Plugging a scenario's robot into other ports. Each function returns a changed copy of the scenario."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from showbot_host.errors import UserError
from showbot_host.world.spec import Scenario


def rename_ports(scenario: Scenario, names: Mapping[str, str | None]) -> Scenario:
    """`rename_ports(scenario, {"C": "S1", "D": "S2"})`. Ports that are not named stay, and None unplugs."""
    build = scenario.build
    moved = {
        kind: tuple(replace(item, port=names.get(item.port, item.port)) for item in getattr(build, kind))
        for kind in ("sensors", "motors", "accessories")
    }
    left, right = (names.get(port, port) for port in (build.left_motor, build.right_motor))
    return replace(scenario, build=replace(build, left_motor=left, right_motor=right, **moved))


def fold(scenario: Scenario) -> Scenario:
    """For a two-port hub: one motor on A drives both wheels, and the sensor is on B."""
    return repack(scenario, "AB", "AB")


def repack(scenario: Scenario, motor_ports: Sequence[str], sensor_ports: Sequence[str]) -> Scenario:
    """Fits the build to a hub with these ports, changing no more than it must.

    Cables move to the free ports, in order. If those are too few, it drops the sensors that the lesson does not need;
    then, if the robot never has to turn, the second wheel's motor.
    """
    build = scenario.build
    motors: list[str] = [*build.wheel_ports, *(motor.port for motor in build.motors if motor.port)]
    accessories = [accessory.port for accessory in build.accessories]
    sensors: list[str] = [*(sensor.port for sensor in build.sensors if sensor.port), *accessories]
    names: dict[str, str | None] = dict.fromkeys(sensors)

    def fits() -> bool:
        taken = _seated(motors, motor_ports).values()
        return len(motors) <= len(motor_ports) and len(sensors) <= len(set(sensor_ports) - set(taken))

    if not fits():
        needed = {build.sensor(name).port for name in scenario.needed_sensors}
        sensors = [port for port in sensors if port in needed or port in accessories]
    if not fits() and len(build.wheel_ports) == 2 and not scenario.steers:
        motors.remove(build.right_motor)
        scenario = replace(scenario, build=replace(build, right_motor=build.left_motor))
    if not fits():
        raise UserError(
            f"The robot of {scenario.name} needs {len(motors) + len(sensors)} ports, more than this hub can give it. "
            "Choose a hub with more ports, or another scenario."
        )
    seats = _seated(motors, motor_ports)
    free = [port for port in sensor_ports if port not in seats.values()]
    return rename_ports(scenario, {**names, **seats, **_seated(sensors, free)})


def _seated(cables: list[str], ports: Sequence[str]) -> dict[str, str]:
    """Where they are if they all can be, and otherwise in order."""
    return dict(zip(cables, cables if set(cables) <= set(ports) else ports, strict=False))
