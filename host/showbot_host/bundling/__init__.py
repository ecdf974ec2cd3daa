"""Turns a program and all that it imports into one small file for one hub."""
