"""Region relaxation in NumPy. Read in this order:

lattice, sums, densities, likelihood    the model, over whole arrays
decision, splitting, cleaning           one step, for many pixels at once
watchers, best                          deciding again only where something changed
ledger, patience, recursive             the sequential scan as a fixed point
parallel                                the same, with nothing to guess
"""

from . import best, parallel, recursive
from .cleaning import clean
from .likelihood import log_likelihood
from .splitting import split

SCHEDULES = {"recursive": recursive.sweeps, "parallel": parallel.sweeps, "best": best.sweeps}

__all__ = ["SCHEDULES", "clean", "log_likelihood", "split"]
