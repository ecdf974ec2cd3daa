"""The timers' compare registers, and the motor drivers that they switch."""

from collections.abc import Callable
from dataclasses import dataclass

from showbot_host.firmware.chips.gpio import Gpio
from showbot_host.firmware.registers import Registers

TIM1, TIM2, TIM3, TIM15, TIM16 = 0x4001_2C00, 0x4000_0000, 0x4000_0400, 0x4001_4000, 0x4001_4400
F4_TIM1, TIM4 = 0x4001_0000, 0x4000_0800
CCR1, CCR2, CCR3, CCR4 = 0x34, 0x38, 0x3C, 0x40
BATTERY_VOLTS = 8.4
_FULL_DUTY = 1000

Volts = Callable[[], float | None]  # What a motor driver applies; None while its motor coasts.


@dataclass(frozen=True)
class Bridge:
    """An H-bridge. The pin that a timer drives gives the direction, and its compare register the duty."""

    forward_pin: str
    forward_compare: int
    reverse_pin: str
    reverse_compare: int

    def meter(self, gpio: Gpio, registers: Registers) -> Volts:
        def volts() -> float | None:
            if gpio.is_alternate(self.forward_pin):
                return BATTERY_VOLTS * registers[self.forward_compare] / _FULL_DUTY
            if gpio.is_alternate(self.reverse_pin):
                return -BATTERY_VOLTS * registers[self.reverse_compare] / _FULL_DUTY
            return 0.0 if gpio.output(self.forward_pin) else None

        return volts
