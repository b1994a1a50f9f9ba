"""Enumeration by matchup, and sampling, against brute force that shares only the evaluator."""

from fractions import Fraction
from itertools import combinations, product
from math import prod, sqrt

import pytest

import fastcards as fc
from fastcards._backend.poker_types import GAMES, Player, Table
from fastcards.poker._enumeration import enumerate_showdowns, list_matchups
from fastcards.poker._sampling import sample_showdowns

GAME_NAMED = {game.name: game for game in GAMES}


def mask(text):
    return fc.Hand(text).mask


def weighted(**weights):
    hands = sorted((mask(text), weight) for text, weight in weights.items())
    return Player([hand for hand, _ in hands], weights=[weight for _, weight in hands])


def table_for(players, board, game="holdem", hole_cards=2, live=None):
    rules = GAME_NAMED[game]
    deck = mask(live) if live else rules.deck & ~mask(board)
    return Table(len(players), mask(board), deck, rules.number, hole_cards)


def exact(table, players, threads=1):
    tally = enumerate_showdowns(table, list_matchups(table, players), threads)
    return tally.result("abcdefghi"[: len(players)], exact=True)


def sampled(table, players, trials=3000, threads=1):
    tally = sample_showdowns(table, players, trials, fc.Rng(15), threads)
    return tally.result("abcdefghi"[: len(players)], exact=False)


def picks(cards, count):
    bits = [1 << bit for bit in range(64) if cards >> bit & 1]
    return [sum(pick) for pick in combinations(bits, count)]


def pot_shares(table, holes, board):
    values = [fc.poker.evaluate(fc.Hand.from_mask(hole | board)) for hole in holes]
    return [Fraction(value == max(values), values.count(max(values))) for value in values]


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


def check_against_brute_force(table, players):
    showdowns = brute_force(table, players)
    total = sum(weight for weight, _ in showdowns)
    counted, estimated = exact(table, players), sampled(table, players)
    assert counted.trials == float(total)
    assert estimated.trials == 3000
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
    assert estimated.stderr == pytest.approx(max(errors), rel=0.05)


THREE_RANGES = [
    weighted(AhKh=10**9, AsKs=333_333_333, QcQd=100_000_007),
    weighted(AhQh=999_999_937, JcJd=250_000_001),
    weighted(AsKd=7, QcJc=2),
]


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


@pytest.mark.parametrize("threads", [1, 2])
def test_a_seed_keeps_its_weighted_showdowns(threads):
    # Recorded from the twin.
    result = sampled(table_for(THREE_RANGES, ""), THREE_RANGES, 1500, threads)
    assert result.wins == (426, 586, 251)
