"""A pointer that shows how far away something is. A motor on A, an ultrasonic sensor on C."""

from pybricks.parameters import Port
from pybricks.pupdevices import Motor, UltrasonicSensor

from showbot.inputs import Curve
from showbot.outputs import Angle
from showbot.robot import Robot

sonar = UltrasonicSensor(Port.C)

Robot(inputs=[Curve(sonar.distance, "distance")], motors=[Angle(Motor(Port.A))]).main()
