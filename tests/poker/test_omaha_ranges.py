"""Omaha ranges: their notation, and their equity against brute force."""

import copy
import pickle
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product

import numpy as np
import pytest
from helpers import STANDARD, by_backend

import fastcards as fc
from fastcards import poker
from fastcards.poker import Range

once = pytest.mark.once


@cache
def some_hands():
    """Every hand of five ranks, which is enough to try each pattern below."""
    return list(combinations([str(card) for card in STANDARD if str(card)[0] in "AKQT2"], 4))


def fits(cards, places, suitedness):
    lengths = sorted(Counter(card[1] for card in cards).values())
    is_suited_so = {
        "": True,
        "ds": lengths == [2, 2],
        "ss": sum(length >= 2 for length in lengths) == 1,
        "r": len(lengths) == 4,
    }
    return is_suited_so[suitedness] and any(
        all(set(place) - {"x"} <= set(card) for place, card in zip(places, order, strict=True))
        for order in permutations(cards)
    )


@once
@pytest.mark.parametrize("suitedness", ["", "ds", "ss", "r"])
@pytest.mark.parametrize("places", ["A A x x", "K K Q Q", "A K Q x", "Ah xh x 2", "xd xs T Td"])
def test_a_pattern_has_the_hands_that_fit_it(places, suitedness):
    expected = [fits(cards, places.split(), suitedness) for cards in some_hands()]
    text = places.replace(" ", "") + suitedness
    if not any(expected):
        with pytest.raises(fc.ParseError, match="no hand has such cards"):
            Range(text)
        return
    hands = Range(text)
    assert [fc.Hand(cards) in hands for cards in some_hands()] == expected


@once
@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("AAxx", 6 * 1_128 + 4 * 48 + 1),
        ("aa**", 6_961),
        ("xAxA", 6_961),
        ("xxxxds", 6 * 78**2),
        ("!AAxx", 270_725 - 6_961),
        ("AAxx, !AAAx", 6 * 1_128),
        ("random, !AAxx", 270_725 - 6_961),
        ("AAxx!AAAx", 6 * 1_128),
        ("AAxx, KKQQds:0.5, AhKhJsTs", 6_961 + 6 + 1),
        ("5432:0.5 J1098ds\r\n6543(0.5); [25]KKQQ[/25]", 256 + 36 + 256 + 36),
        ("Ah Kh Js Ts", 1),
        ("A♥K♥J♠10♠", 1),
        ("AhKhJsTs AsKsJhTh@50", 2),
        ("AhKhJsTs2c, AsKsJhTh2c", 2),
    ],
)
def test_sizes(text, count):
    assert len(Range(text)) == count


@once
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("AAx", "four cards, like AAxx"),
        ("AAxx+", "four cards, like AAxx"),
        ("AKQJs", "ambiguous: write ss"),
        ("AxKx", "ambiguous: write AKxx"),
        ("AA xx", "with no space"),
        ("AhAhxx", "no hand has such cards"),
        ("AA, KKxx", "'KKxx' at column 5 .* 4 cards, but an earlier term has 2"),
        ("KKxx, !AA", "2 cards, but an earlier term has 4"),
        ("AAxx!Kxxx, KKxx", "ambiguous: put a comma"),
        ("AhKh QsQd", "put commas between"),
        ("!AhKhJsTs2c", "must name the hands"),
        ("xxxx," * 5_000, "at most 3,000,000 hands"),
        ("AAxx" + " " * 10**7, "the limit is 10,000,000"),
    ],
    ids=lambda text: text[:20],
)
def test_text_that_is_refused(text, words):
    with pytest.raises(fc.CardsError, match=words):
        Range(text)


@once
@pytest.mark.parametrize("term", ["A♠K♥Q♦J♣", "10s9h8d7c", "[50]AsKhQdJc[/50]"])
def test_a_long_list_of_hands_is_read(term):
    assert len(Range(f"{term}, " * 11_000)) == 1


@once
def test_a_list_of_texts_has_one_limit():
    with pytest.raises(fc.BadValueError, match="at most 3,000,000 hands"):
        Range(["xxxx"] * 100)


@once
def test_operators():
    aces, kings = Range("AAxx"), Range("KKxx")
    assert aces & kings == Range("AAKK")
    assert aces - "KKxx" == Range("AAxx, !KKxx")
    assert (aces * 0.5 | "AAKK")["AsAhKsKh"] == 1
    assert (aces - aces) | "QQ" == Range("QQ")
    assert aces & "random" == aces
    with pytest.raises(fc.BadValueError, match="one size, not of 2 and 4"):
        aces | Range("QQ")
    with pytest.raises(fc.BadValueError, match="four exact cards"):
        aces["AAKK"]


