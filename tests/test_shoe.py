from collections import Counter

import pytest

import fastcards as fc


def test_the_cut_card_only_sets_a_flag():
    shoe = fc.Shoe(rng=1)
    assert (len(shoe), len(shoe.burned), shoe.dealt) == (311, 1, [])
    shoe.deal(232)
    assert not shoe.cut_card_reached
    shoe.draw()
    assert shoe.cut_card_reached
    assert len(shoe.deal(78)) == 78
    with pytest.raises(fc.OutOfCardsError):
        shoe.draw()
    shoe.reset()
    assert (len(shoe), shoe.dealt, shoe.cut_card_reached) == (311, [], False)


def test_every_card_is_accounted_for():
    shoe = fc.Shoe(3, burn=5, rng=1, deck="two_jokers")
    for _ in range(2):
        taken = [shoe.draw(), *shoe.deal(9), shoe.pop(), shoe.pop(3), shoe.pop_random()]
        shoe.shuffle()
        shoe.peek(4)
        assert shoe.dealt == shoe.copy().dealt == taken
        everything = Counter([*shoe, *shoe.dealt, *shoe.burned])
        assert everything == dict.fromkeys(fc.DeckType.TWO_JOKERS.cards, 3)
        shoe.reset()


def test_the_burned_cards_come_off_the_top():
    shoe = fc.Shoe(2, burn=3, rng=1)
    assert shoe.burned + shoe.deal(5) == fc.Deck(packs=2, rng=1).deal(8)


def test_the_record_of_dealt_cards_has_a_limit():
    shoe = fc.Shoe(1000, burn=0, rng=1)
    shoe.extend(shoe.deal(52_000))
    with pytest.raises(fc.FullError, match="between resets"):
        shoe.deal(20_000)
    assert len(shoe) == len(shoe.dealt) == 52_000


@pytest.mark.parametrize(
    "options",
    [
        {"penetration": 75},
        {"penetration": 0},
        {"penetration": float("nan")},
        {"penetration": "0.5"},
        {"burn": -1},
        {"burn": 313},
        {"packs": 0},
    ],
)
def test_bad_shoes(options):
    with pytest.raises(fc.CardsError, match=next(iter(options))):
        fc.Shoe(**options)
