"""TIFF, with every band: interleaved, planar, or one to a page."""

import logging
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from math import prod
from pathlib import Path

import numpy as np
from PIL import Image
from tifffile import COMPRESSION, EXTRASAMPLE, PHOTOMETRIC, TiffFile, TiffPage, TiffPageSeries

from ..checks import check_size
from ..levels import Array, band_axis_of, bands_last
from . import LOSSY, ORIENTATION, upright, white

JPEG = COMPRESSION.JPEG, COMPRESSION.OJPEG
NO_DATA = 42113  # GDAL's tag


@contextmanager
def no_page_lost() -> Iterator[None]:
    """tifffile only logs that pages are missing, and goes on with the rest."""
    log, heard = logging.getLogger("tifffile"), BufferingHandler(capacity=10**6)
    log.addHandler(heard)
    try:
        yield
    finally:
        log.removeHandler(heard)
    if any(
        re.search("page offset|tag list|are zeroed", each.getMessage()) for each in heard.buffer
    ):
        raise ValueError("the file is damaged or truncated (some of its pages are missing)")


def read_tiff(path: Path, band_axis: int | None, as_labels: bool) -> Array:
    with no_page_lost(), TiffFile(path) as file:
        if not len(file.pages) or not file.series:
            raise ValueError("the file is damaged or truncated (it has no page)")
        whole = [s for s in file.series if not (s.keyframe.is_reduced or s.keyframe.is_mask)]
        whole = whole or file.series
        page = whole[0].keyframe
        if as_labels and page.compression in JPEG:
            raise ValueError(LOSSY)
        layouts = [layout(series, band_axis) for series in whole]
        sizes = [[series.shape[axis] for axis in axes] for series, axes in zip(whole, layouts)]
        kept = [i for i, size in enumerate(sizes) if size[:2] == sizes[0][:2]]
        if len(kept) < len(whole):
            warnings.warn(f"{path}: pages of another size are left out", stacklevel=1)
        height, width = sizes[0][:2]
        check_size(height, width, sum(prod(sizes[i][2:]) for i in kept))
        try:
            stacks = [whole[i].asarray().transpose(layouts[i]) for i in kept]
        except (ValueError, RuntimeError) as error:
            raise ValueError(f"the file is damaged or truncated ({error})") from error
        stacks = [stack.reshape(height, width, -1) for stack in stacks]
        if not as_labels:
            stacks = [as_shown(stack, whole[i].keyframe) for stack, i in zip(stacks, kept)]
        if NO_DATA in page.tags and (stacks[0] == page.nodata).any():
            warnings.warn(
                f"{path}: the no-data value {page.nodata:g} counts as a level", stacklevel=1
            )
        orientation = page.tags.valueof(ORIENTATION, 1)
    return bands_last(upright(np.concatenate(stacks, axis=2), orientation), -1)


def layout(series: TiffPageSeries, band_axis: int | None) -> list[int]:
    """The series' axes in the order rows, columns, bands."""
    shape = series.shape
    if band_axis is None and series.axes == "QYX" and shape[2] < shape[0]:
        band_axis = band_axis_of(shape)  # an H by W by d array, saved bare, becomes H thin pages
    if band_axis is not None and len(shape) == 3:
        plane = [axis for axis in range(3) if axis != band_axis % 3]
    else:
        plane = [series.axes.index("Y"), series.axes.index("X")]
    return plane + [axis for axis in range(len(shape)) if axis not in plane]


def as_shown(pixels: Array, page: TiffPage) -> Array:
    """Stored values as light. An alpha that varies stays: four-band data is often tagged so."""
    alpha = page.extrasamples[-1:] in ((EXTRASAMPLE.ASSOCALPHA,), (EXTRASAMPLE.UNASSALPHA,))
    if alpha and (pixels[..., -1] == white(pixels)).all():
        pixels = pixels[..., :-1]
    if page.photometric == PHOTOMETRIC.PALETTE and page.colormap is not None:
        if page.parent.is_imagej and (np.diff(page.colormap.sum(axis=0, dtype=int)) >= 0).all():
            return pixels  # measurements, with a tint to show them in
        colours = page.colormap.T  # 16-bit, though most writers fill it from 8-bit colours
        eight_bit = ((colours % 256 == 0) | (colours % 257 == 0)).all()
        colours = (colours >> 8).astype(np.uint8) if eight_bit else colours
        return colours[pixels.astype(int)].reshape(*pixels.shape[:2], -1)
    if page.photometric == PHOTOMETRIC.MINISWHITE:
        if pixels.dtype.kind == "f":
            return 1 - pixels
        return 2**page.bitspersample - 1 - pixels if pixels.dtype.kind == "u" else ~pixels
    if page.photometric == PHOTOMETRIC.SEPARATED and pixels.shape[2] == 4:
        paper = 1 - pixels / np.float32(white(pixels))
        return np.rint(paper[..., :3] * paper[..., 3:] * white(pixels)).astype(pixels.dtype)
    if page.compression in JPEG:  # decoded to RGB already
        return pixels
    if page.photometric == PHOTOMETRIC.YCBCR and pixels.dtype == np.uint8 and pixels.shape[2] == 3:
        return np.array(
            Image.frombytes("YCbCr", pixels.shape[1::-1], pixels.tobytes()).convert("RGB")
        )
    if page.photometric not in (PHOTOMETRIC.MINISBLACK, PHOTOMETRIC.RGB):
        raise ValueError(f"colours are stored as {PHOTOMETRIC(page.photometric).name}: save as RGB")
    return pixels
