"""A seed keeps its cards, in every call that takes one and on every backend."""

import random
from hashlib import sha256

import numpy as np
import pytest
from digests import digest, released
from helpers import STANDARD

import fastcards as fc


def shuffled(method):
    deck = fc.Deck(packs=2, rng=1)
    deck.shuffle(method=method)
    return list(deck.codes())


def popped():
    deck = fc.Deck(shuffled=False, rng=1)
    return [deck.pop_random().code for _ in range(52)]


def shoe():
    cards = fc.Shoe(rng=1)
    cards.reset()
    return [card.code for card in cards.burned + cards.deal(100)]


def equity(*arguments):
    result = fc.poker.equity(*arguments, trials=2100, rng=1)
    return [result.wins, result.ties]


def draw_pair(rng, count):
    return [rng.below(1000), count]


DECKS_OF_1_0 = list(fc.DeckType)[:10]


class EmptyText(random.Random):
    """Supplies the key of the seed "", which is refused, but is part of a digest."""

    def getrandbits(self, _):
        return int.from_bytes(sha256(b"str:").digest(), "little")


SEEDS = [0, -1, 2**300, EmptyText(), "naïve ♠", b"\0"]
SINCE_1_0 = {
    "seeds": lambda: [fc.Rng(seed).below(2**64) for seed in SEEDS],
    "foreign seeds": lambda: [
        fc.Rng(seed).below(2**64) for seed in (random.Random(1), np.random.SeedSequence(1))
    ],
    "rounds": lambda: [fc.bulk.shuffles(9, rng=fc.Rng(1, rounds=r)).tolist() for r in (8, 12, 20)],
    "deck types": lambda: [fc.bulk.shuffles(9, kind, rng=1).tolist() for kind in DECKS_OF_1_0],
    "methods": lambda: [shuffled(method) for method in ("fisher-yates", "draw", "sort")],
    "pop_random": popped,
    "shoe": shoe,
    "deals": lambda: fc.bulk.deals(200, (10, 10, 10, 2), "skat", rng=1).tolist(),
    "hands": lambda: [STANDARD.sample(9, 1).mask, STANDARD.random_subset(1).mask],
    "children": lambda: [child.below(2**64) for child in fc.Rng(1).spawn(9)],
    "combination": lambda: fc.combos.Combinations("standard", 26).random(1).mask,
    "simulate": lambda: fc.simulate(draw_pair, 25, rng=1, chunk=10),
    "equity of hands": lambda: equity(["AhKh", "QsQd"]),
    "equity of ranges": lambda: equity(["QQ+, AKs", "random", "22+, A2s+"], "2c 7d Ts"),
}


@pytest.mark.parametrize("name", SINCE_1_0)
def test_the_calls_of_release_1_0(name):
    assert digest(SINCE_1_0[name]()) == released("stream-1.json")[name]


def choices():
    rng = fc.Rng(1)
    return [STANDARD.choice(rng) for _ in range(99)]


def cuts():
    deck, tops = fc.Deck(rng=1), []
    for _ in range(99):
        deck.cut()
        tops.append(deck[-1])
    return tops


def recycled(deck):
    discards = fc.CardList(deck.deal(30))
    deck.recycle(discards, keep=1)
    return [*deck, *discards]


def redeals(cards, sizes, lacks):
    rng = fc.Rng(1)
    return [[list(cards) for cards in fc.redeal(cards, sizes, lacks, rng)] for _ in range(20)]


def equity_in_game(players, game="holdem"):
    result = fc.poker.equity(players, game=game, trials=1100, rng=1)
    return [result.wins, result.ties]


WIDE_RANGE = "88+, A2s+, KTs+, Q9s+, J9s+, T9s, 98s, AJo+, KJo+, QJo"

