"""From a case that fails to a small one that still does."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from time import monotonic

import numpy as np

from .cases import GibbsCase, RegionCase, fit_for

Shrinkable = RegionCase | GibbsCase


def simpler(case: Shrinkable) -> Iterator[Shrinkable]:
    """Cases with rows or columns taken out, the largest cuts first; then with plainer numbers."""
    cuts = [
        (length >> halvings, axis)
        for axis, length in enumerate(case.labels.shape)
        for halvings in range(1, length.bit_length())
    ]
    for count, axis in sorted(cuts, reverse=True):
        for start in reversed(range(0, case.labels.shape[axis], count)):
            cut = slice(start, start + count)
            picture, labels = (np.delete(grid, cut, axis) for grid in (case.picture, case.labels))
            labels = labels if case.layer == "gibbs" else fit_for(case.layer, labels)
            yield replace(case, picture=picture, labels=labels)
    if isinstance(case, RegionCase):
        if case.temperature != 1:
            yield replace(case, temperature=1.0)
        if case.diagonal_weight != 0.5:
            yield replace(case, diagonal_weight=0.5)
    if case.picture.min() > 0:
        yield replace(case, picture=case.picture - case.picture.min())
    if case.picture.max() > 9:
        yield replace(case, picture=case.picture // 4)


def shrink(case: Shrinkable, fails: Callable[[Shrinkable], bool], seconds: float = 5) -> Shrinkable:
    """Take the first simpler case that fails, again and again, for a limited time."""
    deadline = monotonic() + seconds
    while smaller := next((c for c in simpler(case) if monotonic() < deadline and fails(c)), None):
        case = smaller
    return case
