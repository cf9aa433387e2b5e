"""Heights, warmth and rain, and the terrain that follows from them."""

import numpy as np

from engine.scenarios.cartography.roughen import Numbers
from engine.scenarios.making.grid import STEP, Grid, Mask, depth_within, ranked
from engine.world.dice import Dice
from engine.world.terms import Climate, Terrain

# Heights and rain are shares of the land that is lower or drier. Warmth runs from 0 to 1.
MOUNTAINS, HILLS, LOWLAND = 0.85, 0.66, 0.3
COLD, HOT = 0.24, 0.6
WHOLE_SPAN = 130  # from north to south, at which a world has every climate


class Nature:
    def __init__(self, grid: Grid, dry: Mask, dice: Dice) -> None:
        self.grid, self.dry = grid, dry
        self.inland = depth_within(dry)
        self.height = ranked(self._heights(dice), dry)
        self.warmth = self._warmth(dice)
        self.rain = ranked(self._rainfall(dice), dry)
        self.terrain = self._terrain()

    def climate(self, where: Mask) -> Climate:
        warmth, rain = self.warmth[where].mean(), self.rain[where].mean()
        if warmth < COLD:
            return Climate.COLD
        if rain < (0.5 if warmth > HOT else 0.2):
            return Climate.DRY
        return Climate.WET if warmth > HOT or rain > 0.88 else Climate.TEMPERATE

    def _heights(self, dice: Dice) -> Numbers:
        """Ranges follow the lines on which one noise is nought, where another lets them."""
        ridges = np.clip(1 - abs(self.grid.noise(dice, 62, 14, fading=0.4)) / 0.9, 0, 1)
        ranges = ridges * np.clip(0.8 + 0.4 * self.grid.noise(dice, 45, 20), 0.1, 1.3)
        slope = np.sqrt(self.inland / self.inland.max())
        rough = 0.07 * self.grid.noise(dice, 12, 3)
        return np.asarray(ranges * np.clip(self.inland / 6, 0, 1) + 0.3 * slope + rough)

    def _warmth(self, dice: Dice) -> Numbers:
        span = min(1.0, 0.45 + 0.55 * self.grid.size[1] / WHOLE_SPAN)
        southerly = ranked(self.grid.y + 4 * self.grid.noise(dice, 40, 8), self.dry)
        chill = 0.12 * np.clip((self.height - HILLS) / (1 - HILLS), 0, 1)
        return np.asarray(dice.uniform(0, 1 - span) + span * southerly - chill)

    def _rainfall(self, dice: Dice) -> Numbers:
        """The wind takes up water at sea and drops it ashore, most of all on high ground."""
        rain, damp = np.zeros(self.dry.shape), np.ones(len(self.dry))
        columns = range(self.dry.shape[1])
        for column in columns if dice.chance(0.5) else reversed(columns):
            loss = STEP * (0.008 + 0.07 * (self.height[:, column] > MOUNTAINS))
            damp = np.where(self.dry[:, column], damp * (1 - loss), damp + (1 - damp) * 0.12)
            damp = np.convolve(np.pad(damp, 1, mode="edge"), [0.3, 0.4, 0.3], "valid")
            rain[:, column] = damp
        dry_belt = np.clip(1 - abs(self.warmth - 0.68) / 0.16, 0, 1)
        tropics = np.clip((self.warmth - 0.8) / 0.2, 0, 1)
        chance = self.grid.noise(dice, 30, 6)
        return np.asarray(rain - 0.35 * dry_belt + 0.3 * tropics + 0.17 * chance)

    def _terrain(self) -> Numbers:
        """The codes of `Terrain`. The first that fits a cell is taken."""
        height, rain, cold, hot = self.height, self.rain, self.warmth < COLD, self.warmth > HOT
        sodden = (rain > 0.82) & (height < LOWLAND)
        fits = {
            Terrain.MOUNTAINS: height > MOUNTAINS,
            Terrain.HILLS: height > HILLS,
            Terrain.BOG: sodden & cold,
            Terrain.SWAMP: sodden & hot,
            Terrain.MARSH: sodden & (rain > 0.9),
            Terrain.TUNDRA: (self.warmth < COLD / 2) | (cold & (rain < 0.4)),
            Terrain.FOREST: cold | (rain > 0.62),
            Terrain.DESERT: (hot & (rain < 0.2)) | (rain < 0.04),
            Terrain.STEPPE: rain < np.where(hot, 0.34, 0.24),
        }
        return np.select(list(fits.values()), [each.value for each in fits], Terrain.OPEN.value)
