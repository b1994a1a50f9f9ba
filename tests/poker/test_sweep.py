"""Exact equity by board, against brute force over every showdown."""

import copy
import pickle
from array import array
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

import fastcards as fc
from fastcards import poker
from fastcards.poker import _sweep
from fastcards.poker._backend import poker_core
from fastcards.poker._backend import twin as twin
from fastcards.poker._backend.records import HOLDEM, Player, Sweep, Table

needs_c = pytest.mark.skipif(fc.backend() == "python", reason="too slow in the twin")

DECK = fc.Hand.from_mask(HOLDEM.deck)
# Leaves the tens to the aces, so that there are few boards and all suits are alike.
LOW_CARDS = fc.Hand([card for card in DECK if card.rank < 10])


def hands(text):
    return [fc.Hand(hand) for hand in text.split()]


def brute_force(hand, weight_of, board, dead=(), game="holdem", deck=DECK):
    """One hand's wins, ties and showdowns, each counted by the weight of the opposing hand."""
    board, dead = fc.Hand(board), fc.Hand(dead)
    wins = ties = total = 0
    for finish in combinations(deck - board - dead - hand, 5 - len(board)):
        full = board | fc.Hand(finish)
        mine = poker.evaluate(hand, full, game=game)
        for other, weight in weight_of.items():
            if not other & (hand | full | dead):
                theirs = poker.evaluate(other, full, game=game)
                wins += weight * (mine > theirs)
                ties += weight * (mine == theirs)
                total += weight
    return wins, ties, total


def share(wins, ties, total):
    return float(Fraction(2 * wins + ties, 2 * total))


def as_text(some_hands):
    return ",".join("".join(map(str, hand)) for hand in some_hands)


OURS = hands("AhQh 9s9d AsKs")
THEIRS = hands("AhQh AdQd AsKd 4h4d Jh2h KhKd")  # one shared, and one that the board blocks


@pytest.mark.parametrize("board", ["Kh 9h 4c", "Kh 9h 4c 2d", "Kh 9h 4c 2d 7s"])
def test_ranges_agree_with_brute_force(board):
    dead = "3s 3c 5s 5c 5d 6s 6c 6d 8s 8c 8d"
    counts = {hand: brute_force(hand, dict.fromkeys(THEIRS, 1), board, dead) for hand in OURS}
    wins, ties, total = map(sum, zip(*counts.values(), strict=True))

    result = poker.equity([as_text(OURS), as_text(THEIRS)], board, dead)
    assert (result.wins, result.ties) == ((wins, total - wins - ties), (ties, ties))
    assert (result.trials, result.exact, result.stderr) == (total, True, 0)
    assert result.equity[0] == share(wins, ties, total)
    assert type(result.trials) is int
    swapped = poker.equity([as_text(THEIRS), as_text(OURS)], board, dead)
    assert (swapped.wins, swapped.equity) == (result.wins[::-1], result.equity[::-1])

    by_hand = poker.hand_equities(as_text(OURS), as_text(THEIRS), board, dead)
    assert dict(by_hand) == {hand: share(*counts[hand]) for hand in OURS}


@pytest.mark.parametrize("board", ["", "Ah", "Ah Ad", "Ks Qh"])
@pytest.mark.parametrize("versus", ["QQ,AKs", "QQ,AhKh", "JhTh,JsTs,JcTd,JdTc"])
def test_suit_symmetry_changes_no_count(board, versus):
    dead = LOW_CARDS | fc.Hand("Ts Th Td Tc" if "T" not in versus else "Qc Qd")
    result = poker.hand_equities("AcKc,KdJc", versus, board, dead)
    for hand, equity in result.items():
        by_matchup = poker.equity([hand, versus], board, dead)
        assert equity == by_matchup.equity[0]
    assert len(result) == 2


def test_the_core_and_the_twin_give_the_same_counts_for_any_slice():
    table = Table(2, 0, HOLDEM.deck)
    every = _sweep.every_hand(HOLDEM.number)
    weights = array("q", [10**9 - 7919 * at for at in range(len(every))])
    for groups, start in [((0, 1, 2, 3), 2_598_955), ((0, 0, 0, 0), 7), ((0, 1, 0, 1), 20)]:
        request = Sweep(table, every[::5], every, weights, groups)
        ours, twins = (array("q", [0]) * (3 * len(request.hands)) for _ in range(2))
        poker_core.sweep(request, start, start + 5, ours)
        twin.sweep(request, start, start + 5, twins)
        assert ours == twins
        assert any(ours)


