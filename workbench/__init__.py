"""Markov-random-field image segmentation, in readable loops and in NumPy.

The equations are in `mrfseg.reference`, and their array twins in `mrfseg.vectorized`.
"""

from .clustering import Clustering, cluster
from .labelfiles import read_labels, write_labels
from .reading import read_image
from .segmentation import Segmentation, segment
from .starts import grid

__all__ = [
    "Clustering",
    "Segmentation",
    "cluster",
    "grid",
    "read_image",
    "read_labels",
    "segment",
    "write_labels",
]
