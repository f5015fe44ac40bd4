"""From any array to the whole levels, 0 to 65,535, on which both twins work."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mrfseg.vectorized.grids import Ints

from .checks import MAX_BANDS, check_size, check_whole

Array = NDArray[Any]
TOP = 65535
LUMA = (19595, 38470, 7471)  # ITU-R BT.601's weights of red, green and blue, out of 65,536


def band_axis_of(shape: tuple[int, ...]) -> int:
    """Bands come last, unless the shape says that they come first, or leaves it open."""
    first, middle, last = shape
    if last > MAX_BANDS or first <= 4 and min(middle, last) >= 16:
        return 0
    if last <= 4 or last < min(first, middle) or first == middle:
        return -1
    raise ValueError(
        f"the bands of a {first}x{middle}x{last} array could come first or last: "
        "name the axis with band_axis=0 or band_axis=-1 (--band-axis in the command)"
    )


def bands_last(array: Array, band_axis: int | None = None) -> Array:
    """An H by W or H by W by d view of the array, within the limits on size."""
    if array.size == 0:
        check_size(0, 0)
    if array.ndim == 3:
        axis = band_axis_of(array.shape) if band_axis is None else band_axis
        array = np.moveaxis(array, check_whole("band_axis", axis, -3, 2), -1)
    elif array.ndim != 2:
        raise ValueError(f"a picture has rows, columns and perhaps bands, not shape {array.shape}")
    check_size(*array.shape)
    return array[..., 0] if array.shape[2:] == (1,) else array


def check_numbers(array: Array) -> None:
    if array.dtype.kind not in "buif":
        raise ValueError(f"a picture holds real numbers, not {array.dtype}: convert it first")
    if np.ma.is_masked(array) or array.dtype.kind == "f" and not np.isfinite(array).all():
        raise ValueError("some values are NaN, infinite or masked: fill them in or crop them off")


def to_levels(array: Array) -> Ints:
    """A new uint16 array, by the first of three rules that fits."""
    check_numbers(array)
    array = np.asarray(array)
    low, high, floating = array.min().item(), array.max().item(), array.dtype.kind == "f"
    if array.dtype.kind in "bf" and low >= 0 and high <= 1:
        scaled = array * np.float64(255)
        rounding = 0.125 if array.dtype == np.float16 else 1e-3
        if np.abs(scaled - np.rint(scaled)).max() <= rounding:
            return np.rint(scaled).astype(np.uint16)
    if high - low <= TOP and (not floating or np.array_equal(array, np.rint(array))):
        if low < 0 or high > TOP:
            array = array.astype(array.dtype.kind + "8") - low
        levels = array.astype(np.uint16, order="C")
        return levels if (levels % 257).any() else levels // 257
    return stretched(array, low, high)


def band_levels(array: Array) -> Ints:
    """As `to_levels`, but band by band if one scale for all would flatten some band."""
    levels = to_levels(array)
    if array.ndim == 2:
        return levels
    bands = np.moveaxis(array, 2, 0)
    spans = [int(np.ptp(band)) for band in np.moveaxis(levels, 2, 0)]
    if any(span < 64 and np.unique(band).size > span + 1 for band, span in zip(bands, spans)):
        return np.dstack([to_levels(band) for band in bands])
    return levels


def stretched(array: Array, low: float, high: float) -> Ints:
    halves = array.astype(np.float64, order="C") / 2  # so that high − low cannot overflow
    levels = np.rint((halves - low / 2) / (high / 2 - low / 2 or 1) * TOP).astype(np.uint16)
    if np.count_nonzero(np.bincount(levels.ravel())) < 8 and np.unique(array).size > 64:
        raise ValueError(
            f"values from {low:.3g} to {high:.3g} leave almost no levels for the rest: "
            "replace or clip the extreme ones, which may mark missing data"
        )
    return levels


def grey_or_colour(array: Array) -> Array:
    """The one band or three that `segment` looks at."""
    if array.ndim == 2 or array.shape[2] == 3:
        return array
    if array.shape[2] > 4:
        raise ValueError(f"segment takes grey or colour, not {array.shape[2]} bands: use cluster")
    if (array[..., -1] != array[0, 0, -1]).any():
        message = f"the last of {array.shape[2]} bands is left out; cluster would use it"
        warnings.warn(message, stacklevel=3)
    return array[..., :3] if array.shape[2] == 4 else array[..., 0]


def luma(levels: Ints) -> Ints:
    if levels.ndim == 2:
        return levels
    weighted = sum(levels[..., band] * np.uint32(weight) for band, weight in enumerate(LUMA))
    return np.right_shift(weighted + 32768, 16).astype(np.uint16)


def grey_levels(array: Array) -> Ints:
    return luma(to_levels(grey_or_colour(array)))
