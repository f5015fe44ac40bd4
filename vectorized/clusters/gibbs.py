"""The Gibbs sampler. Pixels of one colour share no pair, so they all draw at once."""

from collections.abc import Iterable, Iterator

import numpy as np

from mrfseg.reference.clusters import Sampler, Sweep
from mrfseg.reference.clusters.gibbs import prototype_noise
from mrfseg.reference.grids import EPSILON

from ..grids import Floats, Ints, first_lowest
from .classes import Classes, estimate_all, moments
from .energy import Field
from .randomness import uniform

NEGLIGIBLE = 700  # exp(−700) is no weight, and smaller ones are slow to work out


def draw(energies: Floats, temperature: float, u: Floats) -> Ints:
    """A label for each column of energies, at a temperature above 0."""
    running = energies.min(axis=0) - energies
    running.clip(-NEGLIGIBLE * temperature, 0, out=running)
    running /= temperature
    np.exp(running, out=running)
    for label in range(1, len(running)):  # several times as fast as cumsum down the columns
        running[label] += running[label - 1]
    return (running[:-1] <= u * running[-1]).view(np.uint8).sum(axis=0, dtype=np.uint8)


def sample_prototypes(
    classes: Classes, area: int, temperature: float, seed: int, number: int
) -> Classes:
    bands = classes.prototypes.shape[1]
    noise = [
        prototype_noise(size, bands, temperature, seed, number, area + 2 * label * bands)
        for label, size in enumerate(classes.sizes.tolist())
    ]
    shifts = (classes.factors @ np.array(noise)[..., None])[..., 0]
    return classes._replace(prototypes=classes.prototypes + shifts)


def sweep(field: Field, classes: Classes, temperature: float, seed: int, number: int) -> None:
    """Draw every pixel's label once, in place, with the classes fixed."""
    field.use(classes)
    for span in field.spans:
        misfits = field.misfits(span)
        energies = field.local_energies(span, misfits)
        if temperature == 0:
            labels = first_lowest(energies, EPSILON)
        else:
            labels = draw(energies, temperature, uniform(seed, number + 1, field.places[span]))
        field.assign(span, labels, misfits)


def sweeps(
    picture: Ints, labels: Ints, sampler: Sampler, annealing: Iterable[float], first: int = 0
) -> Iterator[tuple[Sweep, Ints]]:
    """Simulated annealing of an H by W by d picture, yielding each history entry and labels."""
    field, levels = Field(picture, labels, sampler), picture.reshape(labels.size, -1).T
    sums = moments(levels, labels.ravel(), sampler.classes)
    for number, temperature in enumerate(annealing, first):
        classes = estimate_all(sums)
        if sampler.prototypes == "sampled":
            classes = sample_prototypes(classes, labels.size, temperature, sampler.seed, number)
        sweep(field, classes, temperature, sampler.seed, number)
        before, labels = labels, field.board.as_grid(field.labels).copy()
        changed = np.flatnonzero(before != labels)  # only these alter the sums
        sums += moments(levels[:, changed], labels.take(changed), sampler.classes)
        sums -= moments(levels[:, changed], before.take(changed), sampler.classes)
        yield Sweep(temperature, field.total_energy(), changed.size), labels