def test_the_largest_weights_give_exact_sums():
    board = fc.Hand("Kh 9h 4c 2d")
    weight_of = {hand: 10**9 - at for at, hand in enumerate(THEIRS)}
    opponent = Player([hand.mask for hand in weight_of], weights=list(weight_of.values()))
    table = Table(2, board.mask, HOLDEM.deck & ~board.mask)
    counts = _sweep.count_showdowns(table, [hand.mask for hand in OURS], opponent, None)
    assert list(zip(*counts, strict=True)) == [brute_force(h, weight_of, board) for h in OURS]


@needs_c
def test_threads_change_nothing():
    one, two = (poker.hand_equities("random", board="Kh 9h 4c", threads=n) for n in (1, 2))
    assert len(one) == 1176
    assert one == two
    assert sum(one.values()) / len(one) == pytest.approx(0.5, abs=1e-12)


def test_exact_true_sweeps_what_enumeration_cannot():
    dead = LOW_CARDS | fc.Hand("Ts Th Td Tc Js Jh Jd Jc")
    with pytest.MonkeyPatch.context() as patch:
        expected = poker.equity(["QQ+", "random"], dead=dead)
        patch.setattr("fastcards.poker._equity.list_matchups", lambda *_: None)
        assert poker.equity(["QQ+", "random"], dead=dead, exact=True) == expected


def test_exact_true_never_samples():
    with pytest.raises(fc.CannotCountError, match="past the limit"):
        poker.equity(["random"] * 3, exact=True)
    with pytest.raises(fc.BadValueError, match="takes no trials"):
        poker.equity(["AA", "KK"], exact=True, trials=10)
    with pytest.raises(fc.BadTypeError, match="True, False or None"):
        poker.equity(["AA", "KK"], exact="no")


def test_exact_false_samples(monkeypatch):
    monkeypatch.setattr("fastcards.poker._equity.DEFAULT_TRIALS", 500)
    question = ["AA", "KK"], "2c 7d 9h"
    result = poker.equity(*question, exact=False, rng=1)
    assert not result.exact
    assert result == poker.equity(*question, trials=500, rng=1)


def test_games_without_equity_are_refused():
    with pytest.raises(fc.BadValueError, match="razz has hand values but no equity"):
        poker.equity(["random", "random"], game="razz")
    with pytest.raises(fc.BadValueError, match="holdem and short_deck, not omaha"):
        poker.hand_equities("random", game="omaha")


def test_several_opponents_are_refused():
    board = "Kh 9h 4c 2d 7s"
    for versus in ["QQ", "JJ"], ("QsQd", "JsJd"), [poker.Range("QQ"), "random"]:
        with pytest.raises(fc.BadValueError, match="hand_equities takes one opponent"):
            poker.hand_equities("AK", versus)
        with pytest.raises(fc.BadValueError, match="equity_many takes one opponent"):
            poker.equity_many("AhAd", board, versus)
    as_cards = poker.hand_equities("AK", ["Qs", "Qd"], board)
    assert as_cards == poker.hand_equities("AK", "QsQd", board)


@pytest.fixture
def by_hand():
    return poker.hand_equities("AA,AKs,72o", "QQ,AhQh", "Kh 9h 4c 2d 7s")


def test_hand_equities_are_a_value(by_hand):
    assert by_hand["Ks As"] == by_hand[fc.Hand("AsKs")] == 1
    assert "AhKh" not in by_hand
    assert "nonsense" not in by_hand
    for same in pickle.loads(pickle.dumps(by_hand)), copy.deepcopy(by_hand):
        assert same == by_hand
        assert str(same) == str(by_hand)
    assert b"fastcards.poker._" not in pickle.dumps(by_hand)
    assert "AsKs  AKs    100.00%" in str(by_hand).splitlines()
    assert repr(by_hand) == "<Equity on Kh 9h 7s 4c 2d, for 16 hands>"  # 6 AA, 3 AKs, 7 72o


def test_a_hand_that_blocks_the_whole_range_is_left_out():
    board = "Kh 9h 4c 2d 7s"
    assert list(poker.hand_equities("AsQs,JsJd", "AsAd,AsAc", board)) == hands("JsJd")
    with pytest.raises(fc.ImpossibleDealError, match="block each other"):
        poker.hand_equities("AsQs,AsJs", "AsAd,AsAc", board)


def test_a_cell_of_the_grid_is_the_equity_of_its_hands_as_a_range():
    question = "AhQh,KK,QQ", "Kh 9h 4c 2d"
    grid = poker.hand_equities("AA,AKs,72o", *question).grid()
    cells = {"AA": (0, 0), "AKs": (0, 1), "72o": (12, 7)}
    for name, cell in cells.items():
        assert grid[cell] == pytest.approx(poker.equity([name, question[0]], question[1]).equity[0])
    assert np.isnan(grid).sum() == 13 * 13 - len(cells)


