"""How an opening range hits each of the 1,755 flops. Needs the `plot` extra.

Usage: python hitting_the_flop.py [picture.png]
"""

import sys

import numpy as np
from matplotlib import pyplot, ticker

from fastcards import combos, poker
from fastcards.poker import Holding

OPENING = poker.Range("55+, A2s+, K9s+, QTs+, JTs, T9s, 98s, ATo+, KJo+")
GOOD_DRAW = Holding.FLUSH_DRAW | Holding.OPEN_ENDED

flops = combos.SuitClasses(3)
top_ranks, made, drawing, deals = [], [], [], []
for index, (flop,) in enumerate(flops):
    live = OPENING.without(flop)
    holdings = poker.holding_many(live.masks, flop)
    is_made = holdings >= Holding.TOP_PAIR
    top_ranks.append(max(card.rank for card in flop))
    made.append(is_made.mean())
    drawing.append((~is_made & (holdings & GOOD_DRAW != 0)).mean())
    deals.append(flops.weight(index) * len(live))  # A flop that blocks the range comes less often.

print(f"top pair or better: {np.average(made, weights=deals):.1%}")
print(f"otherwise a flush draw or an open-ended one: {np.average(drawing, weights=deals):.1%}")
for name, index in ("best", np.argmax(made)), ("worst", np.argmin(made)):
    [flop] = flops[index]
    print(f"\nThe {name} flop is {flop}.\n{OPENING.breakdown(flop)}")

figure, (chart, scatter) = pyplot.subplots(1, 2, figsize=(15, 7), layout="constrained")
OPENING.plot(axes=chart)
dots = scatter.scatter(made, drawing, c=top_ranks, s=14, alpha=0.8)
scatter.set(
    title="A dot for each flop", xlabel="top pair or better", ylabel="otherwise a good draw"
)
for axis in scatter.xaxis, scatter.yaxis:
    axis.set_major_formatter(ticker.PercentFormatter(1, decimals=0))
key = figure.colorbar(dots, label="the flop's highest card", shrink=0.8)
key.set_ticks(range(2, 15), labels=list("23456789TJQKA"))
figure.savefig(sys.argv[1] if sys.argv[1:] else "hitting_the_flop.png")
