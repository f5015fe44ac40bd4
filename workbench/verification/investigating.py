"""From a layer's wrong answers to one finding: located, named and shrunk."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from mrfseg.reference.grids import EPSILON
from mrfseg.vectorized.grids import Floats
from mrfseg.vectorized.regions import split

from ..engines import Regions
from ..explanation import side_by_side
from .answers import LARGEST_FOR_LOOPS, flat, parts, right_answer
from .cases import Case, GibbsCase, RegionCase, family, in_order
from .comparing import compare, rounding
from .diagnosis import Difference, diagnose
from .mistakes import MISTAKES
from .ports import ask
from .scan import FAMILIES, Scan
from .vectorfiles import Trial

Port = Callable[[Case], object]


class Answered(NamedTuple):
    trial: Trial
    expected: Floats
    found: Floats
    outcome: str


def difference(port: Port, case: Case) -> Difference | None:
    """Where the port goes wrong on this case, if it does."""
    found = ask(port, case)
    if found is None or compare(case, expected := right_answer(case), found) != "wrong":
        return None
    return diagnose(case, expected, found)


def locate(port: Port, answered: Answered) -> tuple[Case, int | None, Difference]:
    """The case, sweep and decision at fault. A run is put to the port again, step by step."""
    case = answered.trial.case
    whole = diagnose(case, answered.expected, answered.found)
    if not isinstance(case, RegionCase) or not case.layer.startswith("run"):
        numbered = family(case.layer) in ("recursive", "gibbs")
        return case, getattr(case, "sweep", None) if numbered else None, whole
    schedule, labels = case.layer.removeprefix("run-"), split(case.labels)
    sweeps = Regions("vectorized", case.picture, case.prior).sweeps(labels, schedule)
    for number, (_, after) in enumerate(islice(sweeps, len(parts(case, answered.expected)[0]))):
        layer = f"recursive-{number % 4}" if schedule == "recursive" else schedule
        steps = [replace(case, layer=layer, labels=labels.astype(int))]
        if schedule != "best":
            moved = parts(steps[0], right_answer(steps[0]))[1]
            steps.append(replace(case, layer="split", labels=in_order(moved)))
        for step in steps:
            if found := difference(port, step):
                return step, number, found
        labels = split(after)
    return case, None, replace(whole, too_close=hangs_on_rounding(case, answered.found))


def hangs_on_rounding(case: RegionCase, found: Floats) -> bool:
    """Does a tie that is wider or narrower by a rounding error give the port's whole run?"""
    if case.layer not in FAMILIES or case.labels.size > LARGEST_FOR_LOOPS:
        return False
    slack = rounding(12 * case.labels.size)
    runs = (flat(Scan(EPSILON + way * slack)(case)) for way in (-1, 1))
    return any(compare(case, run, found) != "wrong" for run in runs)


def name_mistakes(answers: list[Answered]) -> tuple[list[str], list[str]]:
    """The mistakes that give all of the port's answers, or else that fail much the same vectors."""
    answers = [
        each
        for each in sorted(answers, key=lambda each: (each.outcome != "wrong", each.expected.size))
        if isinstance(case := each.trial.case, RegionCase)
        and family(case.layer) in FAMILIES
        and case.labels.size <= LARGEST_FOR_LOOPS
    ][:120]
    wrong = {each.trial.vector for each in answers if each.outcome == "wrong"}
    if not wrong:
        return [], []

    def parts_from(mistake: type[Scan], case: Case, answer: Floats) -> bool:
        with np.errstate(all="ignore"):
            return compare(case, flat(mistake()(case)), answer) == "wrong"

    def likeness(mistake: type[Scan]) -> float:
        failed = {a.trial.vector for a in answers if parts_from(mistake, a.trial.case, a.expected)}
        return len(failed & wrong) / len(failed | wrong)

    same = [
        name
        for name, mistake in MISTAKES.items()
        if not any(parts_from(mistake, each.trial.case, each.found) for each in answers)
    ]
    if same:
        return same, []
    rough = {name: likeness(mistake) for name, mistake in MISTAKES.items() if not mistake.exact}
    return [], [name for name, score in rough.items() if score == max(rough.values()) >= 0.7]


def shown(case: RegionCase | GibbsCase) -> str:
    if isinstance(case, GibbsCase):
        settings = f"{case.sampler}, T = {case.temperature:g}, sweep {case.sweep}"
        grids = {f"band {band}": case.picture[..., band] for band in range(case.picture.shape[2])}
    else:
        settings = f"{case.layer}, T* = {case.temperature:g}, V* = {case.diagonal_weight:g}"
        settings += f", min_size = {case.min_size}" * (case.layer == "clean")
        grids = {"picture": case.picture}
    heading = f"  {settings}, {case.labels.shape[0]} by {case.labels.shape[1]}"
    if max(case.labels.shape) > 12:
        return heading
    return f"{heading}\n{side_by_side(grids | {'labels': case.labels})}"
