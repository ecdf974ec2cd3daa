"""Puts lessons into a hub's storage, by the robot's own rules."""

from showbot.records import FORMAT_1, Shelf, seal, unseal
from showbot_host.errors import UserError
from showbot_host.hubs import Hub
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.move_storing import stored_on_move_hub


def stored_with(storage: bytes, lesson: Lesson | bytes, hub: Hub, layout: Layout | None = None) -> tuple[bytes, bytes]:
    """That hub's whole storage with `lesson` in it, and the bytes of the lesson that it replaced, if any.

    `lesson` may itself be such bytes. Given the `layout` of its robot, a lesson of version 1 is stored converted.
    """
    if hub.has_small_robot:
        return stored_on_move_hub(hub.whole_storage(storage), lesson, layout)
    if isinstance(lesson, Lesson) and (layout or not lesson.is_version_1):
        layout = layout or lesson.layout
        sealed = seal(layout.name.encode() + b"|" + lesson.packed_for(layout))
    else:
        sealed = lesson.sealed if isinstance(lesson, Lesson) else lesson
    is_version_1 = sealed[:1] == bytes([FORMAT_1])
    name, _, packed = (b"|" + sealed if is_version_1 else unseal(sealed)).partition(b"|")
    if not packed:
        raise UserError("That lesson is damaged. Name an unedited file that Showbot wrote.")
    shelf = Shelf(hub.whole_storage(storage), name)
    replaced = seal(name + b"|" + shelf.own) if shelf.own else shelf.version_1
    # Version 1 lies at the start, and needs no label.
    room = len(shelf.holding(b"")) if is_version_1 and not shelf.names else shelf.room
    if len(packed) > room:
        raise UserError(
            f"This lesson takes {len(packed)} bytes and the {hub.title} has {max(room, 0)} free. "
            "Remove another with showbot.storage.forget(name), or use fewer inputs or pieces, or a larger hub."
        )
    return packed + shelf.holding(b"")[len(packed) :] if is_version_1 else shelf.holding(packed), replaced
