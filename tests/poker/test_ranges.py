"""Range, its notation, and the players that are read from it."""

import pickle
import random
import runpy
from itertools import combinations

import numpy as np
import pytest
from helpers import ROOT

import fastcards as fc
from fastcards.poker import Range
from fastcards.poker._backend.records import HOLDEM, OMAHA, SHORT_DECK, Player
from fastcards.poker._ranges import read_player
from fastcards.poker._starting_hands import BY_EQUITY, KINDS

pytestmark = pytest.mark.once

CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
HANDS = [first + second for first, second in combinations(CARDS, 2)]


@pytest.mark.parametrize(
    ("typed", "meant", "count"),
    [
        ("AhTh+", "AhTh,AhJh,AhQh,AhKh", 4),
        ("KdKh+", "KhKd,AhAd", 2),
        ("AsKs-AsTs", "AsKs,AsQs,AsJs,AsTs", 4),
        ("AKs+", "AKs", 4),
        ("AQs+, KQs+", "AKs,AQs,KQs", 12),
        ("44-", "44,33,22", 18),
        ("A5-", "A5,A4,A3,A2", 64),
        ("76s-", "76s,75s,74s,73s,72s", 20),
        ("Ah4h-,4xs-", "Ah4h,Ah3h,Ah2h,43s,42s,32s", 15),
        ("44-:0.5, 55 - 66\n42o-\n!33-", "44:0.5,55,66,42o", 30),
        ("AA 22, AK 98 87", "AA,22,AK,98,87", 60),
        ("AA\n22;33", "AA,22,33", 18),
        ("{22:0.5, 33:50%, 44:5e-1}", "44-:0.5", 18),
        ("{22:55}", "55:0.22", 6),
        ("{100:QQ+,50:JJ,AQs}", "QQ+, JJ:0.5, AQs:0.5", 28),
        ("{50:22, 76s, 25:33-44} AA {75:5h4h}", "22:.5,76s:.5,33-44:.25,AA,5h4h:.75", 29),
        ("AA\n0.25;900.0\nKK\n1.0;700.0\n", "AA:0.25, KK", 12),
        ("22\r\n1.0E-4;-20.5\r\n32o\r\n0.0;NaN\r\n33\r\n1", "22:0.0001, 33", 12),
        ("AA 50%, KK 25%", "AA:0.5,KK:0.25", 12),
        ("AA@0.5, KK@50", "AA:0.005,KK:0.5", 12),
        ("AA@0.5%, KK@0", "AA:0.005", 6),
        ("Ax", "A2+", 192),
        ("kxs+", "K2s+,A2s+", 92),
        ("QQ+,!KK", "QQ,AA", 12),
        ("! KK QQ+!QQ", "AA", 6),
        ("!KK", "random, KK:0", 1320),
        ("JK", "KJ", 16),
        ("JK, AhKh", "KJ,AhKh", 17),
        ("1%", "QQ+", 18),
        ("100 %", "xx", 1326),
        ("QQ+, A5s(50%)", "QQ+,A5s:0.5", 22),
        ("AA (100%), AKo (50%)", "AA,AKo:0.5", 18),
        ("22(50%)", "22:0.5", 6),
        ("22, (1%)", "22,QQ+", 24),
        ("22\n(1%)", "22,QQ+", 24),
        ("1% !KK", "QQ,AA", 12),
        ("22(AA), [55]", "22,55,AA", 18),
        ("ace of spades, king of hearts", "AsKh", 1),
        ("AA |S:32", "AA,3s2s", 7),
        ("", "AA:0", 0),
    ],
)
def test_terms(typed, meant, count):
    assert Range(typed) == Range(meant)
    assert len(Range(typed)) == count


@pytest.mark.parametrize(
    "typed",
    [
        "AA:0.333,KK:.333,QQ",
        "AA@33.3 KK @ 33.3% QQ@100",
        "0.333(AA,(KK)),QQ",
        "33.3%(KK+) QQ",
        "[33.3]AA,KK[/33.3],QQ",
        "QQ [33.3]AA,KK[/33.3]",
        "QQ, KK+(33.3%)",
        "AA (33.3%), KK\t( 33.3 % ), QQ (100%)",
        "AA 33.3% KK\t0.333\nQQ 1",
        "QQ {33.3:KK+}",
        "AA[33.3%] KK{0.333} QQ(1)",
        "'AA' (.333); KK（33.3％）; QQ; JJ(0)",
        "\ufeffQQ+\r\nKK+ : 3.33e-1\r\n",
    ],
)
def test_weights(typed):
    assert dict(Range(typed)) == dict.fromkeys(Range("KK+"), 0.333) | dict.fromkeys(Range("QQ"), 1)


