import copy
import inspect
import operator
import pickle
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fastcards as fc
from fastcards import bridge
from fastcards.conditions import hand

pytestmark = pytest.mark.once

N, E, S, W = map(hand, range(4))
MASKS = fc.bulk.deals(60, rng=1)
DEALS = [[fc.Hand.from_mask(mask) for mask in row] for row in MASKS]

# Each is a measure, and the same thing worked out in plain Python.
LEAVES = [
    (N.points, lambda d: bridge.points(d[0])),
    (S.losers, lambda d: bridge.losers(d[2])),
    (E.count(fc.SPADES), lambda d: len(d[1] & fc.SPADES)),
    (W.count("As Ks Qs"), lambda d: len(d[3] & "As Ks Qs")),
    (N.count(fc.Rank.ACE), lambda d: len(d[0] & "Ac Ad Ah As")),
    (S.weigh({fc.Rank.ACE: 200, "K": -1}), lambda d: bridge.points(d[2], (200, -1))),
    (N.has("As"), lambda d: "As" in d[0]),
    (E.shape("4432"), lambda d: sorted(bridge.shape(d[1])) == [2, 3, 4, 4]),
]
ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod]
COMPARISONS = [operator.lt, operator.le, operator.eq, operator.ne, operator.gt, operator.ge]


def joined(operate, left, right, swap):
    if isinstance(right, int):
        right = right, lambda _, number=right: number
    (a, plain_a), (b, plain_b) = (right, left) if swap else (left, right)
    return operate(a, b), lambda deal: operate(plain_a(deal), plain_b(deal))


expressions = st.recursive(
    st.sampled_from(LEAVES),
    lambda parts: st.builds(
        joined,
        st.sampled_from(ARITHMETIC * 2 + COMPARISONS),
        parts,
        parts | st.sampled_from([-3, 1, 2, 100, 127]),
        st.booleans(),
    ),
    max_leaves=4,
)


@settings(max_examples=150)
@given(expressions)
def test_ints_and_arrays_agree_with_plain_python(expression):
    measure, plain = expression
    expected = {}
    for row, deal in enumerate(DEALS):
        try:
            expected[row] = plain(deal)
        except ZeroDivisionError:
            with pytest.raises(fc.BadValueError, match="divides by zero"):
                measure.of(deal)
    rows, values = list(expected), list(expected.values())
    assert measure.of(MASKS[rows]).tolist() == values
    assert [measure.of(DEALS[row]) for row in rows[:9]] == values[:9]
    assert pickle.loads(pickle.dumps(measure)).of(MASKS[rows]).tolist() == values


def test_logic_and_fractions():
    where = (N.points + S.points >= 20) & ~(N.count(fc.HEARTS) < 4) | E.has("As")
    points, hearts = bridge.points(MASKS), bridge.shape(MASKS)[..., 1]
    expected = (points[:, 0] + points[:, 2] >= 20) & (hearts[:, 0] >= 4)
    assert (where.holds(MASKS) == expected | fc.bulk.contains(MASKS[:, 1], "As")).all()
    assert (N.points.between(9, 11).holds(MASKS) == np.isin(points[:, 0], [9, 10, 11])).all()
    halves = N.weigh([4.5, 3]) * 0.5 - np.int8(1)
    assert (halves.of(MASKS) == bridge.points(MASKS[:, 0], [4.5, 3]) * 0.5 - 1).all()


def test_none_is_no_bound():
    points = bridge.points(MASKS[:, 0])
    assert (N.points.between(11, None).holds(MASKS) == (points >= 11)).all()
    assert (N.points.between(None, 11).holds(MASKS) == (points <= 11)).all()
    assert N.points.between(None, None).holds(MASKS).tolist() == [True] * len(MASKS)


def test_count_takes_several_ranks():
    deal = ["As Ah Kd Qs 2c 3c 4h"]
    assert N.count([fc.Rank.ACE, fc.Rank.KING]).of(deal) == 3
    assert N.count(iter(["A", fc.SPADES, "2c"])).of(deal) == 4


def test_seats_go_by_name():
    assert [*map(hand, "NESW")] == [*map(hand, ["north", "East", " SOUTH", "w"])] == [N, E, S, W]


def test_a_hands_methods_are_still_methods():
    assert pickle.loads(pickle.dumps(E.has))(cards="As").holds(["Ks", "As"])
    assert type(E).has(E, "As").holds(["Ks", "As"])
    assert list(inspect.signature(E.has).parameters) == ["cards"]
    assert E.has.__doc__.startswith("Whether it holds")