@pytest.mark.once
def test_the_chart_labels_every_cell(by_hand):
    from matplotlib.figure import Figure

    axes = Figure().subplots()
    assert by_hand.plot(axes) is axes.figure
    labels = {text.get_text(): text.get_position() for text in axes.texts}
    assert len(labels) == 13 * 13
    assert labels["AKs\n100.0%"] == (1.5, 0.5)
    assert labels["AKo"] == (0.5, 1.5)


@pytest.mark.parametrize("versus", ["QQ,AKs", "AhKh,AsKs,7c7d", "JdTd"])
def test_equity_many_agrees_with_equity(versus):
    holes = hands("Qh8h Qs8s 2c2h 5d6c")
    boards = hands("Th9h4c Ts9s4d3c Th9h4c3d Ts9s4d3c3h Th9h4c3d3s")
    result = poker.equity_many([[hole] for hole in holes], boards, versus)
    expected = [[poker.equity([h, versus], board).equity[0] for board in boards] for h in holes]
    assert result.tolist() == expected


def test_what_a_range_keeps_serves_only_its_own_game_and_dead_cards():
    versus, holes = poker.Range("QQ, 22, AKs:0.5"), hands("Ah8h As8s")
    boards = hands("Th9h7c6c Ts9s7c6c")
    for game, dead in ("holdem", ""), ("holdem", "Qh Kh"), ("short_deck", ""), ("holdem", ""):
        fresh = [poker.Range(versus) for _ in holes]
        expected = [
            poker.equity([hole, each], board, dead, game=game).equity[0]
            for hole, each, board in zip(holes, fresh, boards, strict=True)
        ]
        assert poker.equity_many(holes, boards, versus, dead, game=game).tolist() == expected


@needs_c
def test_equity_many_takes_boards_of_any_size():
    holes, boards = hands("AhQh AsQs 7c2d AhQh"), [fc.Hand(b) for b in ("Kh", "Ks", "Kh 9h", "")]
    expected = [poker.equity([h, "JJ"], b).equity[0] for h, b in zip(holes, boards, strict=True)]
    assert poker.equity_many(holes, boards, "JJ").tolist() == expected


@pytest.mark.parametrize("versus", ["QQ,AKs", "random"])
def test_equity_many_takes_a_text_board_and_dead_cards(versus):
    holes, dead = hands("Qh8h Qs8s 2c2h"), "Ah Qd 5h"
    for board in "Th9h4c3d", "Ts 9s 4d 3c 3h":
        expected = [poker.equity([hole, versus], board, dead).equity[0] for hole in holes]
        assert poker.equity_many(holes, board, versus, dead=dead).tolist() == expected
        assert poker.equity_many("Qh8h", fc.Hand(board), versus, dead) == expected[0]
    with pytest.raises(fc.DuplicateError, match="8s is given twice, in row 1"):
        poker.equity_many(holes, board, versus, dead="8s")


def test_equity_many_takes_dead_cards_before_the_flop():
    holes, dead = hands("AhQh AsQs"), LOW_CARDS | fc.Hand("Th Kh Ts Td")
    expected = [poker.equity([hole, "JJ"], dead=dead).equity[0] for hole in holes]
    assert poker.equity_many(holes, "", "JJ", dead).tolist() == expected


@pytest.mark.parametrize("key", ["QQ", "AKs", "AK", "QQ+", "22"])
def test_a_range_is_no_key(key):
    held = poker.Range("QQ, AKs")
    for mapping in held, poker.hand_equities(held, "JJ", "2c 7d 9h 3s 4s"):
        for look_up in mapping.__getitem__, mapping.__contains__, mapping.get:
            with pytest.raises(fc.BadValueError, match=r"two exact cards.*each hand of poker"):
                look_up(key)


def test_equity_many_on_random_rivers():
    deals = fc.bulk.deals(12, [2, 5], rng=5)
    before = deals.copy()
    expected = [
        poker.equity([fc.Hand.from_mask(hole), "random"], fc.Hand.from_mask(board)).equity[0]
        for hole, board in deals.tolist()
    ]
    assert poker.equity_many(deals[:, 0], deals[:, 1]).tolist() == expected
    assert (deals == before).all()
    assert poker.equity_many([], []).shape == (0,)


def test_equity_many_gives_nan_where_the_opponent_has_no_hand():
    result = poker.equity_many(hands("AsQs JsJd"), fc.Hand("Kh 9h 4c 2d 7s"), "AsAd")
    assert np.isnan(result[0])
    assert result[1] == 0


