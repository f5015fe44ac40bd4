"""The cost of many regions at once."""

import numpy as np

from mrfseg.reference.regions.densities import VARIANCE_FLOOR

from ..grids import Floats, Ints
from .sums import variance


def cost(sums: Ints, measured: Floats | None = None) -> Floats:
    """N/2 · (ln s + σ²/s). A caller that has the variances already can pass them."""
    measured = variance(sums) if measured is None else measured
    floored = np.maximum(measured, VARIANCE_FLOOR)
    return sums[0] * 0.5 * (np.log(floored) + measured / floored)
