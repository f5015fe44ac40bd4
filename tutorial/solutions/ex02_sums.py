def update(sums, level, sign):
    size, total, squares = sums
    return size + sign, total + sign * level, squares + sign * level**2


def variance(sums):
    size, total, squares = sums
    return (size * squares - total**2) / size**2
