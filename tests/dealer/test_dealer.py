import copy
import pickle
import random
import re
from collections import Counter
from contextlib import nullcontext
from itertools import combinations
from math import comb, factorial

import numpy as np
import pytest
from helpers import (
    STANDARD,
    assert_fits,
    assert_rate,
    assert_uniform,
    by_backend,
    counting_only_known_cards,
)
from hypothesis import given, settings
from hypothesis import strategies as st

import fastcards as fc
from fastcards import Seat, bridge, bulk
from fastcards._dealer import source

SMALL = fc.Hand("As Ks 2s Ah Jh 3h Qd 4d 5c")
NOTRUMP = Seat(13, points=(15, 17), shape="balanced")


both_ways = pytest.mark.parametrize("filtered", [False, True])


def make(seats, deck="standard", *, filtered, **options):
    """With `filtered`, nothing but the known cards is counted."""
    with counting_only_known_cards() if filtered else nullcontext():
        seats = [Seat(**seat) if isinstance(seat, dict) else seat for seat in seats]
        return fc.Dealer(seats, deck, **options)


def fits(hand, size, has=(), lacks=(), points=(0, 99), lengths=None, shape=None):
    held = bridge.shape(hand)
    return (
        fc.Hand(has) <= hand
        and not hand & (lacks or fc.Hand())
        and points[0] <= bridge.points(hand) <= points[1]
        and all(low <= len(hand & suit) <= high for suit, (low, high) in (lengths or {}).items())
        and (
            shape is None
            or shape == "=".join(map(str, held))
            or sorted(shape) == sorted(map(str, held))
        )
    )


def brute_force(seats, deck):
    if not seats:
        return [()]
    hands = map(fc.Hand, combinations(deck, seats[0]["size"]))
    return [
        (hand.mask, *rest)
        for hand in hands
        if fits(hand, **seats[0])
        for rest in brute_force(seats[1:], deck - hand)
    ]


def assert_even_over_brute_force(dealer, seats):
    possible = brute_force(seats, SMALL)
    rows = dealer.deals(len(possible) * by_backend(400, 25), rng=1)
    assert_uniform(zip(*rows.T.tolist(), strict=True), possible)


MIXES = {
    "voids": [{"size": 3, "lacks": fc.HEARTS}, {"size": 3, "lacks": fc.SPADES}, {"size": 2}],
    "points beside a void": [{"size": 3, "lacks": fc.SPADES}, {"size": 3, "points": (5, 8)}],
    "shape and known cards": [
        {"size": 4, "shape": "2110"},
        {"size": 2, "has": "Ah"},
        {"size": 2, "lacks": "As Qd 5c"},
    ],
    "three seats with conditions": [
        {"size": 3, "points": (4, 7)},
        {"size": 3, "lengths": {fc.HEARTS: (1, 2)}, "lacks": "As"},
        {"size": 2, "shape": "1100"},
    ],
    "exact shape": [{"size": 3, "shape": "2=1=0=0"}, {"size": 4, "points": (3, 6)}],
}


@both_ways
@pytest.mark.parametrize("name", MIXES)
def test_every_deal_that_fits_is_equally_likely(name, filtered):
    assert_even_over_brute_force(make(MIXES[name], SMALL, filtered=filtered), MIXES[name])


def test_a_dealer_that_filters_counts_afresh():
    dealer = make(MIXES["voids"], SMALL, filtered=True)
    assert dealer._count is None
    assert dealer.count() == len(brute_force(MIXES["voids"], SMALL))


some_cards = st.sets(st.sampled_from(list(SMALL)), max_size=3).map(fc.Hand)
spans = st.tuples(st.integers(0, 4), st.integers(0, 5)).map(lambda p: (p[0], p[0] + p[1]))
any_seat = st.fixed_dictionaries(
    {"size": st.integers(0, 3)},
    optional={
        "has": st.sampled_from(["As", "3h", "5c"]),
        "lacks": some_cards | st.sampled_from(fc.Suit),
        "points": spans,
        "lengths": st.dictionaries(
            st.sampled_from(fc.Suit), st.sampled_from([(0, 0), (1, 2)]), max_size=1
        ),
    },
)


