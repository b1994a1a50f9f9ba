"""Cutting a deck, putting cards back, recycling discards, and joining lists."""

import pickle
import random
from collections import deque
from itertools import permutations

import pytest
from helpers import assert_uniform, text
from reference import Reference

import fastcards as fc
from fastcards import blackjack

MOST = 65_536


def top_first(deck):
    return text(reversed(deck))


@pytest.mark.parametrize(
    ("count", "order"), [(0, "As Kd 7h"), (1, "Kd 7h As"), (2, "7h As Kd"), (3, "As Kd 7h")]
)
def test_a_cut_moves_the_top_cards_to_the_bottom(count, order):
    deck = fc.Deck.stacked("As Kd 7h", rng=1)
    deck.cut(count)
    assert top_first(deck) == order
    assert deck.rng.to_state() == fc.Rng(1).to_state()


def test_a_random_cut_is_fair_and_always_moves_a_card():
    deck = fc.Deck.stacked("2c 3c 4c 5c 6c", rng=1)

    def top_after_cut():
        deck.reset()
        deck.cut()
        return str(deck[-1])

    assert_uniform([top_after_cut() for _ in range(400)], ["3c", "4c", "5c", "6c"])


@pytest.mark.parametrize("kind", [str, str.split, fc.CardList, lambda cards: [*fc.CardList(cards)]])
def test_cards_are_put_back_top_first(kind):
    deck = fc.Deck.stacked("7h")
    deck.put_top(kind("As Kd"))
    deck.put_bottom(kind("2c 3c"))
    deck.put_top(fc.Card("Qs"))
    deck.put_bottom(kind(""))
    assert top_first(deck) == "Qs As Kd 7h 2c 3c"


def test_recycling_is_fair_and_leaves_the_stock_on_top():
    rng = fc.Rng(1)

    def recycled():
        deck, discards = fc.Deck.stacked("As Kd", rng), fc.CardList("2c 3c 4c 5c")
        deck.recycle(discards, keep=1)
        assert (text(deck.deal(2)), text(discards)) == ("As Kd", "5c")
        return tuple(deck)

    assert_uniform([recycled() for _ in range(300)], permutations(fc.CardList("2c 3c 4c")))


@pytest.mark.parametrize("size", [0, 1, 2, 31, 52, 104, 1500])
@pytest.mark.parametrize("keep", [0, 1, 40, 2**70])
def test_seeded_moves_follow_the_specification(size, keep):
    reference, deck, discards = Reference(size), fc.Deck.stacked("As Kd", size), fc.CardList()
    discards.fill(size)
    stock, kept = reference.recycle(0, list(deck), list(discards), keep)
    deck.recycle(discards, keep)
    assert (list(deck), list(discards)) == (stock, kept)
    deck.cut()
    assert list(deck) == (stock := reference.cut(stock))
    deck.recycle(deck, keep=1)
    assert list(deck) == reference.shuffle(1, stock[:-1]) + stock[-1:]


@pytest.mark.parametrize(
    ("set_up", "call", "error", "message"),
    [
        ("", "deck.cut(4)", fc.OutOfCardsError, "cannot cut 4 cards with 3 left"),
        ("", "deck.cut(2**70)", fc.OutOfCardsError, "cannot cut"),
        ("", "deck.cut(-1)", fc.BadValueError, "count"),
        ("deck.deal(2)", "deck.cut()", fc.OutOfCardsError, "at least 2 cards"),
        ("deck.readonly = True", "deck.cut()", fc.ReadOnlyError, "list is read-only"),
        ("deck.readonly = True", "deck.cut(1)", fc.ReadOnlyError, "list is read-only"),
        ("deck.readonly = True", "deck.put_top(deck.dealt)", fc.ReadOnlyError, "list is read"),
        ("deck.readonly = True", "deck.recycle(pile)", fc.ReadOnlyError, "list is read-only"),
        ("deck.readonly = True", "deck.recycle(deck)", fc.ReadOnlyError, "list is read-only"),
        ("pile.readonly = True", "deck.recycle(pile)", fc.ReadOnlyError, "discards are read-only"),
        ("deck.unique = True", "deck.put_bottom(deck.dealt * 2)", fc.DuplicateError, "twice"),
        ("deck.unique = True", "deck.recycle(pile)", fc.DuplicateError, "2c would be"),
        ("deck.fill(MOST)", "deck.put_top(deck.dealt)", fc.FullError, "do not fit"),
        ("deck.fill(MOST - 3)", "deck.recycle(pile)", fc.FullError, "do not fit"),
        (
            "pile.fill(MOST); pile.clear(); pile.fill(1)",
            "deck.recycle(pile)",
            fc.FullError,
            "a shoe deals at most",
        ),
        ("", "deck.put_top('As nonsense')", fc.ParseError, "nonsense"),
        ("", "deck.recycle(pile, -1)", fc.BadValueError, "keep"),
        ("", "deck.recycle(list(pile))", fc.BadTypeError, "must be a CardList"),
    ],
)
def test_a_refusal_changes_neither_list_nor_the_generator(set_up, call, error, message):
    deck = fc.Shoe(1, rng=1, deck=fc.Hand("As Ks Qs Js Ts"))
    pile = fc.Shoe(4, burn=0, rng=2, deck=fc.Hand("2c"))
    names = {"deck": deck, "pile": pile, "MOST": MOST}
    deck.draw()
    exec(set_up, names)
    before = deck.to_state(), pile.to_state()
    with pytest.raises(error, match=message):
        eval(call, names)
    assert (deck.to_state(), pile.to_state()) == before


