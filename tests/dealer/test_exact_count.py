"""Exact counts of the deals that meet a condition."""

import random
from collections import Counter
from fractions import Fraction
from math import comb, factorial

import numpy as np
import pytest
from helpers import assert_rate, counting_only_known_cards
from random_conditions import all_deals, random_condition, random_measure, random_table

import fastcards as fc
from fastcards._dealer.counting import count_deals
from fastcards.conditions import hand

pytestmark = pytest.mark.once

N, E, S, W = map(hand, range(4))
STANDARD = fc.Hand(fc.Deck())
BRIDGE_DEALS = factorial(52) // factorial(13) ** 4
HANDS = comb(52, 13)
SEVEN_VOIDS = [["s"], ["h"], ["d"], ["c"], ["s", "h"], ["d", "c"], ["s", "c"]]


def bridge_share(condition):
    return Fraction(count_deals(STANDARD.mask, [13] * 4, condition._term).total, BRIDGE_DEALS)


@pytest.mark.parametrize("seed", range(30))
def test_random_conditions_agree_with_brute_force(seed):
    rng = random.Random(seed)
    cards, sizes, deals = random_table(rng)
    for _ in range(12):
        condition = random_condition(rng, cards, len(sizes), deals, rng.randrange(4))
        counted = count_deals(fc.Hand(cards).mask, sizes, condition._term).total
        assert counted == condition.holds(deals).sum(), (cards, sizes, condition)


@pytest.mark.parametrize(
    ("condition", "share"),
    [
        # Each is a direct count: choose the cards that matter, and then the others.
        (N.count(fc.Rank.ACE) == 2, Fraction(comb(4, 2) * comb(48, 11), HANDS)),
        (N.points == 0, Fraction(comb(36, 13), HANDS)),
        (N.shape("any 4333"), Fraction(4 * comb(13, 4) * comb(13, 3) ** 3, HANDS)),
        (N.has("As") | E.has("As"), Fraction(1, 2)),
        (N.has("As Ks") & S.has("Qs"), Fraction(13 * 12 * 13, 52 * 51 * 50)),
        (
            (N.count(fc.SPADES) == 4) & (S.count(fc.SPADES) == 4),
            Fraction(comb(13, 4) * comb(39, 9) * comb(9, 4) * comb(30, 9), HANDS * comb(39, 13)),
        ),
        (N.points + S.points == 40, Fraction(comb(36, 10), comb(52, 26))),
        (
            N.shape("4=3=3=3") & S.shape("3=4=3=3"),
            Fraction(
                (comb(13, 4) * comb(9, 3) * comb(13, 3) * comb(10, 3)) ** 2, HANDS * comb(39, 13)
            ),
        ),
        (
            sum(seat.count(fc.Rank.ACE) == 1 for seat in (N, E, S, W)) == 4,
            Fraction(13**4, comb(52, 4)),
        ),
        # The example of docs/internals/dealer.md
        (N.count(fc.Rank.ACE) + S.count(fc.Rank.ACE) >= 3, Fraction(254, 833)),
        (N.points > 37, 0),
    ],
)
def test_known_bridge_probabilities(condition, share):
    assert bridge_share(condition) == share


def test_25_points_between_partners():
    # The 26 cards of a partnership: so many of each honour, and the rest from the 36 others.
    holdings = sum(
        comb(4, a) * comb(4, k) * comb(4, q) * comb(4, j) * comb(36, 26 - a - k - q - j)
        for a, k, q, j in np.ndindex(5, 5, 5, 5)
        if 4 * a + 3 * k + 2 * q + j >= 25
    )
    assert bridge_share(N.points + S.points >= 25) == Fraction(holdings, comb(52, 26))


