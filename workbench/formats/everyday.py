"""PNG, JPEG and their like, through Pillow."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageFile, UnidentifiedImageError

from ..checks import check_size
from ..levels import Array, bands_last
from . import LOSSY, ORIENTATION, upright, white

FORMATS = ["PNG", "JPEG", "GIF", "BMP", "WEBP", "PPM", "AVIF", "TGA"]


def read_everyday(path: Path, as_labels: bool) -> Array:
    try:
        image = Image.open(path, formats=FORMATS)
    except UnidentifiedImageError:
        raise ValueError("not a picture in a known format, such as PNG, TIFF or JPEG") from None
    except Image.DecompressionBombError:
        raise ValueError("the picture is above 50 megapixels: crop or reduce it") from None
    with image:
        check_size(image.height, image.width)
        photograph = image.format in ("JPEG", "MPO")  # an MPO's further frames are previews
        lossy = (
            image.format == "AVIF" or image.format == "WEBP" and b"VP8L" not in path.read_bytes()
        )
        if as_labels and (photograph or lossy):
            raise ValueError(LOSSY)
        if not photograph and getattr(image, "is_animated", False):
            warnings.warn(f"{path}: only the first frame is used", stacklevel=1)
        try:
            pixels = pixels_of(image, path, as_labels)
        except (OSError, ValueError, RuntimeError) as error:
            raise ValueError(f"the file is damaged or truncated ({error})") from error
        pixels = upright(pixels, image.getexif().get(ORIENTATION, 1))
    return pixels if as_labels else bands_last(without_alpha(pixels, path), -1)


def pixels_of(image: ImageFile.ImageFile, path: Path, as_labels: bool) -> Array:
    """Pillow cuts 16-bit colour to 8 bits, so those files go round it."""
    stored = image.tile[0] if image.tile else None
    if stored and image.format == "PNG" and ";16" in str(stored.args):
        from imagecodecs import png_decode

        return png_decode(path.read_bytes())
    layout = stored.args if stored and isinstance(stored.args, tuple) else ()
    if stored and stored.codec_name == "ppm" and layout[0] == "RGB" and layout[-1] > 255:
        return np.fromfile(path, ">u2", offset=stored.offset).reshape(image.height, image.width, 3)
    if not as_labels and image.has_transparency_data:
        return np.array(image.convert("RGBA"))
    if not as_labels and image.mode in ("P", "CMYK"):
        return np.array(image.convert("RGB"))
    return np.array(image.convert("L") if image.mode == "1" else image)


def without_alpha(pixels: Array, path: Path) -> Array:
    """Lay the picture over mid-grey, against which both black and white artwork show."""
    if pixels.shape[2:] not in ((2,), (4,)):
        return pixels
    colour, alpha, top = pixels[..., :-1], pixels[..., -1:], white(pixels)
    if (alpha == top).all():
        return colour
    warnings.warn(f"{path}: transparent parts are laid over mid-grey", stacklevel=1)
    opacity, grey = alpha / np.float32(top), 128 * (top // 255)
    return np.rint(colour * opacity + grey * (1 - opacity)).astype(pixels.dtype)
