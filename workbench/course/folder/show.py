"""Segment a photograph with your answers to exercises 1 to 5: python show.py [PICTURE]"""

import sys
from itertools import count

import numpy as np
from ex01_cliques import count_cliques, local_cliques
from ex02_sums import update, variance
from ex03_gain import gain
from ex04_scan import scan
from ex05_split import split
from PIL import Image

import mrfseg
from mrfseg.levels import grey_levels
from mrfseg.pictures import outlined, viewable

try:
    whole = grey_levels(mrfseg.read_image(sys.argv[1] if sys.argv[1:] else "camera"))
except (OSError, ValueError) as error:
    sys.exit(str(error))
step = -(-max(whole.shape) // 128)  # loops are slow, so keep the picture small
levels = whole[::step, ::step]
picture, start = levels.tolist(), mrfseg.grid(levels.shape, 8)


def gain_at(labels: list, sums: dict, row: int, column: int, new: int) -> float:
    def situation(label: int, *regions: tuple) -> tuple:
        described = [(each[0], variance(each) if each[0] else 0.0) for each in regions]
        return *local_cliques(labels, row, column, label), *described

    old, level = labels[row][column], picture[row][column]
    before = situation(old, sums[old], sums[new])
    after = situation(new, update(sums[old], level, -1), update(sums[new], level, 1))
    return gain(before, after, 1.0, 0.5)


def relax(labels: list) -> list:
    for number in count():
        sums: dict = {}
        for level, label in zip(sum(picture, []), sum(labels, [])):
            sums[label] = update(sums.get(label, (0, 0, 0)), level, 1)
        moved = scan(picture, [row[:] for row in labels], sums, number, gain_at, update)
        moves = np.count_nonzero(np.not_equal(moved, labels))
        labels = np.array(split(np.array(moved).tolist())).tolist()
        print(f"scan {number}: {moves} moves, (k1, k2) = {count_cliques(labels)}")
        if moves == 0 or number == 200:
            break
    return labels


try:
    mine = np.array(relax(start.tolist()))
except NotImplementedError:
    sys.exit("Finish exercises 1 to 5 first: mrfseg course check")
theirs = mrfseg.segment(levels, initial=start, min_size=1).labels
same = np.array_equal(mrfseg.segment(levels, initial=mine, max_sweeps=0).start, theirs)
zoom = np.ones((4, 4), np.uint8)
view = np.kron(viewable(levels, levels), zoom)
drawn = np.hstack([outlined(view, np.kron(labels, zoom)) for labels in (start, mine)])
Image.fromarray(drawn).save("mine.png")
print(f"Your regions {'are the same as' if same else 'differ from'} mrfseg's.")
print("mine.png has the starting grid on the left, and your result on the right. Relaxation moves")
print("contours but does not join regions, so about as many are left as there were cells.")
