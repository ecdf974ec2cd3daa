"""Opens a lesson's bytes, in any of their formats, with the robot's own code. docs/formats.md describes them."""

from typing import NamedTuple

from showbot import version_1
from showbot.layout import describe, fingerprint
from showbot.packing import checksum, take, unpack
from showbot.records import FORMAT_1, HEADER_BYTES, seal, unseal
from showbot.response import POSED, Response
from showbot.sums import Sums
from showbot.wide import LIMB_BITS
from showbot_host.hubs import ROBOT_INT_MAX
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.limbs import wide_value
from showbot_host.lessons.move_format import MOVE_FORMAT, open_record

_MAX_LIMBS = 12
_FOREIGN = "the lesson is damaged, or is for another robot"
_MISCOUNTED = "the lesson has too few or too many numbers"
_UNREACHABLE = "the lesson has a number that no robot could reach"


class Opened(NamedTuple):
    sealed: bytes  # Without whatever followed it.
    response: Response
    sums: list[Sums | None]  # For each motor, those that it was fitted to, if they were kept.
    rows: list[int]  # In those sums, of each motor and then each input.


def checks_for(layout: Layout) -> list[int]:
    return fingerprint(describe(layout.robot_outputs(), layout.robot_inputs()))


def open_sealed(layout: Layout, sealed: bytes) -> Opened:
    """Raises ValueError unless `sealed` begins with a whole lesson for `layout`."""
    try:
        if sealed.startswith(MOVE_FORMAT):
            response, sums = open_record(layout, sealed)
            opened = Opened(sealed, response, [sums] * len(layout.outputs), _plain_rows(layout))
        else:
            opened = (_open_version_1 if sealed[:1] == bytes([FORMAT_1]) else _open_version_2)(layout, sealed)
    except (IndexError, TypeError, ZeroDivisionError):
        raise ValueError(_MISCOUNTED) from None
    if not _is_sound(opened.response):
        raise ValueError(_UNREACHABLE)
    return opened


def _plain_rows(layout: Layout) -> list[int]:
    return list(range(1, 1 + len(layout.outputs) + len(layout.inputs)))


def _open_version_2(layout: Layout, sealed: bytes) -> Opened:
    motors, body, checks = len(layout.outputs), unseal(sealed), checks_for(layout)
    name, _, packed = body.partition(b"|")
    numbers = list(map(wide_value, _numbers(packed)))
    if name != layout.name.encode() or numbers[-len(checks) :] != checks:
        raise ValueError(_FOREIGN)
    if max(map(abs, numbers)) > ROBOT_INT_MAX:
        raise ValueError(_UNREACHABLE)
    response = Response(motors, layout.robot_inputs())
    response.restore(numbers[: -len(checks)])
    limbs = unseal(sealed[HEADER_BYTES + len(body) :])
    if not limbs:
        return Opened(seal(body), response, [None] * motors, _plain_rows(layout))
    # The sums of the speeds, and then those of the angles if any motor was posed.
    both = [Sums(motors, len(layout.inputs)) for _ in range(1 + (POSED in response.ways))]
    rows, rest = [row for sums in both for row in sums.rows], list(limbs)
    if len(rest) != sum(map(len, rows)):
        raise ValueError(_MISCOUNTED)
    for row in rows:
        row[:] = take(rest, len(row))
    return Opened(
        seal(body) + seal(limbs), response, [both[way == POSED] for way in response.ways], _plain_rows(layout)
    )


def _open_version_1(layout: Layout, sealed: bytes) -> Opened:
    sealed = sealed.rstrip(b"\0")
    code, check = sealed[1] + (sealed[2] << LIMB_BITS), sealed[3] + (sealed[4] << LIMB_BITS)
    if (code, check) != (layout.version_1_code, checksum(layout.text.encode() + sealed[HEADER_BYTES:])):
        raise ValueError(_FOREIGN)
    knots = [list(source.knots) for source in layout.inputs]
    terms, motors = len(knots) + sum(map(len, knots)), len(layout.outputs)
    numbers, sums = _numbers(sealed[HEADER_BYTES:])[2 * (len(knots) + motors) :], None
    if len(numbers) != motors * (1 + terms):  # Or else it holds only lines.
        sums = version_1.old_sums(numbers, terms, motors)
        if numbers:
            raise ValueError(_MISCOUNTED)
    response = Response(motors, layout.robot_inputs())
    version_1.restore(response, sealed, knots)
    rows = list(range(1 + terms, 1 + terms + motors))
    rows += [1 + index + sum(map(len, knots[:index])) for index in range(len(knots))]
    return Opened(sealed, response, [sums] * motors, rows)


def _numbers(packed: bytes) -> list[bytes]:
    numbers = list(unpack(packed))
    if max(map(len, numbers), default=0) > _MAX_LIMBS:
        raise ValueError(_UNREACHABLE)
    return numbers


def _is_sound(response: Response) -> bool:
    curves = [curve for curves in response.curves for curve in curves]
    return (
        len(curves) == len(response.ways) * len(response.inputs)
        and all(len(curve) % 2 == 0 and curve[::2] == sorted(curve[::2]) for curve in curves)
        and all(len(stop) % 5 == 0 and set(stop[::5]) <= set(range(len(response.inputs))) for stop in response.stops)
        and all(source.unit in (1, 10, 100) for source in response.inputs)
        and len(response.least + response.most) == 2 * len(response.ways + response.roles)
        and len(response.pair()) in (0, 2)
    )
