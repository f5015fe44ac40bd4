"""Cleaning: each small region joins the neighbour that suits it best (III.3, Fig. III.11)."""

from collections import defaultdict
from heapq import heapify, heappop, heappush

from ..grids import Grid, first_best
from .densities import cost
from .lattice import cliques
from .prior import Prior
from .splitting import split
from .sums import Sums, region_sums

# borders[a][b] is the energy of the contour between two regions that touch. It may be zero.
Borders = dict[int, dict[int, float]]


def region_borders(labels: Grid, prior: Prior) -> Borders:
    borders: Borders = defaultdict(lambda: defaultdict(float))
    for kind, energy in (1, prior.energy(1, 0)), (2, prior.energy(0, 1)):
        for a, b in cliques(labels, kind):
            if a != b:
                borders[a][b] += energy
                borders[b][a] += energy
    return borders


def joining_gain(a: int, b: int, sums: dict[int, Sums], borders: Borders) -> float:
    """How much L rises when two regions become one."""
    return cost(sums[a]) + cost(sums[b]) - cost(sums[a].union(sums[b])) + borders[a][b]


def join(a: int, b: int, sums: dict[int, Sums], borders: Borders) -> None:
    """Region b takes over region a's pixels and borders."""
    sums[b] = sums[b].union(sums.pop(a))
    for other, energy in borders.pop(a).items():
        del borders[other][a]
        if other != b:
            borders[b][other] = borders[other][b] = borders[b].get(other, 0.0) + energy


def absorb_small(sums: dict[int, Sums], borders: Borders, min_size: int) -> dict[int, int]:
    """Join small regions, the smallest first. Returns the label under which each label ends."""
    final, joins = {label: label for label in sums}, []
    queue = [(region.size, label) for label, region in sums.items() if region.size < min_size]
    heapify(queue)
    while queue and len(sums) > 1:
        size, a = heappop(queue)
        if sums[a].size == size:
            b = first_best({b: joining_gain(a, b, sums, borders) for b in sorted(borders[a])})
            join(a, b, sums, borders)
            joins.append((a, b))
        elif sums[a].size < min_size:  # it has grown while it waited
            heappush(queue, (sums[a].size, a))
    for a, b in reversed(joins):
        final[a] = final[b]
    return final


def clean(picture: Grid, labels: Grid, prior: Prior, min_size: int = 10) -> Grid:
    """The partition with no region under `min_size` pixels, unless it is the only one."""
    labels = split(labels)
    final = absorb_small(region_sums(picture, labels), region_borders(labels, prior), min_size)
    return split([[final[label] for label in row] for row in labels])
