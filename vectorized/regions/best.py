"""The best-choice schedule. Moves come one at a time; what is vectorized is the list of gains."""

from collections.abc import Iterator

import numpy as np

from mrfseg.reference.grids import EPSILON, Pixel
from mrfseg.reference.regions import Prior
from mrfseg.reference.regions.stopping import Sweep

from ..grids import Ints, distinct
from .decision import Partition, decide
from .lattice import OUTSIDE, border_pixels
from .likelihood import entry
from .splitting import split
from .watchers import Watchers, place_of


def sweep(partition: Partition, prior: Prior) -> Iterator[tuple[Pixel, int]]:
    """Move until no move raises L, yielding each pixel with its new label just after it moves."""
    watchers = Watchers(partition)
    wanted = partition.labels.copy()
    table = np.zeros(partition.frame.shape)  # each pixel's largest gain, if it would move
    row_best = np.zeros(len(table))  # so that finding the best does not read the whole table
    stale = border_pixels(partition.frame)
    while True:
        wanted[stale], largest = decide(partition, stale, prior)
        table.ravel()[stale] = np.where(largest > EPSILON, largest, 0)
        rows = distinct(stale // partition.stride)
        row_best[rows] = table[rows].max(axis=1)
        if not row_best.any():
            return
        tie = max(row_best.max() - EPSILON, EPSILON)
        row = int((row_best >= tie).argmax())
        column = int((table[row] >= tie).argmax())

        pixel = np.array([row * partition.stride + column])
        changed = np.concatenate([partition.labels[pixel], wanted[pixel]])
        partition.apply(pixel, changed[1:])
        yield (row - 1, column - 1), int(changed[1])
        watchers.add_around(changed, pixel)
        stale = distinct(place_of(watchers.of(changed)))
        stale = stale[partition.labels[stale] != OUTSIDE]


def sweeps(picture: Ints, labels: Ints, prior: Prior) -> Iterator[tuple[Sweep, Ints]]:
    """Sweep and split for ever, yielding each history entry with its labels."""
    labels = split(labels)
    while True:
        partition = Partition(picture, labels)
        moves = sum(1 for _ in sweep(partition, prior))
        labels = split(partition.grid)
        yield entry(moves, picture, labels, prior), labels