@pytest.mark.parametrize(
    ("deck", "seats", "count"),
    [
        # Release 1.2 counted these with a table of another design.
        (
            "standard",
            [fc.Seat(points=(15, 17), shape="balanced"), fc.Seat()],
            250960302391988409696,
        ),
        (
            "standard",
            [fc.Seat(has="As Kh", lengths={"S": (5, None)}), fc.Seat(lacks="h")],
            780024408071116140,
        ),
        (
            "standard",
            [fc.Seat(5, lengths={"C": 0}, points=7), fc.Seat(5, lacks="As"), fc.Seat(0)],
            60913468341,
        ),
        ("two_jokers", [fc.Seat(5, lengths={"H": (1, 2)}), fc.Seat(5, shape="2111")], 889736556150),
        ("euchre", [fc.Seat(8, has=fc.SPADES), fc.Seat(5, points=(None, 6))], 181818),
        (
            "standard",
            [fc.Seat(5, lacks=suits) for suits in SEVEN_VOIDS],
            58652996852718496826431966484352,
        ),
    ],
)
def test_counts_of_seats(deck, seats, count):
    assert fc.Dealer(seats, deck).count() == count


@pytest.mark.slow
def test_a_notrump_opening_opposite_eight_points_agrees_with_sampling():
    opening = fc.Dealer([fc.Seat(points=(15, 17), shape="balanced"), fc.Seat(), fc.Seat()])
    both = fc.Dealer(opening.seats, where=S.points >= 8)
    hits = (S.points >= 8).holds(opening.deals(400_000, rng=1)).sum()
    assert_rate(hits, 400_000, both.count() / opening.count())


def test_a_seat_as_a_condition_has_its_small_cards():
    dealer = fc.Dealer([fc.Seat(has="AKxxx.Qx.xxx.Kxx")])
    # Each suit has eight small cards, and the seat takes 3, 1, 3 and 2 of them.
    assert dealer.probability() == Fraction(comb(8, 3) * 8 * comb(8, 3) * comb(8, 2), HANDS)


def test_too_much_work_is_refused_with_advice():
    condition = N.points * E.losers + S.points * W.losers > 150
    with pytest.raises(fc.CannotCountError, match=r"limit of 5,000,000 .* sampling"):
        fc.Dealer([fc.Seat()] * 4, where=condition).count()


@pytest.mark.parametrize("seed", range(8))
def test_a_dealer_counts_its_seats_and_its_condition_together(seed):
    rng = random.Random(seed)
    cards, sizes, deals = random_table(rng)
    # The first seat's needs are those of a real deal, so that some deal fits.
    model = deals[rng.randrange(len(deals))]
    held = fc.Hand.from_mask(int(model[0]))
    known, points = rng.choice(list(held)), int(N.points.of(model))
    seats = [fc.Seat(sizes[0], has=known, points=(points, None)), *map(fc.Seat, sizes[1:])]
    where = random_condition(rng, cards, len(sizes), deals, 2)
    where = where if where.holds(model) else ~where
    fitting = int((where & N.has(known) & (N.points >= points)).holds(deals).sum())
    dealer = fc.Dealer(seats, fc.Hand(cards), where=where)
    assert dealer.count() == fitting
    assert dealer.probability() == Fraction(fitting, len(deals))


# Distributions ------------------------------------------------------------------------------------


def assert_distribution(dealer, measure, fitting):
    """Compares with the measure of each deal that fits: the values, their order and their type."""
    counts = Counter(measure.of(deal) for deal in fitting.tolist())
    expected = [(value, Fraction(counts[value], len(fitting))) for value in sorted(counts)]
    found = dealer.distribution(measure)
    assert list(found.items()) == expected, (dealer, measure)
    assert set(map(type, found)) == set(map(type, counts)), (dealer, measure)


@pytest.mark.parametrize("seed", range(20))
def test_random_distributions_agree_with_brute_force(seed):
    rng = random.Random(seed)
    cards, sizes, deals = random_table(rng)
    model = deals[rng.randrange(len(deals))]
    known = rng.choice(list(fc.Hand.from_mask(int(model[0]))))
    where = random_condition(rng, cards, len(sizes), deals, rng.randrange(3))
    where = where if where.holds(model) else ~where
    seats = [fc.Seat(sizes[0], has=known), *map(fc.Seat, sizes[1:])]
    dealer = fc.Dealer(seats, fc.Hand(cards), where=where)
    fitting = deals[(where & N.has(known)).holds(deals)]
    measures = [random_measure(rng, cards, len(sizes), depth) for depth in (0, 0, 0, 1, 1, 2)]
    for measure in [*measures, where, random_condition(rng, cards, len(sizes), deals, 1)]:
        assert_distribution(dealer, measure, fitting)


