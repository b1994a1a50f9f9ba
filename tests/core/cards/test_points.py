import copy
import pickle
import random
from fractions import Fraction

import numpy as np
import pytest

import fastcards as fc
from fastcards import blackjack, bridge, conditions

CARDS = [fc.Card.from_code(code) for code in range(64)]
HEARTS = fc.Points({fc.HEARTS: 1, "Qs": 13})


class Named(fc.Points):
    pass


def test_the_narrowest_key_wins_in_any_order():
    keys = [(fc.HEARTS, 1), (fc.Rank.QUEEN, 2), ("Qs", 13), ("Qd Jd", -10), (fc.Card("2h"), 0)]
    for values in (dict(keys), dict(reversed(keys))):
        points = fc.Points(values)
        worth = [points[card] for card in ["3h", "Qh", "Qs", "Qd", "2h", "As", "JR"]]
        assert worth == [1, 2, 13, -10, 0, 0, 0]
        assert points.table == tuple(points[card] for card in CARDS)


def test_keys_may_be_text():
    typed = fc.Points({" Hearts": 1, "10": 2, "k": 3, "queen of spades": 4, "joker": 5, "♣": 6})
    ten, king, jokers = fc.Rank.TEN, fc.Rank.KING, fc.Rank.HIGH_JOKER
    assert typed == fc.Points({fc.HEARTS: 1, ten: 2, king: 3, "Qs": 4, jokers: 5, fc.CLUBS: 6})


@pytest.mark.parametrize("scale", [1, 1000, 0.1])
def test_every_kind_of_total_agrees(scale):
    chooser = random.Random(1)
    points = fc.Points({card: chooser.randint(-9, 9) * scale for card in CARDS})
    hands = [fc.Hand.from_mask(chooser.getrandbits(64)) for _ in range(70)] + [fc.Hand()]
    totals = [points.total(hand) for hand in hands]
    assert totals == pytest.approx([sum(points[card] for card in hand) for hand in hands])
    assert {type(total) for total in totals} == {type(scale)}
    for kind in (list, str, iter, fc.CardList):
        assert [points.total(kind(hand)) for hand in hands] == totals
    masks = np.array([hand.mask for hand in hands], np.uint64)
    assert points.total(masks).tolist() == points.total(hands).tolist() == totals
    assert bridge.points(masks, points).tolist() == totals
    assert [bridge.points(hand, points) for hand in hands] == totals


@pytest.mark.parametrize("packs", [2, 30])
def test_repeats_count_each_time(packs):
    assert HEARTS.total(fc.Deck(packs=packs)) == 26 * packs


def test_an_array_keeps_its_shape():
    totals = HEARTS.total(fc.bulk.deals(50, rng=1))
    assert (totals.shape, totals.dtype, set(totals.sum(axis=1))) == ((50, 4), np.int32, {26})


def test_one_float_makes_every_value_a_float():
    for points in (fc.Points({"As": 0.0}), fc.Points({"As": 1, "2c": Fraction(1, 2)})):
        assert {type(value) for value in (*points.table, points.total("3d"))} == {float}
        assert points.total([fc.Hand("3d")]).dtype == np.float64
        assert type(pickle.loads(pickle.dumps(points))["3d"]) is float


def test_conditions_weigh_by_points():
    dealer = fc.Dealer([fc.Seat(2)], where=conditions.hand(0).weigh(HEARTS) == 14)
    assert dealer.count() == 13  # The queen of spades and any heart


def test_a_shoe_is_counted_by_points():
    hi_lo = fc.Points(blackjack.HI_LO)
    shoe = fc.Shoe(rng=1)
    shoe.deal(77)
    assert blackjack.running_count(shoe, hi_lo) == blackjack.running_count(shoe) != 0
    assert blackjack.true_count(shoe, hi_lo) == blackjack.true_count(shoe)
    assert blackjack.running_count("5 6 K", hi_lo) == 1


def test_a_count_that_depends_on_suits_needs_them():
    red_seven = fc.Points({"7h 7d": 1})
    assert blackjack.running_count("7h 7c 7d", red_seven) == 2
    with pytest.raises(fc.ParseError):
        blackjack.running_count("7 7", red_seven)


def test_points_are_values():
    named = Named({fc.HEARTS: 1, "Qs": 13})
    named.game = "hearts"
    for other in (copy.copy(named), copy.deepcopy(named), pickle.loads(pickle.dumps(named))):
        assert (type(other), other.game, other.total("Qs 2h")) == (Named, "hearts", 14)
    assert {HEARTS, named, eval(repr(HEARTS), vars(fc))} == {HEARTS}
    assert fc.Points({fc.HEARTS: 1}) != HEARTS


