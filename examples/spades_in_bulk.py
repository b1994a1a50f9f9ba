"""Many games of Spades at once, a card at a time, as a learning environment steps them.

There is no bidding. Spades are trumps, and may not be led until one has been played, unless the
leader has nothing else. Each player chooses at random; a policy would choose from `legal` instead.
"""

import sys

import numpy as np

import fastcards as fc
from fastcards import bulk

ORDER = fc.Order(trump=fc.SPADES)
SPADES = np.uint64(ORDER.cards_of(fc.SPADES).mask)
TURNS = np.arange(4)[:, None]


def play(games: int, seed: int) -> list[int]:
    """How often the first leader won each number of tricks."""
    rng = fc.Rng(seed)
    hands = bulk.deals(games, rng=rng).T.copy()  # a row for each turn, starting with the leader's
    trick = np.empty((games, 4), np.uint8)
    leader, tricks_won = np.zeros((2, games), np.int8)
    played = np.zeros(games, np.uint64)
    for _ in range(13):
        for turn, hand in enumerate(hands):
            if turn == 0:
                others = hand & ~SPADES
                legal = np.where((played & SPADES != 0) | (others == 0), hand, others)
                codes = led = bulk.choice(legal, rng=rng)
            else:
                codes = bulk.choice(ORDER.playable_many(hand, led), rng=rng)
            trick[:, turn] = codes
            card = bulk.bit(codes)
            hand ^= card
            played |= card
        winner = ORDER.winner_many(trick)
        hands = hands.take((winner + TURNS & 3) * games + np.arange(games))  # The winner leads.
        leader = leader + winner & 3
        tricks_won += leader == 0
    return [int(times) for times in np.bincount(tricks_won, minlength=14)]


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 100_000
    for tricks, times in enumerate(play(games, seed=1)):
        print(f"the first leader wins {tricks:2} of 13: {times / games:6.2%}")
