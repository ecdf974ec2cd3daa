"""Values of a build or a floor that are each in range, but cannot all be meant: the key, the cause and the cure."""

from collections.abc import Iterator

from showbot_host.world.build import Build
from showbot_host.world.colors import NAMED_COLORS, rgb_of
from showbot_host.world.room_plan import FloorPlan


def in_build(build: Build) -> Iterator[str]:
    taken: set[str | None] = set(build.wheel_ports)
    for kind, items in (("sensors", build.sensors), ("motors", build.motors), ("accessories", build.accessories)):
        for index in range(len(items)):
            if (port := items[index].port) in taken:
                yield f"build.{kind}[{index + 1}].port: {port} is already in use. Choose a free port."
            taken.add(port)
    for kind, named in (("sensors", build.sensors), ("motors", build.motors)):
        names = [item.name for item in named]
        for index, name in enumerate(names):
            if name in names[:index]:
                yield f'build.{kind}[{index + 1}].name: two {kind} are called "{name}". Rename one.'
    for number, sensor in enumerate(build.sensors, 1):
        if sensor.looks == "down" and not sensor.device.startswith("color"):
            yield f"build.sensors[{number}].looks: only a colour sensor can look down. Remove this key."
        if sensor.faults_per_minute and sensor.device == "force":
            yield f"build.sensors[{number}].faults_per_minute: a force sensor has no faults. Remove this key."
    for number, motor in enumerate(build.motors, 1):
        key = f"build.motors[{number}]"
        if motor.stops_deg and motor.stops_deg[0] > motor.stops_deg[1]:
            yield f"{key}.stops_deg: the first number is the larger. Swap them."
        if motor.stops_deg and not motor.stops_deg[0] <= motor.start_deg <= motor.stops_deg[1]:
            yield f"{key}.start_deg: {motor.start_deg:g} is beyond a stop. Set it to an angle within stops_deg."
        if motor.steers and motor is not build.steering:
            yield f"{key}.steers: another motor already steers. Remove this key."
    if len(build.wheel_ports) == 1 and build.mirrored == "right":
        yield 'build.mirrored: one motor drives both wheels. Write "both" or "none".'


def in_floor(floor: FloorPlan) -> Iterator[str]:
    colors = {"color": floor.color}
    colors |= {f"patches[{number}].color": patch.color for number, patch in enumerate(floor.patches, 1)}
    colors |= {f"lines[{number}].color": line.color for number, line in enumerate(floor.lines, 1)}
    for key, color in colors.items():
        if color and not rgb_of(color):
            yield f'room.floor.{key}: there is no colour "{color}". Write "#rrggbb", or {", ".join(NAMED_COLORS)}.'
