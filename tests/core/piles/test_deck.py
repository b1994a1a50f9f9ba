import copy
from array import array
from collections import Counter, deque

import numpy as np
import pytest
from helpers import STANDARD, text

import fastcards as fc


@pytest.mark.parametrize(
    ("name", "distinct", "packs", "ranks"),
    [
        ("standard", 52, 1, "23456789TJQKA"),
        ("one_joker", 53, 1, "23456789TJQKA"),
        ("two_jokers", 54, 1, "23456789TJQKA"),
        ("skat", 32, 1, "789TJQKA"),
        ("pan", 40, 8, "234567JQKA"),
        ("pan_joker", 41, 1, "234567JQKA"),
        ("pinochle", 24, 2, "9TJQKA"),
        ("spanish", 40, 1, "234567JQKA"),
        ("italian", 40, 1, "234567JQKA"),
        ("euchre", 24, 1, "9TJQKA"),
        ("short", 36, 1, "6789TJQKA"),
        ("canasta", 54, 2, "23456789TJQKA"),
    ],
)
def test_deck_types(name, distinct, packs, ranks):
    kind = fc.DeckType(name)
    jokers = ["JK", "JR"][: distinct - 4 * len(ranks)]
    assert kind.cards == fc.Hand([rank + suit for rank in ranks for suit in "cdhs"] + jokers)
    assert Counter(fc.Deck(kind)) == dict.fromkeys(kind.cards, packs)
    assert fc.Deck(name.upper(), 3, rng=1) == fc.Deck(kind.cards, 3, rng=1)


def test_dealing_is_from_the_top():
    deck = fc.Deck.stacked("As Kd 7h 2c 3c 4c 5c 6c")
    assert deck[-1] is fc.Card("As")
    assert text(deck.peek(2)) == "As Kd"
    assert deck.draw() is fc.Card("As")
    assert deck.deal(2) == [fc.Card("Kd"), fc.Card("7h")]
    assert deck.deal(0) == deck.peek(0) == []
    assert list(map(text, deck.deal_hands(2, 2))) == ["2c 4c", "3c 5c"]
    deck.reset()
    assert text(deck.deal(8)) == "As Kd 7h 2c 3c 4c 5c 6c"
    for take in deck.draw, deck.pop, deck.pop_random:
        with pytest.raises(fc.OutOfCardsError, match="0 left"):
            take()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda d: d.deal(53), fc.OutOfCardsError, "53 cards with 52 left"),
        (lambda d: d.deal(10**30), fc.OutOfCardsError, "52 left"),
        (lambda d: d.deal(-1), ValueError, "at least 0"),
        (lambda d: d.deal(2.0), TypeError, "integer"),
        (lambda d: d.peek(53), fc.OutOfCardsError, "52 left"),
        (lambda d: d.deal_hands(4, 14), fc.OutOfCardsError, "56 cards"),
        (lambda d: d.shuffle(method="riffle"), ValueError, "fisher-yates"),
        (lambda d: d.pop(52), fc.BadIndexError, "index 52"),
        (lambda d: fc.deal((26, 27), rng=d.rng), fc.OutOfCardsError, "53 cards.*52"),
        (lambda d: fc.deal((-1,), rng=d.rng), ValueError, "size"),
        (lambda d: fc.deal(5, rng=d.rng), TypeError, "each hand"),
        (lambda d: fc.deal((5,), "pinochle", d.rng), ValueError, "2 of each"),
        (lambda d: fc.Deck("tarot", rng=d.rng), ValueError, "'standard'.*'tarot'"),
        (lambda d: fc.Deck(packs=0, rng=d.rng), ValueError, "packs"),
        (lambda d: fc.Deck(without="As As", rng=d.rng), fc.NotFoundError, "no As left"),
        (lambda d: fc.shuffle((1, 2), d.rng), TypeError, "mutable"),
        (lambda d: fc.shuffle({0: 1}, d.rng), TypeError, "mutable"),
        (lambda d: fc.shuffle(np.broadcast_to(1, 3), d.rng), fc.ReadOnlyError, "read-only"),
    ],
)
def test_a_refusal_changes_neither_cards_nor_generator(call, error, words):
    deck = fc.Deck(rng=1)
    with pytest.raises(error, match=words):
        call(deck)
    assert deck.to_state() == fc.Deck(rng=1).to_state()


