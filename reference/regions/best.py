"""The best-choice schedule: always make the best move in the whole picture (III.2.4)."""

from collections.abc import Iterator

from ..grids import EPSILON, Grid, Pixel, first_best, pixels
from .decision import Move, Partition, gains
from .prior import Prior
from .splitting import split
from .stopping import Sweep, entry


def best_pixel(table: dict[Pixel, dict[int, float]]) -> Pixel | None:
    """Of the pixels that would move, the first that ties with the largest gain."""
    largest = {pixel: max(options.values()) for pixel, options in table.items() if options}
    movers = {pixel: gain for pixel, gain in largest.items() if gain > EPSILON}
    return first_best(movers) if movers else None


def sweep(partition: Partition, prior: Prior) -> Iterator[Move]:
    """Move until no move raises L, yielding each move just after it is made."""
    table = {pixel: gains(partition, pixel, prior) for pixel in pixels(partition.labels)}
    while pixel := best_pixel(table):
        new = first_best(table[pixel])
        move = Move(pixel, partition.label(pixel), new, table[pixel][new])
        partition.apply(move)
        yield move
        changed = {move.old, move.new}
        for other, options in table.items():  # the thesis's list of increments, brought up to date
            if partition.label(other) in changed or not changed.isdisjoint(options):
                table[other] = gains(partition, other, prior)


def sweeps(picture: Grid, labels: Grid, prior: Prior) -> Iterator[tuple[Sweep, Grid]]:
    """Sweep and split for ever, yielding each history entry with its labels."""
    labels = split(labels)
    while True:
        partition = Partition(picture, labels)
        moves = list(sweep(partition, prior))
        labels = split(partition.labels)
        yield entry(len(moves), picture, labels, prior), labels
