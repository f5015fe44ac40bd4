"""How well default mosaics fit grey pictures: python benchmarks/quality.py [PICTURE...]"""

import sys

from common import grey, row, table  # isort: skip

import numpy as np
from skimage.segmentation import slic

import mrfseg
from mrfseg.vectorized.regions.lattice import on_contour


def results(path: str) -> dict[str, mrfseg.Segmentation]:
    picture = grey(path)
    cells = mrfseg.grid(picture.shape, round((picture.size / 600) ** 0.5))
    default = mrfseg.segment(picture)
    tuned = {"compactness": 0.2, "min_size_factor": 0.1}  # the best of eight settings on BSDS500
    superpixels = slic(picture / picture.max(), 550, channel_axis=None, **tuned)
    return {
        "default": default,
        "its start, not relaxed": mrfseg.segment(picture, initial=default.start, max_sweeps=0),
        "relaxed from a grid": mrfseg.segment(picture, initial=cells),
        "SLIC, not relaxed": mrfseg.segment(picture, initial=superpixels, max_sweeps=0),
    }


if __name__ == "__main__":
    figures: dict[str, list[tuple[float, ...]]] = {}
    for path in sys.argv[1:] or ["camera"]:
        for name, result in results(path).items():
            density = on_contour(result.labels, (1,)).mean()
            figures.setdefault(name, []).append((result.psnr, result.regions, density))
    table("Means over the pictures", "PSNR, dB", "Regions", "Contour density")
    for name, values in figures.items():
        psnr, regions, density = np.mean(values, axis=0)
        row(name, f"{psnr:.2f}", round(regions), f"{density:.3f}")
