"""Dealer(where=...): the right deals, equally often, however they are asked for."""

import hashlib
import operator
import pickle
import random
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb, sqrt

import numpy as np
import pytest

import fastcards as fc
from fastcards.conditions import hand

N, E, S, W = map(hand, range(4))
TABLE = [fc.Seat()] * 4
SPADE_FIT = N.count(fc.SPADES) + S.count(fc.SPADES) >= 8
GAME = (N.points + S.points >= 25) & SPADE_FIT
in_bulk = pytest.mark.skipif(fc.backend() == "python", reason="too many deals for the twin")


def random_condition(pick, deck, depth):
    if depth:
        a, b = (random_condition(pick, deck, pick.randrange(depth)) for _ in range(2))
        return pick.choice([a & b, a & b, a | b, a | b, a & ~b])
    seat, other = hand(pick.randrange(2)), hand(pick.randrange(2))
    suit, cards = pick.choice([fc.SPADES, fc.HEARTS]), pick.sample(list(deck), pick.randint(1, 3))
    compare = pick.choice([operator.le, operator.ge, operator.eq, operator.ne])
    return pick.choice(
        [
            compare(seat.points, pick.randrange(8)),
            compare(seat.count(suit), pick.randrange(3)),
            compare(seat.count(cards), pick.randrange(3)),
            compare(seat.points + other.count(suit), pick.randrange(8)),
            compare(seat.points + other.points, pick.randrange(11)),
            compare(seat.losers, pick.randrange(3)),
            seat.shape(pick.choice(["any 2xxx", "1xxx + x2xx", "(10)xx"])),
            seat.has(pick.choice(["x...", "Ax...", ".K..", "x.x.."])),
        ]
    )


def every_deal(deck):
    cards = [fc.Hand([card]).mask for card in deck]
    threes, twos = (list(map(sum, combinations(cards, size))) for size in (3, 2))
    return np.array([(a, b) for a in threes for b in twos if not a & b], np.uint64)


@pytest.mark.once
@in_bulk
@pytest.mark.parametrize("seed", range(80))
def test_random_conditions_give_just_the_deals_that_fit_equally_often(seed):
    pick = random.Random(seed)
    deck = fc.Hand("As Qs 3s 2s Kh 4h Jd") | fc.Hand(
        [max(fc.Deck("two_jokers")) if seed % 2 else "5c"]
    )
    where = random_condition(pick, deck, depth=3)
    second, asked = pick.choice(
        [
            (fc.Seat(2), E.points >= 0),
            (fc.Seat(2, points=(1, 4)), E.points.between(1, 4)),
            (fc.Seat(2, lacks=fc.HEARTS), E.count(fc.HEARTS) == 0),
            (fc.Seat(2, has="x..."), E.count("2s 3s") >= 1),
        ]
    )
    seats, deals = [fc.Seat(3), second], every_deal(deck)
    fitting = set(map(tuple, deals[(where & asked).holds(deals)].tolist()))
    if not fitting:
        with pytest.raises((fc.ImpossibleDealError, fc.BudgetError)):
            fc.Dealer(seats, deck, where=where, budget=1000).deal(seed)
        return
    dealer, each = fc.Dealer(seats, deck, where=where), 30
    seen = Counter(map(tuple, dealer.deals(each * len(fitting), seed).tolist()))
    assert set(seen) == fitting
    chi_square, freedom = sum((n - each) ** 2 / each for n in seen.values()), len(fitting) - 1
    assert chi_square <= freedom + 5 * sqrt(2 * freedom) + 5
    assert dealer.probability() == Fraction(len(fitting), len(deals))


@in_bulk
def test_threads_and_batches_change_no_deal():
    dealer = fc.Dealer(TABLE, where=N.points > S.points)
    rng = fc.Rng(2)
    in_parts = np.concatenate([dealer.deals(n, rng, threads=1) for n in (1, 777, 109_222)])
    assert (dealer.deals(110_000, 2, threads=2) == in_parts).all()


def test_candidates_are_the_rows_that_the_specification_names():
    key = fc._core.backend.core.rng_get(fc._core.random.rng.generator_of(fc.Rng(3))).key
    seed = hashlib.sha256(b"fastcards dealer, candidates" + key + bytes(8)).digest()
    candidates = fc.bulk.deals(200, rng=fc.Rng(int.from_bytes(seed)))
    first = int(GAME.holds(candidates).argmax())
    deals, tried = fc.Dealer(TABLE, where=GAME)._deals_within(1, 200, 3)
    assert (deals.tolist(), tried) == ([candidates[first].tolist()], first + 1)
    assert fc.Dealer(TABLE, where=GAME, budget=first + 1).deal(3)[0].mask == candidates[first, 0]
    for deal in (lambda dealer: dealer.deal(3), lambda dealer: dealer.deals(1, 3)):
        with pytest.raises(fc.BudgetError):
            deal(fc.Dealer(TABLE, where=GAME, budget=first))


