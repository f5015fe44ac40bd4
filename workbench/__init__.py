"""Markov-random-field image segmentation, in readable loops and in NumPy.

The equations are in `mrfseg.reference`, and their array twins in `mrfseg.vectorized`.
"""

# ruff: noqa: F403, F405
from importlib import import_module
from typing import TYPE_CHECKING

# The public names load on first use, so that `mrfseg --help` and the reference need no NumPy.
if TYPE_CHECKING:
    from .api import *
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'mrfseg' has no attribute {name!r}")
        return getattr(import_module(".api", __name__), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]

    __all__ = [
        "Clustering", "Segmentation", "audit", "cluster", "explain", "grid",
        "read_image", "read_labels", "segment", "serve", "verify", "write_labels",
    ]  # fmt: skip
