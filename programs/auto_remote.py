"""As auto.py, taught by driving it with the Powered Up remote. Switch the remote on first. Not for the Move Hub."""

from pybricks.pupdevices import Remote

from showbot.devices import find_inputs, find_motors
from showbot.robot import Robot

Robot(inputs=find_inputs(), motors=find_motors(), remote=Remote()).main()
