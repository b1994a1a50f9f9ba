"""The walk and the filter: exactly uniform, and the same in C as in the twin."""

import random
from array import array
from math import prod

import numpy as np
import pytest
from random_conditions import random_condition, random_measure, random_table
from reference import ROW_WORDS, SPARE_WORDS, Reference, block
from scipy.stats import chi2, chi2_contingency

import fastcards as fc
from fastcards._core.backend import core
from fastcards._core.random.rng import reserve_rows
from fastcards._dealer.backend import dealer_core, twin
from fastcards._dealer.backend.records import Graph, Node, Pool, Team
from fastcards._dealer.conditions.program import program_for_tests
from fastcards._dealer.conditions.terms import Evaluator, conjuncts
from fastcards._dealer.counting import all_deals, count_deals
from fastcards._dealer.groups import EVERY_SEAT, LACKS, RANKS, SUITS, Groups, seat_bit
from fastcards._dealer.source import Source, run
from fastcards.conditions import hand

N, E, S, W = map(hand, range(4))
VIEWS = [RANKS | EVERY_SEAT, SUITS | EVERY_SEAT, LACKS, RANKS | SUITS | seat_bit(0), -1]


def random_cases(seed, count):
    """A deck, sizes, a condition, and the deals that meet it."""
    rng = random.Random(seed)
    cards, sizes, deals = random_table(rng)
    for _ in range(count):
        where = random_condition(rng, cards, len(sizes), deals, rng.randrange(4))
        yield rng, fc.Hand(cards), sizes, where, deals[where.holds(deals)]


def source_of(rng, deck, sizes, where):
    """Walks any group, so that every split between the walk and the filter is tried."""
    groups = Groups(deck.mask, sizes, where._term)
    group = groups.group(rng.choice(VIEWS))
    count = count_deals(deck.mask, sizes, group)
    return count, [test for test in groups.tests if test not in conjuncts(group)]


def dealt(source, rows, rng):
    out = np.zeros((rows, source.seats), np.uint64)
    run(source.search(reserve_rows(rng, rows), range(rows), 10**6, out))
    return out


@pytest.mark.native
@pytest.mark.once
@pytest.mark.parametrize(
    "seeds", [range(10), pytest.param(range(10, 150), marks=pytest.mark.slow)], ids=str
)
def test_random_conditions_give_just_the_deals_that_fit_equally_often(seeds):
    """Each whole deal is an event. The statistics are pooled too, to show a small, common bias."""
    each, pooled, freedom = 25, 0, 0
    for seed in seeds:
        for rng, deck, sizes, where, fitting in random_cases(seed, 20):
            if not len(fitting):
                with pytest.raises(fc.ImpossibleDealError):
                    fc.Dealer(map(fc.Seat, sizes), deck, where=where)
                continue
            deals = dealt(Source(*source_of(rng, deck, sizes, where)), each * len(fitting), seed)
            seen, times = np.unique(deals.view(f"V{8 * len(sizes)}"), return_counts=True)
            assert set(seen.tolist()) == {row.tobytes() for row in fitting}, where
            statistic = ((times - each) ** 2 / each).sum()
            assert len(fitting) == 1 or chi2.sf(statistic, len(fitting) - 1) > 1e-8, where
            pooled, freedom = pooled + statistic, freedom + len(fitting) - 1
    assert chi2.sf(pooled, freedom) > 1e-6


@pytest.mark.native
@pytest.mark.parametrize(
    "where",
    [
        (N.points + S.points >= 27) & (N.count("s") + S.count("s") >= 8),
        N.shape("any 6xxx") & (N.points <= 9) & (E.count("h") >= 5),
    ],
)
def test_full_deals_agree_with_plain_rejection(where):
    plain = fc.bulk.deals(2_000_000, rng=2)
    plain = plain[where.holds(plain)]
    ours = fc.Dealer([fc.Seat()] * 4, where=where).deals(100_000, rng=1)
    for joint_event in (
        14 * N.points + W.count("s"),
        14 * E.count("h") + W.count("c"),
        N.has("As") + 2 * E.has("Ks") + 4 * S.has("2s") + 8 * W.has("2h") + 16 * W.has("Ah"),
    ):
        table = np.array([np.bincount(joint_event.of(d), minlength=600) for d in (plain, ours)])
        assert chi2_contingency(table[:, table.sum(axis=0) > 200]).pvalue > 1e-5


@pytest.mark.native
@pytest.mark.parametrize("seed", range(12))
def test_c_gives_the_first_of_the_twins_candidates_that_passes(seed):
    for rng, deck, sizes, where, fitting in random_cases(seed, 4):
        if len(fitting) > 3:
            assert_as_in_the_twin(*source_of(rng, deck, sizes, where), rows=9, rng=fc.Rng(seed))


