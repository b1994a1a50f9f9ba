"""Expected results are from each game's published rules."""

import copy
import pickle

import numpy as np
import pytest
from helpers import STANDARD, text
from hypothesis import given
from hypothesis import strategies as st

import fastcards as fc

EUCHRE = fc.Order("9TJQKA", trump=fc.HEARTS, high_trumps="Jh Jd")
WITH_JOKER = fc.Order("9TJQKA", trump="hearts", high_trumps="JK Jh Jd")
JACKS = "Jc Js Jh Jd"
SKAT = fc.Order("789QKTA", trump=fc.SPADES, high_trumps=JACKS, suits="dhsc")
GRAND = fc.Order("789QKTA", high_trumps=JACKS, suits="dhsc")
PINOCHLE = fc.Order("9JQKTA", trump=fc.SPADES)
BIG_TWO = fc.Order("3456789TJQKA2", suits="dchs")

# Text goes through the wrapper, and Cards through the shortcuts.
both_forms = pytest.mark.parametrize("form", [str, lambda cards: list(fc.CardList(cards))])


@both_forms
@pytest.mark.parametrize(
    ("order", "trick", "index"),
    [
        (EUCHRE, "Ah Jd Kh 9h", 1),
        (EUCHRE, "Jd Ah Jh Ad", 2),
        (EUCHRE, "Ad Jd Kd", 1),
        (EUCHRE, "9c As Jc Ts", 2),
        (EUCHRE, "Ac 9h", 1),
        (WITH_JOKER, "Jh JK Jd", 1),
        (WITH_JOKER, "As 9s JK", 2),
        (SKAT, "As Jd Ts", 1),
        (SKAT, "Jd Jh Jc", 2),
        (SKAT, "Kh Th Ac", 1),
        (GRAND, "7h As Jd", 2),
        (GRAND, "7h As Ac", 0),
        (PINOCHLE, "Th Ah Ah Kh", 1),
        (PINOCHLE, "Ah 9s 9s Ah", 1),
        (PINOCHLE, "Qd", 0),
    ],
)
def test_who_wins(form, order, trick, index):
    assert order.winner(form(trick)) == index


@both_forms
@pytest.mark.parametrize(
    ("order", "hand", "led", "allowed"),
    [
        (EUCHRE, "Jd Ad 9c", "9h", "Jd"),
        (EUCHRE, "Jd Ad 9c", "9d", "Ad"),
        (EUCHRE, "Jd 9c", "9d", "Jd 9c"),
        (EUCHRE, "Th Ad", "Jd", "Th"),
        (WITH_JOKER, "JK As", "9h", "JK"),
        (WITH_JOKER, "JK As", "9s", "As"),
        (SKAT, "Jh 7s Ah", "Jd", "Jh 7s"),
        (GRAND, "Jh 7d Ah", "Jd", "Jh"),
        (GRAND, "Jh 7d", "Ah", "Jh 7d"),
        (PINOCHLE, "Ah Ah 9s", "Qh", "Ah"),
    ],
)
def test_what_may_be_played(form, order, hand, led, allowed):
    assert order.playable(form(hand), fc.Card(led)) == order.playable(hand, led) == fc.Hand(allowed)
    assert set(order.playable(form(hand), None)) == set(fc.CardList(hand))


def test_the_suit_that_a_card_follows():
    for form in str, fc.Card:
        assert [EUCHRE.suit_of(form(card)) for card in ("Jd", "Ad", "9h")] == [
            fc.HEARTS,
            fc.DIAMONDS,
            fc.HEARTS,
        ]
        assert WITH_JOKER.suit_of(form("JK")) is fc.HEARTS
        assert GRAND.suit_of(form("Jc")) is None


@pytest.mark.parametrize(
    ("key", "ordered"),
    [
        (EUCHRE.by_suit, "Jc Ac 9d Ad Js 9h Ah Jd Jh"),
        (EUCHRE.by_rank, "9d Jc Js Ac Ad 9h Ah Jd Jh"),
        (GRAND.by_suit, "Kd Td 7h As 7c Jd Jh Js Jc"),
        (BIG_TWO.by_rank, "3d 3c 3h 3s Kd As 2d 2s"),
        (BIG_TWO.by_suit, "3d 2d 4c 3h As 2s"),
    ],
)
def test_sorting(key, ordered):
    assert text(sorted(fc.Hand(ordered), key=key)) == ordered
    assert sorted(set(ordered.split()), key=key) == ordered.split()


