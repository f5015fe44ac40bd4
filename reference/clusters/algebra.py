"""Cholesky's factor, which stands in for a covariance's inverse, determinant and square root."""

from collections.abc import Sequence
from math import sqrt
from operator import mul

Vector = Sequence[float]
Matrix = list[list[float]]


def dot(a: Vector, b: Vector) -> float:
    """Σ a·b, as far as the shorter one goes."""
    return sum(map(mul, a, b))


def solve(lower: Matrix, b: Vector) -> list[float]:
    """The z with L·z = b, for a lower triangle L."""
    z: list[float] = []
    for row, value in zip(lower, b):
        z.append((value - dot(row, z)) / row[-1])
    return z


def cholesky(matrix: Matrix) -> Matrix:
    """The lower triangle L with L·Lᵀ = matrix. Each row ends at the diagonal."""
    lower: Matrix = []
    for i, row in enumerate(matrix):
        left = solve(lower, row)
        lower.append([*left, sqrt(row[i] - dot(left, left))])
    return lower
