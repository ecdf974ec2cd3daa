"""Go on white, slow on yellow, stop on red, or whatever you show. Motors on A and B, a colour sensor on C."""

from pybricks.parameters import Port
from pybricks.pupdevices import ColorSensor, Motor

from showbot.inputs import Choice
from showbot.robot import Robot

eye = ColorSensor(Port.C)

Robot(inputs=[Choice(eye.color, "colour")], motors=[Motor(Port.A), Motor(Port.B)]).main()