SINCE_1_1 = {
    "choice": choices,
    "cut": cuts,
    "recycle": lambda: [recycled(fc.Deck(rng=1)), recycled(fc.Shoe(2, rng=1))],
    "forty cards": lambda: [list(fc.Deck(kind, rng=1)) for kind in ("spanish", "italian")],
    "a list as the deck": lambda: list(fc.Deck(fc.CardList("As As 2c Kd 2c 7h"), rng=1)),
    "redeal": lambda: redeals(STANDARD, [13, 13, 13], [fc.HEARTS, None, [fc.CLUBS, "As"]]),
    "redeal of repeats": lambda: redeals(fc.Deck("pinochle", rng=2), [12, 12], [fc.SPADES, None]),
    "weighted ranges": lambda: equity_in_game(["AA,KK:0.5,AKs:0.25", WIDE_RANGE, "random"]),
    "short deck": lambda: equity_in_game(["AhKh", "random"], "short_deck"),
    "omaha": lambda: equity_in_game(["AhKhQdJd", "random"], "omaha"),
    "omaha hi-lo": lambda: equity_in_game(["Ah2hKd3d", "random", "random"], "omaha_hi_lo"),
}


@pytest.mark.parametrize("name", SINCE_1_1)
def test_the_calls_of_release_1_1(name):
    assert digest(SINCE_1_1[name]()) == released("stream-1-of-1.1.json")[name]


def moves_of_a_pile(size):
    pile = fc.Pile(range(size), rng=1)
    discards = pile.deal(size // 2)
    pile.cut()
    picked = [pile.pop_random() for _ in range(3)]
    pile.recycle(discards, keep=1)
    recycled = list(pile)
    pile.shuffle()
    shuffled = list(pile)
    pile.reset()
    return [picked, discards, recycled, shuffled, list(pile)]


def choices_in_bulk():
    """One hand in three is empty."""
    masks = fc.bulk.deals(33, [1, 0, 13], rng=2)
    return fc.bulk.choice(masks, pad=-1, rng=1).tolist()


def playouts():
    """From the start, and from the middle of a trick."""
    rng, order = fc.Rng(1), fc.Order(trump=fc.SPADES, high_trumps="Jh")
    hands = fc.deal(rng=2)
    led = hands[2][0]
    later = [hand - led for hand in hands]
    return [order.playout(hands, rng=rng), order.playout(later, 2, [led], rng=rng)]


def playouts_in_bulk():
    games = fc.bulk.deals(70, [8, 8, 8], "skat", rng=2)
    return fc.Order("789JQKTA").playout_many(games, np.arange(70) % 3, rng=1).tolist()


SINCE_1_2 = {
    "pile": lambda: [moves_of_a_pile(size) for size in (9, 108, 700)],
    "pile of a mapping": lambda: list(fc.Pile({"wild": 4, "skip": 2, 7: 3}, rng=1)),
    "permutations": lambda: [
        fc.bulk.permutations(40, size, top=top, rng=1).tolist()
        for size, top in [(78, None), (300, None), (65536, 5)]
    ],
    "text as the deck": lambda: list(fc.Deck("As As 2c Kd 2c 7h", rng=1)),
    "without a rank": lambda: list(fc.Shoe(2, without=[fc.Rank.TEN, "As"], rng=1)),
    "redeal with ranks": lambda: redeals(STANDARD, [7, 7], [fc.Rank.ACE, [fc.Rank.TWO, fc.CLUBS]]),
    "choice in bulk": choices_in_bulk,
    "playout": playouts,
    "playouts in bulk": playouts_in_bulk,
    "top ranges": lambda: [str(fc.poker.Range.top(half / 2)) for half in range(1, 201)],
    "equity of a top range": lambda: equity_in_game([fc.poker.Range.top(15), "random"]),
}


@pytest.mark.parametrize("name", SINCE_1_2)
def test_the_calls_of_release_1_2(name):
    assert digest(SINCE_1_2[name]()) == released("stream-1-of-1.2.json")[name]
