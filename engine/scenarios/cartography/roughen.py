"""Makes ruled lines look surveyed.

The whole sheet is crumpled, rather than each line, so lines that met still meet and none cross.
"""

from collections.abc import Iterable
from random import Random

import numpy as np
from numpy.typing import NDArray
from shapely import LineString, get_coordinates

from engine.scenarios.cartography.source import Point

WAVES = ((9.0, 1.3), (4.1, 1.15), (1.9, 0.55), (0.9, 0.26), (0.45, 0.11))  # length and height
STEP = 0.15
LATTICE = 64

Numbers = NDArray[np.float64]


class NoiseWarp:
    def __init__(self, seed: int, size: tuple[int, int]) -> None:
        dice = Random(seed)
        self.size = np.array(size)
        rolls = np.array([dice.random() for _ in range(len(WAVES) * LATTICE**2 * 2)])
        self.pushes = rolls.reshape(len(WAVES), LATTICE, LATTICE, 2) * 2 - 1

    def lines(self, lines: Iterable[list[Point]]) -> list[Numbers]:
        """The points of each, with many more between them."""
        fine = [get_coordinates(LineString(points).segmentize(STEP)) for points in lines]
        at = np.concatenate(fine)
        for (length, rise), pushes in zip(WAVES, self.pushes, strict=True):
            # The lattice is turned askew, or its rows would show in the borders.
            x, y = at.T
            push = blend(pushes, (0.8 * x + 0.6 * y) / length, (0.8 * y - 0.6 * x) / length)
            freedom = np.clip(np.minimum(at, self.size - at) / 3, 0, 1)  # none at the frame
            at = at + push * rise * freedom
        return np.split(at, np.cumsum([len(each) for each in fine[:-1]], dtype=int))


def blend(lattice: Numbers, u: Numbers, v: Numbers) -> Numbers:
    """A lattice's values between its points. It repeats itself, and each value is a vector."""
    column, row = np.floor(u).astype(int), np.floor(v).astype(int)
    across, down = (u - column)[..., None], (v - row)[..., None]
    blended = np.zeros((*u.shape, lattice.shape[2]))
    for i, share_across in ((0, 1 - across), (1, across)):
        for j, share_down in ((0, 1 - down), (1, down)):
            corner = lattice[(column + i) % len(lattice), (row + j) % len(lattice)]
            blended += corner * share_across * share_down
    return blended