@pytest.mark.parametrize(
    ("player", "game", "words"),
    [
        ("AA:50", HOLDEM, "weight .* from 0 to 1;"),
        ("AA:-0.5", HOLDEM, "weight .* from 0 to 1;"),
        ("KK,AA@101", HOLDEM, "column 4 must be from 0 to 100"),
        ("AA:0,75", HOLDEM, "decimal with a point"),
        ("AA(50)", HOLDEM, "weight .* from 0 to 1;"),
        ("AA(101%)", HOLDEM, "from 0 to 100"),
        ("AA (33,3%)", HOLDEM, "with a point"),
        ("AA:0.5(50%)", HOLDEM, "two weights"),
        ("0.5(AA(50%))", HOLDEM, "has a weight"),
        ("!AA(50%)", HOLDEM, "take no weight"),
        ("(AA, KK) (50%)", HOLDEM, "weight of several terms first"),
        ("0.5(AA", HOLDEM, "never closed"),
        ("[50]AA[/60]", HOLDEM, "closes no tag"),
        ("0.5(AA:0.5)", HOLDEM, "has a weight"),
        ("!(AA,KK)", HOLDEM, "before each term"),
        ("AsKs-AhTh", HOLDEM, "both ends"),
        ("AA(75)", HOLDEM, "as in AA:50%"),
        ("AKs (22)", HOLDEM, "as in AA:50%"),
        ("(AA, KK) (75)", HOLDEM, "weight of several terms first"),
        ("(AA, KK) 50%", HOLDEM, "weight of several terms first"),
        ("AA 75, KK 25", HOLDEM, "'75' at column 4 .* ambiguous"),
        ("AA\r\nKK\t75\r\n", HOLDEM, "'75' at line 2, column 4"),
        ("AA 0,75", HOLDEM, "with a point"),
        ("AA 33,3%", HOLDEM, "with a point"),
        ("AA\n0,75;900,25", HOLDEM, "line 2"),
        ("50% AA", HOLDEM, "ambiguous.*AA:50%"),
        ("(50%) AA", HOLDEM, "ambiguous.*AA:50%"),
        ("AA,50%\nKK,25%", HOLDEM, "one share.*AA:50%"),
        ("AA@0.5,KK", HOLDEM, "ambiguous: write 50% .* or 0.5%"),
        ("AA@1,KK@0.5", HOLDEM, "ambiguous: write 100% .* or 1%"),
        ("[0.5]AA[/0.5]", HOLDEM, "ambiguous"),
        ("{0.5:AA}", HOLDEM, "ambiguous"),
        ("50:JJ", HOLDEM, "JJ:50%"),
        ("22:55", HOLDEM, "JJ:50%"),
        ("{50:JJ", HOLDEM, "never closed"),
        ("{50:JJ:0.5}", HOLDEM, "has a weight"),
        ("{150:JJ}", HOLDEM, "0 to 100"),
        ("T9s+", HOLDEM, "ambiguous.*T9s-AKs"),
        ("QQ+, KQo+:0.5", HOLDEM, "ambiguous"),
        ("random, !76s+", HOLDEM, "ambiguous"),
        ("44- 77", HOLDEM, "44-77 for all between"),
        ("77 -  44", HOLDEM, "44-77 for all between"),
        ("101%", HOLDEM, "0% to 100%"),
        ("AA,!AA", HOLDEM, "empty"),
        (Range(), HOLDEM, "empty"),
        ("AhKh QsQd", HOLDEM, "2 hole cards, not 4"),
        pytest.param("A" * 100_001, HOLDEM, "limit is 100,000", id="long"),
        ("Ah5h", SHORT_DECK, "fives: 5h"),
        ("AA,A5s", SHORT_DECK, "fives"),
        (Range("55"), SHORT_DECK, "fives"),
        ("AhKh", OMAHA, "4 to 6 hole cards, not 2"),
        ("QQ+", OMAHA, "four cards, like AAxx"),
        (Range("QQ+"), OMAHA, "4 to 6 hole cards, not 2"),
        ("AAxx", HOLDEM, 'game="omaha"'),
        (Range("AAKK"), HOLDEM, 'game="omaha"'),
    ],
)
def test_errors_name_the_cause(player, game, words):
    with pytest.raises(fc.CardsError, match=words):
        read_player(player, game)


def test_players():
    player = read_player("QQ:0.5,22")
    assert player == read_player(Range("QQ@25,22@50"))
    assert player.range == sorted(player.range)
    assert player.weights == [1 if hand in Range("QQ") else 2 for hand in Range("QQ,22")]
    assert read_player("QQ+:0.3") == read_player("QQ+")
    assert set(read_player("AA,KK:1e-30").weights) == {1, 10**9}
    assert read_player("22+,Ax", SHORT_DECK) == read_player("66+,A6+")
    assert read_player("77-,A7-", SHORT_DECK) == read_player("77,66,A7,A6")
    assert read_player(Range("22+"), SHORT_DECK) == read_player("66+")
    assert read_player("AhKh QsQd", OMAHA) == Player([fc.Hand("Ah Kh Qs Qd").mask])
    assert read_player(" Random\n", OMAHA).is_random


