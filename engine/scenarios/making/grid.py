"""The fine grid on which a new world's heights and weather are worked out."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from engine.scenarios.cartography.roughen import Numbers, blend
from engine.world.dice import Dice

Mask = NDArray[np.bool_]
Cell = tuple[int, int]  # row and column

STEP = 1.25  # between cells, in the units of a map's source; a province is about 8 across
_LATTICE = 24
_ROUND = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]


class Grid:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.x, self.y = np.meshgrid(*(np.arange(STEP / 2, side, STEP) for side in size))

    def point(self, cell: Cell) -> tuple[float, float]:
        return float(self.x[cell]), float(self.y[cell])

    def points(self, where: Mask) -> Numbers:
        return np.column_stack([self.x[where], self.y[where]])

    def round(self, cell: Cell) -> Iterator[Cell]:
        rows, columns = self.x.shape
        for down, across in _ROUND:
            if 0 <= cell[0] + down < rows and 0 <= cell[1] + across < columns:
                yield cell[0] + down, cell[1] + across

    def noise(self, dice: Dice, longest: float, shortest: float, fading: float = 0.55) -> Numbers:
        """Hills and hollows of all lengths between these, with a mean of 0 and a spread of 1."""
        total, length, height = np.zeros(self.x.shape), longest, 1.0
        while length >= shortest:
            lattice = np.array([dice.fraction() for _ in range(_LATTICE**2)])
            lean = dice.uniform(0.2, 0.9)  # or the lattice's rows would show
            u, v = self.x + lean * self.y, self.y - lean * self.x
            wave = blend(lattice.reshape(_LATTICE, _LATTICE, 1), u / length, v / length)
            total += wave[..., 0] * height
            length, height = length / 2, height * fading
        return np.asarray((total - total.mean()) / total.std())


def depth_within(mask: Mask) -> Numbers:
    """How far each cell of a mask lies from the nearest that is not of it, in the map's units."""
    depth, left, steps = np.zeros(mask.shape), mask, 0
    while left.any():
        depth += left * STEP
        padded = np.pad(left, 1, mode="edge")
        rows, columns = mask.shape
        steps += 1
        for down, across in _ROUND:
            if steps % 2 or not (down and across):  # corners on every other step make a circle
                left = left & padded[1 + down : 1 + down + rows, 1 + across : 1 + across + columns]
    return depth


def ranked(values: Numbers, among: Mask) -> Numbers:
    """The share of those cells that lie below each one."""
    ladder = np.sort(values[among])
    return np.asarray(np.searchsorted(ladder, values) / len(ladder))
