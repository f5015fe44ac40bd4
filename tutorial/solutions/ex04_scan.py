EPSILON = 2**-20


def scan(picture, labels, sums, number, gain, update):
    down, right = [(1, 1), (-1, -1), (1, -1), (-1, 1)][number % 4]
    for row in range(len(labels))[::down]:
        for column in range(len(labels[0]))[::right]:
            old, level = labels[row][column], picture[row][column]
            gains = {old: 0.0}
            for line in labels[max(row - 1, 0) : row + 2]:
                for label in line[max(column - 1, 0) : column + 2]:
                    if label not in gains:
                        gains[label] = gain(labels, sums, row, column, label)
            new = next(label for label in gains if gains[label] >= max(gains.values()) - EPSILON)
            labels[row][column] = new
            sums[old] = update(sums[old], level, -1)
            sums[new] = update(sums[new], level, 1)
    return labels
