"""Which pixels' decisions depend on a region? Those on either side of its contour."""

import numpy as np

from ..grids import Ints, distinct, ranges
from .decision import Partition, batches, options
from .lattice import border_pixels


def keys(regions: Ints, places: Ints | int) -> Ints:
    """A region and a place in one integer, so that one sort orders by region, then place."""
    return regions.astype(np.int64, copy=False) << 32 | places


def region_of(keys: Ints) -> Ints:
    return keys >> 32


def place_of(keys: Ints) -> Ints:
    return keys & 0xFFFFFFFF


class Watchers:
    """A set of (region, pixel) keys. It may hold pixels that no longer watch, but misses none.

    The keys lie in a few sorted piles, each much smaller than the last, so that adding is cheap.
    """

    def __init__(self, partition: Partition) -> None:
        self.window = partition.window
        found = []
        for batch in batches(border_pixels(partition.frame)):
            offer = options(partition.labels.take(batch + self.window))
            found.append(keys(offer.label, batch.take(offer.owner)))
        self.piles = [np.sort(np.concatenate(found))]
        self.first_size = self.piles[0].size

    def add_around(self, regions: Ints, pixels: Ints) -> None:
        """These pixels have joined or left these regions, so their windows now watch them."""
        self.piles.append(distinct(keys(regions, pixels) + self.window))
        while len(self.piles) > 1 and self.piles[-2].size < 8 * self.piles[-1].size + 4096:
            self.piles.append(distinct(self.piles.pop(), self.piles.pop()))

    def of(self, regions: Ints) -> Ints:
        """The keys of these regions, some perhaps twice."""
        bounds = keys(regions, 0), keys(regions + 1, 0)
        found = [pile.take(ranges(*map(pile.searchsorted, bounds))) for pile in self.piles]
        return np.concatenate(found)

    def is_stale(self) -> bool:
        return self.piles[0].size > 3 * self.first_size
