"""Calibrate every distance and light sensor that is plugged in, against a ruler or a meter.

Run it with `showbot upload calibrate`. Set the sensors at a known value, type that value and press Enter. Repeat
for two or more values. To calibrate anything else, list it yourself: `calibrate([Level(function, "name")])`.
"""

from showbot.calibration import calibrate
from showbot.devices import find_levels

calibrate(find_levels())
