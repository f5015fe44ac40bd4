"""Decoders of picture files, and what they share."""

import numpy as np

from ..levels import Array

ORIENTATION = 274  # the tag, in TIFF and EXIF, that says how to turn the stored pixels
LOSSY = "lossy compression alters values, so it cannot hold labels: save them as PNG"


def upright(pixels: Array, orientation: int) -> Array:
    if orientation in (5, 6, 7, 8):
        pixels = pixels.swapaxes(0, 1)
    flips = {2: (1,), 3: (0, 1), 4: (0,), 6: (1,), 7: (0, 1), 8: (0,)}
    return np.ascontiguousarray(np.flip(pixels, flips.get(orientation, ())))


def white(pixels: Array) -> int:
    """The value of white, and of an opaque alpha, in this number type."""
    return int(np.iinfo(pixels.dtype).max) if pixels.dtype.kind in "ui" else 1
