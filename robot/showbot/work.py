"""Long jobs are generators that pause every few milliseconds, so that the robot can spread them over its ticks."""

from showbot.wiring import USES_RUN_TASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Coroutine, Generator
    from typing import Any, TypeVar

    Result = TypeVar("Result")
    Work = Generator[None, None, Result]


def finish(work: "Work[Result] | Coroutine[Any, None, Result]") -> "Result":
    """Does the whole job now."""
    try:
        while True:
            work.send(None)
    except StopIteration as end:
        return end.value  # type: ignore[no-any-return]


def answer(reply: "Any") -> "Any":
    """Under `run_task`, Pybricks' calls reply with something to await. A reading is ready at once."""
    return finish(_awaited(reply)) if USES_RUN_TASK and hasattr(reply, "close") else reply


async def _awaited(reply: "Any") -> "Any":
    return await reply
