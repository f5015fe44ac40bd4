"""`mrfseg verify`, `mrfseg vectors` and `mrfseg audit`."""

import json
from argparse import Namespace

from ..reading import read_image
from ..verification.auditing import audit
from ..verification.checking import verify
from ..verification.vectorfiles import SHIPPED, read_vectors
from .flags import picked
from .output import check_output, staged
from .segmenting import chosen_start


def run(args: Namespace) -> int:
    if args.report:
        check_output(args.report.parent, [args.report.name], [args.picture, args.vectors])
    report = verify(
        args.command, **picked(args, "require random seed picture vectors timeout save")
    )
    print(report)
    if args.report:
        with staged(args.report.parent) as scratch:
            (scratch / args.report.name).write_text(json.dumps(report.as_dict(), indent=2) + "\n")
    return 0 if report else 1


def run_vectors(args: Namespace) -> int:
    purposes = {trial.vector: trial.purpose for trial in read_vectors(SHIPPED)}
    print("\n".join(f"{name:20} {purpose}" for name, purpose in purposes.items()))
    if args.output:
        with staged(args.output) as scratch:
            for file in SHIPPED.glob("*.txt"):
                (scratch / file.name).write_bytes(file.read_bytes())
        print(f"wrote {len(purposes)} files to {args.output}")
    return 0


def run_audit(args: Namespace) -> int:
    image = read_image(args.picture, band_axis=args.band_axis)
    initial = chosen_start(image, args)
    found = audit(
        image, args.labels, initial=initial, **picked(args, "temperature diagonal_weight")
    )
    print(found)
    return 0 if found else 1
