"""How a robot describes itself. A lesson is driven only by a robot whose parts are described in the same way."""

from showbot.inputs import Level
from showbot.outputs import Wheel
from showbot.packing import check_text


def describe(outputs: list[Wheel], inputs: list[Level]) -> list[str]:
    """Such as ["wheel -A", "wheel B", "level, C reflection, line"]."""
    parts = [output.kind + " " + output.port for output in outputs]
    for source in inputs:
        parts.append(one_field("%s%s, %s, %s" % (source.kind, source.shape, source.source, source.label)))
    return parts


def one_field(text: str) -> str:
    """Parts are printed on one line, with | between them."""
    return text.replace("|", "/").replace("\n", " ")


def fingerprint(parts: list[str]) -> list[int]:
    """A number for each part, so that a hub can tell which has changed. How many there are goes into each."""
    return [check_text(part) + len(parts) - 4096 for part in parts]
