"""One way to run either twin: arrays in, arrays out."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from mrfseg.reference import clusters as reference_clusters
from mrfseg.reference import regions as reference_regions
from mrfseg.reference.regions import Prior
from mrfseg.reference.regions.stopping import Sweep, until_no_record, until_still
from mrfseg.vectorized import clusters as vectorized_clusters
from mrfseg.vectorized import regions as vectorized_regions
from mrfseg.vectorized.grids import Ints

Entry = TypeVar("Entry")


def native(engine: str, array: Ints) -> Any:
    return array.tolist() if engine == "reference" else array


def reported(
    sweeps: Iterable[tuple[Entry, Any]], on_sweep: Callable[[Entry], object] | None
) -> Iterator[tuple[Entry, Any]]:
    for entry, state in sweeps:
        if on_sweep:
            on_sweep(entry)
        yield entry, state


class Regions:
    """The thesis's steps on one picture, by one twin."""

    def __init__(self, engine: str, levels: Ints, prior: Prior) -> None:
        self.engine, self.picture, self.prior = engine, native(engine, levels), prior
        self.twin: Any = reference_regions if engine == "reference" else vectorized_regions

    def split(self, labels: Ints) -> Ints:
        return np.asarray(self.twin.split(native(self.engine, labels)), np.int32)

    def log_likelihood(self, labels: Ints) -> float:
        return self.twin.log_likelihood(self.picture, native(self.engine, labels), self.prior)

    def clean(self, labels: Ints, min_size: int) -> Ints:
        cleaned = self.twin.clean(self.picture, native(self.engine, labels), self.prior, min_size)
        return np.asarray(cleaned, np.int32)

    def sweeps(self, start: Ints, schedule: str) -> Iterator[tuple[Sweep, Any]]:
        return self.twin.SCHEDULES[schedule](self.picture, native(self.engine, start), self.prior)

    def relax(
        self,
        start: Ints,
        schedule: str,
        max_sweeps: int | None = None,
        on_sweep: Callable[[Sweep], object] | None = None,
    ) -> tuple[Ints, list[Sweep]]:
        """Sweep from a start that is split already, until the schedule's rule or the limit."""
        sweeps = reported(islice(self.sweeps(start, schedule), max_sweeps), on_sweep)
        if schedule == "parallel":
            labels, history = until_no_record(sweeps, start, self.log_likelihood(start))
        else:
            labels, history = until_still(sweeps, start)
        return self.split(np.asarray(labels)), history


def anneal(
    engine: str,
    picture: Ints,
    start: Ints,
    sampler: reference_clusters.Sampler,
    temperatures: list[float],
    on_sweep: Callable[[reference_clusters.Sweep], object] | None = None,
) -> tuple[Ints, list[reference_clusters.Sweep]]:
    """The paper's sweeps, by one twin. Returns the last labels and the history."""
    twin: Any = reference_clusters if engine == "reference" else vectorized_clusters
    sweeps = twin.sweeps(native(engine, picture), native(engine, start), sampler, temperatures)
    last, history = start, []
    for entry, labels in reported(sweeps, on_sweep):
        last = labels
        history.append(entry)
    return np.array(last, np.int32), history