@pytest.mark.parametrize(
    "measure",
    [
        N.points - 2 * E.points + 7,
        -N.points - E.points,
        N.weigh([1.5, -0.25]) - E.weigh([2, 1]),
        N.weigh([1.0, 2]),
        N.weigh([0.1, 0.2, 0.3]) + E.weigh([-0.7]),
        N.weigh([1_000_000, 1]),
        N.count("diamonds") * 0.5,
        N.points - N.points,
        N.has("As") + E.has("Ks"),
        N.has("As") + 0,
        N.count(fc.Rank.ACE) * N.count("spades") * (2**55 + 1),
        N.points.between(None, None),
        N.shape("any 2000"),
    ],
)
def test_distributions_of_each_kind_of_measure(measure):
    cards = fc.Hand("As Ks Qs Ah Kh 2c")
    where = N.weigh([1.0, 1.0]) * E.count("spades") < 4
    deals = all_deals([fc.Hand([card]).mask for card in cards], [2, 3])
    dealer = fc.Dealer([fc.Seat(2), fc.Seat(3)], cards, where=where)
    assert_distribution(dealer, measure, deals[where.holds(deals)])


def test_a_float_in_the_condition_does_not_round_a_large_whole_measure():
    cards = fc.Hand("As Ks Qs Ah Kh 2c")
    where = N.weigh({"hearts": 1.0, "Qs": 1.0}) < 2
    deals = all_deals([fc.Hand([card]).mask for card in cards], [3])
    dealer = fc.Dealer([fc.Seat(3)], cards, where=where)
    assert_distribution(dealer, N.count("spades") * (2**55 + 1), deals[where.holds(deals)])


@pytest.mark.parametrize(
    ("south", "hands_by_length"),
    [
        # How many of the 10,400,600 hands of one opponent have each length, for fits of 11 and 10:
        # from the tables at durangobill.com/BrSplitStats.html.
        ("QJT9876.A6.K8.AK", [2_496_144, 5_408_312, 2_496_144]),
        ("QJT987.A62.K8.AK", [1_144_066, 4_056_234, 4_056_234, 1_144_066]),
    ],
)
def test_missing_trumps_split_as_published(south, hands_by_length):
    dealer = fc.Dealer([fc.Seat(has="AK52.K83.A74.962"), fc.Seat(), fc.Seat(has=south), fc.Seat()])
    assert dealer.distribution(E.count(fc.SPADES)) == {
        length: Fraction(hands, 10_400_600) for length, hands in enumerate(hands_by_length)
    }


def test_points_opposite_a_notrump_opening_agree_with_a_count():
    seats = [fc.Seat(points=(15, 17), shape="balanced"), fc.Seat()]
    dealer = fc.Dealer(seats)
    odds = dealer.distribution(E.points)
    assert list(odds) == list(range(26))
    assert sum(odds.values()) == 1
    assert odds[10] == Fraction(fc.Dealer(seats, where=E.points == 10).count(), dealer.count())


@pytest.mark.slow
def test_a_distribution_that_is_too_much_work_is_refused_with_advice():
    with pytest.raises(fc.CannotCountError, match=r"limit of 10,000,000 .* sampling"):
        fc.Dealer([fc.Seat()] * 4).distribution(N.points * E.losers + S.points * W.losers)


def test_there_is_no_distribution_if_no_deal_fits():
    with counting_only_known_cards():  # as if too dear at first
        dealer = fc.Dealer([fc.Seat()] * 2, where=N.points + E.points > 40)
    with pytest.raises(fc.ImpossibleDealError, match="no deal meets the condition"):
        dealer.distribution(N.points)


@pytest.mark.parametrize(
    ("measure", "error", "message"),
    [
        (3, TypeError, r"takes a measure or a condition, .* not 3"),
        (True, TypeError, "not True"),
        (N, TypeError, r"such as hand\(0\).points, not HandOf"),
        (N.shape, TypeError, "shape is a method, so call it"),
        (S.points, ValueError, r"hand\(2\), but the deal has only 2 hands"),
    ],
    ids=["number", "bool", "hand", "method", "seat"],
)
def test_a_distribution_names_what_is_wrong_with_its_measure(measure, error, message):
    with pytest.raises(error, match=message):
        fc.Dealer([fc.Seat()] * 2).distribution(measure)
