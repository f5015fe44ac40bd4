"""The reference's random numbers, for many places at once. uint64 wraps as the rule asks."""

import numpy as np

from mrfseg.reference.clusters.randomness import GOLDEN, ROUNDS, WORD, stream_key

from ..grids import Floats, Ints


def word(seed: int, stream: int, places: Ints) -> Ints:
    z = places.astype(np.int64, copy=False).view(np.uint64) * np.uint64(GOLDEN)
    z += np.uint64((stream_key(seed, stream) + GOLDEN) % WORD)
    for shift, factor in ROUNDS:
        z ^= z >> np.uint64(shift)
        if factor > 1:
            z *= np.uint64(factor)
    return z


def uniform(seed: int, stream: int, places: Ints) -> Floats:
    return (word(seed, stream, places) >> 11).view(np.int64) * 2.0**-53


def random_start(height: int, width: int, classes: int, seed: int) -> Ints:
    draws = uniform(seed, 0, np.arange(height * width))
    return (classes * draws).astype(np.int32).reshape(height, width)
