"""Seek the light, or the dark: whichever you show it. Motors on A and B, a light sensor on C."""

from pybricks.parameters import Port
from pybricks.pupdevices import ColorDistanceSensor, ColorSensor, Motor

from showbot.inputs import Light
from showbot.robot import Robot

# The two sensors read differently, and the two names keep their lessons apart.
try:
    light = Light(ColorDistanceSensor(Port.C).ambient, "light")
except OSError:
    light = Light(ColorSensor(Port.C).ambient, "brightness")

Robot(inputs=[light], motors=[Motor(Port.A), Motor(Port.B)]).main()
