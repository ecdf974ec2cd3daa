"""The small robot's lesson in the storage: two bytes for each number, and then the limbs of the sums, up to the end."""

from showbot.hub import hub
from showbot.packing import checksum
from showbot.small.lesson import CHECK, COUNT, FIRST_BYTE, FIRST_LIMB, FORMAT, KIND, NUMBERS, SUM_LIMBS
from showbot.wide import ZERO_LIMB


def recall(key: int, is_new: bool) -> list[int]:
    """The stored lesson. It is blank if that is damaged, or was taught to a robot with another `key`.

    A new one is blank but for the KIND of the stored one, until it is understood.
    """
    lesson = [0] * NUMBERS
    for place in range(NUMBERS):
        high, low = hub.system.storage(FIRST_BYTE + 2 * place, 2)
        lesson[place] = (high - 128) * 128 + low
    check, lesson[CHECK] = lesson[CHECK], key
    is_own = check == checksum(lesson)
    if is_new or not is_own:
        lesson = [FORMAT, lesson[KIND] * is_own] + [0] * (NUMBERS - 3) + [key]
    return lesson


def recall_sums(lesson: list[int]) -> list[list[int]]:
    sums, place = [], FIRST_LIMB
    for limbs in SUM_LIMBS:
        sums.append(list(hub.system.storage(place, limbs) if lesson[COUNT] else ZERO_LIMB * limbs))
        place += limbs
    return sums


def store(lesson: list[int], sums: list[list[int]]) -> None:
    record = b""
    for number in lesson:
        record += bytes((number // 128 + 128, number % 128))
    for total in sums:
        record += bytes(total)
    hub.system.storage(FIRST_BYTE, write=record)


def erase() -> None:
    if hub.system.storage(FIRST_BYTE, 1)[0] == FORMAT // 128 + 128:
        hub.system.storage(FIRST_BYTE, write=bytes(128 - FIRST_BYTE))