@pytest.mark.parametrize("call", ["a.cut(0)", "a.put_top([])", "a.recycle(b)", "b.recycle(a, 1)"])
def test_a_move_clears_the_flags_that_it_outdates(call):
    a = fc.Deck()
    a.sort()
    a.set_flag(1)
    a.set_flag(1, ephemeral=True)
    eval(call, {"a": a, "b": fc.Deck()})
    assert (a.is_sorted, a.has_flag(1, ephemeral=True), a.has_flag(1)) == (False, False, True)


def test_putting_a_deal_back_undoes_it():
    shoe = fc.Shoe(2, rng=1, deck="euchre")
    shoe.deal(20)
    before = shoe.to_state()
    shoe.put_top(shoe.deal(20))
    assert shoe.to_state() == before


def test_a_shoe_accounts_for_every_card():
    chooser, shoe = random.Random(1), fc.Shoe(2, burn=3, rng=1, deck=fc.Hand("As Kd 7h 2c 3c"))
    whole, held = sorted(shoe + shoe.burned), fc.CardList(shoe.burned)
    for _ in range(200):
        held += shoe.deal(chooser.randint(0, len(shoe)))
        keep = chooser.randint(0, len(held))
        if put := chooser.choice([shoe.put_top, shoe.put_bottom, None]):
            put(held[keep:])
            held.truncate(keep)
        else:
            shoe.recycle(held, keep)
        assert sorted(shoe + shoe.burned + shoe.dealt) == whole
        assert blackjack.running_count(shoe) == blackjack.running_count(shoe.dealt)
        assert fc.Shoe.from_state(shoe.to_state()).to_state() == shoe.to_state()


def test_a_shoe_burns_as_many_as_before_once_its_burned_cards_went_back():
    shoe = fc.Shoe(1, burn=3, rng=1)
    burned, dealt = shoe.burned, shoe.deal(2)
    shoe.put_bottom([burned[1], "JK"])
    for each in (pickle.loads(pickle.dumps(shoe)), shoe):
        assert (each.burned, each.dealt, len(each)) == (burned[::2], dealt, 49)
        each.reset()
        assert (len(each.burned), len(each)) == (3, 49)


def test_a_shoe_as_the_discards_records_what_leaves_it():
    shoe = fc.Shoe(1, rng=1)
    shoe.recycle(shoe)
    assert shoe.dealt == []
    coming = shoe.peek(51)
    fc.Deck().recycle(shoe, keep=2)
    assert (shoe.peek(2), shoe.dealt) == (coming[:2], coming[2:])


@pytest.mark.parametrize("kind", [str, fc.Hand, fc.Card, fc.CardList, lambda card: (card,)])
def test_a_sum_is_a_new_list_with_no_flags(kind):
    cards = fc.CardList("As Kd", capacity=2, unique=True)
    cards.set_flag(1)
    cards.readonly = True
    assert (cards + kind("As")).to_state() == fc.CardList("As Kd As").to_state()
    assert (kind("As") + cards).to_state() == fc.CardList("As As Kd").to_state()


def test_sums_of_decks_and_their_limit():
    deck = fc.Deck()
    assert type(deck + deck) is fc.CardList
    assert list(deck + deck) == list(deck + list(deck)) == 2 * list(deck)
    deck.fill(MOST)
    assert len(deck + "") == MOST
    with pytest.raises(fc.FullError):
        deck + "As"
    with pytest.raises(TypeError, match="unsupported operand"):
        deck + 1


@pytest.mark.parametrize("kind", [list, deque, fc.CardList, fc.Deck.stacked])
def test_adding_in_place_keeps_the_object(kind):
    held = same = kind([fc.Card("As")])
    held += fc.CardList("Kd")
    assert held is same
    assert text(held) == "As Kd"


@pytest.mark.parametrize("make_rng", [int, fc.Rng, random.Random])
@pytest.mark.parametrize(
    "move",
    [
        lambda deck, rng: deck.cut(rng=rng),
        lambda deck, rng: deck.recycle(fc.CardList("2c 3c 4c 5c 6c 7c"), 1, rng),
        lambda deck, rng: deck.recycle(deck, rng=rng),
    ],
)
def test_a_move_may_be_given_another_generator(move, make_rng):
    deck, expected = fc.Deck(shuffled=False, rng=1), fc.Deck(shuffled=False, rng=make_rng(2))
    move(deck, make_rng(2))
    move(expected, None)
    assert list(deck) == list(expected)
    assert deck.rng.to_state() == fc.Rng(1).to_state()


def test_a_refused_move_leaves_another_librarys_generator_alone():
    deck, discards, rng = fc.Deck.stacked("As"), fc.CardList("2c", readonly=True), random.Random(1)
    with pytest.raises(fc.OutOfCardsError):
        deck.cut(rng=rng)
    with pytest.raises(fc.ReadOnlyError):
        deck.recycle(discards, rng=rng)
    assert rng.getstate() == random.Random(1).getstate()
    with pytest.raises(fc.BadTypeError):
        deck.cut(1, rng=1.5)
