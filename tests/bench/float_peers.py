"""What `Sums` is measured against: the same sums in the hub's 32-bit floats. This file is bundled for a hub."""


class FloatSums:
    def __init__(self, inputs, outputs):
        self.sums = [0.0] * ((inputs + 2) * (inputs + 1 + 2 * outputs) // 2)

    def add(self, readings, speeds):
        sums = self.sums
        sums[0] += 1
        at = 1
        row = 0
        for reading in readings:
            sums[at] += reading
            at += 1
            row += 1
            column = 0
            while column < row:
                sums[at] += reading * readings[column]
                at += 1
                column += 1
        for speed in speeds:
            sums[at] += speed
            at += 1
            for reading in readings:
                sums[at] += reading * speed
                at += 1
            sums[at] += speed * speed
            at += 1


class SparseFloatSums(FloatSums):
    """Skips idle inputs, as `Sums` does."""

    def add(self, readings, speeds):
        sums = self.sums
        sums[0] += 1
        at = 1
        row = 0
        for reading in readings:
            row += 1
            if reading:
                sums[at] += reading
                column = 0
                while column < row:
                    sums[at + 1 + column] += reading * readings[column]
                    column += 1
            at += row + 1
        for speed in speeds:
            sums[at] += speed
            at += 1
            for reading in readings:
                if reading:
                    sums[at] += reading * speed
                at += 1
            sums[at] += speed * speed
            at += 1


class FloatWelford:
    """Running means and centred products, which lose far less to rounding than plain sums."""

    def __init__(self, inputs, outputs):
        self.count = 0
        self.means = [0.0] * (inputs + outputs)
        self.steps = [0.0] * inputs
        self.products = [0.0] * (inputs * (inputs + 1) // 2 + outputs * (inputs + 1))

    def add(self, readings, speeds):
        means, steps, products = self.means, self.steps, self.products
        self.count += 1
        share = 1 / self.count
        at = row = 0
        for reading in readings:
            steps[row] = step = reading - means[row]
            means[row] += step * share
            off = reading - means[row]
            row += 1
            column = 0
            while column < row:
                products[at] += steps[column] * off
                at += 1
                column += 1
        for speed in speeds:
            own_step = speed - means[row]
            means[row] += own_step * share
            off = speed - means[row]
            row += 1
            for step in steps:
                products[at] += step * off
                at += 1
            products[at] += own_step * off
            at += 1
