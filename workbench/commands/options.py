"""Flags that several subcommands share."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from ..engines import ENGINES
from ..reading import SAMPLES

Subparsers = Any  # argparse keeps this class private


def add_picture(parser: ArgumentParser) -> None:
    parser.add_argument("picture", metavar="PICTURE", help=f"a file, or: {', '.join(SAMPLES)}")
    parser.add_argument(
        "--band-axis", type=int, metavar="AXIS", help="0 or -1, if an array's shape leaves it open"
    )


def add_prior(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--temperature", type=float, default=1.0, metavar="T", help="T*: 0.001 to inf (default 1)"
    )
    parser.add_argument(
        "--diagonal-weight", type=float, default=0.5, metavar="V", help="V*: 0 to 1e6 (default 0.5)"
    )


def add_run(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="DIR", help="the folder to write to"
    )
    parser.add_argument(
        "--engine", choices=ENGINES, default=ENGINES[0], help="NumPy (default) or plain loops"
    )


def picked(args: Namespace, names: str) -> dict[str, Any]:
    """The flags that go to the library under the same names."""
    return {name: getattr(args, name) for name in names.split()}
