import numpy as np


def colour_cost(size, totals, products):
    measured = (size * products - np.outer(totals, totals)) / size**2
    floored = measured + np.eye(3) / 12
    return size / 2 * (np.linalg.slogdet(floored)[1] + np.trace(np.linalg.solve(floored, measured)))
