"""Exact equity of three or more ranges, against the enumeration of every matchup."""

from math import comb

import pytest

import fastcards as fc
from fastcards import poker

RIVER = "Kh 9h 7c 6d 7s"
DEAD = "2c 2d 2h 2s 3c 3d 3h 3s 4c 4d 4h 4s 5c 5d 5h 5s 6c 6h 6s 8c 8d"


@pytest.mark.parametrize(
    ("players", "board", "options"),
    [
        (["AKs,AhQh", "AQs", "AhKd,JhTh,9s9d"], "Kh 9h 7c", {"dead": DEAD}),
        (["AK", "AKs,QQ", "AKs,T8s"], RIVER, {}),
        (["random", "AhQh", "KK,AQs"], RIVER, {"dead": DEAD}),
        (["AQs", "AJs,KK", "JhTh,T8s"], "Kh 9h 7h 7s", {"game": "short_deck"}),
        (["AQs", "AQs,AJs", "AJs", "AQs,88", "TsTd,JsJd"], RIVER, {}),
        (["AQs", "JJ", "TT,88", "AA,KK"], RIVER, {}),
        (["22", "33", "44,AsKs", "55,AdKd"], "Ah Kh Qh Jh Th", {}),
        (["AKs:0.999999937,QQ", "AQs,KK:0.000000001", "AKs:0.7,AQs:0.123456789"], RIVER, {}),
        (["AA,KK:0.6,QQ:0.31,AQ:0.77777", "AK:0.3,QQ,JJ:0.99999", "JT,AQs:0.1"], RIVER, {}),
        (["AQs:0.5,KK", "AQs:0.3,99", "AQs:0.9,AKs", "AQs:0.25,T8s"], RIVER, {}),
    ],
)
def test_a_sweep_gives_the_figures_of_enumeration(players, board, options, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("fastcards.poker._equity.multiway_equity", lambda *arguments: None)
        expected = poker.equity(players, board, **options)
    assert expected.exact
    monkeypatch.delattr("fastcards.poker._equity.list_matchups")
    assert poker.equity(players, board, exact=True, **options) == expected
    assert poker.equity(players, board, **options) == expected
    if len(players) > 3:
        monkeypatch.setattr("fastcards.poker._multiway._MAX_ENDINGS", 10)
        assert poker.equity(players, board, exact=True, **options) == expected


@pytest.mark.native
def test_more_deals_than_can_wait_for_one_sweep(monkeypatch):
    """Five small pairs block none of the swept hands, so their 7,776 deals share a lane."""
    players = ["22", "33", "44", "55", "88", "AA,AK", "QQ,AQ"]
    swept = poker.equity(players, RIVER, exact=True)
    monkeypatch.setattr("fastcards.poker._multiway._MAX_DEALS_PER_BATCH", 100)
    assert swept == poker.equity(players, RIVER, exact=True)
    assert swept.trials == 6**5 * poker.equity(players[-2:], RIVER).trials


@pytest.mark.native
@pytest.mark.parametrize("threads", [1, 2])
def test_three_random_hands_share_equally(threads):
    result = poker.equity(["random"] * 3, RIVER, exact=True, threads=threads)
    assert result.equity == (1 / 3,) * 3
    assert result.trials == comb(47, 2) * comb(45, 2) * comb(43, 2)


@pytest.mark.native
def test_the_largest_weights_do_not_overflow():
    """One hand is lighter by a billionth, so all the others weigh 10**9 in lowest terms."""
    weight_of = dict.fromkeys(poker.Range("22+,A2+,K2+,Q2+,J2+,T2+,92+,82+"), 1)
    plain = poker.equity([poker.Range(weight_of)] * 3, RIVER, exact=True)
    weight_of[fc.Hand("AsAd")] = 0.999999999
    heavy = poker.equity([poker.Range(weight_of)] * 3, RIVER, exact=True)
    assert heavy.equity == (1 / 3,) * 3
    assert heavy.trials < plain.trials
    assert heavy.wins == pytest.approx(plain.wins, rel=1e-9)


def test_wide_ranges_are_sampled_unless_exact_is_true(monkeypatch):
    monkeypatch.setattr("fastcards.poker._equity.DEFAULT_TRIALS", 100)
    players = ["random"] * 3
    assert poker.equity(players, RIVER, rng=1) == poker.equity(players, RIVER, trials=100, rng=1)


@pytest.mark.parametrize(("players", "board"), [(5, RIVER), (4, "Kh 9h 7c")])
def test_work_past_the_limits_is_refused(players, board):
    with pytest.raises(fc.CannotCountError, match="past the limit"):
        poker.equity(["random"] * players, board, exact=True)
