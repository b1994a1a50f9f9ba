"""Does counting pay? The exact edge of many part-dealt shoes, by their true counts.

Needs the `plot` extra. Usage: python blackjack_counting.py [SHOES [picture.png]]
"""

import sys

import numpy as np
from matplotlib import pyplot

import fastcards as fc
from fastcards.blackjack import house_edge, true_count

shoes = int(sys.argv[1]) if sys.argv[1:] else 200
rng = fc.Rng(1)
counts, edges, packs_left = [], [], []
for _ in range(shoes):
    shoe = fc.Shoe(packs=6, rng=rng)
    shoe.deal(rng.below(5 * 52))
    counts.append(true_count(shoe))
    edges.append(-100 * house_edge(shoe))
    packs_left.append(len(shoe) / 52)

slope, at_zero = np.polyfit(counts, edges, 1)
print(f"the player's edge is {at_zero:+.2f}% at a true count of 0")
print(f"each point of the count adds {slope:.2f}%")

figure, axes = pyplot.subplots(layout="constrained")
dots = axes.scatter(counts, edges, c=packs_left, s=16)
axes.axhline(0, color="gray", linewidth=0.8)
axes.axline((0, at_zero), slope=slope, color="gray", linestyle="--", linewidth=0.8)
axes.set(title="Six packs, best play", xlabel="Hi-Lo true count", ylabel="the player's edge, %")
figure.colorbar(dots, label="packs left")
figure.savefig(sys.argv[2] if sys.argv[2:] else "blackjack_counting.png")
