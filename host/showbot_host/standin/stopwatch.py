"""`StopWatch`."""

from showbot_host.standin.machine import OnMachine


class StopWatch(OnMachine):
    def __init__(self) -> None:
        self._start_ms = self._machine.now_ms
        self._paused_at_ms: int | None = None

    def _now_ms(self) -> int:
        return self._machine.now_ms if self._paused_at_ms is None else self._paused_at_ms

    def time(self) -> int:
        self._machine.poll()
        return self._now_ms() - self._start_ms

    def running(self) -> bool:
        return self._paused_at_ms is None

    def reset(self) -> None:
        self._start_ms = self._now_ms()

    def pause(self) -> None:
        self._paused_at_ms = self._now_ms()

    def resume(self) -> None:
        self._start_ms += self._machine.now_ms - self._now_ms()
        self._paused_at_ms = None
