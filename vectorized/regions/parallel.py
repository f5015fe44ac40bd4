"""The parallel schedule: no decision depends on another, so it is one array operation."""

from collections.abc import Iterator

import numpy as np

from mrfseg.reference.regions import Prior
from mrfseg.reference.regions.stopping import Sweep

from ..grids import Ints
from .decision import Partition, decide
from .lattice import border_pixels
from .likelihood import entry
from .splitting import split


def sweep(partition: Partition, prior: Prior) -> int:
    """Make one sweep in place, and return its number of moves."""
    pixels = border_pixels(partition.frame)
    wanted, _ = decide(partition, pixels, prior)
    moving = np.flatnonzero(wanted != partition.labels[pixels])
    partition.apply(pixels[moving], wanted[moving])
    return moving.size


def sweeps(picture: Ints, labels: Ints, prior: Prior) -> Iterator[tuple[Sweep, Ints]]:
    """Sweep and split for ever, yielding each history entry with its labels."""
    labels = split(labels)
    while True:
        partition = Partition(picture, labels)
        moves = sweep(partition, prior)
        labels = split(partition.grid)
        yield entry(moves, picture, labels, prior), labels
