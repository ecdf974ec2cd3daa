"""Teach any build: finds the motors and sensors, and picks a line or a curve for each. Not for the Move Hub.

Start it with the robot on the floor. A light sensor that sees a surface close by reads that surface; any other
reads the light in the room.
"""

from showbot.devices import find_inputs, find_motors
from showbot.robot import Robot

Robot(inputs=find_inputs(), motors=find_motors()).main()