def test_the_forms_of_a_deal():
    deal, points = DEALS[0], bridge.points(DEALS[0][1])
    forms = [deal, bridge.Deal(*deal), MASKS[0], list(map(str, deal)), MASKS[0].tolist()]
    assert [E.points.of(form) for form in forms] == [points] * len(forms)
    assert E.points.of([bridge.Deal(*deal), deal]).tolist() == [points, points]
    assert E.points.of(MASKS.reshape(3, 20, 4)).shape == (3, 20)
    assert (E.points > 9).holds(MASKS[:0]).shape == (0,)


def test_a_column_of_hands_is_not_one_deal():
    column, opens = fc.bulk.deals(65, rng=1)[:, 0], N.points >= 12
    for hands in column, column.tolist():
        with pytest.raises(fc.BadValueError, match=r"not 65.*column\[:, None\]"):
            opens.holds(hands)
    assert opens.holds(column[:, None]).tolist() == [opens.holds([mask]) for mask in column]
    assert opens.holds(column[:64]) == opens.holds(column[:1])


def test_deep_and_doubling_expressions_are_cheap():
    deep = sum(N.count(fc.Card.from_code(i % 64)) for i in range(64 * 50))
    assert copy.deepcopy(deep).of(DEALS[0]) == 13 * 50
    doubled = N.has("As")
    for _ in range(200):
        doubled = doubled & doubled
    assert doubled.holds([fc.Hand("As")]) and len(repr(doubled)) < 400


@pytest.mark.parametrize(
    ("held", "fits"),
    [
        ("AK432.Q5.876.K92", True),
        ("AKT32.Q5.876.K92", False),
        ("AK32.Q54.876.K92", False),
        ("AK432.J5.876.K92", False),
    ],
)
def test_small_cards(held, fits):
    for text in "AKxxx.Qx.xxx.Kxx", "♠AKxxx ♥Qx ♦xxx ♣Kxx", "S:AKXX2 H:QX D:XXX C:KXX":
        assert N.has(text).holds([held]) is fits
    assert N.has("six of diamonds").holds([held])