@pytest.mark.parametrize(
    ("values", "error", "message"),
    [
        ([4, 3, 2, 1], fc.BadTypeError, "maps ranks"),
        ({10: 1}, fc.BadTypeError, r"Rank\(number\)"),
        ({"1h": 1}, fc.ParseError, "1h"),
        ({None: 1}, fc.BadTypeError, "None"),
        ({"As": "1"}, fc.BadValueError, "number"),
        ({"As": float("nan")}, fc.BadValueError, "nan"),
        ({"As": 10**7}, fc.BadValueError, "1,000,000"),
        ({"A": 1, fc.Rank.ACE: 11}, fc.BadValueError, "two values, 1 and 11"),
    ],
)
def test_bad_values_are_named(values, error, message):
    with pytest.raises(error, match=message):
        fc.Points(values)


def test_only_cards_have_values():
    for number in (lambda: HEARTS[62], lambda: HEARTS.total([62]), lambda: HEARTS.total(62)):
        with pytest.raises(fc.BadTypeError, match="bare number"):
            number()
    with pytest.raises(TypeError, match="not iterable"):
        list(HEARTS)


def test_bare_numbers_are_refused_even_after_equal_ranks():
    for key, bare in [(fc.Rank.TWO, 2), ((fc.Rank.TWO,), (2,))]:
        assert fc.Points({key: 1})["2c"] == 1
        with pytest.raises(fc.BadTypeError, match="bare number"):
            fc.Points({bare: 1})


def test_a_long_iterator_is_refused_and_not_cut_short():
    with pytest.raises(fc.FullError):
        HEARTS.total(iter([fc.Hand("Qs")] * 70_000))


@pytest.mark.parametrize("word", ["joker", "Jokers"])
def test_joker_names_both_jokers_and_jk_only_one(word):
    assert fc.Points({word: 50}).total("JK JR") == 100
    assert fc.Points({"JK": 50}).total("JK JR") == 50
    assert fc.CardList("JK JR As").count(word) == 2
    assert fc.Hand("JK JR As") - word == fc.Hand("As")
    assert len(fc.Deck("two_jokers", without=word)) == 52


@pytest.mark.parametrize(
    "values",
    [
        {card.low_rank: card.low_rank.value for card in fc.Hand("As 7d")},
        {fc.Rank.LOW_ACE: 1, fc.HEARTS: 1},
        {(fc.Rank.LOW_ACE, fc.Rank.TWO): 1},
        {"low aces": 1},
    ],
)
def test_values_for_low_aces_that_would_miss_the_aces_are_refused(values):
    with pytest.raises(fc.BadValueError, match=r"give Rank\.ACE"):
        fc.Points(values)


def test_low_aces_may_have_a_value_beside_the_aces():
    assert fc.Points({fc.Rank.LOW_ACE: 1, fc.Rank.ACE: 1}).total("As Ls") == 2
    apart = fc.Points({fc.Rank.LOW_ACE: 1, fc.Rank.ACE: 0})
    assert pickle.loads(pickle.dumps(apart)).total("As Ls") == 1


def test_every_mapping_of_weights_follows_the_rule_of_points():
    weights, hand = {fc.HEARTS: 1, "Qh": 13}, fc.Hand("Qh 2h")
    assert fc.conditions.hand(0).weigh(weights).of([hand]) == 14
    assert fc.bridge.points(hand, weights) == 14
    with pytest.raises(fc.BadValueError, match=r"give Rank\.ACE"):
        fc.bridge.points("As", {1: 4, 13: 3})


@pytest.mark.parametrize("points", [HEARTS, fc.Points({fc.HEARTS: 0.1, "Qs": 1 / 3})])
def test_a_few_hands_total_as_their_masks_do(points):
    hands = fc.deal(rng=1)
    totals, expected = points.total(hands), points.total(fc.bulk.deals(1, rng=1)[0])
    assert (totals.dtype, totals.tolist()) == (expected.dtype, expected.tolist())


def test_padded_codes_are_not_taken_for_masks():
    with pytest.raises(fc.BadTypeError, match=r"int8 .* card codes"):
        HEARTS.total(fc.bulk.choice([fc.Hand("Qs")], pad=-1))
