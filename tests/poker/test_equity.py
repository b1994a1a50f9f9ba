from fractions import Fraction
from itertools import combinations, product

import pytest
from helpers import STANDARD, by_backend

import fastcards as fc
from fastcards.poker import equity, evaluate
from fastcards.poker._ranges import read_player


def test_a_known_matchup():
    """As OMPEval and pokerfast give it."""
    result = equity(["AhKh", "QsQd"])
    assert (result.wins[0], result.ties[0], result.trials) == (787_966, 6_732, 1_712_304)
    assert (result.exact, result.stderr) == (True, 0)
    assert str(result).splitlines() == [
        "player   equity     wins     ties",
        "AhKh     46.21%   46.02%    0.39%",
        "QsQd     53.79%   53.59%    0.39%",
        "1,712,304 showdowns, exact",
    ]


@pytest.mark.native
def test_known_ranges():
    """As OMPEval and pokerfast give it."""
    result = equity(["QQ+,AKs", "22+,A2s+,KQo"])
    assert result.exact
    assert round(result.equity[0], 8) == 0.71194842


def brute_force(players, board, dead):
    live = STANDARD - board - dead
    ranges = [
        [
            hand
            for hand in map(fc.Hand, combinations(live, 2))
            if player.is_random or hand.mask in player.range
        ]
        for player in map(read_player, players)
    ]
    pots = [Fraction()] * len(players)
    for hands in product(*ranges):
        rest = live - fc.Hand({card for hand in hands for card in hand})
        if len(rest) + 2 * len(hands) == len(live):
            for cards in combinations(rest, 5 - len(fc.Hand(board))):
                values = [evaluate([*hand | board, *cards]) for hand in hands]
                for player, value in enumerate(values):
                    pots[player] += Fraction(value == max(values), values.count(max(values)))
    return [float(pot / sum(pots)) for pot in pots]


LOW = str(fc.Hand(card for card in STANDARD if card.rank < 9))
TABLES = [
    (["AhKh", "QsQd"], "2h 7h Qc", ""),
    (["AhKh", "AdKd", "9h9s"], "Th Jd", LOW),
    (["AKs, QQ", "AA, KQs", "AhQh, JsJd"], "Kc Qd 2h 3h", ""),
    (["random", "AsKs"], "Qs Js 9d 9c", LOW),
    (["2c2d", "3c3d", "4c4d", "5c5d", "6c6d", "7c7d", "8c8d", "9c9d", "AhKh"], "Tc Jd Qs Kd", ""),
]


@pytest.mark.parametrize(("players", "board", "dead"), TABLES)
def test_exact_and_sampled_against_brute_force(players, board, dead):
    expected = brute_force(players, board, dead)
    assert list(equity(players, board, dead).equity) == expected
    sampled = equity(players, board, dead, trials=by_backend(400_001, 4_001), rng=1)
    assert (sampled.exact, sampled.trials) == (False, by_backend(400_001, 4_001))
    assert sampled.equity == pytest.approx(expected, abs=4 * sampled.stderr)


def test_the_standard_error_matches_the_scatter():
    from statistics import stdev

    runs = [equity(["AhKh", "QsQd"], trials=100, rng=seed) for seed in range(150)]
    assert stdev(run.equity[0] for run in runs) == pytest.approx(runs[0].stderr, rel=0.2)


def test_samples_do_not_depend_on_threads():
    trials = by_backend(3_000_000, 12_000)
    runs = {equity(["AK", "random"], trials=trials, rng=1, threads=threads) for threads in (1, 3)}
    assert len(runs) == 1


@pytest.mark.native
def test_past_the_limits_it_samples():
    result = equity(["random"] * 3, rng=1)
    assert (result.exact, result.trials) == (False, 1_000_000)
    assert result.equity == pytest.approx([1 / 3] * 3, abs=4 * result.stderr)


@pytest.mark.parametrize(
    ("typed", "meant", "hands"),
    [
        ("QQ+", "QQ, KK, AA", 18),
        ("55-22", "22,33,44,55", 24),
        ("A5s-A2s", "A2s A3s A4s A5s", 16),
        ("KTo+", "KTo,KJo,KQo", 36),
        ("ak", "AKs, AKo, AhKh", 16),
        ("T9s–76s", "109s, 98s, 87s, 76s", 16),
        ("A♥K♥, QsQd", "QdQs,KhAh", 2),
    ],
)
def test_ranges(typed, meant, hands):
    assert read_player(typed) == read_player(meant)
    assert len(read_player(typed).range) == hands


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([["AhKh", "AhQd"]], "Ah is given twice"),
        ([["AhKh", "QsQd"], "Qs 2c 3c"], "Qs is given twice"),
        ([["AhKh", "QsQd"], "2c", "2c"], "2c is given twice"),
        ([["AhKh", "QsQd"], "", "Kh"], "Kh is given twice"),
        ([["AhAh", "QsQd"]], "Ah is given twice"),
        ([["Ah JK", "QsQd"]], "jokers"),
        ([["AhKh", "QsQd"], "JR"], "jokers"),
        ([["Ah", "QsQd"]], "2 hole cards, not 1"),
        ([["AhKhQhJh", "QsQd"]], "2 hole cards, not 4"),
        ([["AhKh", "QsQd"], "2c 3c 4c 5c 6c 7c"], "at most 5"),
        ([["AhKh"]], "2 to 9"),
        ([["random"] * 10], "2 to 9"),
        (["AhKh QsQd"], "is a list"),
        ([["QQ+, oops", "22"]], "'oops' at column 6"),
        ([["AAs", "22"]], "neither suited"),
        ([["A5s-K2s", "22"]], "the ends"),
        ([["", "22"]], "not 0"),
        ([["AA", "AA", "AA"]], "no legal deal"),
        ([["AA", "22"], "As Ah Ad"], "block all of player 1"),
    ],
)
def test_an_error_and_never_a_wrong_number(arguments, words):
    for trials in None, 10:
        with pytest.raises(fc.CardsError, match=words):
            equity(*arguments, trials=trials)
