"""`mrfseg cluster`."""

from argparse import Namespace

from mrfseg.reference.clusters import Sweep
from mrfseg.reference.clusters.energy import ENERGIES
from mrfseg.reference.clusters.gibbs import PROTOTYPES

from ..clustering import Clustering, cluster
from ..pictures import class_colours, painted
from ..reading import read_image
from .options import Subparsers, add_picture, add_run, picked
from .output import LABEL_FILES, check_output, progress, write_results

FILES = (*LABEL_FILES, "mosaic.png", "classes.png", "history.csv", "overview.png")


def numbers(text: str) -> list[float]:
    return [float(word) for word in text.replace(",", " ").split()]


def add_to(subparsers: Subparsers) -> None:
    about = "sort a picture's pixels into classes, by the paper's Gibbs sampling"
    parser = subparsers.add_parser("cluster", help=about, description=about)
    parser.set_defaults(run=run)
    add_picture(parser)
    add_run(parser)
    add = parser.add_argument
    add("--classes", type=int, required=True, metavar="K", help="from 1 to 256")
    add("--seed", type=int, default=0, metavar="N", help="default 0")
    add("--initial", metavar="START", help="kmeans, random or a label file")
    add("--energy", choices=list(ENERGIES), default="full", help="default full")
    add("--prototypes", choices=PROTOTYPES, default="means", help="default means")
    add("--beta", type=float, metavar="B", help="the price of a cut pair (default 12 for full)")
    add("--annealing", type=numbers, nargs="+", metavar="T", help="one for each sweep: 8,4,2,0")


def run(args: Namespace) -> int:
    check_output(args.output, FILES, [args.picture, args.initial])
    image = read_image(args.picture, band_axis=args.band_axis)
    options = picked(args, "classes seed initial energy prototypes beta engine")
    annealing = args.annealing and sum(args.annealing, [])
    with progress(lambda sweep: f"T = {sweep.temperature:.3g}") as on_sweep:
        result = cluster(image, annealing=annealing, band_axis=-1, on_sweep=on_sweep, **options)

    from ..figures import clustering_overview

    views = {
        "mosaic.png": painted(result.means, result.labels, result.levels),
        "classes.png": class_colours(args.classes).take(result.labels, axis=0),
    }
    overview = clustering_overview(result)
    wrote = write_results(
        args.output, result.labels, views, Sweep._fields, result.history, overview
    )
    print(f"{args.picture}: {summary(result)}\n{wrote}")
    return 0


def summary(result: Clustering) -> str:
    (height, width), bands = result.labels.shape, result.means.shape[1]
    lines = [f"{height} rows by {width} columns, {'grey' if bands == 1 else f'{bands} bands'}"]
    if result.history:
        lines.append(f"{len(result.history)} sweeps, to H = {result.history[-1].energy:,.1f}")
    for label, (size, mean) in enumerate(zip(result.sizes, result.means)):
        levels = " ".join(f"{level:.1f}" for level in mean[:6]) + " ..." * (bands > 6)
        lines.append(f"class {label}: {size:,} pixels" + (f", mean {levels}" if size else ""))
    return "\n".join(lines)
