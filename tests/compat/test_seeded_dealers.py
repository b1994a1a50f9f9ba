"""A seed keeps its deals, whichever way the dealer plans them.

The planner's limits decide which seats are counted and where a plan forks, and so which deals a
seed gives. Each dealer here lies within a factor of two of a limit: its deals change if that limit
is halved or doubled.
"""

import random
from functools import reduce
from hashlib import sha256
from operator import and_

import pytest
from digests import digest, released
from helpers import STANDARD

import fastcards as fc
from fastcards import Seat
from fastcards._core.cards import arrays
from fastcards._dealer.backend import frozen
from fastcards.conditions import hand

# These are quick to plan, so every backend deals them.
QUICK = {
    "large pools": ([Seat(5), Seat(20), Seat(19)], "standard"),
    "pools of 6 to 12 cards": ([Seat(3)] * 10, "skat"),
    "few states to a stage": ([Seat(points=(10, 12))], "standard"),
    "many states to a stage": ([Seat(points=(8, 20), shape="balanced")], "standard"),
    "a second seat just worth counting": (
        [Seat(points=(20, 22)), Seat(points=(8, 18))],
        "standard",
    ),
    "a second seat not quite worth counting": (
        [Seat(points=(20, 22)), Seat(points=(0, 18))],
        "standard",
    ),
}

# Planning is the same Python on every backend, so these run once. The names give the table's size.
COSTLY = {
    "a second seat of 61,631 entries": (
        [Seat(shape="7330 7411"), Seat(points=(19, 22))],
        "standard",
    ),
    "a second seat of 148,015 entries": (
        [Seat(shape="7222 7411 7420"), Seat(points=(20, 21))],
        "standard",
    ),
    "lacks of 256,668 entries": (
        [Seat(points=(8, 17)), *(Seat(9, lacks=suit) for suit in "shdc")],
        "standard",
    ),
    "lacks of 539,824 entries": (
        [
            Seat(points=(3, 26)),
            Seat(lacks="As Kh Qd Jc 2s 3h 3c"),
            Seat(lacks="Ks Qh Jd Ac 2h 3c"),
            Seat(lacks="d"),
        ],
        "standard",
    ),
}


@pytest.mark.parametrize(
    "name",
    [*QUICK, *(pytest.param(name, marks=[pytest.mark.once, pytest.mark.slow]) for name in COSTLY)],
)
def test_a_seed_keeps_its_deals(name):
    seats, deck = (QUICK | COSTLY)[name]
    deals = fc.Dealer(seats, deck).deals(40, rng=1).tolist()
    assert digest(deals) == released("stream-1-dealer.json")[name]


N, E, S, W = map(hand, range(4))
TABLE = [Seat()] * 4
SPADE_FIT = N.count(fc.SPADES) + S.count(fc.SPADES) >= 8
GAME = (N.points + S.points >= 25) & SPADE_FIT


def after_many_parts(tests):
    """A rare hand, asked for after so many tests, of three parts each, that every deal passes."""
    always = [E.points <= 40 + number for number in range(tests)]
    return fc.Dealer(TABLE, where=reduce(and_, always) & (N.points >= 20))


DEALERS = {
    "plain candidates": lambda: fc.Dealer(TABLE, where=GAME),
    "known cards": lambda: fc.Dealer(TABLE, where=SPADE_FIT & E.has("As") & (W.points >= 8)),
    "planned candidates": lambda: fc.Dealer(TABLE, where=SPADE_FIT & (N.points >= 22)),
    "a plan that barely pays": lambda: fc.Dealer(TABLE, where=SPADE_FIT & (N.points >= 13)),
    "a plan that barely fails to": lambda: fc.Dealer(TABLE, where=SPADE_FIT & (N.points >= 12)),
    "either shape": lambda: fc.Dealer(TABLE, where=N.shape("7xxx") | N.shape("any 4441")),
    "small cards": lambda: fc.Dealer([fc.Seat(has="AKxxx.Qx.xxx.Kxx"), fc.Seat()]),
    "a long condition that is read to its end": lambda: after_many_parts(500),
    "a condition too long to read to its end": lambda: after_many_parts(800),
}


@pytest.mark.parametrize("name", DEALERS)
def test_a_seed_keeps_its_deals_singly_and_in_bulk(name, monkeypatch):
    frozen = released("stream-1-where.json")
    dealer = DEALERS[name]()
    deals = dealer.deals(24, rng=1)
    assert sha256(deals.astype("<u8").tobytes()).hexdigest()[:16] == frozen[name]
    rng = fc.Rng(1)
    assert [[h.mask for h in dealer.deal(rng)] for _ in range(6)] == deals[:6].tolist()
    monkeypatch.setattr(arrays, "BLOCK", 16)
    assert dealer.deals(6, rng).tolist() == deals[6:12].tolist()


def test_the_last_resort_keeps_its_deals(monkeypatch):
    """Recorded from release 1.1.0. Ten seats each lack half the deck."""
    monkeypatch.setattr(frozen, "MAX_TABLE", 5000)  # The same plan as by default, found sooner
    source = random.Random(1)
    lacks = [fc.Hand(source.sample(sorted(STANDARD), 26)) for _ in range(10)]
    rows = fc.Dealer([Seat(5, lacks=cards) for cards in lacks], budget=2000).deals(3, rng=1)
    assert rows[:, 0].tolist() == [612489550397181952, 324260272715857952, 2314859554317272064]


def test_limits_that_decide_whether_a_seed_gets_a_deal_never_fall():
    assert frozen.LAST_RESORT_ATTEMPTS >= 20_000
    assert frozen.MAX_REDEAL_STATES >= 300_000
