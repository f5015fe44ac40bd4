from itertools import accumulate
from math import exp


def draw(energies, temperature, u):
    lowest = min(energies)
    if temperature == 0:
        return energies.index(lowest)
    running = list(accumulate(exp((lowest - energy) / temperature) for energy in energies))
    return next(label for label, so_far in enumerate(running) if so_far > u * running[-1])
