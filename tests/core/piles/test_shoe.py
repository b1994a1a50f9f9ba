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


@pytest.mark.parametrize(
    ("call", "dealt"),
    [
        ("del shoe[-1]", "5c"),
        ("del shoe[-1:]", "5c"),
        ("del shoe[::2]", "4c 2c"),
        ("del shoe[::-2]", "5c 3c"),
        ("shoe.remove(fc.Card('3c'))", "3c"),
        ("shoe.remove('3c')", "3c"),
        ("shoe.truncate(2)", "5c 4c"),
        ("shoe.clear()", "5c 4c 3c 2c"),
        ("shoe.sealed()", ""),
        ("draw = shoe.sealed(); draw(); draw()", "5c 4c"),
        ("draw = shoe.sealed(); draw(); shoe.reset(); draw()", ""),
        ("shoe.replace(0, 'As')", ""),
        ("shoe[:2] = 'As'", ""),
        ("shoe.fill_shuffled()", ""),
    ],
)
def test_cards_taken_out_are_dealt_and_cards_overwritten_are_not(call, dealt):
    shoe = fc.Shoe(rng=1)
    shoe.copy_from("2c 3c 4c 5c")
    exec(call, {"fc": fc, "shoe": shoe})
    assert shoe.dealt == list(fc.CardList(dealt))
    assert fc.blackjack.running_count(shoe) == len(dealt.split())  # Hi-Lo counts each as 1.


@pytest.mark.parametrize("call", ["shoe.clear()", "shoe.remove('As')", "del shoe[:1]"])
def test_no_card_leaves_a_shoe_whose_record_is_full(call):
    shoe = fc.Shoe(1, burn=0, rng=1)
    shoe.fill(65_536)
    shoe.clear()
    shoe.append("As")
    with pytest.raises(fc.FullError, match="between resets"):
        exec(call, {"shoe": shoe})
    assert str(shoe) == "As"


def test_a_notebook_does_not_show_the_order():
    assert fc.Deck()._repr_html_() is fc.Shoe()._repr_html_() is None


@pytest.mark.parametrize("method", ["fill", "fill_shuffled"])
def test_a_shoe_that_is_filled_with_its_own_cards_starts_a_new_record(method):
    shoe = fc.Shoe(2, burn=3, rng=1)
    shoe.deal(10)
    getattr(shoe, method)()
    assert sorted(shoe) == sorted(fc.Deck(packs=2))
    assert shoe.dealt == shoe.burned == []
    drawn = shoe.deal(2)
    assert shoe.dealt == fc.Shoe.from_state(shoe.to_state()).dealt == drawn
