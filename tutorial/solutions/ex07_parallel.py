import numpy as np

EPSILON = 2**-20
STEPS = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]


def cost(sums):
    size = np.maximum(sums[0], 1)
    variance = (size * sums[2] - sums[1] ** 2) / size**2
    floored = np.maximum(variance, 1 / 12)
    return sums[0] / 2 * (np.log(floored) + variance / floored)


def parallel_sweep(picture, labels, temperature, diagonal_weight):
    height, width = labels.shape
    terms = np.array([picture**0, picture, picture**2], float)
    sums = np.array([np.bincount(labels.ravel(), term.ravel()) for term in terms])
    framed = np.pad(labels, 1, constant_values=-1)
    around = np.array([framed[1 + i : 1 + i + height, 1 + j : 1 + j + width] for i, j in STEPS])
    weights = np.array([diagonal_weight if i and j else 1 for i, j in STEPS])[:, None, None]

    def merit(label, sign):
        change = cost(sums[:, label] + sign * terms) - cost(sums[:, label])
        return (weights * (around == label)).sum(axis=0) / temperature - sign * change

    gains = np.array([merit(label, 1) for label in around]) - merit(labels, -1)
    gains[(around == labels) | (around < 0)] = -np.inf
    largest = gains.max(axis=0)
    first = (gains >= largest - EPSILON).argmax(axis=0)
    return np.where(largest > EPSILON, np.take_along_axis(around, first[None], 0)[0], labels)
