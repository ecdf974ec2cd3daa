"""Keep its distance from a wall. Motors on A and B, an ultrasonic sensor on C that looks to one side."""

from pybricks.parameters import Port
from pybricks.pupdevices import Motor, UltrasonicSensor

from showbot.inputs import Follow
from showbot.robot import Robot

sonar = UltrasonicSensor(Port.C)

Robot(inputs=[Follow(sonar.distance, "wall")], motors=[Motor(Port.A), Motor(Port.B)]).main()
