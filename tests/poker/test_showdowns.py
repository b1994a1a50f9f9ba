"""Enumeration by matchup, and sampling, against brute force that shares only the evaluator."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import prod, sqrt

import pytest
from poker_tables import THREE_RANGES, mask, sampled, seated, table_for, weighted

import fastcards as fc
from fastcards.poker._backend import poker_core
from fastcards.poker._backend.records import GAMES, Player
from fastcards.poker._matchups import enumerate_showdowns, list_matchups

LOW = set(range(1, 9))


def exact(table, players, threads=1):
    showdowns = enumerate_showdowns(table, list_matchups(table, players), threads)
    return showdowns.result("abcdefghi"[: len(players)], exact=True)


@cache
def picks(cards, count):
    bits = [1 << bit for bit in range(64) if cards >> bit & 1]
    return [sum(pick) for pick in combinations(bits, count)]


def shares_of_best(values):
    return [Fraction(value == max(values), values.count(max(values))) for value in values]


def low_of(hole, board):
    """The best eight-or-better low, as its ranks negated, so that the greater wins; or ()."""

    def low_ranks(cards):
        return {1 if bit % 16 == 14 else bit % 16 for bit in range(64) if cards >> bit & 1} & LOW

    fives = product(combinations(low_ranks(hole), 2), combinations(low_ranks(board), 3))
    lows = [sorted(-rank for rank in {*two, *three}) for two, three in fives]
    return max((tuple(low) for low in lows if len(low) == 5), default=())


def pot_shares(table, holes, board):
    game = GAMES[table.game]
    if game.is_omaha:
        threes = picks(board, 3)
        highs = [
            max(high_of(two | three) for two in picks(hole, 2) for three in threes)
            for hole in holes
        ]
    else:
        highs = [poker_core.value(game.number, hole, board) for hole in holes]
    lows = [low_of(hole, board) for hole in holes] if game.name == "omaha_hi_lo" else []
    if not any(lows):
        return shares_of_best(highs)
    halves = zip(shares_of_best(highs), shares_of_best(lows), strict=True)
    return [(high + low) / 2 for high, low in halves]


@cache
def high_of(five):
    return int(fc.poker.evaluate(fc.Hand.from_mask(five)))


def brute_force(table, players):
    """Every showdown, as its weight and each player's share of the pot."""
    options = []
    for player in players:
        hands = player.range or picks(table.deck, table.hole_cards)
        weights = player.weights or [1] * len(hands)
        options.append(
            [(hand, Fraction(w, max(weights))) for hand, w in zip(hands, weights, strict=True)]
        )
    showdowns = []
    for deal in product(*options):
        holes, weights = zip(*deal, strict=True)
        if not any(first & second for first, second in combinations(holes, 2)):
            for cards in picks(table.deck & ~sum(holes), table.cards_to_come):
                showdowns.append((prod(weights), pot_shares(table, holes, table.board | cards)))
    return showdowns


def check_against_brute_force(table, players, trials=3000):
    showdowns = brute_force(table, players)
    total = sum(weight for weight, _ in showdowns)
    counted, estimated = exact(table, players), sampled(table, players, trials)
    assert counted.trials == float(total)
    assert estimated.trials == trials
    errors = []
    for seat in range(len(players)):
        outcomes = [(weight, shares[seat]) for weight, shares in showdowns if shares[seat]]
        mean = sum(weight * share for weight, share in outcomes) / total
        mean_square = sum(weight * share**2 for weight, share in outcomes) / total
        errors.append(sqrt((mean_square - mean**2) / estimated.trials))
        assert counted.equity[seat] == float(mean)
        assert counted.wins[seat] == float(sum(w for w, share in outcomes if share == 1))
        assert counted.ties[seat] == float(sum(w for w, share in outcomes if share < 1))
        assert abs(estimated.equity[seat] - mean) <= 4 * errors[-1]
    assert estimated.stderr == pytest.approx(max(errors), rel=0.15)


def test_weights_count_with_card_removal():
    check_against_brute_force(table_for(THREE_RANGES, "Th 7h 2c 9s"), THREE_RANGES)


