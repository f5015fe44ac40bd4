"""The parallel schedule: all pixels decide on the same partition, then all move (III.2.4)."""

from collections.abc import Iterator

from ..grids import Grid, pixels
from .decision import Move, Partition, decide
from .prior import Prior
from .splitting import split
from .stopping import Sweep, entry


def sweep(partition: Partition, prior: Prior) -> Iterator[Move]:
    """Yield each move as it is made. Its gain is what it would bring alone: L may fall."""
    decisions = [decide(partition, pixel, prior) for pixel in pixels(partition.labels)]
    for move in filter(None, decisions):
        partition.apply(move)
        yield move


def sweeps(picture: Grid, labels: Grid, prior: Prior) -> Iterator[tuple[Sweep, Grid]]:
    """Sweep and split for ever, yielding each history entry with its labels."""
    labels = split(labels)
    while True:
        partition = Partition(picture, labels)
        moves = list(sweep(partition, prior))
        labels = split(partition.labels)
        yield entry(len(moves), picture, labels, prior), labels
