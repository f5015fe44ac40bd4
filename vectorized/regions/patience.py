"""How far can regions drift before a decision might change? Until then it needs no second look.

Let z = (x − μ)/σ and u = z²/(N ± 1). Above the floor, a pixel's part in a region's cost, as it
joins (+) or leaves (−), is

    F = ln σ + 1/2 ± (N ± 1)/2 · ln(N/(N ± 1) · (1 ± u)).

While 1 ± u ≥ 1/2, its slopes along μ/σ, ln σ and ln N are each at most 2·max(1, z²). Call the
distance travelled along those three the *drift*. Over a drift of D, max(1, z²) grows by at most
exp(2D). So no option's merit changes by more than SLOPE · max(1, z²) per unit of drift.
"""

import numpy as np

from mrfseg.reference.grids import EPSILON
from mrfseg.reference.regions.densities import VARIANCE_FLOOR

from ..grids import Floats, Ints
from .decision import Options
from .sums import mean, variance

MOST = 0.2  # no decision is trusted over a longer drift
SLOPE = 2 * np.exp(2 * MOST)
SAFE_VARIANCE = 0.25  # stays above the floor after the longest drift and one move
SAFE_SIZE = 6  # with N ≥ 6·max(1, z²), u stays under 1/2 for the pixel that leaves


def drift(before: Ints, after: Ints) -> Floats:
    """The distance between two sets of sums: |Δμ|/σ + |Δ ln σ| + |Δ ln N|."""
    old, new = (np.maximum(variance(sums), VARIANCE_FLOOR) for sums in (before, after))
    shift = np.abs(mean(after) - mean(before)) / np.sqrt(np.maximum(old, new))
    growth = np.maximum(after[0], 1) / np.maximum(before[0], 1)
    return shift + np.abs(np.log(new / old)) / 2 + np.abs(np.log(growth))


def slopes(levels: Ints, signs: Ints, sums: Ints, variances: Floats) -> Floats:
    """The most that each option's merit can change per unit of drift. Infinite if unknown."""
    z2 = np.maximum((levels - mean(sums)) ** 2 / np.maximum(variances, VARIANCE_FLOOR), 1)
    z2[(signs < 0) & (sums[0] < SAFE_SIZE * z2) | (variances < SAFE_VARIANCE)] = np.inf
    return SLOPE * z2


def patience(offer: Options, slope: Floats, gain: Floats, chosen: Ints) -> Floats:
    """The drift, added over each pixel's regions, below which its choice is sure to stand."""
    winner = chosen.take(offer.owner)
    lead = gain.take(winner) - gain - 2 * EPSILON
    allowed = np.minimum(lead / np.maximum(slope, slope.take(winner)), MOST)
    allowed[chosen] = np.inf
    result = np.full(chosen.size, np.inf)  # a pixel with one option waits for its neighbours
    np.minimum.at(result, offer.owner, allowed)
    return result
