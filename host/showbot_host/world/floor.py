"""The picture on the floor, as a colour sensor's spot of light sees it."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise
from math import hypot, inf

from showbot_host.errors import UserError
from showbot_host.world.colors import Rgb, rgb_of
from showbot_host.world.room_plan import FloorPlan, Line, Patch
from showbot_host.world.values import Point

RED, GREEN, BLUE, WHITE = range(4)
SPOT_MM = 16.0
MAX_IMAGE_PIXELS = 25_000_000
FAR_FROM_LINE_MM = 100.0
_CELL_MM = 100.0
_IMAGE_PIXEL_MM = 4.0

Segment = tuple[Point, Point]


def away_from(segment: Segment, x: float, y: float) -> tuple[float, float]:
    """The vector to (x, y) from the segment's nearest point."""
    (x0, y0), (x1, y1) = segment
    dx, dy, x, y = x1 - x0, y1 - y0, x - x0, y - y0
    along = x * dx + y * dy
    if along <= 0:
        return x, y
    length_squared = dx * dx + dy * dy
    share = along / length_squared if along < length_squared else 1.0
    return x - share * dx, y - share * dy


class Floor:
    """Lines lie on patches, which lie on the image."""

    def __init__(self, plan: FloorPlan, size_mm: Point) -> None:
        self.plan = plan
        self.lines = plan.lines
        self._image = read_image(plan.image, size_mm) if plan.image else None
        self._cells: dict[tuple[float, float], list[tuple[Line, list[Segment]]]] = {}

    def percent_at(self, x: float, y: float, band: int = WHITE) -> float:
        """How much comes back of the light in `band`: RED, GREEN, BLUE or all of it."""
        plan = self.plan
        percent = self._image(x, y, band) if self._image else _bands(plan.color)[band] if plan.color else plan.percent
        for patch in plan.patches:
            (x0, y0), (x1, y1) = patch.from_mm, patch.to_mm
            depth_mm = min(abs(x1 - x0) - abs(2 * x - x0 - x1), abs(y1 - y0) - abs(2 * y - y0 - y1)) / 2
            percent = _painted(percent, patch, depth_mm, band)
        for line, segments in self._lines_near(x, y):
            percent = _painted(percent, line, line.width_mm / 2 - _distance_mm(segments, x, y), band)
        return percent

    def rgb_at(self, x: float, y: float) -> Rgb:
        return self.percent_at(x, y, RED), self.percent_at(x, y, GREEN), self.percent_at(x, y, BLUE)

    def edge_distance_mm(self, x: float, y: float) -> float:
        """To the nearest edge of a line, counted no further than FAR_FROM_LINE_MM."""
        nearest_mm = FAR_FROM_LINE_MM
        for line, segments in self._lines_near(x, y):
            nearest_mm = min(nearest_mm, abs(_distance_mm(segments, x, y) - line.width_mm / 2))
        return nearest_mm

    def _lines_near(self, x: float, y: float) -> list[tuple[Line, list[Segment]]]:
        cell = (x // _CELL_MM, y // _CELL_MM)
        if cell not in self._cells:
            middle = ((cell[0] + 0.5) * _CELL_MM, (cell[1] + 0.5) * _CELL_MM)
            self._cells[cell] = []
            for line in self.lines:
                reach_mm = line.width_mm / 2 + FAR_FROM_LINE_MM + hypot(_CELL_MM, _CELL_MM) / 2
                segments = pairwise(line.points_mm if len(line.points_mm) > 1 else line.points_mm * 2)
                if near := [segment for segment in segments if hypot(*away_from(segment, *middle)) < reach_mm]:
                    self._cells[cell].append((line, near))
        return self._cells[cell]


def _distance_mm(segments: list[Segment], x: float, y: float) -> float:
    nearest_mm = inf
    for segment in segments:
        distance_mm = hypot(*away_from(segment, x, y))
        if distance_mm < nearest_mm:
            nearest_mm = distance_mm
    return nearest_mm


def _painted(under_percent: float, paint: Line | Patch, depth_mm: float, band: int) -> float:
    """What the spot sees with its middle `depth_mm` inside the paint's edge."""
    share = 0.5 + depth_mm / SPOT_MM
    if share <= 0:
        return under_percent
    percent = _bands(paint.color)[band] if paint.color else paint.percent
    return percent if share >= 1 else under_percent + (percent - under_percent) * share


@lru_cache(maxsize=256)
def _bands(color: str) -> tuple[float, float, float, float]:
    if not (rgb := rgb_of(color)):
        raise UserError(f'There is no colour "{color}". Write a name such as "red", or "#rrggbb".')
    return *rgb, sum(rgb) / 3


def read_image(path: str, size_mm: Point) -> Callable[[float, float, int], float]:
    """The image stretched over the room, as a function from a place and a band to the percent there."""
    from PIL import Image, ImageFilter, ImageOps  # Slow to import, and few floors need it.

    too_large = UserError(f"{path} has over {MAX_IMAGE_PIXELS:,} pixels. Scale it down.")
    try:
        with Image.open(path, formats=("PNG", "JPEG", "BMP", "GIF", "WEBP")) as image:
            if image.width * image.height > MAX_IMAGE_PIXELS:
                raise too_large
            upright = ImageOps.exif_transpose(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise UserError(f"{path} cannot be read as a picture. Name a PNG or JPEG file beside the scenario.") from None
    if upright.mode == "I;16":  # Converting would clip 16-bit greys to white.
        upright = upright.point(lambda grey: grey / 257)
    on_white = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright.convert("RGBA"))
    columns, rows = (int(side_mm / _IMAGE_PIXEL_MM) + 1 for side_mm in size_mm)
    scaled = ImageOps.flip(on_white.convert("RGB").resize((columns, rows)))
    blurred = scaled.filter(ImageFilter.BoxBlur(SPOT_MM / _IMAGE_PIXEL_MM / 2))
    return partial(_pixel_percent, [band.tobytes() for band in (*blurred.split(), blurred.convert("L"))], columns, rows)


def _pixel_percent(bands: list[bytes], columns: int, rows: int, x: float, y: float, band: int) -> float:
    column = min(max(int(x / _IMAGE_PIXEL_MM), 0), columns - 1)
    row = min(max(int(y / _IMAGE_PIXEL_MM), 0), rows - 1)
    return bands[band][row * columns + column] / 2.55
