"""The lower level: a Strauss process that makes contours costly (sections III.1.2, III.3.2)."""

from dataclasses import dataclass

from ..grids import Grid
from .lattice import cliques


@dataclass(frozen=True)
class Prior:
    """T* and V*. The limits keep rounding errors far below the width of a tie."""

    temperature: float = 1.0
    diagonal_weight: float = 0.5

    def __post_init__(self) -> None:
        if not self.temperature >= 1e-3:
            raise ValueError(f"temperature must be from 0.001 to inf, not {self.temperature}")
        if not 0 <= self.diagonal_weight <= 1e6:
            raise ValueError(f"diagonal_weight must be from 0 to 1e6, not {self.diagonal_weight}")
        if self.diagonal_weight / self.temperature > 1e6:
            raise ValueError("diagonal_weight / temperature must be at most 1e6: lower the weight")

    def energy(self, k1: float, k2: float) -> float:
        """(III.12), right side: (k1 + k2·V*) / T*."""
        return (k1 + k2 * self.diagonal_weight) / self.temperature


def reduced_parameters(temperature: float, v1: float, v2: float) -> Prior:
    """(III.12): T, V1 and V2 matter only through T* = T/V1 and V* = V2/V1."""
    return Prior(temperature / v1, v2 / v1)


def clique_potential(clique: list[int], beta: float) -> float:
    """(III.1): V_c = 0 if all the labels in the clique are equal, and β_c otherwise."""
    return 0.0 if len(set(clique)) == 1 else beta


def gibbs_energy(labels: Grid, prior: Prior) -> float:
    """U(q) of (III.4): the potentials of all cliques, over the temperature."""
    direct = sum(clique_potential(clique, 1.0) for clique in cliques(labels, 1))
    diagonal = sum(clique_potential(clique, prior.diagonal_weight) for clique in cliques(labels, 2))
    return (direct + diagonal) / prior.temperature
