"""Lessons on the computer: read with the robot's own code, put into words, saved and exported."""
