"""An emulated hub with a computer connected."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from showbot_host.bundling.mpy import compile_blob
from showbot_host.firmware.computer import Computer
from showbot_host.firmware.cpu import FirmwareFault
from showbot_host.firmware.devices.plug import Plug
from showbot_host.firmware.landmarks import find_landmarks
from showbot_host.firmware.meter import Lap, Meter
from showbot_host.firmware.release import BOARDS, RELEASE, firmware_image
from showbot_host.hubs import HUBS

_DETECTION_TIMEOUT_S = 3
_GYRO_NAMES, _GYRO_SETTLING_S = (b"imu\0", b"use_gyro\0"), 1.6
_SHUTDOWN_PRESS_S, _SHUTDOWN_TIMEOUT_S = 2.2, 3


@dataclass(frozen=True)
class Run:
    output: str  # With "\n" line ends, and the traceback if there was one.
    instructions: int  # The program's own, loading included. Take a difference, or use `laps`, to cost one part.
    laps: list[int]  # Own instructions from each `wait()` to the next. `wait(0)` marks a place without pausing.


class Emulator:
    """Starts switched on and connected, with its devices recognised."""

    def __init__(
        self,
        hub: str,
        devices: Mapping[str, Plug] | None = None,
        firmware_zip: Path | None = None,
        saved_flash: bytes | None = None,
    ) -> None:
        """`saved_flash` is what an earlier emulator's `switch_off` returned."""
        self._hub = HUBS[hub]
        image = firmware_image(self._hub, firmware_zip)
        try:
            self.landmarks = find_landmarks(hub, image)
        except FirmwareFault as fault:
            raise FirmwareFault(f"{fault} Use Pybricks {RELEASE.version}, which the emulator is made for.") from None
        self.board = BOARDS[hub](saved_flash or image)
        if self.landmarks.is_pybricks_4:
            self.board.take_short_cuts()
        self.meter = Meter(self.board.cpu, self.landmarks)
        for port, device in (devices or {}).items():
            self.board.ports[port].plug(device)
        self.computer = Computer(self.board)
        self.await_devices()

    def await_devices(self) -> None:
        """A program that starts sooner finds their ports empty."""
        devices = [port.device for port in self.board.ports.values() if port.device]
        if not self.board.cpu.run(lambda: all(device.ready for device in devices), _DETECTION_TIMEOUT_S):
            raise FirmwareFault("The firmware did not recognise its motors and sensors.")

    def load(self, download: bytes) -> None:
        """Sends a compiled program. If that can read the gyro, the hub first lies still until the gyro is ready."""
        self.computer.download(download)
        if self._hub.has_gyro and not self.board.posture.watched and any(name in download for name in _GYRO_NAMES):
            self.board.posture.watched = True
            self.pass_time(_GYRO_SETTLING_S)

    def run(self, program: str | bytes, timeout_s: float = 60) -> Run:
        """Runs the source of one file, or a compiled download, to its end. The timeout is in the hub's time."""
        self.load(compile_blob(program) if isinstance(program, str) else program)
        laps: list[Lap] = []
        self.meter.on_lap = laps.append
        self.meter.restart()
        self.computer.start()
        ended = self.computer.wait(timeout_s)
        output = self.computer.take_output().decode(errors="replace").replace("\r\n", "\n")
        if not ended:
            raise FirmwareFault(f"The program was still running after {timeout_s:g} s. It printed {output[-200:]!r}.")
        return Run(output, self.meter.count(), [lap.instructions for lap in laps])

    def pass_time(self, seconds: float) -> None:
        self.board.cpu.run(lambda: False, seconds)

    def switch_off(self) -> bytes:
        """Holds the button until the hub shuts down. Returns its flash."""
        self.board.press_button(True)
        self.pass_time(_SHUTDOWN_PRESS_S)
        self.board.press_button(False)
        self.pass_time(_SHUTDOWN_TIMEOUT_S)
        if not self.board.cpu.halted:
            raise FirmwareFault("The hub did not switch off.")
        return self.board.image
