"""How much of MicroPython's heap would be free if it collected its garbage now, worked out by reading the RAM."""

import re

import numpy as np

from showbot_host.firmware.board import RAM_START, Board
from showbot_host.firmware.cpu import FirmwareFault
from showbot_host.firmware.engine import arm_const

# The collector's record: its table's address and length, the finalisers' table, and the pool's start and end.
_RECORD_WORDS = 5
_BLOCK_BYTES, _BLOCK_WORDS, _BLOCKS_PER_TABLE_BYTE = 16, 4, 4
_ALLOCATION = re.compile(b"[\1\3]\2*")  # The table has two bits for each block: free, head, tail or marked head.
_STATES_BY_TABLE_BYTE = (np.arange(256)[:, None] >> np.arange(0, 8, 2) & 3).astype(np.uint8)
_REGISTERS = range(arm_const.UC_ARM_REG_R0, arm_const.UC_ARM_REG_R12 + 1)


def find_heap_record(board: Board) -> int:
    """The address of the only words in RAM that describe a heap. A program must have run."""
    words = np.frombuffer(board.ram.raw, "<u4").tolist()
    for index in range(len(words) - _RECORD_WORDS):
        table, table_bytes, finalisers, start, end = words[index : index + _RECORD_WORDS]
        in_order = RAM_START < table < finalisers < start < end <= RAM_START + board.ram_bytes
        if in_order and end - start == table_bytes * _BLOCKS_PER_TABLE_BYTE * _BLOCK_BYTES:
            return RAM_START + 4 * index
    raise FirmwareFault("The firmware's heap is not one that can be measured.")


class HeapGauge:
    """For the first program after power-on: until one starts the record is zeros, and afterwards it goes stale."""

    def __init__(self, board: Board, heap_record: int) -> None:
        self.least_free_bytes: int | None = None
        self._engine = board.cpu.engine
        self._bytes = np.frombuffer(memoryview(board.ram), np.uint8)
        self._words = self._bytes.view("<u4")
        self._record = _word_index(heap_record)
        self._stack_top = _word_index(board.cpu.read_word(board.firmware_start))
        self._last_table = b""

    def sample(self) -> None:
        table, table_bytes, _, start, end = self._words[self._record : self._record + _RECORD_WORDS].tolist()
        if not end:
            return
        packed_states = self._bytes[table - RAM_START :][:table_bytes]
        if packed_states.tobytes() == self._last_table:  # Nothing was allocated, so live data cannot have grown.
            return
        self._last_table = packed_states.tobytes()
        states = _STATES_BY_TABLE_BYTE.take(packed_states, axis=0).tobytes()
        free_bytes = end - start - _BLOCK_BYTES * self._count_live_blocks(states, start, end)
        if self.least_free_bytes is None or free_bytes < self.least_free_bytes:
            self.least_free_bytes = free_bytes

    def _count_live_blocks(self, states: bytes, start: int, end: int) -> int:
        """Marks as the firmware does: any word that holds the address of an allocation keeps it."""
        stack = self._words[_word_index(self._engine.reg_read(arm_const.UC_ARM_REG_SP)) : self._stack_top]
        registers = np.array([self._engine.reg_read(register) for register in _REGISTERS], np.uint32)
        # The interpreter's own roots lie just below the record.
        roots = np.concatenate([self._words[: self._record], stack, registers])
        reached = roots[(roots >= start) & (roots < end)].tolist()
        heap = self._words[_word_index(start) : _word_index(end)].data
        live_blocks, marked = 0, set[int]()
        while reached:
            head, offset = divmod(reached.pop() - start, _BLOCK_BYTES)
            if not offset and head not in marked and (allocation := _ALLOCATION.match(states, head)):
                marked.add(head)
                live_blocks += allocation.end() - head
                words = heap[head * _BLOCK_WORDS : allocation.end() * _BLOCK_WORDS]
                reached += [word for word in words if start <= word < end]
        return live_blocks


def _word_index(address: int) -> int:
    return (address - RAM_START) // 4
