"""Stream 1 is frozen. The digests in data/stream-1.json were made by release 1.0.0: never edit."""

import json
import random
from hashlib import sha256

import numpy as np
import pytest
from helpers import DATA, STANDARD

import fastcards as fc
from fastcards import Seat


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
SEEDS = [0, -1, 2**300, "", "naïve ♠", b"\0"]
CASES = {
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
DEALERS = {
    "plain": [Seat(5), Seat(20)],
    "voids": [Seat(9, lacks=fc.HEARTS), Seat(9, lacks="As Ks 2c"), Seat(9, has="Qd")],
    "one fussy seat": [Seat(13, points=(25, 37), lengths={fc.SPADES: (7, 13)}), Seat(13)],
    "a filtered seat": [
        Seat(points=(20, 21), shape="balanced"),
        Seat(points=(12, 14), shape="5431"),
    ],
    "two fussy seats": [
        Seat(13, points=(15, 17), shape="balanced"),
        Seat(13, has="As Kd", lacks=fc.HEARTS),
        Seat(13, lengths={fc.SPADES: (5, 13)}),
        Seat(13),
    ],
}
for name, seats in DEALERS.items():
    CASES[f"dealer, {name}"] = lambda seats=seats: fc.Dealer(seats).deals(99, rng=1).tolist()


def digest(name):
    return sha256(json.dumps(CASES[name]()).encode()).hexdigest()[:32]


@pytest.mark.parametrize("name", CASES)
def test_a_seed_keeps_its_cards(name):
    assert digest(name) == json.loads((DATA / "stream-1.json").read_text())[name]
