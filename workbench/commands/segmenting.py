"""`mrfseg segment`."""

from argparse import ArgumentParser, Namespace

from mrfseg.reference.regions import SCHEDULES
from mrfseg.reference.regions.stopping import Sweep

from ..levels import Array
from ..pictures import label_means, outlined, painted, viewable
from ..reading import read_image
from ..segmentation import Segmentation, segment
from ..starts import grid
from .options import Subparsers, add_picture, add_prior, add_run, picked
from .output import LABEL_FILES, check_output, progress, write_results

FILES = (*LABEL_FILES, "contours.png", "mosaic.png", "history.csv", "overview.png")


def add_to(subparsers: Subparsers) -> None:
    about = "divide a picture into connected regions, by the thesis's relaxation"
    parser = subparsers.add_parser("segment", help=about, description=about)
    parser.set_defaults(run=run)
    add_picture(parser)
    add_run(parser)
    add_relaxation(parser)


def add_relaxation(parser: ArgumentParser) -> None:
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--regions", type=int, metavar="N", help="about how many (default 600)")
    start.add_argument("--initial", metavar="FILE", help="start from these labels")
    start.add_argument("--grid", type=int, metavar="CELL", help="start from square cells this wide")
    add_prior(parser)
    parser.add_argument(
        "--schedule", choices=list(SCHEDULES), default="recursive", help="default recursive"
    )
    parser.add_argument("--max-sweeps", type=int, metavar="N", help="stop after this many sweeps")
    parser.add_argument(
        "--min-size", type=int, default=10, metavar="N", help="clean smaller regions (default 10)"
    )


def segmented(image: Array, args: Namespace, engine: str = "vectorized") -> Segmentation:
    initial = args.initial if args.grid is None else grid(image.shape, args.grid)
    options = picked(args, "regions temperature diagonal_weight schedule max_sweeps min_size")
    with progress(lambda sweep: f"{sweep.moves:,} moves") as on_sweep:
        return segment(image, initial=initial, engine=engine, on_sweep=on_sweep, **options)


def run(args: Namespace) -> int:
    check_output(args.output, FILES, [args.picture, args.initial])
    result = segmented(read_image(args.picture, band_axis=args.band_axis), args, args.engine)

    from ..figures import segmentation_overview

    picture, labels = result.picture, result.labels
    views = {
        "contours.png": outlined(viewable(picture, picture), labels),
        "mosaic.png": painted(label_means(picture, labels), labels, picture),
    }
    overview = segmentation_overview(result)
    wrote = write_results(args.output, labels, views, Sweep._fields, result.history, overview)
    print(f"{args.picture}: {summary(result)}\n{wrote}")
    return 0


def summary(result: Segmentation) -> str:
    height, width = result.labels.shape
    kind = "grey" if result.picture.ndim == 2 else "colour, segmented by its luma"
    moves = sum(sweep.moves for sweep in result.history)
    still = result.history and result.history[-1].moves == 0
    return (
        f"{height} rows by {width} columns, {kind}\n"
        f"start    {result.start.max() + 1:,} regions\n"
        f"relaxed  {result.relaxed.max() + 1:,} regions, after {moves:,} moves in "
        f"{len(result.history):,} sweeps{'' if still else ' (stopped with pixels still moving)'}\n"
        f"cleaned  {result.regions:,} regions, L = {result.log_likelihood:,.3f}, "
        f"mosaic PSNR {result.psnr:.2f} dB"
    )
