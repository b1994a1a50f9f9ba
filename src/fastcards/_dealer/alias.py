"""Walker's alias method, which makes a weighted choice with one die and one comparison."""

from __future__ import annotations

from .._backend.plan import Branch, Column, Fork


def alias_table(weights: list[int], branches: list[Branch]) -> Fork:
    """A fork that takes each branch in proportion to its weight. Whole numbers keep it exact.

    There is a column for each branch, and each column holds `total`. A branch too short to fill
    its column is topped up from a tall one. The order of the columns shapes seeded deals.
    """
    total = sum(weights)
    heights = [weight * len(weights) for weight in weights]
    short = [i for i, height in enumerate(heights) if height < total]
    tall = [i for i, height in enumerate(heights) if height >= total]
    columns = []
    while short:
        owner, donor = short.pop(), tall[-1]
        columns.append(Column(heights[owner], branches[owner], branches[donor]))
        heights[donor] -= total - heights[owner]
        if heights[donor] < total:
            short.append(tall.pop())
    # Each branch that is still tall now fills a column exactly.
    columns += [Column(0, branches[i], branches[i]) for i in tall]
    return Fork(total, columns)
