"""Progress on a terminal, and an output folder that gets all its files or none."""

import csv
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from shutil import get_terminal_size
from tempfile import TemporaryDirectory
from typing import Any

from tqdm import tqdm

from mrfseg.vectorized.grids import Ints

from ..labelfiles import write_labels
from ..reading import File, locate

LABEL_FILES = "labels.png", "labels.tif"


def progress_bar(**options: Any) -> tqdm:
    """A bar that shows only if standard error is a terminal."""
    columns, rows = get_terminal_size()
    return tqdm(ncols=columns - 1, nrows=rows, leave=False, disable=None, **options)


@contextmanager
def progress(describe: Callable[[Any], str]) -> Iterator[Callable]:
    """An `on_sweep` function that shows each history entry."""
    with progress_bar(desc="starting", unit=" sweeps") as bar:

        def on_sweep(entry: object) -> None:
            bar.set_description_str(describe(entry), refresh=False)
            bar.update()

        yield on_sweep


def check_output(folder: Path, names: Iterable[str], inputs: Iterable[File | None]) -> None:
    """Refuse before the work starts, rather than after it."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise ValueError(f"{nearest} is not a folder that can be written to: choose another -o")
    sources = [locate(source) for source in inputs if source and locate(source).exists()]
    for target in (folder / name for name in names):
        if target.is_dir():
            raise ValueError(f"{target} is a folder and cannot be replaced: choose another -o")
        if target.exists() and any(map(target.samefile, sources)):
            raise ValueError(f"{target} is an input and would be overwritten: choose another -o")


@contextmanager
def staged(folder: Path, replacing: Iterable[str] = ()) -> Iterator[Path]:
    """A scratch folder whose files move into `folder` once all of them are written."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".mrfseg-") as scratch:
        yield Path(scratch)
        written = os.listdir(scratch)
        for name in written:
            Path(scratch, name).replace(folder / name)
    for name in set(replacing) - set(written):  # an earlier run's labels, in the other format
        (folder / name).unlink(missing_ok=True)


def as_text(cell: object) -> object:
    """An apostrophe before whatever could begin a formula, even where `;` separates cells."""
    return re.sub(r"(^|[;\t\r\n])(?=\s*[-=+@])", r"\1'", cell) if isinstance(cell, str) else cell


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A CSV file for spreadsheets: marked as UTF-8 if need be, and with no formula."""
    table = [[as_text(cell) for cell in row] for row in [header, *rows]]
    encoding = "utf-8" if str(table).isascii() else "utf-8-sig"
    with path.open("w", newline="", encoding=encoding, errors="backslashreplace") as file:
        csv.writer(file).writerows(table)


def write_results(
    folder: Path,
    labels: Ints,
    views: dict[str, Ints],
    fields: Sequence[str],
    history: Sequence[tuple],
    overview: Any,
) -> str:
    """Write a run's files, and return a line that names them."""
    from PIL import Image

    label_file = LABEL_FILES[int(labels.max() >= 65535)]
    with staged(folder, LABEL_FILES) as scratch:
        write_labels(scratch / label_file, labels)
        for name, view in views.items():
            Image.fromarray(view).save(scratch / name, compress_level=1)
        rows = [(number, *entry) for number, entry in enumerate(history)]
        write_table(scratch / "history.csv", ["sweep", *fields], rows)
        overview.savefig(scratch / "overview.png")
    return f"wrote {', '.join([label_file, *views])}, history.csv and overview.png to {folder}"
