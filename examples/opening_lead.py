"""What is the best opening lead against 1NT-3NT? It needs fastcards[solver].

West's hand is fixed. The others are dealt to fit the auction, and each lead is solved at double
dummy. A lead's result on a deal is in IMPs against the best lead on that deal.
"""

import sys

import numpy as np

import fastcards as fc
from fastcards import bridge

WEST = fc.Hand("S:QT74 H:J3 D:K9642 C:85")
NO_MAJOR = {fc.SPADES: (0, 3), fc.HEARTS: (0, 3)}  # or North would have looked for a fit

dealer = fc.Dealer(
    [
        fc.Seat(points=(10, 15), lengths=NO_MAJOR),
        fc.Seat(),
        fc.Seat(points=(15, 17), shape="balanced"),
        fc.Seat(has=WEST),
    ]
)
count = int(sys.argv[1]) if sys.argv[1:] else 200
deals = [bridge.Deal.from_masks(row) for row in dealer.deals(count, rng=1)]

# A row for each deal, and a column for each of West's cards
tricks = np.array([list(bridge.lead_tricks(deal, "S", "NT").values()) for deal in deals])
scores = -bridge.score("3NT", tricks)
imps = bridge.imps(scores - scores.max(axis=1, keepdims=True)).mean(axis=0)
beaten = (tricks < 9).mean(axis=0)

print("lead   IMPs  beats it")
for column in np.argsort(-imps, kind="stable"):
    print(f"{WEST[column]:<4symbol} {imps[column]:6.2f}  {beaten[column]:8.1%}")
