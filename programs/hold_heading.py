"""Keep to the heading that it set off on, by the gyro. Motors on A and B."""

from pybricks.hubs import ThisHub  # type: ignore[attr-defined]
from pybricks.parameters import Port
from pybricks.pupdevices import Motor

from showbot.inputs import Change
from showbot.robot import Robot

hub = ThisHub()

Robot(inputs=[Change(hub.imu.heading, "heading")], motors=[Motor(Port.A), Motor(Port.B)]).main()