@pytest.mark.parametrize(
    ("hole", "board", "error", "message"),
    [
        ("As", "2c 3c 4c", fc.BadValueError, "2 hole cards, not 1"),
        ("As 2c", "2c 3c 4c", fc.DuplicateError, "2c is given twice"),
        ("As Ks", "2c 3c 4c 5c 6c 7c", fc.BadValueError, "at most 5 cards, not 6"),
    ],
)
def test_equity_many_names_the_row_at_fault(hole, board, error, message):
    with pytest.raises(error, match=f"{message}.*, in row 1"):
        poker.equity_many([fc.Hand("AhKh"), fc.Hand(hole)], [fc.Hand("2d3d4d"), fc.Hand(board)])


def test_equity_many_needs_shapes_that_match():
    with pytest.raises(fc.BadValueError, match=r"\(2,\) and \(3,\)"):
        poker.equity_many(hands("AhKh AsKs"), [0, 0, 0])


@needs_c
def test_the_known_answer_with_weights():
    """From the exact equities against QQ and against 22, which count 1 to 2."""
    against = [poker.equity(["AA", pair]).equity[0] for pair in ("QQ", "22")]
    assert round((against[0] + 2 * against[1]) / 3, 8) == 0.81993511
    by_matchup = poker.equity(["AA", poker.Range("QQ:0.5,22")]).equity[0]
    assert round(by_matchup, 8) == 0.81993511
    assert set(poker.hand_equities("AA", "QQ:0.5,22").values()) == {by_matchup}


@pytest.mark.parametrize("game", ["holdem", "short_deck"])
def test_weighted_ranges_agree_with_brute_force(game):
    deck = fc.Hand([card for card in DECK if game == "holdem" or card.rank >= 6])
    ours = dict(zip(hands("AhQh 9s9d As6s"), [1, 0.25, 0.5], strict=True))
    theirs = dict(zip(hands("AhQh KsKd Th8h 7c7d"), [0.125, 0.5, 1, 0.75], strict=True))
    board, dead = "Kh 9h 7s", "Js Jc Jd Qs Qc Qd Ts Tc Td"
    counts = [
        [weight * count for count in brute_force(hand, theirs, board, dead, game, deck)]
        for hand, weight in ours.items()
    ]
    wins, ties, total = map(sum, zip(*counts, strict=True))

    ranges = [poker.Range(ours), poker.Range(theirs)]
    result = poker.equity(ranges, board, dead, game=game)
    assert (result.wins[0], result.ties[0], result.trials) == (wins, ties, total)
    assert result.equity[0] == (wins + ties / 2) / total
    assert result.players == tuple(map(str, ranges))


def test_weights_that_favour_a_suit_break_its_symmetry():
    versus, board = "AhKh:0.25,AsKs,AdKd,AcKc", "Tc Td"
    by_hand = poker.hand_equities("QhJh,QsJs", versus, board, LOW_CARDS - fc.Hand("9s 9h 8s 8h"))
    for hand, equity in by_hand.items():
        by_matchup = poker.equity([hand, versus], board, LOW_CARDS - fc.Hand("9s 9h 8s 8h"))
        assert equity == by_matchup.equity[0]
    assert by_hand["QhJh"] != by_hand["QsJs"]


def test_equity_many_plays_short_deck():
    flush, board = fc.Hand("AhQh"), fc.Hand("Kh 9h 7h 7s 6d")
    assert poker.equity_many(flush, board, "KK", game="short_deck") == 1
    assert poker.equity_many(flush, board, "KK") == 0
    with pytest.raises(fc.BadValueError, match=r"short deck.*5h"):
        poker.equity_many(fc.Hand("Ah5h"), board, game="short_deck")


def test_the_table_must_suit_the_game():
    with pytest.raises(fc.BadValueError, match=r"short deck.*5h"):
        poker.equity(["AA", "KK"], "5h 9c Td", game="short_deck")
    with pytest.raises(fc.BadValueError, match="same number of hole cards, not 4 and 5"):
        poker.equity(["AhKhQhJh", "AsKsQsJsTs"], game="omaha")
    with pytest.raises(fc.ImpossibleDealError, match="8 players with 6 cards each"):
        poker.equity(["AhKhQhJhTh9h"] + ["random"] * 7, game="omaha")


@pytest.mark.parametrize("versus", ["AKs", "AsKs", "QQ:0.999999937,AhKh:0.25,AsKs:0.25", "random"])
def test_playing_matchups_gives_the_counts_of_a_sweep(versus, monkeypatch):
    results = []
    for cost in 0, 10**9:
        monkeypatch.setattr(_sweep, "_SWEPT_HANDS_PER_MATCHUP", cost)
        by_hand = poker.hand_equities("AKs,AhJd:0.5", versus, "Tc Td", LOW_CARDS)
        results.append(pickle.dumps(by_hand))
    assert results[0] == results[1]
