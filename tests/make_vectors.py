"""The shipped vectors. Run this file to write them; never rename or change one that has shipped."""

import numpy as np

import mrfseg
from mrfseg.reference.clusters import Sampler
from mrfseg.reference.regions import Prior
from mrfseg.vectorized.clusters.randomness import random_start, uniform
from mrfseg.verification.answers import flat, reference_answer
from mrfseg.verification.cases import GibbsCase, RandomCase, region_cases
from mrfseg.verification.vectorfiles import SHIPPED, vector_text


def noise(shape, span, seed):
    return (uniform(seed, 0, np.arange(np.prod(shape))) * span).astype(int).reshape(shape)


def drawn(*rows):
    return np.array([[int(digit) for digit in row] for row in rows])


def regions(picture, labels, temperature=1.0, diagonal_weight=0.5, min_size=5):
    prior = Prior(temperature, diagonal_weight)
    return list(region_cases(np.array(picture), np.array(labels), prior, min_size))


def gibbs(picture, classes, temperatures, labels=None, seed=2**63 + 2**31 + 12345):
    picture = np.atleast_3d(picture).astype(int)
    labels = random_start(*picture.shape[:2], classes, 1) if labels is None else labels
    return [
        GibbsCase(picture, labels, Sampler(classes, energy, prototypes, beta, seed), temperature, 3)
        for energy, beta in (("full", 4.0), ("printed", 9.5))
        for prototypes in ("means", "sampled")
        for temperature in temperatures
    ]


def vectors():
    camera, grid = mrfseg.read_image("camera").astype(int), mrfseg.grid
    small = [[10, 12, 50, 52], [11, 13, 49, 51], [12, 48, 50, 53]]
    rows, columns = np.indices((9, 11))
    slope, disc = rows + columns > 9, np.hypot(rows - 4, columns - 5) < 3.5
    rough = 60 + 14 * slope + noise((9, 11), 16, 1)
    thin = drawn("00000001", "02222010", "00000100", "03001000", "30310044", "03100000")
    neck = drawn("000111000", "000111000", "000000000", "000222000", "000222000")
    return {
        "basic": ("a case to work on paper", regions(small, [[0, 0, 0, 1]] * 3)),
        "borders": (
            "contours along the border, which must not wrap or count",
            regions(
                noise((6, 7), 12, 2) + 40, np.pad(np.ones((4, 5), int), 1) * 9 + grid((6, 7), 4)
            ),
        ),
        "directions": ("the four scans end differently", regions(rough, grid((9, 11), 3), 3)),
        "floor": (
            "variances on both sides of the floor",
            regions(9 + disc * (noise((9, 11), 9, 3) > 1), grid((9, 11), 4), 2),
        ),
        "floor-flat": ("regions with no variance at all", regions(disc * 80, grid((9, 11), 3))),
        "no-prior": (
            "T* so large that only levels count",
            regions(rough, grid((9, 11), 4), np.inf),
        ),
        "one-pixel": ("a picture with no neighbours", regions([[7]], [[0]])),
        "oscillation": (
            "the parallel run ends by oscillating",
            regions(small, [[0, 1, 1, 1], [1, 0, 0, 0], [0, 1, 1, 0]]),
        ),
        "real-picture": (
            "part of a photograph",
            regions(camera[52:84, 104:140], grid((32, 36), 8), min_size=10),
        ),
        "splitting": (
            "a move cuts a region in two",
            regions(noise((5, 9), 5, 4) + 50 * (np.indices((5, 9))[1] // 3 == 1), neck),
        ),
        "sums-overflow": (
            "16-bit sums of squares that overflow 32 bits",
            regions(30000 + 9000 * slope + noise((9, 11), 9000, 5), grid((9, 11), 4), 2),
        ),
        "sums-precision": (
            "a small variance at a high level, which float32 loses",
            regions(6000 + 2 * slope + noise((9, 11), 3, 6), grid((9, 11), 4), 2),
        ),
        "sums-top": (
            "levels up to 65,535 with almost no variance",
            regions(65535 - disc * 2 - noise((9, 11), 2, 7), grid((9, 11), 4), 2),
        ),
        "sums-wide": (
            "a spread so wide that even the centred sum of squares overflows 32 bits",
            regions(25000 * slope + noise((9, 11), 40000, 17), grid((9, 11), 4), 2),
        ),
        "thin-column": ("one pixel wide", regions(noise((17, 1), 30, 8), grid((17, 1), 3), 4)),
        "thin-row": ("one pixel high", regions(noise((1, 17), 30, 9), grid((1, 17), 3), 4)),
        "thin-shapes": (
            "lines and pieces that touch only at corners",
            regions(30 * np.roll(thin, 1, 0).clip(0, 1) + noise((6, 8), 6, 10), thin, 2, 0),
        ),
        "ties": (
            "a flat picture, where only the neighbours' order breaks ties",
            regions(np.full((8, 9), 5), noise((8, 9), 5, 11), min_size=12),
        ),
        "ties-at-zero": (
            "moves that gain exactly nothing",
            regions(np.full((6, 7), 5), noise((6, 7), 3, 12), 1, 1),
        ),
        "vanishing": (
            "regions lose their last pixels",
            regions(noise((6, 6), 3, 13), grid((6, 6), 1), 0.5, min_size=4),
        ),
        "weights": (
            "T* and V* far from the defaults",
            regions(rough, noise((9, 11), 3, 14), 0.4, 2),
        ),
        "random-words": (
            "random numbers, with seeds and places that need every bit",
            [
                RandomCase(*place)
                for place in [
                    (0, 0, 0),
                    (1, 2, 3),
                    (2**32, 7, 2**31 - 1),
                    (2**64 - 1, 99, 65536),
                    (2**32 + 2**31 + 1, 0, 5),
                ]
            ],
        ),
        "gibbs-grey": ("three grey classes, hot and cold", gibbs(rough[:6, :7], 3, [6, 0])),
        "gibbs-colour": (
            "correlated bands",
            gibbs(mrfseg.read_image("papers")[20:27, 28:36], 2, [5, 0]),
        ),
        "gibbs-small-classes": (
            "classes of exactly d and d + 1 pixels",
            gibbs(noise((3, 5, 2), 20, 16), 3, [3, 0], drawn("00011", "00000", "22200")),
        ),
        "gibbs-deep": (
            "16-bit bands, whose products overflow 32 bits",
            gibbs(50000 + noise((6, 6, 2), 9000, 15), 3, [4]),
        ),
        "gibbs-degenerate": (
            "an empty class, a class of one pixel, a constant band and ties",
            gibbs(np.dstack([disc[:5, :6], np.ones((5, 6))]), 4, [2, 0], thin[:5, :6] % 3),
        ),
    }


def texts():
    for name, (purpose, cases) in vectors().items():
        answers = [flat(reference_answer(case)) for case in cases]
        yield name, vector_text(purpose, list(zip(cases, answers)))


if __name__ == "__main__":
    for name, text in texts():
        (SHIPPED / f"{name}.txt").write_text(text, newline="\n")
