"""`Robot`. The Move and City Hubs have a small one of their own."""

from showbot.platform import HAS_SMALL_ROBOT

TYPE_CHECKING = False
if HAS_SMALL_ROBOT and not TYPE_CHECKING:
    from showbot.move_robot import Robot
else:
    from showbot.full_robot import Robot

__all__ = ["Robot"]
