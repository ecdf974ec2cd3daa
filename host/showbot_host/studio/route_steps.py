"""A route's steps, as the page lists and edits them."""

from dataclasses import replace

from showbot_host.errors import UserError
from showbot_host.lessons.files import lesson_text
from showbot_host.lessons.route import AttachmentMove, Drive, RouteLesson, Step
from showbot_host.studio.commands import Edit
from showbot_host.studio.notebook import Notebook
from showbot_host.studio.source import View

# What a person may change in each kind of step, and its label.
_FIELDS = {
    Drive: {"mm": "mm forward (minus is back)", "right_deg": "degrees right (minus is left)"},
    AttachmentMove: {"target_deg": "degrees", "speed_dps": "degrees a second"},
}


def steps_view(route: RouteLesson) -> list[View]:
    return [
        {
            "words": route.words(step),
            "fields": [(label, getattr(step, name)) for name, label in _FIELDS[type(step)].items()],
            "path_mm": [(round(ahead_mm), round(right_mm)) for ahead_mm, right_mm in path],
        }
        for step, path in zip(route.steps, route.paths(), strict=True)
    ]


def edited(notebook: Notebook, edit: Edit) -> str:
    """The text of the changed lesson's file, which is empty if it has no step left."""
    route = notebook.lesson
    if notebook.awaits_lesson or not isinstance(route, RouteLesson) or edit.number > len(route.steps):
        raise UserError("That step cannot be changed just now. Press Go to end the teaching, and then change it.")
    step = route.steps[edit.number - 1]
    new: list[Step] = [replace(step, **dict(zip(_FIELDS[type(step)], edit.to, strict=True)))] if edit.to else []  # type: ignore[arg-type]
    route = route.with_step(edit.number, *new)
    return lesson_text(route) if route.steps else ""
