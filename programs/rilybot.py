"""RILYBOT 4 on a Prime or Inventor Hub. Motors on A and B, a colour sensor on C, bumpers on D (front) and E (rear)."""

from pybricks.parameters import Port
from pybricks.pupdevices import ColorSensor, ForceSensor, Motor

from showbot.inputs import Event, Level
from showbot.robot import Robot

eye, front, rear = ColorSensor(Port.C), ForceSensor(Port.D), ForceSensor(Port.E)

Robot(
    inputs=[Level(eye.ambient, "light"), Event(front.touched, "front bumper"), Event(rear.touched, "rear bumper")],
    motors=[Motor(Port.A), Motor(Port.B)],
).main()
