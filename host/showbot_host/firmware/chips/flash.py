"""The flash controllers. They erase pages; programming is a plain store."""

from showbot_host.firmware.cpu import Cpu

FLASH_START = 0x0800_0000
ERASED = b"\xff"
_PAGE_BYTES = 2048
_CR_PER = 1 << 1
_F0_SR, _F0_CR, _F0_AR, _F0_CR_STRT = 0x4002_200C, 0x4002_2010, 0x4002_2014, 1 << 6
_F0_KEYR, _F0_CR_LOCK = 0x4002_2004, 1 << 7
_L4_SR, _L4_CR, _L4_CR_STRT, _L4_CR_PNB_SHIFT = 0x4002_2010, 0x4002_2014, 1 << 16, 3


def add_f0_flash_controller(cpu: Cpu) -> None:
    def control(value: int) -> None:
        if value & _CR_PER and value & _F0_CR_STRT:
            cpu.engine.mem_write(cpu.registers[_F0_AR] & -_PAGE_BYTES, ERASED * _PAGE_BYTES)
        cpu.registers[_F0_CR] &= ~_F0_CR_STRT

    cpu.registers[_F0_CR] = _F0_CR_LOCK  # The firmware takes finding it unlocked as an error.
    cpu.registers.on_write[_F0_KEYR] = lambda _: cpu.registers.update({_F0_CR: 0})
    cpu.registers.on_write[_F0_CR] = control
    cpu.registers.on_read[_F0_SR] = lambda: 0  # Never busy, never in error.


def add_l4_flash_controller(cpu: Cpu) -> None:
    def control(value: int) -> None:
        if value & _CR_PER and value & _L4_CR_STRT:
            page = value >> _L4_CR_PNB_SHIFT & 0xFF
            cpu.engine.mem_write(FLASH_START + page * _PAGE_BYTES, ERASED * _PAGE_BYTES)
        cpu.registers[_L4_CR] &= ~_L4_CR_STRT

    cpu.registers.on_write[_L4_CR] = control
    cpu.registers.on_read[_L4_SR] = lambda: 0
