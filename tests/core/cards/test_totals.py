"""The functions of the core that measure arrays, against plain Python on one mask at a time."""

import random

import numpy as np
import pytest

from fastcards._core.backend import masks_core
from fastcards._core.cards import arrays, totals
from fastcards._core.cards.points import card_weights
from fastcards._dealer.conditions.strength import losers_of
from fastcards.bridge._measures import _losers_by_holding

EVERY_CARD = 2**64 - 1
_random = random.Random(1)
HANDS = [0, EVERY_CARD, *(_random.getrandbits(64) for _ in range(513))]
MASKS = np.array(HANDS, np.uint64)
SETS = HANDS[2:8]


def plain_total(hand, weights):
    total = 0
    for cards, weight in weights:
        total += weight * bin(hand & cards).count("1")
    return total


@pytest.mark.parametrize(
    ("weights", "dtype"),
    [
        ((), "int8"),
        (((EVERY_CARD, 1), (0, 100), (1, -3), (1 << 63, 5)), "int8"),
        (((0xFFFF << 32, -7),), "int8"),
        (tuple((1 << code, code - 40) for code in range(64)), "int16"),
        (tuple(zip(SETS, [-90, 80, 7, 0, 1, -1], strict=True)), "int32"),
        # On either side of what 16 bits hold
        (((EVERY_CARD, 511), (EVERY_CARD >> 1, 1)), "int32"),
        (((EVERY_CARD, 512),), "int32"),
        (((EVERY_CARD, -513),), "int32"),
        (((SETS[0], -2),), "int64"),
        (((EVERY_CARD, 2**31 - 1), (SETS[0], -(10**6))), "int64"),
        # Another order of the sets, or a fused multiply-add, would round these differently.
        (tuple(zip(SETS, [0.1, 0.7, -1 / 3, 3, -2.9, 1e-9], strict=True)), "float64"),
    ],
)
def test_totals(weights, dtype):
    expected = [plain_total(hand, weights) for hand in HANDS]
    for count in 0, 1, 255, 256, len(HANDS):
        out = np.full(count + 1, 99, dtype)
        masks_core.totals(MASKS[:count], weights, out[:count])
        assert out.tolist() == [*expected[:count], 99]


@pytest.mark.parametrize(("unit", "dtype"), [(1, "int32"), (10**5, "int32"), (0.25, "float64")])
def test_totals_by_a_weight_for_each_code(unit, dtype):
    table = [(code * code % 11 - 3) * unit for code in range(64)]
    weights = card_weights(table)
    assert len(weights) == len(set(table) - {0})
    found = totals.totals(MASKS.reshape(5, -1), weights)
    assert (found.dtype, found.shape) == (dtype, (5, 103))
    expected = [sum(table[code] for code in range(64) if hand >> code & 1) for hand in HANDS]
    assert found.ravel().tolist() == expected


def test_suits_are_looked_up():
    table, factors = random.Random(2).randbytes(2**16), (1, 0, 1000, 2**23)
    expected = [
        sum(table[hand >> 16 * suit & 0xFFFF] * factors[suit] for suit in range(4))
        for hand in HANDS
    ]
    found = np.empty(len(MASKS), np.uint32)
    masks_core.look_up_suits(MASKS, np.frombuffer(table, np.uint8), factors, found)
    assert found.tolist() == expected


def test_the_table_of_losers_ignores_jokers_and_counts_low_aces():
    found = totals.values_by_suit(MASKS, _losers_by_holding())
    assert found.tolist() == [[losers_of(hand, [suit]) for suit in range(4)] for hand in HANDS]


@pytest.mark.parametrize("width", [8, 9, 52, 56, 63, 64])
def test_one_hot_writes_its_columns_and_no_more(width):
    columns = bytes(random.Random(width).sample(range(64), width))
    out = np.full((len(HANDS) + 1, width), 7, np.uint8)
    masks_core.one_hot(columns, MASKS, out[:-1])
    rows = [[hand >> code & 1 for code in columns] for hand in HANDS]
    assert out.tolist() == [*rows, [7] * width]
    back = np.zeros(len(out), np.uint64)
    assert masks_core.from_one_hot(columns, out.ravel(), back) == len(HANDS)
    assert (back[:-1] == MASKS & np.uint64(sum(1 << code for code in columns))).all()


@pytest.mark.once
@pytest.mark.parametrize("size", [1, 5, 6, 7, 16, 200])
def test_blocks_run_through_any_array_in_order(size):
    whole = np.arange(120, dtype=np.uint64).reshape(10, 3, 4)
    unaligned = np.frombuffer(b"\0" + whole.tobytes(), np.uint64, offset=1)
    column = np.broadcast_to(whole[:, 0, :1], (10, 3))
    views = whole[..., 0], whole[..., :2], whole.T, column
    for array in whole, *views, whole.astype(">u8"), unaligned:
        flat, runs = array.ravel().tolist(), list(arrays.blocks(array, np.uint64, size))
        expected = [(start, flat[start : start + size]) for start in range(0, len(flat), size)]
        assert [(start, run.tolist()) for start, run in runs] == expected
        for _, run in runs:
            assert run.dtype == np.uint64 and run.flags.aligned and run.flags.c_contiguous
