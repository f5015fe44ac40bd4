"""The `mrfseg` command. Each subcommand is a module with `add_to(subparsers)` and `run(args)`."""

import argparse
import io
import logging
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

from . import clustering, segmenting


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def complain(message: object, *_: object) -> None:
    print("mrfseg:", " ".join(str(message).splitlines()), file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    parser = Parser(prog="mrfseg", description="Markov-random-field image segmentation.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (segmenting, clustering):
        module.add_to(subparsers)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    args = parser.parse_args(argv)
    logging.getLogger().addHandler(logging.NullHandler())  # decoders log what they then raise
    try:
        with warnings.catch_warnings(action="default", category=UserWarning):
            warnings.showwarning = complain  # type: ignore[assignment]
            return args.run(args)
    except (ValueError, OSError) as error:
        complain(error)
        return 2
    except MemoryError:
        complain("out of memory: crop or reduce the picture")
        return 2
    except KeyboardInterrupt:
        complain("interrupted")
        return 130
