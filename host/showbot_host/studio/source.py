"""What a tab can look at: a simulated room, a recording or a real hub."""

from typing import Protocol

from showbot_host.studio.commands import Control
from showbot_host.studio.watch import Watch

FAST_FORWARD = 8  # Times real speed.

# The parts of the page's state, by name. A part is sent again only when it differs.
View = dict[str, object]


class Source(Protocol):
    watch: Watch
    program: str  # The ready-made one that the page offers for download.

    def view(self) -> View: ...

    def obey(self, control: Control) -> None: ...

    def close(self) -> None: ...


def hub_view(watch: Watch) -> View:
    status = watch.status
    return {
        "hub": {
            "mode": status.mode.name.lower() if status else "",
            "has_lesson": watch.lesson is not None,
            "word": watch.word,
            "prints": watch.prints,
        },
        "status": status and {"samples": status.samples, "readings": status.readings, "speeds": status.speeds},
    }
