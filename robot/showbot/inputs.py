"""The kinds of input. Each has a file of its own, and a hub is sent only those that the program names."""

from showbot.platform import IS_MOVE_HUB

TYPE_CHECKING = False
if IS_MOVE_HUB and not TYPE_CHECKING:
    from showbot.small.inputs import Dial, Event, Follow, Level, Light
else:
    from showbot.change import Change
    from showbot.choice import Choice
    from showbot.curve import Curve, LineOrCurve
    from showbot.dial import Dial
    from showbot.event import Event
    from showbot.follow import Follow
    from showbot.level import Level
    from showbot.light import Light

__all__ = ["Change", "Choice", "Curve", "Dial", "Event", "Follow", "Level", "Light", "LineOrCurve"]
