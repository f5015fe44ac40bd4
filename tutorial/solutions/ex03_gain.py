from math import log


def cost(size, variance):
    floored = max(variance, 1 / 12)
    return size / 2 * (log(floored) + variance / floored)


def gain(before, after, temperature, diagonal_weight):
    def penalty(k1, k2, left, joined):
        return (k1 + diagonal_weight * k2) / temperature + cost(*left) + cost(*joined)

    return penalty(*before) - penalty(*after)
