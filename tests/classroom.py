"""A generated class with known marks. Time a class of sixty with: python tests/classroom.py"""

import csv
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from mrfseg.commands import main

SOLUTIONS = Path(__file__).parent.parent / "tutorial" / "solutions"

# For each exercise, a change that turns its model solution into a plausible wrong answer.
SLIPS = {
    "ex01_cliques": ("sum(counts) // 2", "sum(counts)"),
    "ex02_sums": ("/ size**2", "/ (size * max(size - 1, 1))"),
    "ex03_gain": ("variance / floored", "1"),
    "ex04_scan": (
        "for label in gains if",
        "for label in sorted(gains, key=lambda k: (k != old, k)) if",
    ),
    "ex05_split": ("for j in (-1, 0, 1)]", "for j in (-1, 0, 1) if not i * j]"),
    "ex06_gibbs": ("(lowest - energy)", "-energy"),
    "ex07_parallel": ("1, constant_values=-1", "1, mode='edge'"),
    "ex08_laplace": ("median(levels)", "sum(levels) / len(levels)"),
    "ex09_triples": ("a is not None and a == b", "a and a == b"),
    "ex10_colour": ("np.trace(np.linalg.solve(floored, measured))", "3"),
    "ex11_faulty": ("0 <= c + j", "c + j"),
    "ex12_expose": ("[0, 0, 10,", "[0, 0, 9,"),
}


def edit(path, right, wrong):
    text = path.read_text()
    assert right in text
    path.write_text(text.replace(right, wrong))


def append(path, text):
    path.write_text(f"{path.read_text()}\n{text}\n")


def untidy(folder):
    """Nothing here may cost a point."""
    (folder / "ex01_cliques.py").rename(folder / "EX01_Cliques (1).py")
    append(folder / "ex02_sums.py", "print('done é' * 10**5)\nimport sys\nsys.exit(3)")
    edit(folder / "ex03_gain.py", "    floored =", "    print(size)\n    floored =")
    text = (folder / "ex06_gibbs.py").read_text()
    (folder / "ex06_gibbs.py").write_bytes(f"\ufeff# é\n{text}".replace("\n", "\r\n").encode())
    (folder / "numpy.py").write_text("raise SystemExit")
    files = list(folder.iterdir())
    (folder / "lab 1").mkdir()
    for file in files:
        file.rename(folder / "lab 1" / file.name)
    return {}


def broken(folder):
    (folder / "ex01_cliques.py").unlink()
    append(folder / "ex02_sums.py", "def oops(:")
    edit(folder / "ex03_gain.py", "    floored =", "    raise SystemExit\n    floored =")
    append(folder / "ex05_split.py", "from mrfseg.reference.regions import split")
    edit(folder / "ex06_gibbs.py", "    lowest =", "    while True: pass\n    lowest =")
    append(folder / "ex08_laplace.py", "import os\nos._exit(0)")
    return {
        "ex01_cliques": "There is no",
        "ex02_sums": "SyntaxError",
        "ex03_gain": "SystemExit",
        "ex05_split": "mrfseg's own `split`",
        "ex06_gibbs": "endless loop?\n      ex06_gibbs.py, line 6",
        "ex08_laplace": "ended Python",
    }


def careless(folder):
    for name, slip in SLIPS.items():
        edit(folder / f"{name}.py", *slip)
    return {name: f"wrong    {name}" for name in SLIPS}


def make_class(folder, size):
    """Returns, for each student, the exercises that must fail and words of their feedback."""
    kinds = [("Zoë Núñez", untidy), ("=SUM(A1)", broken), ("Ana", careless), ("Bo", lambda _: {})]
    expected = {}
    for number in range(size):
        name, alter = kinds[number % 4]
        student = folder / f"{name} {number}"
        shutil.copytree(SOLUTIONS, student, ignore=shutil.ignore_patterns("__pycache__"))
        expected[student.name] = alter(student)
    return expected


def assert_graded(marks, expected):
    rows = list(csv.DictReader((marks / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == len(expected)
    for row in rows:
        name = row["student"].removeprefix("'")
        assert row["student"][0] != "="
        assert {exercise for exercise in SLIPS if row[exercise] == "0"} == set(expected[name])
        assert int(row["total"]) == sum(int(row[exercise]) for exercise in SLIPS)
        assert row["flagged"] == ("ex05_split" if name[0] == "=" else "")
        feedback = (marks / "feedback" / f"{name}.txt").read_text("utf-8")
        assert all(words in feedback for words in expected[name].values()), feedback


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        expected = make_class(Path(scratch, "class"), int(sys.argv[1]) if sys.argv[1:] else 60)
        began = perf_counter()
        main(["course", "grade", f"{scratch}/class", "-o", f"{scratch}/marks"])
        assert_graded(Path(scratch, "marks"), expected)
        print(f"every mark is right, in {perf_counter() - began:.0f} s")