def test_weights_count_on_a_flop():
    players = [weighted(AhKh=3, AsKs=1), Player([mask("AsQs")])]
    check_against_brute_force(table_for(players, "Th 7h 2s"), players)


def test_nine_ranges_of_the_greatest_weights_do_not_overflow():
    players = [
        weighted(**{f"{rank}c{rank}d": 10**9, f"{rank}h{rank}s": 10**9 - seat - 1})
        for seat, rank in enumerate("6789TJQKA")
    ]
    check_against_brute_force(table_for(players, "2h 3h 4h 2c 5d"), players)


def test_counts_are_floats_only_if_exact_and_weighted():
    table = table_for(THREE_RANGES, "Th 7h 2c 9s")
    result = exact(table, THREE_RANGES)
    assert {type(count) for count in (*result.wins, *result.ties, result.trials)} == {float}
    assert str(result).endswith("weighted showdowns, exact")
    assert type(sampled(table, THREE_RANGES, 10).trials) is int
    assert type(exact(table, [Player(player.range) for player in THREE_RANGES]).trials) is int


def test_only_the_ratios_of_weights_decide_what_a_seed_gives():
    def result(first, second):
        players = [weighted(AhKh=first, QcQd=second), Player(is_random=True)]
        return sampled(table_for(players, ""), players, 300)

    plain = [Player(sorted([mask("AhKh"), mask("QcQd")])), Player(is_random=True)]
    assert result(5, 5) == sampled(table_for(plain, ""), plain, 300)
    assert result(1, 3) == result(1000, 3000) != result(3, 1)


@pytest.mark.parametrize(
    ("game", "hands", "board", "live"),
    [
        ("short_deck", ["AhKh", "9c9d", "As6s"], "9h 7h 8s", None),
        ("omaha", ["AhKhQhJh", "Ts9s2h2d"], "Th 2c 3h", None),
        ("omaha_hi_lo", ["Ah2hKdKc", "As2s3d9d", "Ac2cQh4h"], "Kh 7h 8s", None),
        # Small decks, so that whole boards and random players are within reach.
        ("omaha", ["AhKhQhJh9c", "AsKs2h7c7d"], "", "3h 4h 5h Th 3s 4s Ts 7s 8c"),
        ("omaha_hi_lo", ["Ah2h3c4cKdKs", "random"], "5h 8d Kh", "As 2s 3d 4h 7h Qh 5c 5d 9s"),
        ("omaha", ["Ah2h3c4c", "random"], "5h 8d Kh", "As 2s 3d 4h 7h Qh 5c 5d"),
    ],
)
def test_games_agree_with_brute_force(game, hands, board, live):
    known = [hand for hand in hands if hand != "random"]
    live = live and " ".join([live, *known])
    players = seated(hands)
    table = table_for(players, board, game, len(fc.Hand(hands[0])), live)
    check_against_brute_force(table, players, trials=600)


def test_a_shared_low_is_quartered():
    players = seated(["Ah2hKdKc", "As2sQdJd"])
    result = exact(table_for(players, "Kh 7c 8s 3d 9c", "omaha_hi_lo", 4), players)
    assert (result.equity, result.wins, result.ties) == ((0.75, 0.25), (0, 0), (1, 1))


@pytest.mark.parametrize("hole_cards", [4, 5, 6])
def test_a_random_omaha_hand_before_the_flop_is_past_the_limits(hole_cards):
    players = seated(["AhKhQdJd9c8c"[: 2 * hole_cards], "random"])
    assert list_matchups(table_for(players, "", "omaha", hole_cards), players) is None


def test_an_unfair_word_is_skipped_in_a_draw_from_a_range():
    # Repeats make a range so long that 1 word in 2,200 is unfair. Recorded from the twin.
    players = [
        Player([mask("QcQd")] * 10**6 + [mask("AsKs")] * (2 * 10**6)),
        Player([mask("JhTh")]),
    ]
    assert sampled(table_for(players, ""), players, 10_000).wins == (6717, 3238)
