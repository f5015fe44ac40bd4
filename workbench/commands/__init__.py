"""The `mrfseg` command. It reads the flags, and turns any error into one line."""

import io
import logging
import signal
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from .flags import whole_parser


def complain(message: object, *_: object) -> None:
    print("mrfseg:", " ".join(str(message).splitlines()), file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    args = whole_parser().parse_args(argv)
    module, function = args.run.split(".")
    logging.getLogger().addHandler(logging.NullHandler())  # decoders log what they then raise
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that children are stopped too
    try:
        with warnings.catch_warnings(action="default", category=UserWarning):
            warnings.showwarning = complain  # type: ignore[assignment]
            return getattr(import_module(f".{module}", __name__), function)(args)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        return 141
    except (ValueError, OSError) as error:
        complain(error)
        return 2
    except MemoryError:
        complain("out of memory: crop or reduce the picture")
        return 2
    except KeyboardInterrupt:
        complain("interrupted")
        return 130
