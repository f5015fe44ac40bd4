"""The parallel schedule: no decision depends on another, so the first guess is right.

It can take hundreds of sweeps, so it too asks again only the pixels that a change has woken.
"""

from collections.abc import Iterator

from mrfseg.reference.regions import Prior
from mrfseg.reference.regions.stopping import Sweep

from ..grids import Ints
from .decision import Partition, batches
from .ledger import Ledger
from .recursive import Scanner
from .splitting import split
from .watchers import place_of, region_of


def sweep(scanner: Scanner) -> int:
    """Make one sweep in place, without splitting, and return its number of moves."""
    partition, awake = scanner.partition, scanner.waiting
    scanner.face(0)  # any order of committing the moves gives the same labels
    for batch in batches(awake):
        scanner.decide(batch, partition.window)
    movers, opening = awake[scanner.guess[awake] != scanner.old[awake]], partition.sums.copy()
    scanner.ledger = Ledger(opening, *scanner.commit(movers))
    scanner.watchers.add_around(region_of(scanner.ledger.keys), place_of(scanner.ledger.keys))
    scanner.waiting = scanner.wake(movers + partition.window)
    return movers.size


def sweeps(picture: Ints, labels: Ints, prior: Prior) -> Iterator[tuple[Sweep, Ints]]:
    """Sweep and split for ever, yielding each history entry with its labels, numbered with gaps."""
    scanner = Scanner(Partition(picture, split(labels)), prior)
    while True:
        moves = sweep(scanner)
        scanner.split()
        yield scanner.entry(moves), scanner.partition.grid.copy()
