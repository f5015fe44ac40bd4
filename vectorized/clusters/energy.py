"""Local energies for a span of pixels of one colour, as a K by n array."""

import numpy as np

from mrfseg.reference.clusters import Sampler

from ..grids import Floats, Ints
from .board import Board, Span
from .classes import Classes, Distances, log_determinants

OUTSIDE = -1
BLOCK = 2**17  # pixels times classes times bands in a span, so that its arrays stay in the cache


class Field:
    """A picture, its labels, and how badly each pixel fits its own class, all by colour."""

    def __init__(self, picture: Ints, labels: Ints, sampler: Sampler) -> None:
        height, width, bands = picture.shape
        self.printed, self.beta = sampler.energy == "printed", sampler.beta
        self.choices = np.arange(sampler.classes, dtype=np.int16)[:, None, None]
        self.board = board = Board(height, width)
        self.spans = board.spans(max(BLOCK // (sampler.classes * bands), 512))
        self.levels = np.stack([board.by_colour(picture[..., band], 0) for band in range(bands)], 1)
        self.places = board.by_colour(np.arange(labels.size).reshape(labels.shape), 0)
        self.labels = board.by_colour(labels.astype(np.int16), OUTSIDE)
        self.own = np.zeros(self.labels.shape)
        self.inside = self.labels != OUTSIDE
        self.pairs = np.zeros(self.labels.shape, np.uint8)  # how many each pixel is in
        for span in self.spans:
            self.pairs[span] = board.around(self.inside, span).sum(0, np.uint8) * self.inside[span]

    def use(self, classes: Classes) -> None:
        """Take new classes. The first colour's printed pairs need the second colour's fit."""
        self.distances, self.log_determinants = Distances(classes), log_determinants(classes)
        for span in self.spans:
            if self.printed and span.colour == 1:
                self.assign(span, self.labels[span], self.misfits(span))

    def misfits(self, span: Span) -> Floats:
        """m under the printed energy, and D = m + ln |R| under the full one."""
        distances = self.distances(self.levels[span.colour, :, span.cells])
        if not self.printed:
            distances += self.log_determinants[:, None]
        return distances

    def assign(self, span: Span, labels: Ints, misfits: Floats) -> None:
        np.copyto(self.labels[span], labels, where=self.inside[span])
        self.own[span] = misfits.take(labels * np.intp(labels.size) + np.arange(labels.size))

    def local_energies(self, span: Span, misfits: Floats) -> Floats:
        """E of each label, less a constant for each pixel."""
        alike = self.board.around(self.labels, span) == self.choices
        agreeing = alike.view(np.uint8).sum(axis=1, dtype=np.uint8)
        if self.printed:
            theirs = (alike * self.board.around(self.own, span)).sum(axis=1)
            return agreeing * (misfits - self.beta) + theirs
        return self.pairs[span].astype(float) * misfits - agreeing * self.beta

    def total_energy(self) -> float:
        """(6), once every pixel is assigned: its misfit for each pair, and half of each cut."""
        total = 0.0
        for span in self.spans:
            alike = self.board.around(self.labels, span) == self.labels[span]
            pairs = self.pairs[span]
            agreeing = np.minimum(alike.view(np.uint8).sum(axis=0, dtype=np.uint8), pairs)
            total += np.einsum("i,i", agreeing if self.printed else pairs, self.own[span])
            total += self.beta / 2 * int((pairs - agreeing).sum(dtype=np.uint32))
        return float(total)
