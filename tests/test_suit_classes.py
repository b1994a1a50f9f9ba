"""SuitClasses, against the order that the manual states, and against brute force."""

import hashlib
import pickle
import random
from collections import Counter
from itertools import combinations, permutations, product
from math import comb

import numpy as np
import pytest
from helpers import STANDARD, by_backend

import fastcards as fc
from fastcards.combos import SuitClasses

SHIFTS = (0, 16, 32, 48)
ALL_SIZES = [s for n in range(1, 5) for s in product(range(1, 8), repeat=n) if sum(s) <= 7]


def key_of(deal):
    """As in the manual: the sorted suits' lengths, and then their ranks."""
    suits = [[hand >> shift & 0xFFFF for hand in deal] for shift in SHIFTS]
    keys = sorted(((tuple(map(int.bit_count, suit)), tuple(suit)) for suit in suits), reverse=True)
    return tuple(zip(*keys, strict=True))


def renamed(deal, shifts):
    moves = list(zip(SHIFTS, shifts, strict=True))
    return tuple(sum((hand >> old & 0xFFFF) << new for old, new in moves) for hand in deal)


def every_deal(sizes):
    deals = [()]
    for size in sizes:
        hands = list(map(sum, combinations([1 << card.code for card in STANDARD], size)))
        deals = [(*deal, hand) for deal in deals for hand in hands if not hand & sum(deal)]
    return deals


@pytest.mark.parametrize(
    "sizes", by_backend([(1,), (2,), (3,), (1, 1), (2, 1), (1, 2), (1, 1, 1)], [(2,), (3,), (1, 1)])
)
def test_small_cases_by_brute_force(sizes):
    classes, deals = SuitClasses(*sizes), every_deal(sizes)
    keys = list(map(key_of, deals))
    sizes_of_classes = sorted(Counter(keys).items())
    index_of = {key: index for index, (key, _) in enumerate(sizes_of_classes)}
    assert len(classes) == len(index_of)
    assert classes.index_many(np.array(deals, np.uint64)).tolist() == [index_of[k] for k in keys]
    assert [key_of([hand.mask for hand in deal]) for deal in classes] == list(index_of)
    assert classes.weights(range(len(classes))).tolist() == [n for _, n in sizes_of_classes]


def test_the_counts_that_waugh_publishes():
    """Kevin Waugh, "A Fast and Optimal Hand Isomorphism Algorithm" (2013)."""
    counts = {(2,): 169, (3,): 1_755, (2, 3): 1_286_792, (2, 5): 123_156_254}
    counts |= {(2, 3, 1): 55_190_538, (2, 3, 1, 1): 2_428_287_420}
    assert {sizes: SuitClasses(*sizes)._plan.classes for sizes in counts} == counts


@pytest.mark.skipif(fc.backend() == "python", reason="the twin would take minutes")
@pytest.mark.parametrize("sizes", [(5,), (2, 3)])
def test_every_class_comes_back_and_the_weights_add_up(sizes):
    classes = SuitClasses(*sizes)
    indices = np.arange(len(classes))
    assert (classes.index_many(classes.masks(indices)) == indices).all()
    assert classes.weights(indices).sum() == comb(52, 5) * comb(5, sizes[0])


def test_every_choice_of_sizes_on_a_sample():
    generator, digest = random.Random(1), hashlib.sha256()
    for sizes in ALL_SIZES:
        classes = SuitClasses(*sizes)
        deals = fc.bulk.deals(20, sizes, rng=1)
        indices = classes.index_many(deals)
        digest.update(indices.astype("<i8").tobytes())
        assert list(map(key_of, classes.masks(indices).tolist())) == list(
            map(key_of, deals.tolist())
        )

        count = classes._plan.classes
        chosen = sorted({0, count - 1, *[generator.randrange(count) for _ in range(20)]})
        found = classes.masks(chosen).tolist()
        assert classes.index_many(found).tolist() == chosen
        assert sorted(found, key=key_of) == found
        for index, deal in zip(chosen[::4], found[::4], strict=True):
            relatives = {renamed(deal, shifts) for shifts in permutations(SHIFTS)}
            assert classes.weight(index) == len(relatives)
            assert {classes.index(map(fc.Hand.from_mask, each)) for each in relatives} == {index}
    # People store tables by these numbers, so they may never change.
    assert digest.hexdigest()[:16] == "cd5af2b433f06c18"


def test_it_is_a_sequence_and_a_value():
    flops = SuitClasses(3)
    assert flops[-1] == flops[1754] == (fc.Hand("As Ks Qs"),)
    assert flops[200:700:3] == list(flops)[200:700:3]
    assert flops.masks([-1]).tolist() == [[flops[-1][0].mask]]
    for flop in "Ad Kd Qd", ["Ad Kd Qd"], fc.Hand("Ad Kd Qd"), list(fc.Hand("Ad Kd Qd")):
        assert (flops.index(flop), flop in flops, flops.count(flop)) == (1754, True, 1)
    assert "Ad Kd" not in flops
    assert pickle.loads(pickle.dumps(flops)) == flops != SuitClasses(2, 1)
    assert {flops: 1}[eval(repr(flops))]
    assert flops.masks([]).shape == (0, 1)
    with pytest.raises(fc.NotFoundError):
        flops.index("Ad Kd Qd", 0, 1754)


@pytest.mark.parametrize(
    ("hands", "error", "words"),
    [
        (["As Ks", "As 2c 3c"], fc.DuplicateError, "As is given twice"),
        (["As Ks Qs", "2c 3c"], fc.BadValueError, r"sizes \[2, 3\], not \[3, 2\]"),
        (["As JK", "2c 3c 4c"], fc.BadValueError, "standard cards, not JK"),
        (["As Ks", "Lc 3c 4c"], fc.BadValueError, "standard cards, not Lc"),
        ([STANDARD, ""], fc.BadValueError, r"not \[52, 0\]"),
    ],
)
def test_what_is_no_deal(hands, error, words):
    classes = SuitClasses(2, 3)
    with pytest.raises(error, match=words):
        classes.index(hands)
    deals = fc.bulk.deals(5, [2, 3], rng=1)
    deals[3] = [fc.Hand(hand).mask for hand in hands]
    with pytest.raises(error, match=f"{words}, in row 3"):
        classes.index_many(deals)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("SuitClasses()", "1 to 4 hands"),
        ("SuitClasses(1, 1, 1, 1, 1)", "1 to 4 hands"),
        ("SuitClasses(4, 4)", "7 cards in all, not 8"),
        ("SuitClasses(0)", "from 1 to 7"),
        ("SuitClasses([2, 5])", "a hand's size"),
        ("SuitClasses(2, 3).index('As Ks 2c 3c 4c')", r"not \[5\]"),
        ("SuitClasses(2)[169]", "out of range for 169"),
        ("SuitClasses(2).weight(-170)", "out of range"),
        ("SuitClasses(2).masks([3, 169])", "169 classes, in row 1"),
        ("SuitClasses(2).weights(np.array([2**64 - 1], 'u8'))", "out of range"),
        ("SuitClasses(2).masks([0.5])", "integers"),
        ("SuitClasses(2).index_many(np.array([12, 12], 'u8'))", r"masks\[..., None\]"),
    ],
)
def test_other_refusals(call, words):
    with pytest.raises(fc.CardsError, match=words):
        eval(call)
