"""Dealer(where=...): the right deals, equally often, however they are asked for."""

import operator
import pickle
import subprocess
import sys
from functools import reduce
from math import comb

import numpy as np
import pytest
from helpers import counting_only_known_cards

import fastcards as fc
from fastcards.conditions import hand

N, E, S, W = map(hand, range(4))
TABLE = [fc.Seat()] * 4
SPADE_FIT = N.count(fc.SPADES) + S.count(fc.SPADES) >= 8
GAME = (N.points + S.points >= 25) & SPADE_FIT
in_bulk = pytest.mark.skipif(fc.backend() == "python", reason="too many deals for the twin")


@in_bulk
def test_threads_and_batches_change_no_deal():
    dealer = fc.Dealer(TABLE, where=N.points > S.points)
    rng = fc.Rng(2)
    in_parts = np.concatenate([dealer.deals(n, rng, threads=1) for n in (1, 777, 109_222)])
    assert (dealer.deals(110_000, 2, threads=2) == in_parts).all()


def test_the_budget_is_the_most_candidates_that_a_deal_may_try():
    dealer = fc.Dealer(TABLE, where=GAME)
    seed = next(seed for seed in range(99) if dealer._deals_within(1, 999, seed)[1] > 1)
    masks, dealer._budget = dealer._deals_within(1, 999, seed)
    assert [hand.mask for hand in dealer.deal(seed)] == masks.tolist()
    dealer._budget -= 1
    for deal in (dealer.deal, lambda seed: dealer.deals(1, seed)):
        with pytest.raises(fc.BudgetError):
            deal(seed)


def test_a_limit_on_candidates_gives_the_first_deals():
    dealer = fc.Dealer(TABLE, where=GAME)
    deals, tried = dealer._deals_within(10, 1000, 4)
    assert deals.tolist() == dealer.deals(10, 4).ravel().tolist()
    fewer, fewer_tried = dealer._deals_within(10, tried - 1, 4)
    assert (fewer.tolist(), fewer_tried) == (deals[: 9 * 4].tolist(), tried - 1)


def test_a_rare_seat_takes_one_attempt():
    assert not fc.Dealer([fc.Seat(points=(25, 37), lengths={"s": (7, 13)})])._filters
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
        (N.points + E.points > 40, fc.ImpossibleDealError, "points or ranks asked"),
        (N.count("s") + E.count("s") > 13, fc.ImpossibleDealError, "suit lengths asked"),
        (N.has("JK"), fc.ImpossibleDealError, "not in the deck"),
        (N.points >= 38, fc.ImpossibleDealError, "from 0 to 37 points"),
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


def filtering(where, budget):
    with counting_only_known_cards():
        return fc.Dealer(TABLE, where=where, budget=budget)


def test_a_budget_error_gives_the_odds():
    odds = comb(52, 26) // comb(36, 10)
    with pytest.raises(fc.BudgetError, match=f"1 deal in {odds:,} meets the conditions"):
        filtering(N.points + S.points == 40, budget=10).deal(1)


def test_a_deal_that_runs_out_of_budget_uses_its_row():
    rng = fc.Rng(1)
    with pytest.raises(fc.BudgetError):
        filtering(N.points + S.points == 40, budget=10).deal(rng)
    assert rng.to_state()["row"] == "1"


NOTRUMP = N.points.between(15, 17) & N.shape("balanced")
RARE = {
    "a transfer": NOTRUMP & (S.count("s") == 5) & (S.points == 8),
    "40 points": N.points + S.points == 40,
    "25 opposite none": (N.points == 25) & (S.points == 0) | (S.points == 25) & (N.points == 0),
    "no losers": (N.losers == 0) & (S.count("s") == 5),
    "four shapes": N.shape("4=4=3=2")
    & E.shape("5332")
    & S.shape("5431")
    & W.shape("4333")
    & (N.points >= 12)
    & (E.points >= 8)
    & (S.points >= 6),
    "four flat tens": reduce(
        operator.and_, [seat.shape("4333") & (seat.points == 10) for seat in (N, E, S, W)]
    ),
    "37 points": W.points == 37,
    "13-card fits": (N.count("s") + S.count("s") == 13) & (E.count("h") + W.count("h") == 13),
    "25 points and nine spades": (N.points >= 25) & (N.count("s") >= 9),
    "40 on 6-4-2-1": N.weigh([6, 4, 2, 1]) >= 40,
}


@in_bulk
@pytest.mark.once
@pytest.mark.parametrize("name", RARE)
def test_a_possible_condition_is_dealt(name):
    dealer = fc.Dealer(TABLE, where=RARE[name])
    masks, _ = dealer._deals_within(50, 50 * 2000, rng=1)
    assert len(masks) == 50 * 4
    assert all(RARE[name].holds(dealer.deal(seed)) for seed in range(9))


@pytest.mark.once
def test_seats_and_where_are_one_condition():
    seats = [fc.Seat(has="As", points=(20, 22)), fc.Seat(lacks="h")]
    where = N.has("As") & N.points.between(20, 22) & (E.count("h") == 0)
    by_seats, by_where = fc.Dealer(seats), fc.Dealer(TABLE[:2], where=where)
    assert by_seats.deals(20, rng=1).tolist() == by_where.deals(20, rng=1).tolist()
