"""All K classes at once. Pixels are the columns of a d by n array of levels."""

from typing import NamedTuple

import numpy as np

from ..grids import Floats, Ints

CHUNK = 2**15  # so few products of 16-bit levels add up exactly in float64, where matmul is fast


class Classes(NamedTuple):
    sizes: Ints
    prototypes: Floats  # K by d
    covariances: Floats  # K by d by d
    factors: Floats


def moments(levels: Ints, labels: Ints, count: int) -> Ints:
    """Each class's Σ v·vᵀ, where v = (1, x): its n, Σx and Σx·xᵀ in one exact matrix."""
    sums = np.zeros((count, len(levels) + 1, len(levels) + 1), np.int64)
    for start in range(0, labels.size, CHUNK):
        chunk = slice(start, start + CHUNK)
        v = np.vstack([np.ones(labels[chunk].size), levels[:, chunk]])
        for label in range(count):
            members = v.compress(labels[chunk] == label, axis=1)
            sums[label] += (members @ members.T).astype(np.int64)
    return sums


def estimate_all(sums: Ints) -> Classes:
    """Every class from its moments, measured from whole levels near the mean to stay exact."""
    bands = sums.shape[1] - 1
    sums = np.where(sums[:, :1, :1] > bands, sums, sums.sum(axis=0))
    n, totals, products = sums[:, :1, :1], sums[:, 1:, :1], sums[:, 1:, 1:]
    base, rest = np.divmod(totals, n)
    scatter = products - base * totals.mT - rest * base.mT
    covariances = scatter / n - (rest / n) * (rest / n).mT + np.eye(bands)
    return Classes(n.ravel(), (totals / n)[..., 0], covariances, np.linalg.cholesky(covariances))


class Distances:
    """m for every class and pixel, as one matrix product: z = L⁻¹·x − L⁻¹·c."""

    def __init__(self, classes: Classes) -> None:
        inverses = np.linalg.inv(classes.factors)
        offsets = inverses @ classes.prototypes[..., None]
        self.whitening = np.concatenate([-offsets, inverses], axis=2)

    def __call__(self, levels: Ints) -> Floats:
        count, bands, _ = self.whitening.shape
        z = self.whitening.reshape(-1, bands + 1) @ np.vstack([np.ones(levels.shape[1]), levels])
        z *= z
        return z if bands == 1 else z.reshape(count, bands, -1).sum(axis=1)


def log_determinants(classes: Classes) -> Floats:
    return 2 * np.log(classes.factors.diagonal(axis1=1, axis2=2)).sum(axis=1)