def test_a_range_is_a_value():
    held = Range({fc.Hand("Ah Kd"): 1, "AKs": 0.5, "22": 0})
    assert held == Range("AKs:0.5,AhKd") == pickle.loads(pickle.dumps(held))
    assert len({held, Range(held), Range(list(held))}) == 2
    assert (held["AsKs"], held["2c2d"], held.get("2c2d"), "2c2d" in held) == (0.5, 0, None, False)
    assert held.masks.tolist() == sorted(hand.mask for hand in held)
    assert held.weights.tolist() == list(held.values())
    assert held.without("Ah Kc") == Range("AsKs:0.5,AdKd:0.5")
    for weight in -1, 2, float("nan"), "1":
        with pytest.raises(fc.CardsError, match="weight"):
            Range({"AA": weight})


def test_operators():
    first, second = Range("AA,KK:0.5"), Range("AA:0.7,KK,QQ")
    assert str(first | second) == "QQ+"
    assert str(first & second) == "AA:0.7, KK:0.5"
    assert str(first - second) == "AA:0.3"
    assert str("QQ+" - first) == "KK:0.5, QQ"


def test_text_reads_back():
    rng = random.Random(1)
    for _ in range(30):
        names = rng.sample(list(KINDS), rng.randrange(169)) + rng.sample(HANDS, 9)
        held = Range({name: rng.choice([1, 1, 1, 1e-7, 1 / 3]) for name in names})
        assert Range(str(held)) == held


@pytest.mark.parametrize("form", ["{0}: {1}", "[{2}]{0}[/{2}]"])
def test_a_solver_s_export_fits(form):
    rng = random.Random(2)
    weights = {hand: rng.random() for hand in HANDS}
    held = Range(",\r\n".join(form.format(hand, w, 100 * w) for hand, w in weights.items()))
    assert {hand: held[hand] for hand in HANDS} == pytest.approx(weights)


def test_top_takes_whole_kinds_in_order():
    # PokerStove's 15%, as players widely quote it
    assert Range("15%") == Range.top(15)
    assert Range.top(15) == Range("77+, A7s+, K9s+, QTs+, JTs, ATo+, KTo+, QJo")
    assert (Range.top(0), Range.top(0.1), Range.top(100)) == (Range(), Range("AA"), Range("random"))


@pytest.mark.parametrize("percent", [-1, 101, float("nan"), "15%", None, True, np.ones(2)])
def test_top_refuses_what_is_no_percentage(percent):
    with pytest.raises(fc.CardsError, match="percent"):
        Range.top(percent)


@pytest.mark.native
def test_the_order_of_top_is_that_of_its_tool():
    """A short run has a standard error near 0.002, so a kind may be only a little better."""
    assert sorted(BY_EQUITY) == sorted(KINDS)
    sampled = runpy.run_path(str(ROOT / "tools/rank_starting_hands.py"))["sampled"]
    equities = [sampled(name, 40_000).equity[0] for name in BY_EQUITY]
    assert max(max(equities[at:]) - equity for at, equity in enumerate(equities)) < 0.012


def test_scaling():
    assert (
        Range("AA, KK:0.3") * 0.1
        == np.float64(0.1) * Range("AA, KK:0.3")
        == Range("AA:0.1, KK:0.03")
    )
    assert 2 * Range("AA:0.5") == Range("AA")
    assert Range("AA") * 0 == Range()
    for factor in 1.5, -1, float("nan"), float("inf"):
        with pytest.raises(fc.BadValueError):
            Range("AA") * factor


@pytest.mark.parametrize(
    ("masks", "weights", "words"),
    [
        ([12, 60], None, "one size, not of 2 and 4"),
        ([28], None, "2 hole cards, not 3"),
        ([3], None, "without jokers"),
        ([12], [0.5, 0.5], "1 masks, but 2 weights"),
        ([12], [1.5], "from 0 to 1"),
        ([12], [float("nan")], "from 0 to 1"),
        (np.array([12], "u4"), None, "64 bits"),
        (np.array([[12]], "u8"), None, "one axis"),
        (np.broadcast_to(np.uint64(12), 10**9), None, "at most 3,000,000"),
    ],
)
def test_arrays_that_make_no_range(masks, weights, words):
    with pytest.raises(fc.CardsError, match=words):
        Range.from_arrays(masks, weights)


def test_a_later_text_of_a_list_never_adds_what_it_leaves_out():
    assert Range(["QQ+", "KK:0"]) == Range("QQ, AA")
    with pytest.raises(fc.BadValueError, match="put the terms in one text"):
        Range(["QQ+", "!KK"])