def test_a_limit_on_candidates_gives_the_first_deals():
    dealer = fc.Dealer(TABLE, where=SPADE_FIT)
    deals, tried = dealer._deals_within(10, 1000, 4)
    assert deals.tolist() == dealer.deals(10, 4).tolist()
    fewer, fewer_tried = dealer._deals_within(10, tried - 1, 4)
    assert (fewer.tolist(), fewer_tried) == (deals[:9].tolist(), tried - 1)


def test_a_rare_seat_takes_one_attempt():
    either = (N.points >= 33) & N.has("As") | (N.points >= 35) & N.has("Ah")
    assert either.holds(fc.Dealer(TABLE, where=either, budget=20).deals(5, 1)).all()
    assert fc.Dealer([fc.Seat()], where=N.points == 37).count() == 4


@pytest.mark.parametrize(
    ("where", "error", "message"),
    [
        (W.points > 3, fc.BadValueError, r"hand\(3\).*last seat is 1"),
        (N.points, fc.BadTypeError, "where takes a condition"),
        ("hcp(north) > 3", fc.BadTypeError, "where takes a condition"),
        ((N.points > 20) & (N.points < 10), fc.ImpossibleDealError, "seat 0"),
        (N.has("As") & E.has("As"), fc.ImpossibleDealError, "both have As"),
        (N.shape("7xxx") & E.shape("7xxx"), fc.ImpossibleDealError, "14 spades"),
    ],
)
def test_refusals_name_the_cause(where, error, message):
    with pytest.raises(error, match=message):
        fc.Dealer(TABLE[:2], where=where)


def test_pickles_keep_the_condition_and_the_small_cards():
    dealer = fc.Dealer([fc.Seat(has="♠AKx ♥xx"), *TABLE[1:]], where=SPADE_FIT)
    copied = pickle.loads(pickle.dumps(dealer))
    assert copied.seats == dealer.seats != (fc.Seat(has="♠AK"), *TABLE[1:])
    assert copied.deal(5) == dealer.deal(5)


@pytest.mark.once
def test_seats_take_small_cards_and_the_whole_language_of_shapes():
    def count(**asked):
        return fc.Dealer([fc.Seat(**asked)]).count()

    assert count(has="AKxxx.Qx.xxx.Kxx") == comb(8, 3) * 8 * comb(8, 3) * comb(8, 2)
    assert count(shape="5xxx") == comb(13, 5) * comb(39, 8)
    assert count(shape="(54)xx") == 2 * comb(13, 5) * comb(13, 4) * comb(26, 4)
    assert count(shape="5M4m - any 5440") == count(shape="5M4m31 + 5M4m22")
    assert count(shape="semibalanced - balanced") == count(shape="any 5422 + 6322")


@pytest.mark.once
def test_one_deal_needs_no_numpy():
    program = """if True:
        import sys; sys.modules["numpy"] = None
        import fastcards as fc
        from fastcards.conditions import hand
        print(fc.Dealer([fc.Seat()] * 4, where=hand(0).points + hand(2).points >= 33).deal(1))
    """
    expected = fc.Dealer(TABLE, where=N.points + S.points >= 33).deal(1)
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == f"{expected}\n"


def test_a_budget_error_says_when_a_filter_rules_out_the_last_resort(monkeypatch):
    monkeypatch.setattr("fastcards._dealer.backend.frozen.MAX_TABLE", 50)
    source, cards = random.Random(1), list(fc.Deck())
    seats = [fc.Seat(5, lacks=fc.Hand(source.sample(sorted(cards), 26))) for _ in range(10)]
    with pytest.raises(fc.BudgetError, match="card by card"):
        fc.Dealer(seats, where=N.points > S.points, budget=10).deal(1)
    with pytest.raises(fc.BudgetError, match=r"larger budget$"):
        fc.Dealer(TABLE, where=N.points + S.points == 40, budget=10).deal(1)


def test_a_deal_that_runs_out_of_budget_uses_its_row():
    rng = fc.Rng(1)
    with pytest.raises(fc.BudgetError):
        fc.Dealer(TABLE, where=N.points + S.points == 40, budget=10).deal(rng)
    assert rng.to_state()["row"] == "1"
