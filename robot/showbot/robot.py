"""`Robot`. The Move Hub has a small one of its own."""

from showbot.full_robot import Robot

__all__ = ["Robot"]
