"""Diagnose: expose a mistake

A port has the mistake that the verifier calls `lowest-tie`: when candidates tie, it takes the
lowest label, not the first in the neighbours' order. Most pictures never show this.

Give a picture and labels, of at most 12 pixels, on which scan number 0 of that port ends with
other regions than the right one. T = 1 and V = 0.5. Your labels are first split, and numbered
0, 1, 2... in the order of their first pixels.
"""

from random import Random
from typing import Any

import numpy as np

from mrfseg.course import Wrong
from mrfseg.vectorized.regions import split
from mrfseg.verification.answers import flat, right_answer
from mrfseg.verification.cases import RegionCase
from mrfseg.verification.comparing import compare
from mrfseg.verification.mistakes import MISTAKES

POINTS = 3
REREAD = "section III.2.2, and the rule for ties in exercise 4"
OFF_LIMITS = ()
HINTS = (
    "Two candidates tie if they are alike: as large, as uniform, and touching the pixel as much.",
    "The lower label must begin earlier in the picture, yet later among this pixel's neighbours.",
    "Set the candidates' levels equally far above and below the pixel's, so that they stay apart.",
)
STARTER = """
PICTURE = [
    [10, 10, 50],
    [10, 10, 50],
]
LABELS = [
    [0, 1, 1],
    [0, 1, 1],
]
"""


def cases(random: Random) -> list:
    return [None]


def check(student: Any, _: None) -> None:
    picture, labels = np.array(student.PICTURE), np.array(student.LABELS)
    if picture.ndim != 2 or picture.shape != labels.shape or not 0 < picture.size <= 12:
        raise Wrong("PICTURE and LABELS must be grids of one shape, with at most 12 pixels.")
    if picture.dtype.kind not in "iu" or picture.min() < 0 or picture.max() > 65535:
        raise Wrong("Levels must be whole numbers from 0 to 65,535.")
    case = RegionCase("recursive-0", picture, split(labels.astype(int)))
    right, wrong = right_answer(case), flat(MISTAKES["lowest-tie"]()(case))
    if compare(case, right, wrong) != "wrong":
        ends = right.astype(int).reshape(labels.shape).tolist()
        raise Wrong(f"From {case.labels.tolist()}, both scans end with the regions {ends}.")
