# Pixel (1, 2) leaves the 90s, and ties between region 2, to its west, and region 1, to its east.
# The right scan takes region 2, which comes first among its neighbours.
PICTURE = [
    [90, 90, 90, 90, 20],
    [0, 0, 10, 20, 90],
]
LABELS = [
    [0, 0, 0, 0, 1],
    [2, 2, 0, 1, 0],
]
