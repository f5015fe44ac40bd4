"""Gibbs clustering in NumPy. Read in this order: randomness, classes, board, energy, gibbs."""

from .gibbs import sweeps

__all__ = ["sweeps"]
