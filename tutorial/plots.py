"""The chapters' drawing code, kept out of the way."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import ArtistAnimation
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from mrfseg.pictures import class_colours, outlined, viewable
from mrfseg.reference.regions.lattice import CLIQUE_SHAPES, boundary_lattice

plt.rcParams.update({"font.size": 11, "axes.titlesize": 11, "animation.html": "jshtml"})


def grid_of_axes(count: int, columns: int, height: float) -> list[Axes]:
    """Axes for a figure of page width. `height` is a row's, in inches."""
    rows = -(-count // columns)
    _, axes = plt.subplots(rows, columns, figsize=(9, rows * height), layout="constrained")
    return list(np.ravel(axes))


def contours(picture: NDArray, labels: ArrayLike) -> NDArray:
    """The picture with contours, enlarged so that they are thin."""
    zoom = -(-280 // max(picture.shape))
    large = (np.repeat(np.repeat(grid, zoom, 0), zoom, 1) for grid in (picture, labels))
    return outlined(viewable(next(large), picture), next(large))


def classes(labels: ArrayLike) -> NDArray:
    return class_colours(256)[np.array(labels) % 256]


def panels(pictures: dict[str, NDArray], columns: int | None = None) -> None:
    columns, shape = columns or len(pictures), np.shape(next(iter(pictures.values())))
    height = min(8.8 / columns * shape[0] / shape[1], 4) + 0.4
    for axes, (title, picture) in zip(
        grid_of_axes(len(pictures), columns, height), pictures.items()
    ):
        top = max(255, np.max(picture))
        axes.imshow(picture, cmap="gray", vmin=0, vmax=top, interpolation="antialiased")
        axes.set_title(title)
        axes.set_axis_off()


def curves(across: str, ticks: Sequence | None, plots: dict[str, dict[str, Sequence]]) -> None:
    """A plot for each quantity, with a line for each name. `ticks` label the points, if given."""
    for axes, (quantity, lines) in zip(grid_of_axes(len(plots), len(plots), 3.2), plots.items()):
        for (name, values), style, colour in zip(
            lines.items(), ("o-", "s--", "^:"), classes(range(3))
        ):
            axes.plot(values, style, color=colour / 255, markersize=3, label=name)
        axes.set(xlabel=across, ylabel=quantity)
        axes.ticklabel_format(axis="y", style="plain", useOffset=False)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        if ticks:
            axes.set_xticks(range(len(ticks)), [f"{tick:g}" for tick in ticks], rotation=60)
        if len(lines) > 1:
            axes.legend()


def lattices(partitions: dict[str, list[list[int]]]) -> None:
    """Pixels as numbered discs, and the boundary elements that are set as thick lines."""
    all_axes = grid_of_axes(len(partitions), len(partitions), 2.6)
    for axes, (title, labels) in zip(all_axes, partitions.items()):
        for (row, column), label in np.ndenumerate(np.array(labels)):
            disc = {"boxstyle": "circle", "facecolor": classes(label) / 255, "alpha": 0.45}
            axes.text(column, row, str(label), ha="center", va="center", bbox=disc)
        for elements, (down, right) in zip(boundary_lattice(labels), ((0.4, 0), (0, 0.4))):
            for (row, column), is_set in np.ndenumerate(np.array(elements)):
                x, y = column + 0.5 * (right == 0), row + 0.5 * (down == 0)
                style = {"color": "black", "linewidth": 3} if is_set else {"color": "0.85"}
                axes.plot([x - right, x + right], [y - down, y + down], **style)
        limits = {"xlim": (-0.5, len(labels[0]) - 0.5), "ylim": (len(labels) - 0.5, -0.5)}
        axes.set(title=title, aspect="equal", **limits)
        axes.set_axis_off()


def clique_shapes() -> None:
    shapes = [(kind, shape) for kind, shapes in CLIQUE_SHAPES.items() for shape in shapes]
    for axes, (kind, shape) in zip(grid_of_axes(9, 9, 1.3), shapes):
        rows, columns = (np.array(shape) - np.min(shape, axis=0)).T
        axes.plot([0, 0, 1, 1], [0, 1, 0, 1], "o", color="0.85", markersize=12)
        axes.plot(columns, rows, "o", color="black", markersize=12)
        axes.set(title=f"type {kind}", xlim=(-0.8, 1.8), ylim=(1.8, -0.5), aspect="equal")
        axes.set_axis_off()


def animate(frames: dict[str, NDArray]) -> ArtistAnimation:
    figure, axes = plt.subplots(figsize=(3.6, 4))
    axes.set_position((0, 0, 1, 0.9))
    axes.set_axis_off()
    place = {"transform": axes.transAxes, "ha": "center"}
    drawn = [
        [axes.imshow(frame, interpolation="nearest"), axes.text(0.5, 1.02, title, **place)]
        for title, frame in frames.items()
    ]
    return ArtistAnimation(figure, drawn, interval=600)
