"""`Matrix`, `vector` and `cross`. Axes and icons are matrices too."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any


class Matrix:
    def __new__(cls, rows: Any) -> "Matrix":
        """A single number is not a matrix."""
        if isinstance(rows, Matrix):
            return rows
        if not rows or not rows[0] or any(len(row) != len(rows[0]) for row in rows):
            raise ValueError("a Matrix needs rows of one length")
        if len(rows) == len(rows[0]) == 1:
            return float(rows[0][0])  # type: ignore[return-value]
        matrix = super().__new__(cls)
        matrix._rows = [[float(value) for value in row] for row in rows]
        return matrix

    _rows: list[list[float]]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self._rows), len(self._rows[0])

    @property
    def T(self) -> "Matrix":
        return Matrix(list(zip(*self._rows, strict=True)))

    def __iter__(self) -> Iterator[float]:
        return (value for row in self._rows for value in row)

    def __getitem__(self, index: int | Sequence[int]) -> float:
        return list(self)[index] if isinstance(index, int) else self._rows[index[0]][index[1]]

    def _combine(self, other: "Matrix", operation: Callable[[float, float], float]) -> "Matrix":
        if not isinstance(other, Matrix):
            raise TypeError("only a Matrix can be added to a Matrix, or taken from it")
        if self.shape != other.shape:
            raise ValueError("the two matrices differ in shape")
        return Matrix([list(map(operation, *rows)) for rows in zip(self._rows, other._rows, strict=True)])

    def __add__(self, other: "Matrix") -> "Matrix":
        return self._combine(other, operator.add)

    def __sub__(self, other: "Matrix") -> "Matrix":
        return self._combine(other, operator.sub)

    def __mul__(self, other: "Matrix | float") -> Any:
        if not isinstance(other, Matrix):
            return Matrix([[value * other for value in row] for row in self._rows])
        if self.shape[1] != other.shape[0]:
            raise ValueError("the first matrix needs as many columns as the second has rows")
        return Matrix([[sum(map(operator.mul, row, column)) for column in other.T._rows] for row in self._rows])

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> Any:
        return self * (1 / divisor)

    def __neg__(self) -> Any:
        return self * -1

    def __pos__(self) -> "Matrix":
        return self

    def __abs__(self) -> float:
        if 1 not in self.shape:
            raise TypeError("only a vector has a length")
        return math.hypot(*self)

    def __repr__(self) -> str:
        rows = ("    [" + ", ".join(map(_cell, row)) + "],\n" for row in self._rows)
        return f"Matrix([\n{''.join(rows)}])"


def _cell(value: float) -> str:
    thousandths = max(-999_999, min(int(round(value * 1000, 3)), 999_999))
    return f"{thousandths / 1000:8.3f}"


def vector(*values: float) -> Matrix:
    if len(values) not in (2, 3):
        raise TypeError("vector() takes two or three numbers")
    return Matrix([[value] for value in values])


def three_numbers(axis: object) -> tuple[float, ...]:
    if not isinstance(axis, Matrix):
        raise TypeError("an axis must be a Matrix, such as Axis.X or vector(0, 1, 1)")
    if math.prod(axis.shape) != 3:
        raise ValueError("an axis must have three numbers")
    return tuple(axis)


def cross(a: Matrix, b: Matrix) -> Matrix:
    (ax, ay, az), (bx, by, bz) = three_numbers(a), three_numbers(b)
    return vector(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx)
