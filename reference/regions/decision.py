"""One pixel's decision: stay, or take a neighbour's label (sections III.2.2, III.2.3)."""

from typing import NamedTuple

from ..grids import EPSILON, Grid, Pixel, first_best
from .densities import cost
from .lattice import labels_around, local_cliques
from .prior import Prior
from .ratios import Situation
from .sums import region_sums


class Move(NamedTuple):
    pixel: Pixel
    old: int
    new: int
    gain: float


class Partition:
    """A picture with its own copy of the labels, and each region's sums kept in step."""

    def __init__(self, picture: Grid, labels: Grid) -> None:
        self.picture = picture
        self.labels = [list(row) for row in labels]
        self.sums = region_sums(picture, labels)

    def label(self, pixel: Pixel) -> int:
        return self.labels[pixel[0]][pixel[1]]

    def level(self, pixel: Pixel) -> int:
        return self.picture[pixel[0]][pixel[1]]

    def apply(self, move: Move) -> None:
        row, column = move.pixel
        self.labels[row][column] = move.new
        self.sums[move.old] = self.sums[move.old].minus(self.level(move.pixel))
        self.sums[move.new] = self.sums[move.new].plus(self.level(move.pixel))


def candidates(partition: Partition, pixel: Pixel) -> list[int]:
    """The other labels among the pixel's neighbours, in order of first appearance."""
    seen = dict.fromkeys(labels_around(partition.labels, pixel))
    return [label for label in seen if label != partition.label(pixel)]


def situations(partition: Partition, pixel: Pixel, new: int) -> tuple[Situation, Situation]:
    """The thesis's ' and '': as things are, and as they would be with the new label."""
    old, level = partition.label(pixel), partition.level(pixel)
    left, joined = partition.sums[old], partition.sums[new]
    now, then = (left, joined), (left.minus(level), joined.plus(level))
    before = Situation(*local_cliques(partition.labels, pixel, old), now)
    after = Situation(*local_cliques(partition.labels, pixel, new), then)
    return before, after


def gain(before: Situation, after: Situation, prior: Prior) -> float:
    """How much a move raises L: minus (III.11), with the variance floor."""
    contours = prior.energy(before.k1 - after.k1, before.k2 - after.k2)
    regions = sum(cost(now) - cost(then) for now, then in zip(before.regions, after.regions))
    return contours + regions


def gains(partition: Partition, pixel: Pixel, prior: Prior) -> dict[int, float]:
    """Each candidate's gain."""
    return {
        new: gain(*situations(partition, pixel, new), prior) for new in candidates(partition, pixel)
    }


def decide(partition: Partition, pixel: Pixel, prior: Prior) -> Move | None:
    """The pixel's best move, or None if no move raises L."""
    options = gains(partition, pixel, prior)
    if not options or max(options.values()) <= EPSILON:
        return None
    new = first_best(options)
    return Move(pixel, partition.label(pixel), new, options[new])
