"""A Cortex-M core on unicorn, with virtual time, SysTick and interrupts."""

import heapq
import itertools
from collections.abc import Callable
from functools import partial

from showbot_host.errors import UserError
from showbot_host.firmware.engine import Uc, UcError, arm_const, find_counter, unicorn_const
from showbot_host.firmware.registers import Registers, set_bits

# Cortex-M0 timings applied to traces of this firmware give 1.8 to 2.0 with a flash wait state. On the M4, a guess.
CYCLES_PER_INSTRUCTION = 2
SYSTICK = -1  # As an interrupt number.

_FIRST_INTERRUPT_VECTOR = 16
_SYSTEM_CONTROL, _PAGE_BYTES = 0xE000_E000, 0x1000
_SYST_CSR, _SYST_RVR, _SYST_CVR = 0xE000_E010, 0xE000_E014, 0xE000_E018
_SYST_ENABLE, _SYST_COUNTFLAG = 1, 1 << 16
_NVIC_ISER, _NVIC_ICER, _NVIC_WORDS = 0xE000_E100, 0xE000_E180, 3
# A page of our own: `wfi` for handlers to return to, then `b .`.
_STUB, _STUB_CODE = 0x0FFF_F000, bytes.fromhex("30bf fee7")
_HANDLER_STACK = 0x0FFF_E000
_LONGEST_SLICE = 1_000_000
_MOST_CODE_BYTES = 512 * 1024
_CREEP_INSTRUCTIONS = 4

Action = Callable[[], object]


class FirmwareFault(UserError):
    """The emulated hub crashed, got stuck or refused a request."""


