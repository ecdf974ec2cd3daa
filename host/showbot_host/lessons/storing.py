"""Puts lessons into a hub's storage, by the robot's own rules."""

from showbot.records import Shelf, seal
from showbot_host.errors import UserError
from showbot_host.hubs import Hub
from showbot_host.lessons.lesson import Lesson


def stored_with(storage: bytes, lesson: Lesson, hub: Hub) -> tuple[bytes, bytes]:
    """That hub's whole storage with `lesson` in it, and the bytes of the lesson that it replaced, if any."""
    shelf, name = Shelf(hub.whole_storage(storage)), lesson.layout.name.encode()
    replaced = seal(name + b"|" + shelf.lessons[name]) if name in shelf.lessons else shelf.version_1 * (not name)
    packed = lesson.sealed if lesson.is_version_1 else lesson.packed_for(lesson.layout)
    if len(packed) > (room := shelf.remove(name)):
        raise UserError(
            f"This lesson takes {len(packed)} bytes and the {hub.title} has {max(room, 0)} free. "
            "Remove another with showbot.storage.forget(name), or use fewer inputs or pieces, or a larger hub."
        )
    if lesson.is_version_1:
        shelf.others = packed + shelf.others[len(packed) :]
    else:
        shelf.lessons[name] = packed
    return shelf.storage(), replaced
