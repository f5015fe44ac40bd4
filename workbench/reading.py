"""Picture files, at their full depth and as a viewer shows them."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from .choices import SAMPLES
from .levels import Array, bands_last, check_numbers

File = str | PathLike[str]
TIFF_SIGNATURES = b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"


def read_image(path: File, *, band_axis: int | None = None) -> Array:
    """Read a picture file or a sample.

    Parameters
    ----------
    path : str or path
        A PNG, TIFF, JPEG, GIF, BMP, WebP, PNM or `.npy` file, or a sample's name such as "camera".
    band_axis : int, optional
        Which axis holds the bands, for a 3-D `.npy` or TIFF array whose shape leaves that open.

    Returns
    -------
    ndarray
        H by W for grey, otherwise H by W by bands, in the file's own number type.
    """
    with naming(path):
        picture = decode(locate(path), band_axis, as_labels=False)
        check_numbers(picture)
    if picture.ndim == 3 and picture.shape[2] == 3 and (picture == picture[..., :1]).all():
        return picture[..., 0].copy()
    return picture


def as_picture(image: ArrayLike | File, band_axis: int | None = None) -> Array:
    """An array with its bands last, from whatever a caller passes as a picture."""
    if isinstance(image, str | PathLike):
        return read_image(image, band_axis=band_axis)
    if getattr(image, "mode", None) in ("P", "CMYK"):  # a Pillow image whose values are no levels
        image = image.convert("RGB")  # type: ignore[union-attr]
    return bands_last(np.asanyarray(image), band_axis)


def locate(path: File) -> Path:
    return Path(path) if Path(path).is_file() else SAMPLES.get(str(path), Path(path))


@contextmanager
def naming(path: File) -> Iterator[None]:
    """Put the file's name in any error. Decoders raise all kinds on a damaged file."""
    try:
        yield
    except FileNotFoundError:
        samples = ", ".join(SAMPLES)
        raise FileNotFoundError(f"{path}: no such file (the samples are {samples})") from None
    except (MemoryError, Warning):
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:
            raise type(error)(f"{path}: {error.strerror.lower()}") from error
        raise ValueError(f"{path}: {error}") from error


def decode(path: Path, band_axis: int | None, as_labels: bool) -> Array:
    """The file's pixels, whatever its suffix says. Decoders load late, to keep start-up quick."""
    with path.open("rb") as file:
        signature = file.read(6)
    if not signature:
        raise ValueError("the file is empty")
    if signature == b"\x93NUMPY":
        return np.array(bands_last(np.load(path, mmap_mode="r"), band_axis))
    if signature.startswith(TIFF_SIGNATURES):
        from .formats.tiff import read_tiff

        return read_tiff(path, band_axis, as_labels)
    from .formats.everyday import read_everyday

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="PIL")  # flaws in metadata, and its size limit
        return read_everyday(path, as_labels)