@settings(max_examples=250)
@given(st.lists(any_seat, min_size=1, max_size=3), st.booleans())
def test_any_seats_against_brute_force(seats, filtered):
    possible = set(brute_force(seats, SMALL))
    try:
        dealer = make(seats, SMALL, filtered=filtered, budget=5000)
        rows = dealer.deals(20, rng=1)
    except (fc.ImpossibleDealError, fc.BudgetError):
        assert not possible
        return
    assert set(map(tuple, rows.tolist())) <= possible
    assert dealer.count() == len(possible)


@pytest.mark.native
@both_ways
def test_the_full_deck_against_plain_rejection(filtered):
    from scipy.stats import chi2_contingency

    seats = [
        Seat(13, points=(12, 17), shape="balanced"),
        Seat(13, lacks="As Kh Qh"),
        Seat(13, lengths={fc.SPADES: (4, 13)}, has="Kd"),
        Seat(13),
    ]
    plain = bulk.deals(3_000_000, rng=2)
    plain = plain[bulk.contains(plain[:, 2], "Kd") & (bridge.shape(plain[:, 2])[:, 0] >= 4)]
    plain = plain[plain[:, 1] & np.uint64(fc.Hand("As Kh Qh").mask) == 0]
    points, lengths = bridge.points(plain[:, 0]), np.sort(bridge.shape(plain[:, 0]))
    plain = plain[(points >= 12) & (points <= 17) & (lengths[:, 0] >= 2) & (lengths[:, 1] >= 3)]
    ours = make(seats, filtered=filtered).deals(200_000, rng=1)
    for measure in (
        lambda rows: 10 * bridge.points(rows[:, 0]) + bridge.shape(rows[:, 0])[:, 0],
        lambda rows: bulk.count(rows[:, 0] & np.uint64(fc.Hand("As Kh Qh").mask)),
        lambda rows: (
            20 * bridge.shape(rows[:, 2])[:, 0].astype(int) + bridge.shape(rows[:, 1])[:, 1]
        ),
        lambda rows: bridge.points(rows[:, 3]),
    ):
        table = np.array([np.bincount(measure(rows), minlength=300) for rows in (plain, ours)])
        assert chi2_contingency(table[:, table.sum(axis=0) > 200]).pvalue > 1e-5


@pytest.mark.once
def test_known_counts():
    """Hands, from the binomial sums in published bridge tables; each has 39!/13!**3 deals."""
    long_suits = [Seat(13, points=(25, 37), lengths={suit: (7, 13)}) for suit in fc.Suit]
    assert fc.Dealer([Seat(13)]).count() == 635_013_559_600
    assert fc.Dealer([Seat(13, points=(15, 17), shape="4333 4432 5332")]).count() == 30_897_212_184
    assert sum(fc.Dealer([seat]).count() for seat in long_suits) == 3_293_304
    assert fc.Dealer([Seat(13, points=37)]).count() == 4
    assert fc.Dealer([Seat(13)] * 4).count() == factorial(52) // factorial(13) ** 4
    assert fc.Dealer([Seat(), Seat(), NOTRUMP, Seat()]).count() == (
        30_897_212_184 * comb(39, 13) * comb(26, 13)
    )


def test_several_rare_seats_are_counted_together():
    seats = [Seat(lengths={"s": (7, 13)}), Seat(lengths={"s": (6, 13)}), Seat(lengths={"h": 12})]
    lengths = bridge.shape(fc.Dealer(seats, budget=1).deals(99, rng=1))
    assert (lengths[:, [0, 1, 2], [0, 0, 1]] == [7, 6, 12]).all()


@pytest.mark.once
def test_several_seats_that_the_table_covers_have_a_count():
    """They hold all the spades, 7 and 6, and fill up from the other 39 cards."""
    seats = [Seat(lengths={fc.SPADES: (7, None)}), Seat(lengths={fc.SPADES: (6, None)})]
    assert fc.Dealer(seats).count() == comb(13, 7) * comb(39, 6) * comb(33, 7)


@pytest.mark.once
@pytest.mark.parametrize("name", ["points beside a void", "shape and known cards"])
def test_the_last_resort_makes_every_deal_equally_likely(name, monkeypatch):
    def fail(self, reserved, rows, budget, out):
        yield
        return rows.start

    dealer = make(MIXES[name], SMALL, filtered=True)
    monkeypatch.setattr(source.Source, "search", fail)
    possible = brute_force(MIXES[name], SMALL)
    assert_uniform(map(tuple, dealer.deals(len(possible) * 10, rng=1).tolist()), possible)


