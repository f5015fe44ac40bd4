"""Loops and arrays give the same label at every pixel, after every sweep."""

from itertools import islice
from random import Random

import numpy as np
import pytest
from pytest import approx

import mrfseg
from mrfseg.problems import random_problem
from mrfseg.reference import regions as loops
from mrfseg.reference.regions import Prior
from mrfseg.reference.regions.sums import Sums, variance
from mrfseg.vectorized import regions as arrays
from mrfseg.vectorized.regions import sums

SCHEDULES = pytest.mark.parametrize("schedule", loops.SCHEDULES)


def assert_twins_agree(schedule, picture, labels, prior, limit=12):
    picture, labels = np.array(picture), np.array(labels)
    slow = loops.SCHEDULES[schedule](picture.tolist(), labels.tolist(), prior)
    fast = arrays.SCHEDULES[schedule](picture, labels, prior)
    for (entry, expected), (twin_entry, found) in islice(zip(slow, fast), limit):
        assert arrays.split(found).tolist() == expected
        assert twin_entry == approx(entry, rel=1e-12, abs=1e-9)
        if entry.moves == 0:
            break


@SCHEDULES
def test_random_problems(schedule):
    for seed in range(150):
        assert_twins_agree(schedule, *random_problem(Random(seed)))


def test_larger_random_problems():
    for seed in range(25):
        assert_twins_agree("recursive", *random_problem(Random(seed), side=40), limit=30)


@SCHEDULES
@pytest.mark.parametrize("name", ["camera", "gravel"])
def test_samples(schedule, name):
    side = 24 if schedule == "best" else 56
    picture = mrfseg.read_image(name)[50 : 50 + side, 100 : 100 + side]
    assert_twins_agree(schedule, picture, mrfseg.grid(picture.shape, 8), Prior(), limit=25)


@pytest.mark.parametrize("shape", [(1, 300), (300, 1), (2, 150), (40, 40)])
def test_ramps_whose_regions_keep_drifting(shape):
    picture = np.arange(shape[0] * shape[1]).reshape(shape) ** 2 // 50
    assert_twins_agree("recursive", picture, mrfseg.grid(shape, 13), Prior(), limit=40)


def test_likelihood_splitting_and_cleaning():
    for seed in range(150):
        picture, labels, prior = random_problem(Random(seed), side=12)
        scattered = np.array(labels) % 3
        given = (picture, scattered.tolist(), prior), (np.array(picture), scattered, prior)
        assert arrays.log_likelihood(*given[1]) == approx(loops.log_likelihood(*given[0]))
        assert arrays.split(scattered * 2**40 - 7).tolist() == loops.split(scattered.tolist())
        assert arrays.clean(*given[1], seed % 12).tolist() == loops.clean(*given[0], seed % 12)


def test_variance_of_deep_regions_at_the_size_limit():
    for others in 0, 1, 1000:
        size = 50_000_000 - others
        region = Sums(size, size * 65535, size * 65535**2)
        region = region.union(Sums(others, others * 65534, others * 65534**2))
        assert sums.variance(np.array([region]).T)[0] == approx(variance(region), abs=1e-14)
