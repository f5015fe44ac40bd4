"""The decisions of many pixels at once.

An *option* is a pixel with a label that it could have: its own, or a candidate. All the options of
m pixels lie in flat arrays: first the m own labels, then the candidates in the neighbours' order.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from mrfseg.reference.grids import EPSILON
from mrfseg.reference.regions import Prior

from ..grids import Floats, Ints
from .densities import cost
from .lattice import BITS, DIAGONAL_COUNT, DIRECT_COUNT, OUTSIDE, contacts, framed, window_offsets
from .sums import add, region_sums, terms

BATCH = 4096  # pixels that decide together; their arrays fit in the processor's cache


class Partition:
    """A framed, flat picture and labels, with each region's sums kept in step."""

    def __init__(self, picture: Ints, labels: Ints) -> None:
        self.frame = framed(labels)
        self.grid = self.frame[1:-1, 1:-1]  # frame, grid and labels are views of the same memory
        self.labels = self.frame.ravel()
        self.levels = framed(picture).ravel()
        self.stride = self.frame.shape[1]
        self.window = window_offsets(self.stride)
        self.sums = region_sums(picture, labels)

    def apply(self, pixels: Ints, new: Ints) -> None:
        moved = terms(self.levels[pixels])
        add(self.sums, self.labels[pixels], -moved)
        add(self.sums, new, moved)
        self.labels[pixels] = new


class Options(NamedTuple):
    owner: Ints  # which of the m pixels
    label: Ints
    contact: Ints
    sign: Ints  # −1 for the label that the pixel would leave, 1 for those it could join


def options(windows: Ints) -> Options:
    """The options in m windows: a 9 by m array of each pixel's label and its neighbours'."""
    count = windows.shape[1]
    contact = contacts(windows, windows)
    offered = (windows != windows[0]) & (windows != OUTSIDE)
    offered[1:] &= contact[1:] & (BITS[:, None] - 1) == 0  # no earlier neighbour has the label
    offered[0] = True
    place = offered.ravel().nonzero()[0]
    sign = np.ones(place.size, np.int64)
    sign[:count] = -1
    label = windows.take(place).astype(np.int64)
    return Options(place - place // count * count, label, contact.take(place), sign)


@cache
def contact_energies(prior: Prior) -> Floats:
    """The contour energy that each of the 256 contacts saves."""
    return np.array([prior.energy(k1, k2) for k1, k2 in zip(DIRECT_COUNT, DIAGONAL_COUNT)])


def gains(
    offer: Options, levels: Ints, sums: Ints, prior: Prior, variances: Floats | None = None
) -> Floats:
    """Each option's gain, from its level and its region's sums. Staying gains exactly 0."""
    change = cost(sums + terms(levels, offer.sign)) - cost(sums, variances)
    merit = contact_energies(prior).take(offer.contact) - offer.sign * change
    return merit - merit.take(offer.owner)


def first_best(offer: Options, gain: Floats, count: int) -> tuple[Ints, Floats]:
    """Each pixel's first option that ties with its largest gain, and that largest gain.

    The own label comes first, so a pixel stays unless some gain is more than ε.
    """
    largest = np.zeros(count)
    np.maximum.at(largest, offer.owner[count:], gain[count:])
    tied = (gain >= largest.take(offer.owner) - EPSILON).nonzero()[0]
    chosen = np.full(count, gain.size)
    np.minimum.at(chosen, offer.owner.take(tied), tied)
    return chosen, largest


def batches(pixels: Ints) -> Iterator[Ints]:
    return (pixels[start : start + BATCH] for start in range(0, pixels.size, BATCH))


def decide(partition: Partition, pixels: Ints, prior: Prior) -> tuple[Ints, Floats]:
    """The label that each pixel wants, and its largest gain."""
    wanted, largest = [], []
    for batch in batches(pixels):
        offer = options(partition.labels.take(batch + partition.window))
        levels = partition.levels.take(batch).take(offer.owner)
        gain = gains(offer, levels, partition.sums.take(offer.label, axis=1), prior)
        chosen, top = first_best(offer, gain, batch.size)
        wanted.append(offer.label.take(chosen))
        largest.append(top)
    return np.concatenate(wanted), np.concatenate(largest)
