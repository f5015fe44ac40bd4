"""The recursive schedule, exactly, without a loop over pixels.

A pixel's decision depends only on moves made before its turn. So guess the scan's moves (at first,
none), let pixels decide under that guess, and take their decisions as the next guess. The first
wrong decision is always put right, since all before it are right. A guess that no longer changes
is therefore the sequential scan.

A decision stands, within a scan and from one to the next, until a neighbour changes or its regions
drift past its patience. Only then is the pixel woken, so a sweep costs about as much as it changes.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np

from mrfseg.reference.regions import Prior
from mrfseg.reference.regions.recursive import DIRECTIONS
from mrfseg.reference.regions.stopping import Sweep

from ..grids import NOTHING, Ints, distinct
from .decision import BATCH, Partition, first_best, gains, options
from .lattice import DIAGONAL_COUNT, DIRECT_COUNT, OUTSIDE, border_pixels, contacts, count_cliques
from .ledger import Ledger
from .likelihood import from_totals
from .patience import SAFE_SIZE, drift, patience, slopes
from .splitting import may_cut, split, split_off
from .sums import variance
from .watchers import Watchers, keys, place_of, region_of

AWAKE = -np.inf  # the patience of a pixel that is queued already, and of the frame
END = 2**31  # a moment after every pixel's turn

# These four set the speed alone. Any values give the same labels.
OVERHEAD = 400  # a batch's NumPy calls take about as long as this many decisions
LEAST_BATCH = 256  # while most decisions change the guess, looking far ahead is wasted
AHEAD = 2**15  # nor does it pay to guess much further before the ledger is renewed
UPSET = 32  # so many changes in small regions make the ledger too wrong to go on with


class Scanner:
    """A partition, and what is known about its pixels' decisions."""

    def __init__(self, partition: Partition, prior: Prior) -> None:
        self.partition, self.prior = partition, prior
        self.k1, self.k2 = count_cliques(partition.grid, 1), count_cliques(partition.grid, 2)
        self.watchers = Watchers(partition)
        self.ledger = Ledger(partition.sums)
        self.planes = np.stack([partition.labels] * 2)  # as committed, and as guessed
        self.old, self.guess = self.planes
        self.patience = np.where(partition.labels == OUTSIDE, AWAKE, np.inf)
        self.waiting = self.wake(border_pixels(partition.frame))
        self.maybe_cut, self.batch = NOTHING, BATCH

    def face(self, number: int) -> None:
        """Take the direction of this sweep, which says who is earlier in a pixel's window."""
        self.down, self.right = DIRECTIONS[number % 4]
        window, centre = self.partition.window, np.array(self.partition.stride + 1)
        turn = self.moment(centre + window[:, 0]) - self.moment(centre)
        self.later, self.not_later = window[turn > 0], window[turn <= 0]
        self.seen = window + self.old.size * (turn < 0)[:, None]  # earlier neighbours: as guessed

    def sweep(self, number: int) -> int:
        """Make one scan in place, without splitting, and return its number of moves."""
        self.face(number)
        opening, made = self.partition.sums.copy(), [self.moves(NOTHING)]
        queue, movers = np.sort(self.moment(self.waiting)), NOTHING
        while queue.size:
            queue, movers = self.improve(queue, movers)
            certain = self.moment(movers) < (queue[0] if queue.size else END)
            made.append(self.commit(movers[certain]))  # which keeps the ledger short
            movers = movers[~certain]
        moves = np.hstack(made)
        self.ledger = Ledger(opening, *moves)
        self.waiting = self.wake(self.moment(moves[0]) + self.not_later)
        return moves.shape[1]

    def moment(self, pixels: Ints) -> Ints:
        """Each pixel's turn in this scan. It is a mirroring, so it also maps turns to pixels."""
        stride = self.partition.stride
        if self.down != self.right:
            pixels = (pixels // stride * 2 + 1) * stride - 1 - pixels
        return pixels if self.down > 0 else self.old.size - 1 - pixels

    def improve(self, queue: Ints, movers: Ints) -> tuple[Ints, Ints]:
        """Improve the guess. Takes and returns the moments that are awake, and the guess's movers.

        A new ledger is costly, so changes are first followed from neighbour to neighbour a while.
        """
        sizes = self.partition.sums[0]
        budget = 8 * OVERHEAD + min(queue.size, AHEAD) + movers.size // 2 + sizes.size // 16
        head, front, changes = queue[0], NOTHING, [movers]
        while budget > 0 and (front.size or queue.size):
            room = max(self.batch - front.size, 0)
            front, queue = np.concatenate([front, queue[:room]]), queue[room:]
            batch, front = front[: self.batch], front[self.batch :]
            changes.append(changed := self.decide(batch, self.seen))
            front = np.sort(np.concatenate([front, self.moment(self.wake(changed + self.later))]))
            upset = np.count_nonzero(sizes.take(self.old.take(changed)) < SAFE_SIZE) > UPSET
            budget = 0 if upset else budget - OVERHEAD - batch.size
            wasted = 2 * changed.size > self.batch
            self.batch = max(self.batch // 2, LEAST_BATCH) if wasted else min(self.batch * 2, BATCH)
        movers = distinct(*changes)
        movers = movers[self.guess[movers] != self.old[movers]]
        return np.sort(np.concatenate([front, queue, self.moment(self.post(movers, head))])), movers

    def decide(self, moments: Ints, seen: Ints) -> Ints:
        """Let these pixels decide under the guess. Returns those that change it."""
        pixels = self.moment(moments)
        offer = options(self.planes.take(pixels + seen))
        levels = self.partition.levels.take(pixels).take(offer.owner)
        sums = self.ledger.sums_at(keys(offer.label, moments.take(offer.owner)))
        variances = variance(sums)
        gain = gains(offer, levels, sums, self.prior, variances)
        chosen, _ = first_best(offer, gain, pixels.size)
        slope = slopes(levels, offer.sign, sums, variances)
        self.patience[pixels] = patience(offer, slope, gain, chosen)
        wanted = offer.label.take(chosen)
        changed = pixels[wanted != self.guess.take(pixels)]
        self.guess[pixels] = wanted
        return changed

    def moves(self, movers: Ints) -> Ints:
        """Four rows: these guessed moves' moments, old labels, new labels and levels."""
        levels = self.partition.levels[movers]
        return np.array([self.moment(movers), self.old[movers], self.guess[movers], levels])

    def post(self, movers: Ints, head: int) -> Ints:
        """Bring the ledger up to the guess. Returns the pixels that this wakes."""
        ledger = Ledger(self.partition.sums, *self.moves(movers))
        revised = np.setxor1d(self.ledger.keys, ledger.keys, assume_unique=True)
        revised = revised[place_of(revised) >= head]  # earlier ones were committed, not revised
        self.watchers.add_around(region_of(revised), self.moment(place_of(revised)))
        since = np.full(ledger.opening.shape[1], END)
        np.minimum.at(since, region_of(revised), place_of(revised))
        return self.replace_ledger(ledger, since)

    def replace_ledger(self, ledger: Ledger, since: Ints) -> Ints:
        """Charge each region's largest drift to its watchers whose turn is after `since[region]`.

        Returns those that run out of patience.
        """
        regions = np.flatnonzero(since < END)
        when = np.concatenate([self.ledger.keys, ledger.keys, keys(regions, END)])
        when = when[place_of(when) > since.take(region_of(when))]
        largest = np.zeros(since.size)
        drifts = drift(self.ledger.sums_at(when), ledger.sums_at(when))
        np.maximum.at(largest, region_of(when), drifts)
        self.ledger = ledger

        watching = self.watchers.of(regions)
        watching = watching[self.moment(place_of(watching)) > since.take(region_of(watching))]
        pixels = place_of(watching)
        np.subtract.at(self.patience, pixels, largest.take(region_of(watching)))
        return self.wake(pixels[self.patience.take(pixels) <= 0])

    def wake(self, pixels: Ints) -> Ints:
        """Mark the pixels as awake, and return those that were not."""
        pixels = distinct(pixels[self.patience.take(pixels) != AWAKE])
        self.patience[pixels] = AWAKE
        return pixels

    def commit(self, movers: Ints) -> Ints:
        """Make and return these moves. Keep k1 and k2 in step, and note regions they may cut."""
        moves = self.moves(movers)
        old, new = moves[1:3]
        left, joined = contacts(self.planes.take(movers + self.seen), moves[1:3])
        self.k1 += int((DIRECT_COUNT[left] - DIRECT_COUNT[joined]).sum())
        self.k2 += int((DIAGONAL_COUNT[left] - DIAGONAL_COUNT[joined]).sum())
        # In a parallel sweep, a pixel can join a region whose pixels have just left its side.
        self.maybe_cut = distinct(self.maybe_cut, old[may_cut()[left]], new[joined == 0])
        self.partition.apply(movers, new)
        self.old[movers] = new
        return moves

    def split(self) -> None:
        """Split the regions that the scan may have cut, and open the next scan's ledger."""
        partition, woken = self.partition, [self.waiting]
        if self.maybe_cut.size:
            watching = self.watchers.of(self.maybe_cut)
            inside = watching[partition.labels[place_of(watching)] == region_of(watching)]
            renamed = split_off(partition, distinct(place_of(inside)))
            self.planes[:, renamed] = partition.labels[renamed]
            self.watchers.add_around(partition.labels[renamed], renamed)
            woken.append(self.wake(renamed + partition.window))
            self.maybe_cut = NOTHING
        since = np.full(partition.sums.shape[1], END)
        since[region_of(self.ledger.keys)] = -1
        self.waiting = np.concatenate([*woken, self.replace_ledger(Ledger(partition.sums), since)])
        if self.watchers.is_stale():
            self.watchers = Watchers(partition)

    def entry(self, moves: int) -> Sweep:
        sums = self.partition.sums
        likelihood = from_totals(self.k1, self.k2, sums, self.prior)
        return Sweep(moves, int(np.count_nonzero(sums[0])), likelihood)


def sweeps(picture: Ints, labels: Ints, prior: Prior) -> Iterator[tuple[Sweep, Ints]]:
    """Sweep and split for ever, yielding each history entry with its labels.

    The labels are a view that the next sweep changes, and their numbers have gaps: to copy and
    renumber them would cost more than a late sweep. `split(labels)` does both.
    """
    scanner = Scanner(Partition(picture, split(labels)), prior)
    for number in count():
        moves = scanner.sweep(number)
        scanner.split()
        yield scanner.entry(moves), scanner.partition.grid
