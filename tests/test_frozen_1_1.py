"""The seeded calls that release 1.1.0 added. It made data/stream-1-of-1.1.json: never edit that.

Re-deals and `Dealer(where=...)` have digests in their own test files too.
"""

import json
from hashlib import sha256

import pytest
from helpers import DATA, STANDARD

import fastcards as fc
from fastcards.conditions import hand

NORTH, EAST, SOUTH, WEST = map(hand, range(4))
SCRIPT = """
predeal south SAK
produce 9
condition hcp(north) + hcp(south) >= 25 and shape(north, any 4333 + any 5332)
action printoneline, average hcp(east)
"""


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


def deals(seats, where=None):
    return fc.Dealer(seats, where=where).deals(40, rng=1).tolist()


def equity(players, game="holdem"):
    result = fc.poker.equity(players, game=game, trials=1100, rng=1)
    return [result.wins, result.ties]


CASES = {
    "choice": choices,
    "cut": cuts,
    "recycle": lambda: [recycled(fc.Deck(rng=1)), recycled(fc.Shoe(2, rng=1))],
    "forty cards": lambda: [list(fc.Deck(kind, rng=1)) for kind in ("spanish", "italian")],
    "a list as the deck": lambda: list(fc.Deck(fc.CardList("As As 2c Kd 2c 7h"), rng=1)),
    "redeal": lambda: redeals(STANDARD, [13, 13, 13], [fc.HEARTS, None, [fc.CLUBS, "As"]]),
    "redeal of repeats": lambda: redeals(fc.Deck("pinochle", rng=2), [12, 12], [fc.SPADES, None]),
    "where, filtered": lambda: deals([fc.Seat()] * 4, NORTH.points + SOUTH.points >= 25),
    "where, one rare seat": lambda: deals(
        [fc.Seat()] * 4, (WEST.points >= 22) & WEST.shape("5M4m") & (EAST.losers <= 9)
    ),
    "shapes": lambda: deals(
        [fc.Seat(13, shape="semibalanced - 4xxx"), fc.Seat(13, shape="(54)xx")]
    ),
    "small cards": lambda: deals([fc.Seat(13, has="AKxxx.Qx.xxx.Kxx"), fc.Seat(13)]),
    "script": lambda: fc.bridge.Script(SCRIPT).run(rng=1),
    "weighted ranges": lambda: equity(["AA,KK:0.5,AKs:0.25", "15%", "random"]),
    "short deck": lambda: equity(["AhKh", "random"], "short_deck"),
    "omaha": lambda: equity(["AhKhQdJd", "random"], "omaha"),
    "omaha hi-lo": lambda: equity(["Ah2hKd3d", "random", "random"], "omaha_hi_lo"),
}


def digest(name):
    return sha256(json.dumps(CASES[name](), default=str).encode()).hexdigest()[:32]


@pytest.mark.parametrize("name", CASES)
def test_a_seed_keeps_its_cards(name):
    assert digest(name) == json.loads((DATA / "stream-1-of-1.1.json").read_text())[name]
