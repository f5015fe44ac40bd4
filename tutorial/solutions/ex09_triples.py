from itertools import combinations, product


def triple_change(window, new):
    change, old = 0, window[1][1]
    for row, column in product((0, 2), repeat=2):
        for a, b in combinations([window[row][1], window[1][column], window[row][column]], 2):
            if a is not None and a == b:
                change += (a == old) - (a == new)
    return change
