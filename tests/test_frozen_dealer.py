"""A seed keeps its deals, whichever way the dealer plans them.

The planner's limits decide which seats are counted and where a plan forks, and so which deals a
seed gives. Each dealer here lies within a factor of two of a limit: its deals change if that limit
is halved or doubled. Release 1.0.0 made the digests in data/stream-1-dealer.json. Never edit them.
"""

import json
from hashlib import sha256

import pytest
from helpers import DATA

import fastcards as fc
from fastcards import Seat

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


def digest(name):
    seats, deck = (QUICK | COSTLY)[name]
    deals = fc.Dealer(seats, deck).deals(40, rng=1).tolist()
    return sha256(json.dumps(deals).encode()).hexdigest()[:32]


@pytest.mark.parametrize(
    "name", [*QUICK, *(pytest.param(name, marks=pytest.mark.once) for name in COSTLY)]
)
def test_a_seed_keeps_its_deals(name):
    assert digest(name) == json.loads((DATA / "stream-1-dealer.json").read_text())[name]
