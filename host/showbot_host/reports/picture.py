"""One picture of a run: for each lesson, the room if there was one, and the scatters. Needs no screen."""

import textwrap
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from showbot_host.errors import UserError
from showbot_host.lessons.explanation import equations
from showbot_host.lessons.meaning import shown_inputs
from showbot_host.lessons.route import RouteLesson
from showbot_host.lessons.sentences import sentences
from showbot_host.reports.recording import Taught
from showbot_host.text import printable
from showbot_host.world.stage import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure, SubFigure

SUFFIXES = (".png", ".svg", ".pdf", ".jpg", ".jpeg")
_ROOM_INCHES, _MOTOR_INCHES, _INPUT_INCHES, _STRIP_INCHES = 6.0, 3.2, 2.1, 5.0
_LETTERS_PER_INCH = 11


@dataclass(frozen=True)
class Strip:
    """One row of the picture."""

    title: str
    taught: Taught | None
    result: Result | None = None

    @property
    def grid(self) -> tuple[int, int]:
        """The scatters' rows and columns."""
        rows = len(shown_inputs(self.taught.lesson)) if self.taught else 0
        return (rows, len(self.taught.lesson.layout.outputs)) if self.taught and rows else (0, 0)

    @property
    def widths_inches(self) -> list[float]:
        has_route = bool(self.taught and self.taught.lesson.layout.is_route)
        return [_ROOM_INCHES] * (bool(self.result) + has_route) + [_MOTOR_INCHES] * self.grid[1]

    @property
    def height_inches(self) -> float:
        return max(_STRIP_INCHES, 1 + _INPUT_INCHES * self.grid[0])


def check_picture_name(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise UserError(f"{path} is not a picture's name. End it with one of {', '.join(SUFFIXES)}.")


def save_picture(strips: Sequence[Strip], path: Path) -> None:
    check_picture_name(path)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        draw(strips).savefig(path, dpi=100)


def draw(strips: Sequence[Strip]) -> "Figure":
    from matplotlib.figure import Figure  # Slow to import, and most runs draw nothing.
    from matplotlib.layout_engine import ConstrainedLayoutEngine
    from matplotlib.text import Text

    width = max(_ROOM_INCHES, *(sum(strip.widths_inches) for strip in strips))
    heights = [strip.height_inches for strip in strips]
    figure = Figure(figsize=(width, sum(heights)), layout=ConstrainedLayoutEngine(w_pad=0.12, h_pad=0.06))
    parts = figure.subfigures(len(strips), squeeze=False, height_ratios=heights, hspace=0.04)
    for part, strip in zip(parts[:, 0], strips, strict=True):
        _draw_strip(part, strip, int(width * _LETTERS_PER_INCH))
    for text in figure.findobj(Text):
        text.set_parse_math(False)  # Or a sensor called "$a$" would be typeset.
    return figure


def _draw_strip(part: "SubFigure", strip: Strip, letters: int) -> None:
    from showbot_host.reports.room_picture import draw_room
    from showbot_host.reports.route_picture import draw_route
    from showbot_host.reports.scatter_picture import draw_scatters

    part.suptitle(textwrap.fill(printable(strip.title), letters * 3 // 4, max_lines=2), fontsize=14, fontweight="bold")
    if not (widths := strip.widths_inches):
        part.text(0.5, 0.5, "Nothing was taught.", ha="center")
        return
    rows, columns = strip.grid
    cells = part.add_gridspec(max(rows, 1), len(widths), width_ratios=widths)
    if strip.result:
        draw_room(part.add_subplot(cells[:, 0]), strip.result)
    if strip.taught and isinstance(route := strip.taught.lesson, RouteLesson):
        draw_route(part.add_subplot(cells[0, -1]), route, strip.taught.demonstrations, strip.taught.driven)
        part.supxlabel(textwrap.fill(" ".join(sentences(route)), letters, max_lines=8), fontsize=10)
    if strip.taught and rows:
        grid = [[part.add_subplot(cells[row, at]) for at in range(-columns, 0)] for row in range(rows)]
        draw_scatters(grid, strip.taught)
        dots = "what the hand showed" + (", less what the other sensors explain" if rows > 1 else "")
        key = f"Dots: {dots}. " * bool(strip.taught.demonstrations) + "Line: what drives."
        caption = [key, *equations(strip.taught.lesson), " ".join(sentences(strip.taught.lesson))]
        part.supxlabel("\n".join(textwrap.fill(line, letters, max_lines=3) for line in caption), fontsize=10)
