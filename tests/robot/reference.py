"""Least squares in big integers and fractions, sharing nothing with the robot's code."""

from fractions import Fraction


def value_of(limbs):
    return sum((limb - 64) * 128**place for place, limb in enumerate(limbs))


def exact_line(readings, speeds):
    """The intercept and slopes; an input that the earlier ones already explain gets slope 0."""
    design = [[1, *row] for row in readings]
    size = len(design[0])
    matrix = [
        [Fraction(sum(row[i] * row[j] for row in design)) for j in range(size)]
        + [Fraction(sum(row[i] * speed for row, speed in zip(design, speeds, strict=True)))]
        for i in range(size)
    ]
    for i, pivot_row in enumerate(matrix):
        if pivot_row[i]:
            pivot_row[:] = [entry / pivot_row[i] for entry in pivot_row]
            for row in matrix:
                if row is not pivot_row:
                    row[:] = [entry - row[i] * above for entry, above in zip(row, pivot_row, strict=True)]
    return [row[-1] for row in matrix]


def exact_speed(line, readings):
    return line[0] + sum(slope * reading for slope, reading in zip(line[1:], readings, strict=True))


def wide_of(value):
    limbs = []
    while value:
        value, limb = divmod(value + 64, 128)
        limbs.append(limb)
    return bytes(limbs)


def exact_sums(samples):
    """Row after row of `Sums`."""
    rows = [[1, *readings, *speeds] for readings, speeds in samples]
    return [sum(row[i] * row[j] for row in rows) for i in range(len(rows[0])) for j in range(i + 1)]
