"""Each region's sums at every moment of a scan, given the scan's moves."""

import numpy as np

from ..grids import NOTHING, Ints
from .sums import terms
from .watchers import keys, region_of


class Ledger:
    """A move is two entries: out of one region and into another. Sorted by region and then by
    moment, their running total holds the sums that any pixel finds when its turn comes.
    """

    def __init__(
        self,
        sums: Ints,
        moments: Ints = NOTHING,
        old: Ints = NOTHING,
        new: Ints = NOTHING,
        levels: Ints = NOTHING,
    ) -> None:
        entries = np.concatenate([keys(old, moments), keys(new, moments)])
        order = entries.argsort()
        self.keys = entries.take(order)
        changes = terms(levels.take(order, mode="wrap"), np.where(order < moments.size, -1, 1))
        self.running = np.zeros((3, entries.size + 1), np.int64)
        changes.cumsum(axis=1, out=self.running[:, 1:])
        # The total runs on from region to region, so take away what earlier regions put in.
        counts = np.bincount(region_of(self.keys), minlength=sums.shape[1])
        self.opening = sums - self.running.take(counts.cumsum() - counts, axis=1)

    def sums_at(self, when: Ints) -> Ints:
        """For each (region, moment) key, the region's sums after all moves before that moment."""
        so_far = self.running.take(self.keys.searchsorted(when), axis=1)
        return so_far + self.opening.take(region_of(when), axis=1)
