STEPS = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1)]


def split(labels):
    left = {(i, j): label for i, row in enumerate(labels) for j, label in enumerate(row)}
    pieces, count = [list(row) for row in labels], 0
    while left:
        seed, label = left.popitem()
        frontier = [seed]
        for row, column in frontier:
            pieces[row][column] = count
            for i, j in STEPS:
                if left.get((row + i, column + j)) == label:
                    del left[row + i, column + j]
                    frontier.append((row + i, column + j))
        count += 1
    return pieces
