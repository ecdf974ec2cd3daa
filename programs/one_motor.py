"""For hubs with two ports: one motor on A, a light sensor on B."""

from pybricks.parameters import Port
from pybricks.pupdevices import ColorDistanceSensor, ColorSensor, Motor

from showbot.inputs import Level
from showbot.robot import Robot

# The two sensors read differently, and the two names keep their lessons apart.
try:
    light = Level(ColorDistanceSensor(Port.B).ambient, "light")
except OSError:
    light = Level(ColorSensor(Port.B).ambient, "brightness")

Robot(inputs=[light], motors=[Motor(Port.A)]).main()