def test_reset_is_as_built_and_shuffles_anew():
    deck = fc.Deck("two_jokers", packs=2, without="As JK JK", rng=1)
    first = list(deck)
    deck.deal(9)
    deck.reset()
    assert list(deck) != first
    assert Counter(deck) == Counter(first)
    assert [deck.count(card) for card in ("As", "JK", "JR")] == [1, 0, 2]


def test_shuffle_takes_only_the_cards_left():
    deck = fc.Deck(rng=1)
    hand = fc.Hand(deck.deal(5))
    deck.shuffle()
    assert fc.Hand(deck) == STANDARD - hand


def test_copy_shares_the_generator_and_deepcopy_clones_it():
    deck = fc.Deck(rng=1)
    clone, *rollouts = copy.deepcopy(deck), deck.copy(), copy.copy(deck)
    for each in clone, *rollouts:
        assert each == deck
        each.shuffle()
    assert clone == rollouts[0] != rollouts[1] != deck


def test_sealed_moves_the_cards():
    deck = fc.Deck.stacked("As JK As")
    next_card = deck.sealed()
    assert len(deck) == 0
    deck.reset()
    assert text(iter(next_card, None)) == "As JK As"
    assert next_card() is None


def test_repr_hides_the_order():
    assert repr(fc.Deck()) == "<Deck: 52 of 52 cards>"


def test_a_deal_parts_the_deck():
    hands = fc.deal((10, 0, 10, 2), "skat", rng=1)
    assert list(map(len, hands)) == [10, 0, 10, 2]
    assert fc.Hand(card for hand in hands for card in hand) < fc.DeckType.SKAT.cards
    assert fc.deal(()) == ()


@pytest.mark.parametrize("kind", [list, bytearray, deque, np.array, lambda c: array("i", c)])
def test_shuffle_gives_any_sequence_the_order_of_a_deck(kind):
    items = kind(list(STANDARD.codes()))
    fc.shuffle(items, 1)
    assert list(items) == list(fc.Deck(rng=1).codes())


def test_shuffle_keeps_rows_and_unique_lists_whole():
    rows, ours = np.arange(104).reshape(52, 2), fc.CardList(STANDARD, unique=True)
    fc.shuffle(rows, 1)
    fc.shuffle(ours, 1)
    assert list(ours) == list(fc.Deck(rng=1)) == [STANDARD[i // 2] for i in rows[:, 0]]
    assert (rows[:, 1] == rows[:, 0] + 1).all()


def test_a_deck_is_filled_with_its_own_cards():
    deck = fc.Deck("euchre")
    deck.fill()
    assert deck == fc.Deck("euchre", shuffled=False)
    deck.fill_shuffled(rng=3)
    assert deck == fc.Deck("euchre", rng=3)
    deck.fill(26)
    assert deck[22:] == fc.CardList("Ks As 9c Tc")
    deck.fill(deck="standard")
    assert len(deck) == 52


STACKS = [fc.Deck, fc.Shoe, fc.Pile]


@pytest.mark.parametrize("source_type", STACKS)
@pytest.mark.parametrize("target_type", STACKS)
def test_a_deck_or_pile_that_is_stacked_or_put_back_keeps_its_top(source_type, target_type):
    top_first = list(fc.CardList("As Kd 7h"))
    source = source_type.stacked(top_first)
    target = target_type.stacked(source)
    target.put_top(source)
    target.put_bottom(source)
    assert target.deal(9) == top_first * 3
