"""Holds a call of Showbot's library to the signature that the library really has on that hub."""

import difflib
import functools
import inspect
from collections.abc import Iterable
from typing import Any

from showbot_host.checking.rules import Fault
from showbot_host.hubs import HUBS, Hub
from showbot_host.standin.rehearsal_machine import RehearsalMachine
from showbot_host.standin.session import Session


def keyword_fault(hub: Hub, path: str, keywords: Iterable[str], has_arguments: bool = False) -> Fault | None:
    """`path` is such as "showbot.robot.Robot.run"."""
    if has_arguments and _keywords(hub, path) == []:
        return Fault(f"`{path.rpartition('.')[2]}()` takes no argument", "Leave its brackets empty", "TypeError")
    for word in keywords:
        if (known := _keywords(hub, path)) is not None and word not in known:
            cause = f"`{path.rpartition('.')[2]}()` has no `{word}=`"
            if word in (_keywords(HUBS["prime"], path) or ()):
                return Fault(f"{cause} on the {hub.title}", "Leave it out, or choose a larger hub", "TypeError")
            cure = f"It takes {', '.join(f'`{each}`' for each in known)}" if known else "Leave it out"
            if close := difflib.get_close_matches(word, known, 1):
                cure = f"Check its spelling: there is `{close[0]}`"
            return Fault(cause, cure, "TypeError")
    return None


@functools.cache
def _keywords(hub: Hub, path: str) -> list[str] | None:
    """None if it takes any, or is not there."""
    package, module, *words = path.split(".")
    try:
        target: Any = Session(RehearsalMachine(hub, None, 0)).interpreter.module(f"{package}.{module}")
        parameters = inspect.signature(functools.reduce(getattr, words, target)).parameters.values()
    except Exception:  # The other checks tell why this hub lacks it.
        return None
    if any(each.kind is each.VAR_KEYWORD for each in parameters):
        return None
    return [each.name for each in parameters if each.name != "self" and each.kind is not each.VAR_POSITIONAL]
