"""The Gibbs sampler, over labels and over prototypes (the algorithm of section 3)."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import exp, sqrt
from typing import NamedTuple

from ..grids import Grid, Pixel, first_best, pixels
from .classes import Class, Picture, estimate_all, observation
from .energy import Field, local_energy, total_energy
from .randomness import normal, uniform

PROTOTYPES = "means", "sampled"


class Sampler(NamedTuple):
    """What stays the same throughout a run."""

    classes: int
    energy: str = "full"
    prototypes: str = "means"
    beta: float = 12.0
    seed: int = 0


class Sweep(NamedTuple):
    """One entry of the history. H is that of the new labels, under the classes that drew them."""

    temperature: float
    energy: float
    changed: int


def draw(energies: list[float], temperature: float, u: float) -> int:
    """Label k with probability proportional to exp(−E_k/T). At T = 0, the first of the lowest."""
    if temperature == 0:
        return first_best({label: -energy for label, energy in enumerate(energies)})
    weights = [exp(-(energy - min(energies)) / temperature) for energy in energies]
    *running, total = accumulate(weights)
    return sum(so_far <= u * total for so_far in running)


def prototype_noise(
    size: int, bands: int, temperature: float, seed: int, number: int, place: int
) -> list[float]:
    """The z of (1) that moves a prototype. Each of n pixels is in four pairs: hence T/8n."""
    spread = sqrt(temperature / (8 * size))
    return [spread * normal(seed, number + 1, place + 2 * band) for band in range(bands)]


def sample_prototypes(
    classes: list[Class], area: int, temperature: float, seed: int, number: int
) -> list[Class]:
    """Continuous Gibbs sampling: draw each prototype from around its class's mean."""
    bands, sampled = len(classes[0].prototype), []
    for label, old in enumerate(classes):
        place = area + 2 * label * bands  # after the places that the pixels use
        noise = prototype_noise(old.size, bands, temperature, seed, number, place)
        sampled.append(old._replace(prototype=observation(old, noise)))
    return sampled


def visiting_order(labels: Grid) -> list[Pixel]:
    """A chessboard's two colours in turn. No pixel has a neighbour of its own colour."""
    return sorted(pixels(labels), key=lambda pixel: sum(pixel) % 2)


def sweep(field: Field, labels: Grid, temperature: float, seed: int, number: int) -> Grid:
    """Draw every pixel's label once, with the classes fixed."""
    labels, choices = [list(row) for row in labels], range(len(field.classes))
    for row, column in visiting_order(labels):
        energies = [local_energy(field, labels, (row, column), k) for k in choices]
        u = uniform(seed, number + 1, row * len(labels[0]) + column)
        labels[row][column] = draw(energies, temperature, u)
    return labels


def field_for(
    picture: Picture, labels: Grid, sampler: Sampler, temperature: float, number: int
) -> Field:
    """The classes with which a sweep begins."""
    classes = estimate_all(picture, labels, sampler.classes)
    if sampler.prototypes == "sampled":
        classes = sample_prototypes(classes, len(pixels(labels)), temperature, sampler.seed, number)
    return Field(picture, classes, sampler.energy, sampler.beta)


def sweeps(
    picture: Picture, labels: Grid, sampler: Sampler, annealing: Iterable[float]
) -> Iterator[tuple[Sweep, Grid]]:
    """Simulated annealing: a sweep at each temperature, yielding its history entry and labels."""
    for number, temperature in enumerate(annealing):
        field = field_for(picture, labels, sampler, temperature, number)
        before, labels = labels, sweep(field, labels, temperature, sampler.seed, number)
        changed = sum(before[i][j] != labels[i][j] for i, j in pixels(labels))
        yield Sweep(temperature, total_energy(field, labels), changed), labels
