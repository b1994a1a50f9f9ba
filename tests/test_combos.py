from itertools import combinations
from math import comb

import numpy as np
import pytest
from helpers import assert_uniform, cards
from hypothesis import given
from hypothesis import strategies as st

import fastcards as fc
from fastcards.combos import Combinations

EVERYTHING = fc.Hand.from_mask(2**64 - 1)


@given(st.sets(cards, max_size=9), st.integers(0, 6), st.slices(40))
def test_colex_order_against_itertools(held, k, part):
    ours = Combinations(held, k)
    expected = sorted(map(fc.Hand, combinations(held, k)), key=lambda hand: hand.mask)
    assert list(ours) == [ours[i] for i in range(len(ours))] == expected
    assert ours[part] == expected[part]
    assert [ours.index(hand) for hand in expected] == list(range(len(expected)))
    assert ours.masks(3, 20).tolist() == [hand.mask for hand in expected[3:20]]


@given(st.integers(0, 64), st.data())
def test_ranks_are_exact_for_all_64_cards(k, data):
    ours = Combinations(EVERYTHING, k)
    assert len(ours) == comb(64, k)
    for index in data.draw(st.integers(0, len(ours) - 1)), len(ours) - 1:
        hand = ours[index]
        assert sum(comb(code, i) for i, code in enumerate(hand.codes(), 1)) == index
        assert (len(hand), ours.index(hand)) == (k, index)
        assert ours.masks(index, index + 70).tolist() == [h.mask for h in ours[index : index + 70]]


@pytest.mark.native
def test_all_five_card_hands():
    masks = Combinations("standard", 5).masks()
    assert len(masks) == 2_598_960
    assert (masks[1:] > masks[:-1]).all() and (np.bitwise_count(masks) == 5).all()
    assert np.bitwise_or.reduce(masks) == fc.DeckType.STANDARD.cards.mask


def test_random_is_uniform():
    ours, rng = Combinations("As Kd 7h 2c 3c", 2), fc.Rng(1)
    assert_uniform([ours.random(rng) for _ in range(2000)], ours)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda c: c[3], fc.BadIndexError),
        (lambda c: c[-4], fc.BadIndexError),
        (lambda c: c.index("As"), fc.NotFoundError),
        (lambda c: c.index("As 2c"), fc.NotFoundError),
        (lambda c: Combinations("As", 2).random(), fc.BadIndexError),
        (lambda c: Combinations("As As", 1), fc.DuplicateError),
        (lambda c: Combinations("As", -1), ValueError),
        (lambda c: Combinations(EVERYTHING, 32).masks(), MemoryError),
    ],
)
def test_refusals(call, error):
    with pytest.raises(error):
        call(Combinations("As Kd 7h", 2))


@pytest.mark.parametrize(
    "where", [slice(None), slice(None, None, -1), slice(1100, 7, -1), slice(9, 9)]
)
def test_runs_of_hands_cross_blocks_in_either_direction(where):
    hands = Combinations(fc.deal([13], rng=1)[0], 5)
    one_by_one = [hands[index] for index in range(len(hands))]
    assert hands[where] == one_by_one[where]
    assert list(reversed(hands)) == one_by_one[::-1]
