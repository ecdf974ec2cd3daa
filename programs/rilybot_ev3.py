"""RILYBOT 4 on an EV3. Motors on A and B, a colour sensor on 1, touch sensors on 2 (front) and 3 (rear)."""

from pybricks.ev3devices import ColorSensor, Motor, TouchSensor
from pybricks.parameters import Port

from showbot.inputs import Event, Level
from showbot.robot import Robot

eye, front, rear = ColorSensor(Port.S1), TouchSensor(Port.S2), TouchSensor(Port.S3)

Robot(
    inputs=[Level(eye.ambient, "light"), Event(front.pressed, "front bumper"), Event(rear.pressed, "rear bumper")],
    motors=[Motor(Port.A), Motor(Port.B)],
).main()