def test_ten_seats_that_each_lack_half_the_deck():
    pick = random.Random(1)
    lacks = [fc.Hand(pick.sample(sorted(STANDARD), 26)) for _ in range(10)]
    seats = [Seat(5, lacks=cards) for cards in lacks]
    dealer = make(seats, filtered=True, budget=2000)  # as by default, without the counts that fail
    rows, rng = dealer.deals(3, rng=1, threads=2), fc.Rng(1)
    for row in rows:
        hands = dealer.deal(rng)
        assert [hand.mask for hand in hands] == row.tolist()
        assert [len(hand - cards) for hand, cards in zip(hands, lacks, strict=True)] == [5] * 10
        assert len(set().union(*hands)) == 50
    assert len(np.unique(rows, axis=0)) == 3


class NamedSeat(Seat):
    __slots__ = ("__dict__", "name")


class NamedDealer(fc.Dealer):
    __slots__ = ("__dict__", "name")


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]
)
def test_subclasses_keep_their_attributes(duplicate):
    seat = NamedSeat(2, has="As")
    dealer = NamedDealer([seat])
    for original in seat, dealer:
        original.name, original.notes = "North", [1]
        other = duplicate(original)
        assert (type(other), other.name, other.notes) == (type(original), "North", [1])
    assert duplicate(seat) == seat
    assert duplicate(dealer).deal(1) == dealer.deal(1)
    assert duplicate(dealer).seats[0].name == "North"


@pytest.mark.parametrize("shape", ["3451", "3-4-5-1", "5431, 3451 1345", ["5431", "3 – 4 – 5 – 1"]])
def test_a_shape_that_is_not_in_falling_order_is_refused(shape):
    with pytest.raises(fc.ParseError, match="3=4=5=1"):
        Seat(shape=shape)


@pytest.mark.parametrize(
    "shape", ["5M 4m", "5M, 4m", "balanced 5M", "5xxx x5xx", "balanced - 5xxx 4333"]
)
def test_a_space_that_may_not_mean_or_is_refused(shape):
    with pytest.raises(fc.ParseError, match=r"rite \+"):
        Seat(shape=shape)


@pytest.mark.parametrize("shape", [["5M", "4m"], "5M | 4m", "4333 4432", "5xxx, 6xxx"])
def test_lists_of_shapes_that_can_only_mean_or(shape):
    parts = re.findall(r"\w+", str(shape))
    assert Seat(shape=shape) == Seat(shape=" + ".join(parts))


@pytest.mark.parametrize("text", ["♠void ♥AKxxx", "S:- H:AKxxx", "-.AKxxx..", "♥AKxxx ♠—"])
def test_a_written_void_holds(text):
    expected = fc.Dealer([Seat(has="♥AKxxx", lacks=fc.SPADES)]).count()
    assert fc.Dealer([Seat(has=text)]).count() == expected
    assert fc.Dealer([Seat()], where=fc.conditions.hand(0).has(text)).count() == expected


def test_a_void_holds_without_small_cards_and_a_bare_suit_is_refused():
    assert Seat(has="S:- H:AK") == Seat(has="Ah Kh", lacks=fc.SPADES)
    with pytest.raises(fc.ParseError, match="write - after it"):
        Seat(has="♠ ♥AKxxx")


def test_a_pile_of_other_things_is_no_deck():
    with pytest.raises(fc.BadTypeError, match="this Pile holds other things"):
        fc.Dealer([Seat(1)], fc.Pile(["skip", "wild"]))


def test_a_seat_with_a_shape_by_suit_copies():
    seat = Seat(shape="balanced 4441 10-1-1-1 3=4=5=1")
    assert copy.copy(seat) == seat


def test_a_void_raises_the_chance_of_each_other_card():
    """Nine places among the 20 cards that are not hearts."""
    unseen = fc.Hand.span("2h", "8h") | fc.Hand.span("2s", "As") | fc.Hand.span("2c", "8c")
    trials = by_backend(200_000, 3_000)
    rows = fc.Dealer([Seat(9), Seat(9, lacks=fc.HEARTS), Seat(9)], unseen).deals(trials, rng=1)
    assert_rate(bulk.contains(rows[:, 1], "As").sum(), trials, 0.45)


