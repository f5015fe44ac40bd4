"""Random numbers that depend on their place alone, so that any order of work draws the same ones.

The start draws from stream 0, and sweep s from stream s + 1.
"""

from math import cos, log, pi, sqrt

from ..grids import Grid

WORD = 2**64
GOLDEN = 0x9E3779B97F4A7C15
ROUNDS = (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)  # a shift and a factor each


def mix(z: int) -> int:
    """The finaliser of SplitMix64 (Steele, Lea and Flood, 2014)."""
    z %= WORD
    for shift, factor in ROUNDS:
        z = (z ^ z >> shift) * factor % WORD
    return z


def stream_key(seed: int, stream: int) -> int:
    return mix(mix(seed + GOLDEN) + GOLDEN * (stream + 1))


def word(seed: int, stream: int, place: int) -> int:
    """64 random bits."""
    return mix(stream_key(seed, stream) + GOLDEN * (place + 1))


def uniform(seed: int, stream: int, place: int) -> float:
    """u, from 0 up to but not including 1."""
    return (word(seed, stream, place) >> 11) / 2**53


def normal(seed: int, stream: int, place: int) -> float:
    """A standard normal number from this place and the next (Box and Muller, 1958)."""
    radius = sqrt(-2 * log(1 - uniform(seed, stream, place)))
    return radius * cos(2 * pi * uniform(seed, stream, place + 1))


def random_start(height: int, width: int, classes: int, seed: int) -> Grid:
    """The paper's start: every label is equally likely at every pixel."""
    return [
        [int(classes * uniform(seed, 0, row * width + column)) for column in range(width)]
        for row in range(height)
    ]
