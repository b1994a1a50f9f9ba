"""A seed keeps its Dealers' deals, its scripts' and its re-deals, within a major version."""

import random

import pytest
from digests import digest, released
from helpers import STANDARD

import fastcards as fc
from fastcards import Seat
from fastcards._dealer.backend import frozen
from fastcards.conditions import hand

N, E, S, W = map(hand, range(4))
TABLE = [Seat()] * 4
SPADE_FIT = N.count(fc.SPADES) + S.count(fc.SPADES) >= 8

SCRIPT = """
predeal south SAK
produce 9
condition hcp(north) + hcp(south) >= 25 and shape(north, any 4333 + any 5332)
action printoneline, average hcp(east)
"""
SCRIPT_WITH_RND = """
seed 5
produce 9
condition hcp(north) >= 15 and rnd(3) == 0
action printoneline(rnd(2000000000)), average cccc(north)
"""


def deals(seats, deck="standard", **options):
    return fc.Dealer(seats, deck, **options).deals(9, rng=1).tolist()


def redeals():
    rng, unseen = fc.Rng(0), fc.deal([27], rng=1)[0]
    canasta = fc.Deck("two_jokers", packs=2, shuffled=False)
    ring = STANDARD - fc.SPADES
    cases = [
        (ring, [13, 13, 13], ["c", "d", "h"]),
        (fc.CardList([*ring, *ring]), [26, 26, 26], ["c", "d", "h"]),
        (unseen, [9, 9, 9], ["h", "h", "s"]),
        (unseen, [5, 0, 5, 7], [["c", "d"], None, ["d", "h"], "s"]),
        (canasta, [11, 11, 15], ["h", [fc.SPADES, "Ah"], None]),
    ]
    return [str(held) for case in cases * 3 for held in fc.redeal(*case, rng)]


def last_resort():
    pick = random.Random(1)
    lacks = [fc.Hand(pick.sample(sorted(STANDARD), 26)) for _ in range(10)]
    return fc.Dealer([Seat(5, lacks=cards) for cards in lacks], budget=2000).deals(3, 1).tolist()


# Between them, these stop at each stage of the choice of a group.
CALLS = {
    "no condition": lambda: deals([Seat(5), Seat(20), Seat(0)]),
    "ten seats": lambda: deals([Seat(3)] * 10, "skat"),
    "a common condition": lambda: deals(TABLE, where=N.points >= 8),
    "known cards": lambda: deals(TABLE, where=SPADE_FIT & E.has("As") & (W.points >= 8)),
    "small cards": lambda: deals([Seat(has="AKxxx.Qx.xxx.Kxx"), Seat()]),
    "voids": lambda: deals([Seat(9, lacks="h"), Seat(9, lacks="As Ks 2c"), Seat(9, has="Qd")]),
    "seven voids": lambda: deals(
        [Seat(5, lacks=list(suits)) for suits in ["s", "h", "d", "c", "sh", "dc", "sc"]]
    ),
    "ranks": lambda: deals(TABLE, where=(N.points + S.points >= 25) & SPADE_FIT),
    "suits": lambda: deals([Seat(shape="semibalanced - 4xxx"), Seat(shape="(54)xx")]),
    "two seats": lambda: deals([Seat(points=(20, 21)), Seat(points=(12, 14)), Seat(points=(0, 4))]),
    "one seat": lambda: deals([Seat(points=(25, 37), lengths={fc.SPADES: (9, 13)}), Seat()]),
    "losers": lambda: deals(TABLE, where=(W.points >= 22) & W.shape("5M4m") & (E.losers <= 9)),
    "script": lambda: fc.bridge.Script(SCRIPT).run(rng=1),
    "script with rnd": lambda: fc.bridge.Script(SCRIPT_WITH_RND).run(),
    "boards": lambda: [board.to_lin() for board in fc.bridge.Script(SCRIPT).boards(9, rng=1)],
    "re-deals": redeals,
    "the last resort": last_resort,
}
SLOW = {"the last resort": [pytest.mark.once, pytest.mark.slow]}


@pytest.mark.parametrize("name", [pytest.param(name, marks=SLOW.get(name, [])) for name in CALLS])
def test_a_seed_keeps_its_deals(name):
    assert digest(CALLS[name]()) == released("dealers-of-2.0.json")[name]


def test_limits_that_decide_whether_a_seed_gets_a_deal_never_fall():
    assert frozen.LAST_RESORT_ATTEMPTS >= 20_000
