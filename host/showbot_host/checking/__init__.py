"""Finds what a hub would refuse or get wrong, without running it."""