@once
def test_text_reads_back():
    generator = random.Random(1)
    terms = [
        "AAxx",
        "AKxxds",
        "KKQQ",
        "KKQx",
        "xx22r",
        "AhKhxx",
        "5432ss",
        "JT9x",
        "AAAA",
        "AsKsQdJd",
    ]
    ranges = [Range("Ahxxx"), Range("AAxx").without("As 2c")]
    for _ in range(25):
        chosen = generator.sample(terms, 3)
        ranges.append(Range({term: generator.choice([1, 1, 0.25, 0]) for term in chosen}))
    assert [Range(str(each)) for each in ranges] == ranges
    assert repr(Range("KKQQds:0.5, AAxx, AhKhJsTs")) == "Range('AAxx, KKQQds:0.5, AhKhJsTs')"
    assert repr(ranges[0]) == "<Range of 20,825 Omaha hands>"


@once
@pytest.mark.parametrize("size", [2, 4, 5, 6])
def test_ranges_from_masks_pickle_and_copy(size):
    masks = np.unique(fc.bulk.deals(12_000, [size], rng=1))
    weights = np.linspace(0, 1, len(masks))
    hands = Range.from_arrays(masks[::-1], weights[::-1])
    assert (hands.masks == masks[1:]).all() and (hands.weights == weights[1:]).all()
    assert Range(dict(hands.items())) == hands
    assert pickle.loads(pickle.dumps(hands)) == copy.deepcopy(hands) == hands


BOARD = "Ks 7d 2c 8h"
NARROW = ["AAKKds, AhAsQhJh:0.25", "AKQJds:0.5, KK77r, AsAd5s4d"]


def brute_force(ranges, board, game):
    """Each player's equity, from every legal deal by its weight."""
    pots, board = [Fraction()] * len(ranges), fc.Hand(board)
    for deal in product(*[each.items() for each in ranges]):
        holes = [hand for hand, _ in deal]
        seen = [card for hand in [board, *holes] for card in hand]
        if len(set(seen)) < len(seen):
            continue
        weight = np.prod([Fraction(weight) for _, weight in deal])
        for rest in combinations(STANDARD - seen, 5 - len(board)):
            values = [poker.evaluate(hole, board | rest, game=game) for hole in holes]
            chips = poker.payouts([12] * len(holes), values)
            pots = [pot + weight * won for pot, won in zip(pots, chips, strict=True)]
    return [float(pot / sum(pots)) for pot in pots]


@pytest.mark.parametrize("game", ["omaha", "omaha_hi_lo"])
def test_equity_agrees_with_brute_force(game):
    """The ranges fight over aces and kings, so to deal one after the other would be biased."""
    board = by_backend(BOARD, BOARD + " 3d")
    expected = brute_force(list(map(Range, NARROW)), board, game)
    exact = poker.equity(NARROW, board, game=game)
    assert exact.exact and exact.equity == pytest.approx(expected, abs=1e-12)
    sampled = poker.equity(NARROW, board, game=game, trials=by_backend(400_000, 2_000), rng=1)
    assert abs(sampled.equity[0] - expected[0]) < 4 * sampled.stderr


def test_five_card_ranges_agree_with_brute_force():
    ranges = [Range.from_arrays(fc.bulk.deals(8, [5], "short", rng=n)[:, 0]) for n in (1, 2)]
    board = "2c 3d 4h 5s Ks"
    result = poker.equity(ranges, board, game="omaha")
    assert result.equity == pytest.approx(brute_force(ranges, board, "omaha"), abs=1e-12)


def test_wide_ranges_agree_with_a_peer():
    """XiaPL 0.1.0 gave 0.6998, with a standard error of 0.0014, from 100,000 trials."""
    result = poker.equity(
        [Range("AAxx"), "KKxx"], game="omaha", trials=by_backend(10**5, 500), rng=1
    )
    assert result.players == ("AAxx", "KKxx")
    assert abs(result.equity[0] - 0.6998) < 4 * (result.stderr**2 + 0.0014**2) ** 0.5


@once
def test_three_players_cannot_all_have_aces():
    with pytest.raises(fc.ImpossibleDealError):
        poker.equity(["AAxx"] * 3, game="omaha")
