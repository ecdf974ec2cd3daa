"""The SPIKE Prime Hub, which is also the Inventor Hub: an STM32F413 and what is wired to it."""

from collections.abc import Set
from functools import partial

from showbot_host.firmware.chips.i2c import F4_I2C2, F4I2c
from showbot_host.firmware.chips.lsm6ds3 import Lsm6ds3
from showbot_host.firmware.chips.timers import CCR1, CCR2, CCR3, CCR4, F4_TIM1, TIM3, TIM4, Bridge
from showbot_host.firmware.chips.tlc5955 import Tlc5955
from showbot_host.firmware.chips.w25q import W25Q256
from showbot_host.firmware.devices.motors import SpikeMotor
from showbot_host.firmware.f4_board import F4Board
from showbot_host.firmware.port import DetectionPins

_IMU_SIGNS, _IMU_READY_PIN, _IRQ_EXTI4 = (-1, 1, -1), "B4", 10
# What the two resistor ladders read: one without and with the centre button, the other for each mix of the rest.
_CENTRE_LADDER = 4000, 3010
_SIDE_LADDER = 4000, 3630, 3200, 2880, 2645, 2430, 2235, 2055
_SIDE_SWITCHES = {"BLUETOOTH": 1, "RIGHT": 2, "LEFT": 4}
_LIGHT_CHANNELS = 5, 4, 3
_UARTS = {  # Each with its interrupt.
    "A": (0x4000_7800, 82),
    "B": (0x4000_4C00, 52),
    "C": (0x4000_7C00, 83),
    "D": (0x4000_5000, 53),
    "E": (0x4001_1C00, 89),
    "F": (0x4001_1800, 88),
}
_PORTS = {
    "A": (DetectionPins("D7", "D8", "A10", "E8", "E7"), Bridge("E9", F4_TIM1 + CCR1, "E11", F4_TIM1 + CCR2)),
    "B": (DetectionPins("D9", "D10", "A8", "D1", "D0"), Bridge("E13", F4_TIM1 + CCR3, "E14", F4_TIM1 + CCR4)),
    "C": (DetectionPins("D11", "E4", "E5", "E1", "E0"), Bridge("B6", TIM4 + CCR1, "B7", TIM4 + CCR2)),
    "D": (DetectionPins("C15", "C14", "B2", "C12", "D2"), Bridge("B8", TIM4 + CCR3, "B9", TIM4 + CCR4)),
    "E": (DetectionPins("C13", "E12", "B5", "E3", "E2"), Bridge("C6", TIM3 + CCR1, "C7", TIM3 + CCR2)),
    "F": (DetectionPins("C11", "E6", "C5", "D15", "D14"), Bridge("C8", TIM3 + CCR3, "B1", TIM3 + CCR4)),
}


class PrimeHub(F4Board):
    power_pin = "A13"
    flash_model, full_scale_volts = W25Q256, 9.9
    motor = SpikeMotor

    def __init__(self, image: bytes) -> None:
        super().__init__(image, {name: (*uart, *_PORTS[name]) for name, uart in _UARTS.items()})
        cpu, gpio = self.cpu, self.gpio
        self._adc.on_start = partial(self.press_button, False)
        self._leds = Tlc5955(cpu, gpio)
        F4I2c(cpu, F4_I2C2, Lsm6ds3(cpu, self.posture, _IMU_SIGNS, partial(gpio.edge, _IMU_READY_PIN, _IRQ_EXTI4)))

    @property
    def light(self) -> tuple[bool, ...]:
        return tuple(self._leds.duties[channel] > 0 for channel in _LIGHT_CHANNELS)

    def press_button(self, down: bool, others: Set[str] = frozenset()) -> None:
        sides = sum(switch for name, switch in _SIDE_SWITCHES.items() if name in others)
        self._write_adc(_CENTRE_LADDER[down], _SIDE_LADDER[sides])
