"""Random playouts of a trick-taking game, which are the inner loop of a Monte Carlo bot.

Each player in turn plays a random card, and follows suit if they can. The highest card of the suit
led wins the trick, and its player leads to the next.
"""

import sys
from collections import Counter

import fastcards as fc

# For each leader, the other seats in the order of play
FOLLOWERS = [(1, 2, 3), (2, 3, 0), (3, 0, 1), (0, 1, 2)]


def playout(rng: fc.Rng) -> list[int]:
    """Deals and plays 13 tricks. Returns the number that each seat won."""
    hands = list(fc.deal(rng=rng))
    tricks = [0, 0, 0, 0]
    winner = 0
    for _ in range(13):
        leader = winner
        best = hands[leader].choice(rng)
        hands[leader] -= best
        suit_led = best.suit
        for seat in FOLLOWERS[leader]:
            hand = hands[seat]
            if following := hand & suit_led:
                card = following.choice(rng)
                if card > best:
                    best, winner = card, seat
            else:
                card = hand.choice(rng)
            hands[seat] = hand - card
        tricks[winner] += 1
    return tricks


def play(games: int, seed: int) -> Counter[int]:
    """How often the first leader won each number of tricks."""
    rng = fc.Rng(seed)
    return Counter(playout(rng)[0] for _ in range(games))


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 100_000
    for tricks, times in sorted(play(games, seed=1).items()):
        print(f"the first leader wins {tricks:2} of 13: {times / games:6.2%}")
