"""Which arrow keys are held. A terminal never says that a key is up, so that is told from the end of its repeats."""

_DIRECTIONS = {"up": (1, 0), "down": (-1, 0), "left": (0, -1), "right": (0, 1)}
_FIRST_REPEAT_S, _NEXT_REPEAT_S = 0.7, 0.2  # Systems wait up to 0.66 s by default, and then repeat within 0.1 s.
RELEASED = 0, 0


class Arrows:
    def __init__(self) -> None:
        self._key, self._held, self._until_s = "", RELEASED, 0.0

    def press(self, key: str, now_s: float) -> None:
        """Only the last key repeats. So a turn keeps the pace that was held, and any other key lets go."""
        earlier = self.held(now_s)
        forward, right = _DIRECTIONS.get(key, RELEASED)
        is_repeat = key == self._key and earlier != RELEASED
        self._key, self._held = key, (earlier[0] if right else forward, right)
        self._until_s = now_s + (_NEXT_REPEAT_S if is_repeat else _FIRST_REPEAT_S)

    def held(self, now_s: float) -> tuple[int, int]:
        """Forward and right, each -1, 0 or 1."""
        return self._held if now_s < self._until_s else RELEASED
