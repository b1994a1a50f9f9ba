"""examples/trick_playout.py, with the rules left to an Order."""

from collections import Counter

import fastcards as fc

NO_TRUMPS = fc.Order()

# For each leader, the other seats in the order of play
FOLLOWERS = [(1, 2, 3), (2, 3, 0), (3, 0, 1), (0, 1, 2)]


def playout(order: fc.Order, rng: fc.Rng) -> list[int]:
    hands = list(fc.deal(rng=rng))
    tricks = [0, 0, 0, 0]
    leader = 0
    for _ in range(13):
        led = hands[leader].choice(rng)
        hands[leader] -= led
        trick = [led]
        for seat in FOLLOWERS[leader]:
            card = order.playable(hands[seat], led).choice(rng)
            hands[seat] -= card
            trick.append(card)
        leader = (leader + order.winner(trick)) % 4
        tricks[leader] += 1
    return tricks


def play(games: int, seed: int) -> Counter[int]:
    rng = fc.Rng(seed)
    return Counter(playout(NO_TRUMPS, rng)[0] for _ in range(games))
