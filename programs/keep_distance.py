"""Stay at one distance from whatever is ahead. Motors on A and B, an ultrasonic sensor on C."""

from pybricks.parameters import Port
from pybricks.pupdevices import Motor, UltrasonicSensor

from showbot.inputs import Level
from showbot.robot import Robot

sonar = UltrasonicSensor(Port.C)

Robot(inputs=[Level(sonar.distance, "distance")], motors=[Motor(Port.A), Motor(Port.B)]).main()