@pytest.mark.once
@pytest.mark.parametrize("seed", range(10))
def test_the_graph_counts_backwards_what_was_counted_forwards(seed):
    """This shows an error in a share that is too small for any sample to show."""
    for rng, deck, sizes, where, fitting in random_cases(seed, 10):
        count, _ = source_of(rng, deck, sizes, where)
        if len(fitting) and (graph := count.graph()).steps:
            ways_to_part = prod(all_deals(team.cards, team.sizes) for team in graph.teams)
            assert graph.steps[0][0].deals[-1] * ways_to_part == count.total


def assert_as_in_the_twin(count, tests, rows, rng):
    state, graph, test = core.state_of(reserve_rows(rng, 0)), count.graph(), Evaluator(*tests)
    expected = [
        next(hands for hands in twin.candidates(graph, state, row) if all(test(hands)))
        for row in range(rows)
    ]
    assert dealt(Source(count, tests), rows, rng).tolist() == expected


@pytest.mark.native
@pytest.mark.parametrize("first_row", [0, 2**32 - 150, 2**64 - 150])
def test_the_twin_agrees_through_void_candidates_and_new_keys(first_row, monkeypatch):
    results, real = [], twin._deal_pools
    monkeypatch.setattr(twin, "_deal_pools", lambda *a: results.append(real(*a)) or results[-1])
    count = count_deals(fc.Hand(fc.Deck()).mask, [20, 9, 9], (N.has("As") & E.has("Ks"))._term)
    rng = fc.Rng(1)
    rng.skip(first_row)
    assert_as_in_the_twin(count, [(N.points > E.points)._term], 300, rng)
    assert None in results


@pytest.mark.native
def test_a_deal_is_the_same_across_pauses_and_beside_other_rows():
    count = count_deals(fc.Hand(fc.Deck()).mask, [13], (N.points >= 0)._term)
    source = Source(count, [(N.points >= 29)._term])
    out, rng = array("Q", [0] * 3), fc.Rng(1)
    pauses = len(list(source.search(reserve_rows(1, 3), range(3), 10**8, out)))
    assert pauses > 0
    assert out.tolist() == [dealt(source, 1, rng).item() for _ in range(3)]


@pytest.mark.parametrize("excess", [1, 2**32 - 1])
def test_a_word_that_equals_a_threshold_is_settled_exactly(excess):
    """The keys and words are those that docs/internals/dealer.md names."""
    key = array("I", block(Reference(0).key, 8, 0, 4, 0)[:8]).tobytes()
    tied, decider = (block(key, 8, 0, channel, 0)[0] for channel in (ROW_WORDS, SPARE_WORDS))
    card = fc.Hand("As").mask
    node = Node(0, [tied << 32 | excess, 2**64], [0, 0])
    teams = [Team(0, 1, [0], b"\1"), Team(0, 1, [1], b"\1")]
    graph = dealer_core.prepare_graph(Graph([[node]], [2], [Pool(card, [0], [0], 1)], teams, 2))
    test, out = dealer_core.prepare_program(program_for_tests([])), array("Q", [0, 0])
    run(dealer_core.search(graph, test, reserve_rows(0, 1), range(1), 1, out))
    assert out.tolist() == ([0, card] if decider < excess else [card, 0])


@pytest.mark.native
@pytest.mark.parametrize("seed", range(10))
def test_a_program_gives_what_the_plain_evaluator_gives(seed):
    rng = random.Random(seed)
    cards, sizes, deals = random_table(rng)
    deals = deals[rng.sample(range(len(deals)), min(len(deals), 150))]
    for _ in range(10):
        measure = random_measure(rng, cards, len(sizes), 3)
        for each in measure, random_condition(rng, cards, len(sizes), deals, 3):
            evaluate = Evaluator(each._term)
            assert each.of(deals).tolist() == [evaluate(deal)[0] for deal in deals.tolist()], each


def test_a_long_list_of_tests_is_made_in_full():
    tests = [
        (N.count(card) == 0)._term
        for card in ["As", "Ks", "Qs", "Js", "Ts", "9s", "8s", "7s", "6s", "5s", "4s"]
    ]
    count = count_deals(fc.Hand(fc.Deck()).mask, [5], (N.points >= 0)._term)
    held = np.bitwise_or.reduce(dealt(Source(count, tests), 200, 1), axis=None)
    assert fc.Hand.from_mask(int(held)) & fc.SPADES == fc.Hand("3s 2s")