class Cpu:
    """Time is counted in clock cycles, and jumps ahead while the core sleeps."""

    def __init__(self, model: int, clock_hz: int) -> None:
        self.clock_hz = clock_hz
        # UC_MODE_MCLASS would silently force a Cortex-M33.
        self.engine = Uc(unicorn_const.UC_ARCH_ARM, unicorn_const.UC_MODE_THUMB)
        self.engine.ctl_set_cpu_model(model)
        self.engine.mem_map(_STUB, _PAGE_BYTES)
        self.engine.mem_write(_STUB, _STUB_CODE)
        self._counter, self._limit = find_counter(self.engine, _STUB + 2)
        self.engine.mem_map(_HANDLER_STACK, _PAGE_BYTES, unicorn_const.UC_PROT_READ | unicorn_const.UC_PROT_WRITE)
        self.engine.reg_write(arm_const.UC_ARM_REG_SP, _HANDLER_STACK + _PAGE_BYTES)
        self.engine.reg_write(arm_const.UC_ARM_REG_LR, _STUB | 1)
        self._handler_context, self._thread_context = self.engine.context_save(), self.engine.context_save()
        self._handlers: dict[int, int] = {}
        self.pc = self.handler_instructions = 0
        self.asleep = self.halted = False
        self.handling: int | None = None  # The interrupt whose handler is running.
        self._vectors = self._executed = 0
        self._cycles = self._tick_cycles = 0.0
        self._events: list[tuple[float, int, Action, float]] = []
        self._order = itertools.count()
        self._pending: set[int] = set()
        self._enabled = {SYSTICK}
        self.registers = Registers(self.engine)
        self._add_system_control()

    @property
    def instructions(self) -> int:
        return self._executed + self._counter.value

    @property
    def seconds(self) -> float:
        return self._now_cycles() / self.clock_hz

    def read_word(self, address: int) -> int:
        return int.from_bytes(self.engine.mem_read(address, 4), "little")

    def reset(self, vectors: int) -> None:
        self._vectors, self.pc = vectors, self.read_word(vectors + 4)
        self.engine.reg_write(arm_const.UC_ARM_REG_SP, self.read_word(vectors))
        numbers = range(SYSTICK, 32 * _NVIC_WORDS)
        self._handlers = {
            number: self.read_word(vectors + 4 * (_FIRST_INTERRUPT_VECTOR + number)) for number in numbers
        }

    def halt(self) -> None:
        self.halted = True
        self._end_slice()

    def after(self, seconds: float, action: Action) -> None:
        self._schedule(seconds * self.clock_hz, action, 0)

    def at(self, seconds: float, action: Action) -> None:
        self._schedule(seconds * self.clock_hz - self._now_cycles(), action, 0)

    def every(self, seconds: float, action: Action) -> None:
        self._schedule(seconds * self.clock_hz, action, seconds * self.clock_hz)

    def interrupt(self, number: int) -> None:
        self._pending.add(number)
        self._end_slice()

    def on_reaching(self, address: int, action: Action) -> None:
        """Calls `action` before the basic block at `address`; twice, if an interrupt falls just there."""
        self.engine.hook_add(unicorn_const.UC_HOOK_BLOCK, lambda *_: action(), begin=address, end=address)

    def forget_translations(self) -> None:
        """Makes new hooks apply to code that has already run."""
        self.engine.ctl_remove_cache(self._vectors, self._vectors + _MOST_CODE_BYTES)

    def run(self, until: Callable[[], object], timeout_s: float) -> bool:
        """Runs until `until()` holds, which returns True, or until the time is up or the power off."""
        deadline, events = self._cycles + timeout_s * self.clock_hz, self._events
        while not until():
            if self._cycles >= deadline or self.halted:
                return False
            if self._pending and self._pending & self._enabled:
                # The firmware sleeps with interrupts masked, and unmasks them first thing on waking.
                if self.asleep or not self.engine.reg_read(arm_const.UC_ARM_REG_PRIMASK):
                    self._run_handlers()
                else:
                    self._run_thread(_CREEP_INSTRUCTIONS)
            elif events and (self.asleep or events[0][0] <= self._cycles):
                due, order, action, period = heapq.heappop(events)
                if period:
                    heapq.heappush(events, (due + period, order, action, period))
                if due > self._cycles:
                    self._cycles = due
                action()
            elif self.asleep:
                return False
            else:
                cycles = (events[0][0] if events else deadline) - self._cycles
                self._run_thread(min(int(cycles / CYCLES_PER_INSTRUCTION) + 1, _LONGEST_SLICE))
        return True

    def _now_cycles(self) -> float:
        return self._cycles + self._counter.value * CYCLES_PER_INSTRUCTION

    def _schedule(self, delay_cycles: float, action: Action, period_cycles: float) -> None:
        heapq.heappush(self._events, (self._now_cycles() + delay_cycles, next(self._order), action, period_cycles))
        self._end_slice()

    def _run_thread(self, budget: int) -> None:
        self.asleep = self._execute(self.pc, budget)
        self.pc = self.engine.reg_read(arm_const.UC_ARM_REG_PC)

    def _run_handlers(self) -> None:
        """Calls each like a function, on a stack of their own. Handlers do not nest, and priorities are ignored."""
        engine, before = self.engine, self._executed
        engine.context_update(self._thread_context)
        while ready := self._pending & self._enabled:
            number = self.handling = min(ready)
            self._pending.remove(number)
            engine.context_restore(self._handler_context)
            if not self._execute(self._handlers[number], _LONGEST_SLICE) or self._executed > before + _LONGEST_SLICE:
                raise FirmwareFault(f"The firmware hung in interrupt {number}.")
        self.handling, self.asleep = None, False
        self.handler_instructions += self._executed - before
        engine.context_restore(self._thread_context)

    def _execute(self, pc: int, budget: int) -> bool:
        """Returns True if a `wfi` ended the slice before its budget did."""
        try:
            self.engine.emu_start(pc | 1, 0, count=budget)
        except UcError as error:
            address = self.engine.reg_read(arm_const.UC_ARM_REG_PC)
            raise FirmwareFault(f"The firmware crashed at {address:#x}: {error}.") from error
        counted, limit = self._counter.value, self._limit.value
        self._counter.value = 0
        executed = counted - (counted > limit)  # Not `limit`: a slice overruns to the end of an IT block.
        self._executed += executed
        self._cycles += executed * CYCLES_PER_INSTRUCTION
        return counted <= limit

    def _end_slice(self) -> None:
        """Stops after the current instruction. `emu_stop()` in a register callback would repeat that instruction."""
        if self._counter.value and self.handling is None:
            self._limit.value = self._counter.value

    def _add_system_control(self) -> None:
        registers = self.registers
        registers.map(_SYSTEM_CONTROL, _PAGE_BYTES)
        registers.on_write[_SYST_CSR] = self._start_systick
        registers.on_read[_SYST_CSR] = self._systick_status
        registers.on_read[_SYST_CVR] = self._systick_value
        for word in range(_NVIC_WORDS):
            registers.on_write[_NVIC_ISER + 4 * word] = partial(self._switch, self._enabled.update, word)
            registers.on_write[_NVIC_ICER + 4 * word] = partial(self._switch, self._enabled.difference_update, word)

    @staticmethod
    def _switch(apply: Callable[[tuple[int, ...]], None], word: int, mask: int) -> None:
        apply(set_bits(mask << 32 * word))

    def _systick_status(self) -> int:
        wrapped = SYSTICK in self._pending or self._now_cycles() - self._tick_cycles > self.registers[_SYST_RVR]
        return self.registers[_SYST_CSR] | _SYST_COUNTFLAG * wrapped

    def _systick_value(self) -> int:
        reload = self.registers[_SYST_RVR]
        return reload - int(self._now_cycles() - self._tick_cycles) % (reload + 1)

    def _start_systick(self, control: int) -> None:
        def tick() -> None:
            period = self.registers[_SYST_RVR] + 1
            self._tick_cycles += period
            self._pending.add(SYSTICK)
            heapq.heappush(self._events, (self._tick_cycles + period, next(self._order), tick, 0))

        if control & _SYST_ENABLE and not self._tick_cycles:
            self._tick_cycles = self._now_cycles()
            self._schedule(self.registers[_SYST_RVR] + 1, tick, 0)
