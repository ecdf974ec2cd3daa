import struct

import pytest

from showbot_host.body import Quantity
from showbot_host.firmware.cpu import FirmwareFault
from showbot_host.firmware.devices.sensors import (
    ColorDistanceSensor,
    ColorSensor,
    ForceSensor,
    InfraredSensor,
    UltrasonicSensor,
)
from showbot_host.firmware.emulator import Emulator
from showbot_host.firmware.release import BOARDS
from showbot_host.hubs import HUBS

pytestmark = pytest.mark.usefixtures("firmware")
every_hub = pytest.mark.parametrize("hub", BOARDS)
IMPORTS = """
from pybricks.hubs import ThisHub
from pybricks.parameters import Color, Port
from pybricks.pupdevices import *
from pybricks.tools import read_input_byte, wait
hub = ThisHub()
"""
SENSED = {
    Quantity.AMBIENT_PERCENT: 37,
    Quantity.REFLECTION_PERCENT: 61,
    **dict.fromkeys((Quantity.RED_PERCENT, Quantity.GREEN_PERCENT, Quantity.BLUE_PERCENT), 61),
    Quantity.DISTANCE_MM: 80,
    Quantity.FORCE_NEWTONS: 4,
}


def last_port(hub):
    return HUBS[hub].sensor_ports[-1]


def numbers(run):
    return [float(word) for word in run.output.split()]


@every_hub
@pytest.mark.parametrize(
    ("sensor", "readings", "usual", "lowest", "highest"),
    [
        (ColorDistanceSensor, "s.ambient(), s.reflection(), s.distance()", [37, 61, 80], [0, 0, 0], [100, 100, 100]),
        (ColorSensor, "s.ambient(), s.reflection()", [37, 61], [0, 0], [100, 100]),
        (UltrasonicSensor, "s.distance()", [80], [0], [2000]),
        (InfraredSensor, "s.distance()", [84], [2], [110]),
        (ForceSensor, "s.force(), int(s.pressed()), int(s.touched())", [4, 1, 1], [0, 0, 0], [10, 1, 1]),
    ],
)
def test_sensors_read_what_they_sense_within_their_range(hub, sensor, readings, usual, lowest, highest):
    sensed = {}
    emulator = Emulator(hub, {last_port(hub): sensor(lambda quantity: sensed.get(quantity, SENSED[quantity]))})
    program = f"{IMPORTS}s = {sensor.__name__}(Port.{last_port(hub)})\nprint({readings})"
    assert numbers(emulator.run(program)) == usual
    for value, expected in (-5, lowest), (1e9, highest):
        sensed.update(dict.fromkeys(Quantity, value))
        emulator.pass_time(0.02)
        assert numbers(emulator.run(program)) == expected


@every_hub
def test_the_firmware_holds_each_motor_at_its_speed(hub):
    emulator = Emulator(hub, {port: BOARDS[hub].motor() for port in HUBS[hub].sensor_ports})
    speeds = [500, -300, -200, 400, 100, -600][: len(HUBS[hub].motor_ports)]
    program = f"""{IMPORTS}
motors = [Motor(getattr(Port, port)) for port in {HUBS[hub].motor_ports}]
for motor, speed in zip(motors, {speeds}):
    motor.run(speed)
wait(800)
print(*[motor.speed() for motor in motors])
"""
    assert numbers(emulator.run(program)) == pytest.approx(speeds, abs=25)


@every_hub
def test_an_unplugged_sensor_freezes_and_another_can_be_plugged_in(hub):
    sensed = dict(SENSED)
    emulator = Emulator(hub, {last_port(hub): ForceSensor(sensed.get)})
    port = emulator.board.ports[last_port(hub)]
    emulator.board.cpu.after(0.5, port.unplug)
    emulator.board.cpu.after(0.6, lambda: sensed.update({Quantity.FORCE_NEWTONS: 0}))
    assert numbers(emulator.run(f"{IMPORTS}s = ForceSensor(Port.{last_port(hub)})\nwait(1500)\nprint(s.force())")) == [
        4
    ]
    port.plug(UltrasonicSensor(SENSED.get))
    emulator.await_devices()
    assert numbers(emulator.run(f"{IMPORTS}print(UltrasonicSensor(Port.{last_port(hub)}).distance())")) == [80]


@every_hub
def test_the_light_shows_its_colour(hub):
    emulator, seen = Emulator(hub), []
    emulator.board.cpu.every(0.01, lambda: seen.append(emulator.board.light))
    emulator.run(f"{IMPORTS}for color in Color.RED, Color.GREEN, Color.ORANGE:\n hub.light.on(color)\n wait(50)")
    lit = [light for light in dict.fromkeys(seen) if any(light)][-3:]
    assert lit == [(True, False, False), (False, True, False), (True, True, False)]


@pytest.mark.slow
@every_hub
def test_storage_and_the_program_survive_only_an_orderly_shutdown(hub):
    count_starts = f"""{IMPORTS}
starts = hub.system.storage(0, 1)[0] + 1
hub.system.storage(0, write=bytes([starts]))
print(starts)
"""
    first = Emulator(hub)
    assert first.run(count_starts).output == "1\n"
    assert Emulator(hub, saved_flash=first.board.image).run(count_starts).output == "1\n"  # The battery was pulled.
    second = Emulator(hub, saved_flash=first.switch_off())
    second.computer.start()
    second.computer.wait(1)
    assert second.computer.take_output() == b"2\r\n"
    assert Emulator(hub, saved_flash=second.switch_off()).run(count_starts).output == "3\n"


@every_hub
def test_the_link_carries_gatt_writes_notifications_and_capabilities(hub):
    emulator, events = Emulator(hub), []
    emulator.board.link.subscribers.append(events.append)
    assert struct.unpack_from("<I", emulator.board.link.capabilities, 6) == (HUBS[hub].max_program_bytes,)
    assert emulator.computer.write(b"\x7f") == 0x80  # An unknown command.
    emulator.run("print('hi')")
    assert b"\1hi\r\n" in events


def test_too_large_a_program_is_refused():
    with pytest.raises(FirmwareFault, match="holds 3,940"):
        Emulator("move").run(f"print({'x' * 4000!r})")


def test_a_program_that_never_ends_is_reported_with_its_output():
    with pytest.raises(FirmwareFault, match=r"still running after 0\.1 s.*begun"):
        Emulator("move").run("print('begun')\nwhile True: pass", timeout_s=0.1)
