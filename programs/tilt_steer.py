"""Steer by how far the hub leans to one side. Motors on A and B."""

from pybricks.hubs import ThisHub  # type: ignore[attr-defined]
from pybricks.parameters import Port
from pybricks.pupdevices import Motor

from showbot.inputs import Level
from showbot.robot import Robot

hub = ThisHub()

Robot(inputs=[Level(lambda: hub.imu.tilt()[1], "roll")], motors=[Motor(Port.A), Motor(Port.B)]).main()
