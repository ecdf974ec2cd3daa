"""Back away and turn after a bump, or do whatever else you show. Motors on A and B, a force sensor on C."""

from pybricks.parameters import Port
from pybricks.pupdevices import ForceSensor, Motor

from showbot.inputs import Event
from showbot.robot import Robot

bumper = ForceSensor(Port.C)

Robot(inputs=[Event(bumper.touched, "bumper")], motors=[Motor(Port.A), Motor(Port.B)]).main()
