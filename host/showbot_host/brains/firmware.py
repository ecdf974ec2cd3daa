"""The faithful brain: the bundled program on the official firmware, in an emulated hub."""

from pathlib import Path

from showbot_host.body import STEP_S, Body
from showbot_host.brains.brain import Outcome, Terminal
from showbot_host.brains.firmware_cables import Cables
from showbot_host.brains.firmware_ticks import TickLog
from showbot_host.bundling.bundle import bundle
from showbot_host.errors import Crash
from showbot_host.firmware.cpu import FirmwareFault
from showbot_host.firmware.emulator import Emulator
from showbot_host.firmware.heap import HeapGauge
from showbot_host.firmware.meter import Lap
from showbot_host.firmware.release import firmware_image
from showbot_host.firmware.tracebacks import TRACEBACK_HEADER, find_crash
from showbot_host.hubs import Hub
from showbot_host.lessons.storage_programs import printed_storage, storage_program

_HEAP_SAMPLE_S = 0.00097  # Not a whole millisecond, so that samples fall on every part of a tick in turn.
_STOPPED = b"The program was stopped (SystemExit).\r\n"


class FirmwareBrain:
    """From the start of a run, `emulator` is its hub and `ticks` holds the teaching and running ticks so far."""

    emulator: Emulator
    ticks: TickLog

    def __init__(self, hub: Hub, firmware_zip: Path | None = None) -> None:
        firmware_image(hub, firmware_zip)  # Refuses now rather than in the first run.
        self.hub = hub
        self._firmware_zip = firmware_zip

    def run(self, program: Path, body: Body, terminal: Terminal, storage: bytes = b"") -> Outcome:
        bundled = bundle(program, self.hub)
        storage = self.hub.whole_storage(storage)
        emulator = self.emulator = self._power_on(self._flash_with(storage))
        cables, relay = Cables(emulator.board, body), _Relay(terminal)
        emulator.await_devices()
        emulator.load(bundled.blob)
        heap = self._attach_gauges()
        try:
            self._drive(body, cables, terminal, relay)
            crash, survived = find_crash(relay.finish(), bundled.origin), True
        except FirmwareFault as fault:  # Like a real hub, it loses whatever it stored since power-on.
            relay.feed(emulator.computer.take_output())
            relay.finish()
            crash, survived = Crash(f"{fault} `showbot check` may find the cause."), False
        finally:
            cables.release()
        least_free_bytes = heap.least_free_bytes  # Before reading the storage, which runs another program.
        counted = emulator.landmarks.is_pybricks_4  # Otherwise background work would pass for the program's.
        return Outcome(
            self._read_storage() if survived else storage,
            crash,
            firmware_version=emulator.landmarks.version,
            program_bytes=bundled.size_bytes,
            least_free_heap_bytes=least_free_bytes,
            mean_tick_instructions=self.ticks.mean_instructions if counted else None,
            most_tick_instructions=self.ticks.most_instructions if counted else None,
            missed_ticks=self.ticks.missed,
        )

    def _power_on(self, saved_flash: bytes | None = None) -> Emulator:
        return Emulator(self.hub.name, firmware_zip=self._firmware_zip, saved_flash=saved_flash)

    def _flash_with(self, storage: bytes) -> bytes | None:
        if not any(storage):
            return None
        emulator = self._power_on()
        emulator.run(storage_program(self.hub, storage))
        return emulator.switch_off()

    def _read_storage(self) -> bytes:
        emulator = self.emulator
        if emulator.computer.running or emulator.computer.shutting_down:
            emulator = self._power_on(emulator.switch_off())
        emulator.board.press_button(False)
        return printed_storage(self.hub, emulator.run(storage_program(self.hub)).output.encode())

    def _attach_gauges(self) -> HeapGauge:
        board, meter = self.emulator.board, self.emulator.meter
        heap, self.ticks = HeapGauge(board, self.emulator.landmarks.heap_record), TickLog()

        def end_lap(lap: Lap) -> None:
            heap.sample()
            self.ticks.add(lap, board.light)

        meter.restart()
        meter.on_lap = end_lap
        board.cpu.every(_HEAP_SAMPLE_S, lambda: None if meter.waiting else heap.sample())
        return heap

    def _drive(self, body: Body, cables: Cables, terminal: Terminal, relay: "_Relay") -> None:
        cpu, computer = self.emulator.board.cpu, self.emulator.computer
        computer.start()
        step_end_s = cpu.seconds
        while computer.running and not body.finished and not cpu.halted:
            cables.step()
            if body.button_down:
                self.ticks.end_mode()
            computer.type(terminal.read())
            step_end_s += STEP_S
            computer.wait(step_end_s - cpu.seconds)
            relay.feed(computer.take_output())
        self.ticks.end_mode()
        if computer.running and not computer.shutting_down and self.emulator.board.link.connected:
            computer.stop()
            relay.feed(computer.take_output().removesuffix(_STOPPED))
        relay.feed(computer.take_output())


class _Relay:
    """Passes output on by the line, but not a traceback, whose line numbers are the bundle's."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._held = bytearray()
        self._last_lines = b""

    def feed(self, output: bytes) -> None:
        self._held += output
        if b"\n" in output:
            before, header, _ = (b"\n" + self._held).partition(f"\n{TRACEBACK_HEADER}".encode())
            if size := len(before) if header else self._held.rfind(b"\n") + 1:
                self._last_lines = bytes(self._held[:size])
                self._terminal.write(self._last_lines)
                del self._held[:size]

    def finish(self) -> str:
        """The end of the output, with any traceback."""
        if self._held and not self._held.startswith(TRACEBACK_HEADER.encode()):
            self._terminal.write(bytes(self._held))
        return (self._last_lines + self._held).decode(errors="replace")
