"""Both engines' answers, and the ratio of their times: python benchmarks/twins.py [PICTURE...]"""

import sys

from common import grey, row, table, timed  # isort: skip

import numpy as np

import mrfseg
from mrfseg.reference.regions.measures import elongations, straight_contours


def described(result: mrfseg.Segmentation | mrfseg.Clustering) -> str:
    if isinstance(result, mrfseg.Clustering):
        changed = [sweep.changed for sweep in result.history[:3]]
        return f"changed {changed}, sizes {result.sizes.tolist()}"
    moves, labels = [sweep.moves for sweep in result.history], result.labels.tolist()
    return (
        f"{len(moves)} sweeps, moves {moves[:3]}, {result.regions} regions, "
        f"L = {result.log_likelihood:.3f}, {elongations(labels)} elongations, "
        f"{straight_contours(labels)} straight contours"
    )


def compare(path: str) -> bool:
    picture = grey(path)
    crop = picture[32:96, 96:160]
    tens = {"image": picture, "initial": mrfseg.grid(picture.shape, 10), "min_size": 1}
    eights = {"image": crop, "initial": mrfseg.grid(crop.shape, 8), "min_size": 1}
    thirds = {"image": picture, "classes": 3, "initial": picture * 3 // 256}
    runs = {
        "recursive": tens,
        "then cleaned": tens | {"min_size": 10},
        "parallel": tens | {"schedule": "parallel"},
        "best, on a crop": eights | {"schedule": "best"},
        "full": thirds,
        "full, sampled": thirds | {"prototypes": "sampled"},
        "printed": thirds | {"energy": "printed", "initial": "random"},
    }
    table(path, "Answer", "Same labels", "Reference ÷ vectorized")
    agreed = []
    for name, options in runs.items():
        method = mrfseg.cluster if "classes" in options else mrfseg.segment
        fast, found = timed(method, **options)
        slow, expected = timed(method, engine="reference", **options)
        agreed.append(np.array_equal(found.labels, expected.labels))
        row(name, described(expected), "yes" if agreed[-1] else "NO", round(slow / fast))
    return all(agreed)


if __name__ == "__main__":
    verdicts = [compare(path) for path in sys.argv[1:] or ["camera"]]
    sys.exit(not all(verdicts))
