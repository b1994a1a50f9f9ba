"""Joint events, since a wrong dealer can get every single-card rate right."""

from itertools import combinations, permutations
from math import comb

import numpy as np
import pytest
from helpers import assert_rate, assert_uniform, by_backend

import fastcards as fc

FOUR = fc.Hand("2c 7d Kh As")
ORDERS = [bytes(order) for order in permutations(FOUR.codes())]
TRIALS = by_backend(24_000, 6_000)


@pytest.mark.parametrize("method", ["fisher-yates", "draw", "sort"])
def test_all_orders_by_each_method(method):
    deck, seen = fc.Deck(FOUR, shuffled=False, rng=1), []
    for _ in range(TRIALS):
        deck.reset()
        deck.shuffle(method=method)
        seen.append(deck.codes())
    assert_uniform(seen, ORDERS)


def test_all_orders_by_pop_random():
    deck, seen = fc.Deck(FOUR, shuffled=False, rng=1), []
    for _ in range(TRIALS):
        deck.reset()
        seen.append(bytes(deck.pop_random().code for _ in range(4)))
    assert_uniform(seen, ORDERS)


def test_all_orders_in_bulk():
    assert_uniform(map(bytes, fc.bulk.shuffles(TRIALS, FOUR, rng=1)), ORDERS)


def test_all_small_deals():
    deck = fc.Hand("2c 3c 7d Kh As")
    possible = [
        (fc.Hand(two).mask, fc.Hand(one).mask)
        for two in combinations(deck, 2)
        for one in deck - fc.Hand(two)
    ]
    assert_uniform(map(tuple, fc.bulk.deals(TRIALS, (2, 1), deck, rng=1).tolist()), possible)


def test_all_samples_and_subsets():
    rng = fc.Rng(1)
    assert_uniform([FOUR.sample(2, rng) for _ in range(2000)], map(fc.Hand, combinations(FOUR, 2)))
    subsets = [fc.Hand(cards) for k in range(5) for cards in combinations(FOUR, k)]
    assert_uniform([FOUR.random_subset(rng) for _ in range(2000)], subsets)


def test_one_hand_holds_all_four_aces():
    chance, trials = 4 * comb(48, 9) / comb(52, 13), by_backend(4_000_000, 20_000)
    assert round(100 * chance, 4) == 1.0564
    aces = np.uint64(fc.Hand("Ac Ad Ah As").mask)
    assert_rate((fc.bulk.deals(trials, rng=1) & aces == aces).sum(), trials, chance)


def test_without_does_not_bias_the_last_copy():
    rng, two = fc.Rng(1), fc.Hand("As Kd")
    places = [fc.Deck(two, 2, without="As", rng=rng).index("As") for _ in range(1500)]
    assert_uniform(places, range(3))
