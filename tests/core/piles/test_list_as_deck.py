"""Any CardList serves as a deck."""

import pytest
from helpers import text
from reference import Reference

import fastcards as fc

CARDS = fc.CardList("As 2c As JK 2c As 7h", readonly=True)


@pytest.mark.parametrize("size", [0, 1, 7, 52, 108, 1500])
def test_every_way_to_shuffle_it_gives_the_specified_cards(size):
    cards = fc.CardList((list(CARDS) * size)[:size])
    expected = bytes(Reference(5).shuffle(0, cards.codes()))
    filled = fc.CardList()
    filled.fill_shuffled(cards, rng=5)
    assert filled.codes() == fc.Deck(cards, rng=5).codes() == expected
    assert fc.Shoe(1, burn=0, rng=5, deck=cards).codes() == expected
    assert fc.bulk.shuffles(3, cards, rng=5)[0].tobytes() == expected[::-1]


def test_it_is_one_pack_in_its_own_order():
    assert fc.Deck(CARDS, shuffled=False) == CARDS
    assert fc.Deck(CARDS, packs=2, without="As", shuffled=False) == CARDS[1:] + CARDS
    with pytest.raises(fc.FullError, match="10000 packs"):
        fc.Deck(CARDS, packs=10_000)


def test_a_reset_does_not_see_later_changes_to_the_list():
    cards = fc.Deck.stacked("As As Kd")
    deck = fc.Deck(cards, shuffled=False)
    cards.clear()
    deck.reset()
    assert text(deck) == "Kd As As"


def test_filling_starts_it_again_as_needed():
    cards = fc.CardList()
    for count, expected in [(None, CARDS), (2, CARDS[:2]), (9, CARDS + CARDS[:2])]:
        cards.fill(count, CARDS)
        assert cards == expected
    with pytest.raises(fc.FullError):
        cards.fill(2**70, CARDS)
    with pytest.raises(fc.BadValueError, match="no cards"):
        cards.fill(1, fc.CardList())
    with pytest.raises(fc.DuplicateError, match="As"):
        fc.CardList(unique=True).fill(deck=CARDS)


@pytest.mark.parametrize(
    "deal",
    [
        lambda deck: fc.deal([1, 2], deck, rng=1),
        lambda deck: fc.bulk.deals(2, [1, 2], deck, rng=1).tolist(),
        lambda deck: fc.Dealer([fc.Seat(2)], deck).deal(rng=1),
    ],
)
def test_hands_are_dealt_from_it_only_if_it_has_no_repeats(deal):
    assert deal(fc.CardList("As 2c JK 7h")) == deal(fc.Hand("As 2c JK 7h"))
    with pytest.raises(fc.BadValueError, match=r"has As more than once.*deal_hands"):
        deal(CARDS)
