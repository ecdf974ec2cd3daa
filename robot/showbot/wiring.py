"""Tells apart the lessons of programs that read different sensors."""

# The bundler and the simulator replace this with a number made from the program's ports and readings.
WIRING = 0
