import operator
from collections.abc import Set

import numpy as np
import pytest
from helpers import ALL_CARDS, STANDARD, cards
from hypothesis import given
from hypothesis import strategies as st

import fastcards as fc

sets = st.frozensets(cards) | st.frozensets(st.sampled_from(ALL_CARDS[61:]))
ALGEBRA = [operator.or_, operator.and_, operator.sub, operator.xor]
ORDER = [operator.le, operator.lt, operator.ge, operator.gt]


@given(sets, sets)
def test_operators_match_frozenset(a, b):
    for left, right in (fc.Hand(a), fc.Hand(b)), (fc.Hand(a), b), (a, fc.Hand(b)):
        for operate in ALGEBRA:
            assert operate(left, right) == fc.Hand(operate(a, b))
        for compare in ORDER:
            assert compare(left, right) == compare(a, b)
    assert (fc.Hand(a) == fc.Hand(b)) == (a == b) == (len({fc.Hand(a), fc.Hand(b)}) == 1)
    assert fc.Hand(a).isdisjoint(fc.Hand(b)) == fc.Hand(a).isdisjoint(list(b)) == a.isdisjoint(b)


@given(sets, cards)
def test_a_card_as_operand_either_way_round(held, card):
    hand = fc.Hand(held)
    assert (card in hand) == (str(card) in hand) == (card in held)
    for operate in ALGEBRA:
        assert set(operate(hand, card)) == set(operate(hand, str(card))) == operate(held, {card})
        assert set(operate(card, hand)) == operate({card}, held)


@given(sets, st.slices(70))
def test_a_hand_is_a_sequence_in_code_order(held, part):
    hand, ordered = fc.Hand(held), sorted(held, key=lambda card: card.code)
    assert (list(hand), list(reversed(hand))) == (ordered, ordered[::-1])
    assert (len(hand), bool(hand)) == (len(held), bool(held))
    assert [hand[i] for i in range(-len(hand), len(hand))] == ordered * 2
    assert hand[part] == fc.Hand(ordered[part])
    assert fc.Hand.from_mask(hand.mask) == hand == eval(repr(hand), vars(fc))
    for index in len(hand), -len(hand) - 1, 2**70:
        with pytest.raises(fc.BadIndexError):
            hand[index]


@given(sets)
def test_suit_operations_leave_jokers_out(held):
    hand = fc.Hand(held)
    for suit, length in zip(fc.Suit, hand.suit_lengths(), strict=True):
        expected = {card for card in held if card.suit is suit and 0 < card.rank < 15}
        assert set(hand & suit) == set(suit & hand) == expected
        assert set(hand - suit) == held - expected
        assert length == len(expected)


def test_a_hand_is_a_set_that_equals_only_hands():
    hand = fc.Hand("As")
    assert isinstance(hand, Set)
    assert hand not in ({fc.Card("As")}, "As", hand.mask, fc.CardList("As"))


def test_spans():
    assert range(2, 7) * fc.CLUBS == fc.Hand.span("2c", "6c") == fc.Hand("2c 3c 4c 5c 6c")
    assert np.arange(2, 4) * fc.CLUBS == fc.Hand([np.int8(2) * fc.CLUBS, "3c"])
    assert fc.Hand() | fc.HEARTS == STANDARD & fc.HEARTS
    assert fc.Card("As") | fc.Card("Kd") == fc.Hand("Kd As")


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: fc.Hand("As Kd As"), fc.DuplicateError, "As"),
        (lambda: fc.Hand([*ALL_CARDS, "Kd"]), fc.DuplicateError, "Kd"),
        (lambda: fc.Hand([1, 2]), TypeError, "from_code"),
        (lambda: fc.Hand("As") | 4, TypeError, "from_code"),
        (lambda: fc.Hand.from_mask(2**64), ValueError, "mask"),
        (lambda: fc.Hand.from_mask(-1), ValueError, "mask"),
        (lambda: fc.Hand.span("2c", "6d"), ValueError, "one suit"),
        (lambda: fc.Hand().choice(), fc.OutOfCardsError, "empty hand"),
        (lambda: fc.Hand("As").sample(2), fc.OutOfCardsError, "2 cards from a hand of 1"),
    ],
)
def test_bad_hands(call, error, words):
    with pytest.raises(error, match=words):
        call()


@given(sets.filter(bool), st.integers(0, 99))
def test_choice_is_the_card_at_the_next_number(held, seed):
    hand, rng, twin_rng = fc.Hand(held), fc.Rng(seed), fc.Rng(seed)
    assert [hand.choice(rng) for _ in range(9)] == [
        hand[twin_rng.below(len(hand))] for _ in range(9)
    ]
    assert hand.choice(seed) is hand.choice(rng=fc.Rng(seed))
    assert hand.choice() in hand