def test_a_rare_hand_has_its_exact_spread_of_points():
    def seat(points):
        return Seat(13, points=points, lengths={"spades": (7, 13)})

    rows = fc.Dealer([seat((25, 28))]).deals(by_backend(100_000, 2_000), rng=1)
    weights = {points: fc.Dealer([seat(points)]).count() for points in range(25, 29)}
    assert_fits(bridge.points(rows[:, 0]).tolist(), weights)


def test_ten_seats_with_jokers():
    seats = [Seat(5, lacks=suit) for suit in fc.Suit] + [Seat(9, points=(9, 20))] + [Seat(5)] * 5
    for hands in map(fc.Dealer(seats, "two_jokers").deal, range(9)):
        assert [len(hand) for hand in hands] == [seat.size for seat in seats]
        assert set(Counter(card for hand in hands for card in hand).values()) == {1}
        assert not any(hand & suit for hand, suit in zip(hands, fc.Suit, strict=False))


@both_ways
def test_the_bulk_contracts(filtered):
    dealer = make([Seat(points=(12, 37)), Seat(lengths={fc.SPADES: (4, 13)})], filtered=filtered)
    n, rng = by_backend(20_001, 101), fc.Rng(1)
    whole = dealer.deals(n, rng=1, threads=1)
    assert (whole.dtype, whole.shape) == (np.uint64, (n, 2))
    assert [hand.mask for hand in dealer.deal(rng)] == whole[0].tolist()
    assert (dealer.deals(n - 1, rng, threads=3) == whole[1:]).all()


@pytest.mark.parametrize(
    ("seats", "words"),
    [
        ([Seat(13, points=41)], "0 to 37 points"),
        ([Seat(13, has="As"), Seat(13, has="Kd As")], "seats 0 and 1 both have As"),
        ([Seat(13, lacks=fc.HEARTS)] * 4, "too many voids"),
        ([Seat(13, has="As", lacks=fc.SPADES)], "also lacks"),
        ([Seat(13, has="JK")], "not in the deck"),
        ([Seat(1, has="As Kd")], "room for 1"),
        ([Seat(13)] * 5, "65 cards"),
        ([Seat(13, points=(21, 37))] * 2, "42 points"),
        ([Seat(13, lengths={fc.SPADES: (7, 13)})] * 2, "14 spades"),
        ([Seat(13, points=(30, 37), lengths={fc.SPADES: (11, 13)})], "points and shape"),
        ([Seat(1, points=4)] * 5, "all the seats together"),
        ([Seat(13, shape="4333", lacks=fc.CLUBS)], "suit lengths"),
    ],
)
def test_the_impossible_is_refused_with_its_reason(seats, words):
    with pytest.raises(fc.ImpossibleDealError, match=words):
        fc.Dealer(seats)


def test_a_search_stops_at_its_budget():
    dealer = make([Seat(points=10, shape="7222")] * 4, filtered=True, budget=500)
    with pytest.raises(fc.BudgetError, match="500 attempts; the conditions are very rare"):
        dealer.deals(99, threads=2)


def test_shapes_as_people_write_them():
    assert Seat(shape="Balanced") == Seat(shape=["4-3-3-3", "4432, 5332"])
    assert Seat(shape="5–4–3–1") == Seat(shape="5431") != Seat(shape="5=4=3=1")
    [hand] = fc.Dealer([Seat(shape="4=5=3=1")]).deal(1)
    assert bridge.shape(hand) == (4, 5, 3, 1)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Seat(shape="4433"), "14 cards, not 13"),
        (lambda: Seat(shape="flat"), "'flat'"),
        (lambda: Seat(shape="4=4-3-2"), "4=4-3-2"),
        (lambda: Seat(shape=4432), "text"),
        (lambda: Seat(points=(17, 15)), "backwards"),
        (lambda: Seat(lengths={3: 5}), "suits"),
        (lambda: fc.Dealer([]), "1 to 10"),
        (lambda: fc.Dealer([Seat(1)] * 11), "1 to 10"),
        (lambda: fc.Dealer([13]), "Seat"),
        (lambda: fc.Dealer([Seat()], "canasta"), "repeats"),
    ],
)
def test_bad_seats(call, words):
    with pytest.raises(fc.CardsError, match=words):
        call()
