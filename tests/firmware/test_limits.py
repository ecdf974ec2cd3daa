"""The memory limits in hubs.py and the manual are the firmware's own."""

import struct

import pytest

from showbot_host.bundling.mpy import compile_blob
from showbot_host.firmware.cpu import FirmwareFault
from showbot_host.firmware.emulator import Emulator
from showbot_host.firmware.heap import HeapGauge
from showbot_host.firmware.release import BOARDS
from showbot_host.hubs import HUBS

pytestmark = [pytest.mark.usefixtures("firmware"), pytest.mark.parametrize("hub", BOARDS)]
FREE_HEAP_BYTES = {"move": 6_480, "city": 19_488, "technic": 31_392, "essential": 257_184, "prime": 271_136}


def download_of(size_bytes):
    """A program that prints 42, and a module of padding that it never imports."""
    start, code = compile_blob("print(42)"), compile_blob("").partition(b"__main__\0")[2]
    name = b"padding\0"
    code_bytes = size_bytes - len(start) - 4 - len(name)
    return start + struct.pack("<I", code_bytes) + name + code.ljust(code_bytes, b"\0")


@pytest.mark.slow
def test_the_largest_program_runs_and_the_hub_refuses_one_byte_more(hub):
    emulator, most_bytes = Emulator(hub), HUBS[hub].max_program_bytes
    assert emulator.run(download_of(most_bytes)).output == "42\n"
    emulator.computer.max_program_bytes += 1  # So that the firmware is asked.
    with pytest.raises(FirmwareFault, match="refused"):
        emulator.run(download_of(most_bytes + 1))


def test_the_free_heap_under_a_program_that_only_waits(hub):
    emulator = Emulator(hub)
    gauge = HeapGauge(emulator.board, emulator.landmarks.heap_record)
    emulator.board.cpu.on_reaching(emulator.landmarks.wait_entry, gauge.sample)
    emulator.run("from pybricks.tools import wait\nwait(0)")
    assert gauge.least_free_bytes == FREE_HEAP_BYTES[hub]