SHAPES = [lengths for lengths in product(range(14), repeat=4) if sum(lengths) == 13]
BALANCED = [[3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5]]


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("5xxx", lambda s, h, d, c: s == 5),
        ("x=10=X=x", lambda s, h, d, c: h == 10),
        ("any 4333", lambda *n: sorted(n) == BALANCED[0]),
        ("Any 0xxx", lambda *n: 0 in n),
        ("(54)xx", lambda s, h, d, c: {s, h} == {4, 5}),
        ("5(332)", lambda *n: n[0] == 5 and sorted(n) == BALANCED[2]),
        ("5M4m", lambda s, h, d, c: 5 in (s, h) and 4 in (d, c)),
        ("5M4M", lambda s, h, d, c: {s, h} == {4, 5}),
        ("5m332", lambda *n: 5 in n[2:] and sorted(n) == BALANCED[2]),
        ("Semi-balanced", lambda *n: sorted(n) in [*BALANCED, [2, 2, 4, 5], [2, 2, 3, 6]]),
        ("any 4333+any 4432 – 4xxx", lambda *n: sorted(n) in BALANCED[:2] and n[0] != 4),
        (
            "5-3-3-2 - 5xxx + 5=3=3=2",
            lambda *n: n == (5, 3, 3, 2) or (n[0] != 5 and sorted(n) == BALANCED[2]),
        ),
    ],
)
def test_shapes(text, fits):
    masks = [[sum((2**n - 1) << 50 - 16 * i for i, n in enumerate(shape))] for shape in SHAPES]
    expected = [fits(*shape) for shape in SHAPES]
    assert N.shape(text).holds(np.array(masks, np.uint64)).tolist() == expected
    exact = ["=".join(map(str, shape)) for shape in SHAPES if fits(*shape)]
    assert fc.Seat(shape=text) == fc.Seat(shape=exact)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: N.points > 9 and S.points > 9, r"`\(a\) & \(b\)`"),
        (lambda: N.has("As") or S.has("As"), r"`\(a\) \| \(b\)`"),
        (lambda: 15 <= N.points <= 17, r"between\(15, 17\)"),
        (lambda: N.points >= 15 & N.points <= 17, "in brackets"),
        (lambda: N.points / 2, "write //"),
        (lambda: N.points // 0, "divides by zero"),
        (lambda: N.points == "12", "a number"),
        (lambda: N.points * 2**61, "2\\*\\*62"),
        (lambda: N.points.between(17, 15), "backwards"),
        (lambda: N.has(fc.SPADES), r"hand\(0\).count\(fc.SPADES\) >= 1"),
        (lambda: N.has(fc.Rank.ACE), r"count\(fc.Rank.ACE\) >= 1"),
        (lambda: N.has(["Ks", "A"]), "for a rank"),
        (lambda: N.count([14, 13]), "card"),
        (lambda: (N.points >= 15) | (N.shape == "4333"), r'hand\(0\).shape\("4333"\)'),
        (lambda: N.points + (N.shape != "4333"), "shape is a method"),
        (lambda: S.count >= 5, r'hand\(2\).count\("spades"\) >= 5'),
        (lambda: N.has == "As", "has is a method"),
        (lambda: N.weigh < 4, "weigh is a method"),
        (lambda: hand("nor"), '"N", "E", "S" or "W"'),
        (lambda: N.has("AKx.Qx"), "AKxxx.Qx.xxx.Kxx"),
        (lambda: N.shape("5+xx"), "5M4m"),
        (lambda: N.shape("4333 +"), "between two patterns"),
        (lambda: N.shape("(54x"), "5M4m"),
        (lambda: fc.Seat(shape="4333 - balanced"), "no hand of 13"),
        (lambda: fc.Seat(shape="77xx"), "14 cards, not 13"),
        (lambda: W.points.of(DEALS[0][:2]), "only 2 hands"),
        (lambda: N.points.of(fc.Hand("As")), "list of hands"),
        (lambda: sum([N.points] * 30_000).of(DEALS[0]), "20,000"),
        (lambda: hand(-1), "a seat"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(fc.CardsError, match=words):
        call()


def test_arrays_count_each_single_card_and_more_sets_than_are_kept():
    cards = sorted(fc.Deck())
    for card in cards:
        assert N.count(fc.Hand([card])).of(MASKS).tolist() == [card in deal[0] for deal in DEALS]
    sets = [fc.Hand(cards[:size]) for size in range(2, 52)]
    total = sum(seat.count(each) for each in sets for seat in (N, E))
    expected = [sum(len((deal[0] | deal[1]) & each) for each in sets) for deal in DEALS]
    assert total.of(MASKS).tolist() == expected


@pytest.mark.parametrize("shapes", [["4432", *[""] * 40_000, "5332"], ["4432 " * 1_000] * 1_000])
def test_a_list_of_shapes_past_the_limit_is_refused(shapes):
    with pytest.raises(fc.ParseError, match="more characters than the limit of 40,000"):
        fc.Seat(shape=shapes)


def test_a_long_chain_is_refused_while_it_is_built():
    parts = iter([N.points] * 100_000)
    with pytest.raises(fc.BadValueError, match="20,000 distinct parts"):
        sum(parts)
    assert len(list(parts)) == 80_000


def test_a_wide_condition_is_refused_when_it_is_used():
    total = sum(sum([N.points + row] * 150) for row in range(150))
    with pytest.raises(fc.BadValueError, match="20,000 distinct parts"):
        total.of(DEALS[0])


@pytest.mark.parametrize("divisor", [7, -7, 999_983, -999_983])
@pytest.mark.parametrize("divide", [operator.mod, operator.floordiv])
def test_what_follows_a_division_is_exact(divide, divisor):
    def worked(points):
        for _ in range(4):
            points = divide((points - 9) * abs(divisor * 3 + 1), divisor)
        return points * 100

    expected = [worked(bridge.points(deal[0])) for deal in DEALS]
    assert worked(N.points).of(MASKS).tolist() == expected


@pytest.mark.parametrize("protocol", [0, 1])
def test_a_shape_pickles_under_the_oldest_protocols(protocol):
    flat = pickle.loads(pickle.dumps(fc.conditions.hand(0).shape("4333"), protocol))
    assert flat.holds(["AKQJ.AKQ.AKQ.AKQ"]) and not flat.holds(["AKQJT.AK.AKQ.AKQ"])


def test_a_result_that_depends_on_a_division_by_zero_is_refused():
    aces = N.count(fc.Rank.ACE)
    per_ace = N.points // aces
    seats = [fc.Seat()]
    for call in (
        lambda: per_ace.of(MASKS),
        lambda: (per_ace < 5).holds(iter(["Ks"])),
        lambda: fc.Dealer(seats, where=per_ace < 5),
        lambda: fc.Dealer(seats).distribution(N.points % aces),
    ):
        with pytest.raises(fc.BadValueError, match="divides by zero"):
            call()
    assert per_ace.of(iter(["As Ad Ks"])) == 5
    assert not ((aces > 0) & (per_ace < 5)).holds(["Ks"])
    assert fc.Dealer([fc.Seat(1, has="As")], where=per_ace < 5).count() == 1
    assert fc.Dealer([fc.Seat(1)], where=aces > 0).distribution(per_ace) == {4: 1}
