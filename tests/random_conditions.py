"""Random conditions on small decks, and every deal of such a deck."""

import operator
from itertools import combinations

import numpy as np
from helpers import STANDARD

import fastcards as fc
from fastcards.conditions import hand

COMPARISONS = [operator.lt, operator.le, operator.eq, operator.ne, operator.gt, operator.ge]
SHAPES = ["any 2xxx", "1xxx + x0xx", "any 1110 + any 2100", "xxxx - any 3xxx", "xx1x", "0000"]
JOKERS = fc.Hand.from_mask(fc.Hand(fc.Deck("two_jokers")).mask & ~STANDARD.mask)


def all_deals(cards, sizes):
    deals = [()]
    for size in sizes:
        deals = [
            (*deal, sum(chosen))
            for deal in deals
            for chosen in combinations([card for card in cards if not card & sum(deal)], size)
        ]
    return np.array(deals, np.uint64)


def random_table(rng):
    """A deck rich in honours, at times with jokers; hand sizes; and every deal of them."""
    stock = [card for card in STANDARD if card.rank >= fc.Rank.TEN] + list(JOKERS) * 2
    cards = list(dict.fromkeys(rng.sample(stock, 8)))
    sizes = rng.choice([[4], [3, 3], [2, 3, 2], [2, 2, 1, 2], [3, 0, 2], [4, len(cards) - 4]])
    sizes = sizes if sum(sizes) <= len(cards) else [2, 2]
    return cards, sizes, all_deals([fc.Hand([card]).mask for card in cards], sizes)


def random_measure(rng, cards, seats, depth):
    one, other = (hand(rng.randrange(seats)) for _ in range(2))
    some, suit = rng.sample(cards, rng.randint(1, 4)), rng.choice(list(fc.Suit))
    if depth == 0:
        weights = [rng.choice([-2, 1, 3, 0.5, 0.1, 0.2]) for _ in range(3)]
        return rng.choice(
            [
                *(one.points, one.losers, one.count(some), one.count(suit), one.weigh(weights)),
                *(one.points + other.points, one.count(suit) + other.count(suit)),
                one.losers - other.losers,
            ]
        )
    left = random_measure(rng, cards, seats, depth - 1)
    right = rng.choice(
        [
            rng.choice([-2, 2, 3, 0.5, 0.3]),
            random_measure(rng, cards, seats, depth - 1),
            one.has(some[:1]),
        ]
    )
    join = rng.choice([operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod])
    if join in (operator.floordiv, operator.mod):
        right = right + (right == 0)
    try:
        return join(left, right)
    except TypeError:  # Only whole numbers divide.
        return right - left


def random_condition(rng, cards, seats, deals, depth):
    if depth:
        left, right = (
            random_condition(rng, cards, seats, deals, rng.randrange(depth)) for _ in "ab"
        )
        return rng.choice([left & right, left & right, left | right, ~left | right, left & ~right])
    one, some = hand(rng.randrange(seats)), rng.sample(cards, rng.randint(1, 2))
    if rng.random() < 0.4:
        return rng.choice([one.has(some), one.count(some) == 0, one.shape(rng.choice(SHAPES))])
    measure = random_measure(rng, cards, seats, rng.randrange(3))
    a_real_value = rng.choice(measure.of(deals).tolist())
    bound = rng.choice([a_real_value, a_real_value, random_measure(rng, cards, seats, 0)])
    return rng.choice(COMPARISONS)(measure, bound)