@given(st.lists(st.sampled_from(list(STANDARD)), min_size=1), st.sampled_from([None, *fc.Suit]))
def test_plain_tricks_against_the_rule_written_out(trick, trump):
    best = max(trick, key=lambda card: (card.suit is trump, card.suit is trick[0].suit, card.rank))
    assert fc.Order(trump=trump).winner(trick) == trick.index(best)


@pytest.mark.parametrize(
    "ranks",
    [
        "9 10 J Q K A",
        "910jqka",
        "nine, ten, jack, queen, king, ace",
        "9 < T < J < Q < K < A",
        range(9, 15),
        ["9", 10, fc.Rank.JACK, "Q", "K", "A"],
    ],
)
def test_ranks_as_people_write_them(ranks):
    assert fc.Order(ranks, trump="♥", high_trumps=["Jh", "Jd"], suits="♣ ♦ ♥ ♠") == EUCHRE


class Named(fc.Order):
    pass


def test_an_order_is_a_value():
    named = Named("9TJQKA")
    named.name = "no trumps"
    for order in EUCHRE, GRAND, BIG_TWO, named:
        for other in pickle.loads(pickle.dumps(order)), copy.copy(order):
            assert (other, hash(other), type(other)) == (order, hash(order), type(order))
        assert eval(repr(order), {"Order": fc.Order, "Named": Named}) == order != SKAT
    assert copy.deepcopy(named).name == "no trumps"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: fc.Order("9TXQ"), "'XQ' at column 3"),
        (lambda: fc.Order("9T9"), "nine twice"),
        (lambda: fc.Order(""), "no ranks"),
        (lambda: fc.Order({9, 10}), "low to high"),
        (lambda: fc.Order(range(10**15)), "16 is not a rank"),
        (lambda: fc.Order("9" * 10**6), "limit"),
        (lambda: fc.Order(suits="cdhh"), "hearts twice"),
        (lambda: fc.Order(trump="stars"), "not a suit"),
        (lambda: fc.Order(high_trumps="Jh Jh"), "Jh is given twice"),
        (lambda: EUCHRE.winner([]), "no cards"),
        (lambda: EUCHRE.winner(fc.Hand("Ah Kh")), "no order of play"),
        (lambda: EUCHRE.winner(list(fc.CardList("Ah 2c"))), "2c has no place"),
        (lambda: EUCHRE.playable(fc.Hand("Ah JK"), fc.Card("9h")), "JK.*name it in high_trumps"),
        (lambda: EUCHRE.playable(fc.Hand("Ah"), fc.Card("2h")), "2h has no place"),
        (lambda: EUCHRE.by_rank(fc.Card("2h")), "2h has no place"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(fc.CardsError, match=words):
        call()


def test_the_cards_of_a_suit():
    assert EUCHRE.cards_of("hearts") == fc.Hand("9h Th Qh Kh Ah Jd Jh")
    assert EUCHRE.cards_of(fc.DIAMONDS) == fc.Hand("9d Td Qd Kd Ad")
    assert GRAND.cards_of(None) == fc.Hand(JACKS)
    assert EUCHRE.cards_of(None) == fc.Hand()
    for order in SKAT, GRAND:
        for card in fc.DeckType.SKAT.cards:
            following = order.playable(fc.DeckType.SKAT.cards, card)
            assert order.cards_of(order.suit_of(card)) == following


@pytest.mark.parametrize("suit", ["hearts", "h", fc.HEARTS])
def test_a_suit_cannot_be_led(suit):
    with pytest.raises(fc.BadTypeError, match=r"led is the card .* cards_of"):
        EUCHRE.playable(fc.Hand("Jd 9c"), suit)


def test_an_array_of_trumps_is_refused():
    with pytest.raises(fc.BadTypeError, match="an Order each"):
        fc.Order(trump=np.array([1, 2]))


def test_ranks_written_best_first_are_refused():
    with pytest.raises(fc.BadValueError, match="from low to high"):
        fc.Order("AKQJT9")
    low_wins = fc.Order(list("AKQJT9"))
    for order in low_wins, pickle.loads(pickle.dumps(low_wins)), eval(f"fc.{low_wins!r}"):
        assert order.winner("Ah 9h") == 1


def test_notrump_may_be_named():
    assert fc.Order(trump="NT") == fc.Order(trump="no trumps") == fc.Order()
