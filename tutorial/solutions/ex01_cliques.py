def local_cliques(labels, row, column, label):
    counts = [0, 0]
    for i in range(max(row - 1, 0), min(row + 2, len(labels))):
        for j in range(max(column - 1, 0), min(column + 2, len(labels[0]))):
            if (i, j) != (row, column) and labels[i][j] != label:
                counts[i != row and j != column] += 1
    return tuple(counts)


def count_cliques(labels):
    own = [
        local_cliques(labels, row, column, label)
        for row, line in enumerate(labels)
        for column, label in enumerate(line)
    ]
    return tuple(sum(counts) // 2 for counts in zip(*own))
