"""Finding students' answers, and having each judged."""

import json
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import DEVNULL, Popen
from tempfile import TemporaryDirectory
from textwrap import indent
from threading import Event
from time import monotonic
from typing import NamedTuple

from ..verification.ports import stop
from .syllabus import Exercise

START_UP = 10  # seconds that a worker gets beyond the limit, which it enforces itself if it can


class Mark(NamedTuple):
    exercise: Exercise
    status: str  # passed, wrong, flagged, missing or to do
    message: str = ""

    @property
    def points(self) -> float:
        return self.exercise.points if self.status == "passed" else 0

    def heading(self) -> str:
        return f"{self.status:8} {self.exercise.name:18} {self.exercise.title}"

    def __str__(self) -> str:
        reread = f"Reread: {self.exercise.reread}" if self.exercise.reread else ""
        details = [self.message, reread if self.status in ("wrong", "to do") else ""]
        return "\n".join([self.heading(), *(indent(text, "    ") for text in details if text)])


def find_answer(folder: Path, exercise: Exercise) -> Path | None:
    """The student's file, even if it is nested or renamed. Files that were worked on come first."""

    def rank(path: Path) -> tuple[bool, ...] | None:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        named = (
            path.name == f"{exercise.name}.py",
            path.name.lower().startswith(exercise.name.lower()),
        )
        known = named[1] or f"check {exercise.name}\n" in text
        return (text != exercise.text, *named) if known else None

    ranks = {}
    for pattern in "[!.]*.[pP][yY]*", "[!._]*/[!.]*.[pP][yY]*", "[!._]*/[!._]*/[!.]*.[pP][yY]*":
        for path in sorted(folder.glob(pattern)):
            if path.name.lower().endswith((".py", ".py.txt")) and path.is_file():
                ranks[path] = rank(path) if os.access(path, os.R_OK) else None
    return max(filter(ranks.get, ranks), key=lambda path: ranks[path] or (), default=None)


def mark(folder: Path, exercise: Exercise, seed: int, seconds: float, cancel: Event) -> Mark:
    answer = find_answer(folder, exercise)
    if answer is None:
        return Mark(exercise, "missing", f"There is no {exercise.name}.py.")
    status, message = "wrong", f"It did not end in {seconds:g} s: an endless loop?"
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        verdict = Path(scratch, ".verdict.json")
        words = map(str, [exercise.path, answer.absolute(), seed, seconds, verdict])
        worker = Popen(
            [sys.executable, "-B", "-P", "-m", "mrfseg.course.worker", *words],
            stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, cwd=scratch, start_new_session=True,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"},
        )  # fmt: skip
        deadline = monotonic() + seconds + START_UP
        while worker.poll() is None and monotonic() < deadline and not cancel.wait(0.01):
            pass
        if worker.returncode is not None:
            message = f"It ended Python, with status {worker.returncode}, before it had answered."
        stop(worker)
        if verdict.exists() and verdict.stat().st_size:
            status, message = json.loads(verdict.read_text())
    if status == "wrong" and answer.read_text("utf-8", "replace") == exercise.text:
        status = "to do"
    if answer != folder / f"{exercise.name}.py":
        message = f"(read from {answer.relative_to(folder)})\n{message}".strip()
    return Mark(exercise, status, message)


def mark_all(
    folders: list[Path], exercises: list[Exercise], seed: int, seconds: float
) -> Iterator[list[Mark]]:
    """Each folder's marks, with one worker at a time on each processor."""
    if not 0 < seconds <= 1e5:
        raise ValueError(f"timeout must be above 0 and at most 100000 seconds, not {seconds}")
    pool, cancel = ThreadPoolExecutor(min(os.cpu_count() or 1, 8)), Event()
    try:
        jobs = [
            [pool.submit(mark, f, e, seed, seconds, cancel) for e in exercises] for f in folders
        ]
        for student in jobs:
            yield [job.result() for job in student]
    finally:
        cancel.set()
        pool.shutdown(cancel_futures=True)
