"""A game that is saved after each run, and resumed by the next: `draw_and_discard.py game.json 20`.

Four players, with two packs, try to collect seven cards of one suit. In turn, each draws from the
stock, and discards a card of their shortest suit. A player who succeeds scores a point, discards
the whole hand and is dealt another. The second argument is the number of turns to play.
"""

import json
import sys
from collections import Counter
from pathlib import Path

import fastcards as fc

PLAYERS = 4
HAND_SIZE = 7

path, turns = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else PLAYERS
if path.exists():
    saved = json.loads(path.read_text())
    stock, discards = fc.Deck.from_state(saved["stock"]), fc.CardList(saved["discards"])
    hands = [fc.CardList(hand) for hand in saved["hands"]]
    scores, seat = saved["scores"], saved["seat"]
else:
    stock = fc.Deck(packs=2, rng=fc.Rng(rounds=20))  # Its own generator is saved with it.
    stock.cut()
    hands = [fc.CardList(cards) for cards in stock.deal_hands(PLAYERS, HAND_SIZE)]
    discards = fc.CardList(stock.deal(1))
    scores, seat = [0] * PLAYERS, 0

for _ in range(turns):
    if len(stock) <= HAND_SIZE:  # A turn may need a card, and then a new hand.
        stock.recycle(discards, keep=1)
        print("The discards are shuffled under the stock.")
    hand = hands[seat]
    hand.append(stock.draw())
    lengths = Counter(card.suit for card in hand)
    unwanted = min(hand, key=lambda card: lengths[card.suit])
    hand.remove(unwanted)
    discards.append(unwanted)
    print(f"Player {seat + 1} discards the {unwanted:name}.")
    if max(lengths.values()) >= HAND_SIZE:
        scores[seat] += 1
        print(f"Player {seat + 1} shows {hand:symbol}. The scores are {scores}.")
        discards += hand
        hand.copy_from(stock.deal(HAND_SIZE))
    seat = (seat + 1) % PLAYERS

# The stock's state reveals every card to come: keep the file where the players cannot read it.
saved = {
    "stock": stock.to_state(),
    "discards": str(discards),
    "hands": [str(hand) for hand in hands],
    "scores": scores,
    "seat": seat,
}
path.write_text(json.dumps(saved))
