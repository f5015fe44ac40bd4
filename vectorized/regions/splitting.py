"""Connected pieces, found on *runs*: stretches of one label along a row.

There are far fewer runs than pixels, and a run is connected already.
"""

from functools import cache

import numpy as np

from mrfseg.reference.regions import splitting as loops

from ..grids import Ints, Mask, ranges
from .decision import Partition
from .lattice import OUTSIDE, framed


def roots(count: int, a: Ints, b: Ints) -> Ints:
    """For each node of a graph with the links a–b, the lowest node that it is connected to."""
    root = np.arange(count)
    while a.size:
        np.minimum.at(root, np.maximum(a, b), np.minimum(a, b))
        while not np.array_equal(root, above := root[root]):  # each pass halves every chain
            root = above
        a, b = root[a], root[b]
        a, b = a[a != b], b[a != b]
    return root


def numbered(root: Ints) -> Ints:
    """Each node's root, renamed 0, 1, 2... in order."""
    return (np.cumsum(root == np.arange(root.size), dtype=np.int32) - 1)[root]


def first_runs(labels: Ints, stride: int, starts: Ints) -> Ints:
    """For each run, given by its first pixel, the first run of its piece.

    If two runs touch, the one that starts later does so at its first pixel: straight or westward.
    """
    own, runs, others = labels[starts], [], []
    for offset in -stride, stride:
        straight = labels[starts + offset] == own
        touching = np.flatnonzero(straight | (labels[starts + offset - 1] == own))
        touched = starts[touching] + offset - 1 + straight[touching]
        runs.append(touching)
        others.append(starts.searchsorted(touched, "right") - 1)
    return roots(starts.size, np.concatenate(runs), np.concatenate(others))


def split(labels: Ints) -> Ints:
    """Give each connected piece its own label: 0, 1, 2... in the order of their first pixels."""
    if labels.min() < 0 or labels.max() >= 2**31:
        labels = np.unique(labels, return_inverse=True)[1].reshape(labels.shape)
    frame = framed(labels).ravel()
    changes = np.flatnonzero(frame[1:] != frame[:-1]) + 1
    inside = frame[changes[:-1]] != OUTSIDE
    starts, lengths = changes[:-1][inside], np.diff(changes)[inside]
    first = first_runs(frame, labels.shape[1] + 2, starts)
    return numbered(first).repeat(lengths).reshape(labels.shape)


@cache
def may_cut() -> Mask:
    """For each contact, whether those neighbours fall apart when the pixel between them leaves."""
    table = np.zeros(256, bool)
    for contact in range(256):
        nw, n, ne, w, e, sw, s, se = (contact >> bit & 1 for bit in range(8))
        window = [[nw, n, ne], [w, 0, e], [sw, s, se]]
        table[contact] = np.unique(np.extract(window, loops.split(window))).size > 1
    return table


def split_off(partition: Partition, border: Ints) -> Ints:
    """Split some regions in place, given all their border pixels in order.

    Each region's largest piece keeps its label. Returns the pixels that got a new one.
    """
    labels, own = partition.labels, partition.labels[border]
    starts, stops = border[labels[border - 1] != own], border[labels[border + 1] != own] + 1
    first = first_runs(labels, partition.stride, starts)
    sizes = np.bincount(first, stops - starts)
    pieces = np.flatnonzero(sizes)
    pieces = pieces[np.lexsort((-sizes[pieces], labels[starts[pieces]]))]
    lesser = pieces[1:][np.diff(labels[starts[pieces]]) == 0]

    new = np.zeros(starts.size, np.int64)
    new[lesser] = partition.sums.shape[1] + np.arange(lesser.size)
    runs = np.flatnonzero(new[first])
    pixels = ranges(starts[runs], stops[runs])
    partition.sums = np.hstack([partition.sums, np.zeros((3, lesser.size), np.int64)])
    partition.apply(pixels, new[first[runs]].repeat(stops[runs] - starts[runs]))
    return pixels
