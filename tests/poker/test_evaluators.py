"""The core's evaluator of each game, against the twin's."""

from array import array

import pytest

import fastcards as fc
from fastcards.poker._backend import poker_core
from fastcards.poker._backend import twin as twin
from fastcards.poker._backend.records import GAMES, NO_LOW, OMAHA_HI_LO

pytestmark = pytest.mark.skipif(poker_core is twin, reason="compares C with the twin")


def deals_of_mixed_sizes(game, count):
    """Half come from a few ranks, so that full houses, straight flushes and lows are common."""
    rng = fc.Rng(game.number)
    whole_deck = fc.Hand.from_mask(game.deck)
    few_ranks = fc.Hand(card for card in whole_deck if card.rank in (14, 2, 3, 4, 5, 6, 7, 8, 9))
    for row in range(count):
        deck = fc.Deck(few_ranks if row % 2 else whole_deck, rng=rng)
        deck.shuffle()
        hole_cards = 4 + rng.below(3) if game.is_omaha else 2
        yield fc.Hand(deck.deal(hole_cards)).mask, fc.Hand(deck.deal(3 + rng.below(3))).mask


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_values_are_those_of_the_twin(game):
    deals = list(deals_of_mixed_sizes(game, 701))
    expected = [twin.value(game.number, hole, board) for hole, board in deals]
    assert [poker_core.value(game.number, hole, board) for hole, board in deals] == expected
    holes, boards = (array("Q", masks) for masks in zip(*deals, strict=True))
    found = array("i", [0] * len(deals))
    assert poker_core.values(game.number, holes, boards, found)
    assert found.tolist() == expected


def test_lows_are_those_of_the_twin():
    deals = list(deals_of_mixed_sizes(OMAHA_HI_LO, 700))
    expected = [twin.low(*deal) for deal in deals]
    assert 100 < expected.count(NO_LOW) < 600
    assert [poker_core.low(*deal) for deal in deals] == expected
