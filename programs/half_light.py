"""Any response to light, such as fast only in half light. Motors on A and B, a colour sensor on C."""

from pybricks.parameters import Port
from pybricks.pupdevices import ColorSensor, Motor

from showbot.inputs import Curve
from showbot.robot import Robot

eye = ColorSensor(Port.C)

Robot(inputs=[Curve(eye.ambient, "light")], motors=[Motor(Port.A), Motor(Port.B)]).main()
