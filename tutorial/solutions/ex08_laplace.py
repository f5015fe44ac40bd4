from math import log
from statistics import median


def laplace_cost(levels):
    if not levels:
        return 0.0
    middle = median(levels)  # three sums cannot give a median: it needs the region's histogram
    spread = sum(abs(x - middle) for x in levels)
    scale = max(spread / len(levels), 1 / 4)
    return len(levels) * log(2 * scale) + spread / scale
