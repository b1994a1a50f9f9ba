import numpy as np
import pytest
from helpers import STANDARD, by_backend, masks
from hypothesis import given
from hypothesis import strategies as st
from reference import Reference

import fastcards as fc
from fastcards import bulk

decks = st.sampled_from([STANDARD.mask, 2**64 - 1]) | masks


@pytest.mark.parametrize("n", [0, 1, 7, 31, 33, 63, 64, 65, 130])
@pytest.mark.parametrize(("packs", "top"), [(1, 52), (1, 1), (1, 17), (2, 104), (10, 9)])
def test_any_number_of_rows_matches_single_shuffles_and_stays_in_bounds(n, packs, top):
    padded, rng = np.full((n + 40, top), 99, np.uint8), fc.Rng(1)
    out = padded[20:-20]
    assert bulk.shuffles(n, packs=packs, top=top, rng=1, out=out) is out
    assert list(map(bytes, out)) == [fc.Deck(packs=packs, rng=rng).codes()[::-1][:top] for _ in out]
    assert (padded[:20] == 99).all() and (padded[-20:] == 99).all()


@given(decks, st.lists(st.integers(0, 20), max_size=12), st.integers(0, 70))
def test_any_deals_match_single_deals_and_stay_in_bounds(mask, sizes, n):
    deck, rng = fc.Hand.from_mask(mask), fc.Rng(1)
    while sum(sizes) > len(deck):
        sizes.pop()
    padded = np.full((n + 2, len(sizes)), 99, np.uint64)
    rows = bulk.deals(n, sizes, deck, rng=1, out=padded[1:-1])
    assert rows.tolist() == [[hand.mask for hand in fc.deal(sizes, deck, rng)] for _ in range(n)]
    assert (padded[[0, -1]] == 99).all()
    assert (bulk.count(rows) == sizes).all()


@given(decks, st.integers(0, 64))
def test_top_is_a_prefix_for_any_deck(mask, top):
    deck = fc.Hand.from_mask(mask)
    top, rows = min(top, len(deck)), bulk.shuffles(66, deck, rng=1)
    assert (np.sort(rows) == list(deck.codes())).all()
    assert (bulk.shuffles(66, deck, top=top, rng=1) == rows[:, :top]).all()


def test_a_hand_for_each_of_the_64_cards():
    rows = bulk.deals(70, [1] * 64, fc.Hand.from_mask(2**64 - 1), rng=1)
    assert (np.sort(rows) == [1 << code for code in range(64)]).all()


@pytest.mark.parametrize("make", [bulk.shuffles, bulk.deals])
def test_rows_depend_on_neither_calls_nor_threads(make):
    n, rng = by_backend(300_001, 4_001), fc.Rng(1)
    whole = make(n, rng=1, threads=1)
    assert (np.vstack([make(77, rng=rng), make(n - 77, rng=rng)]) == whole).all()
    assert (make(n, rng=1, threads=5) == whole).all()


def unaligned():
    return np.frombuffer(bytearray(8 * 12 + 1), np.uint64, offset=1).reshape(3, 4)


def frozen():
    return np.frombuffer(bytes(8 * 12), np.uint64).reshape(3, 4)


@pytest.mark.parametrize(
    ("out", "words"),
    [
        ([[0] * 4] * 3, "NumPy array"),
        (np.zeros((3, 4), np.int64), "uint64"),
        (np.zeros((3, 4), np.dtype(np.uint64).newbyteorder()), "native"),
        (np.zeros((4, 3), np.uint64), "shape"),
        (np.zeros(12, np.uint64), "shape"),
        (np.zeros((3, 4), np.uint64, order="F"), "C order"),
        (np.zeros((3, 8), np.uint64)[:, ::2], "C order"),
        (unaligned(), "aligned"),
        (frozen(), "writable"),
    ],
)
def test_a_wrong_out_is_refused_and_nothing_changes(out, words):
    rng = fc.Rng(1)
    with pytest.raises(fc.CardsError, match=words):
        bulk.deals(3, rng=rng, out=out)
    with pytest.raises(fc.CardsError, match="out must"):
        bulk.shuffles(3, top=4, rng=rng, out=out)
    assert not np.any(out)
    assert rng.to_state() == fc.Rng(1).to_state()


@given(st.lists(masks, min_size=1, max_size=9))
def test_measures_match_hand(numbers):
    hands = [fc.Hand.from_mask(mask) for mask in numbers]
    array = np.array(numbers, np.uint64)
    for source in array, numbers, hands, array.astype(">u8"), np.repeat(array, 2)[::2]:
        assert bulk.count(source).tolist() == [len(hand) for hand in hands]
        assert bulk.contains(source, "JK").tolist() == ["JK" in hand for hand in hands]
        assert bulk.suit_lengths(source).tolist() == [list(hand.suit_lengths()) for hand in hands]
        assert [bytes(np.flatnonzero(row).tolist()) for row in bulk.one_hot(source)] == [
            hand.codes() for hand in hands
        ]


def test_codes_and_masks_convert_across_blocks():
    rows = bulk.deals(by_backend(9000, 1100), (5, 5), "two_jokers", rng=1)
    codes = bulk.to_codes(rows)
    assert codes.shape == (*rows.shape, 5)
    assert bytes(codes[-1, 1]) == fc.Hand.from_mask(rows[-1, 1]).codes()
    assert (bulk.from_codes(codes[..., ::-1]) == rows).all()
    assert (bulk.to_codes(rows.T) == codes.swapaxes(0, 1)).all()
    assert bulk.from_codes(bulk.to_codes([0, 0])).tolist() == [0, 0]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: bulk.shuffles(-1), "n must"),
        (lambda: bulk.shuffles(1, top=53), "top 53 of 52"),
        (lambda: bulk.shuffles(1, threads=0), "threads"),
        (lambda: bulk.deals(1, (13, 13, 13, 14)), "53 cards"),
        (lambda: bulk.count([1.5]), "integers"),
        (lambda: bulk.count(np.array([1, -1])), "row 1 is negative"),
        (lambda: bulk.to_codes([3, 5, 7]), "row 2 has 3"),
        (lambda: bulk.from_codes([[2, 3], [62, 62]]), "As is given twice in row 1"),
        (lambda: bulk.from_codes([[2, 3], [2, 258]]), "258 in row 1, column 1"),
    ],
)
def test_bad_arguments(call, words):
    with pytest.raises(fc.CardsError, match=words):
        call()


class ForeignArray:
    """As an array of JAX or PyTorch, which NumPy reads through `__array__`."""

    def __init__(self, array):
        self.array = array

    def __array__(self, dtype=None, copy=None):
        return self.array


@pytest.mark.once
@pytest.mark.parametrize("dtype", ["uint8", "int16", "uint32"])
@pytest.mark.parametrize("form", [np.asarray, list, ForeignArray, lambda row: [ForeignArray(row)]])
def test_masks_of_under_64_bits_are_refused(dtype, form):
    narrow = bulk.deals(3, [7], rng=1)[:, 0].astype(dtype)
    for measure in bulk.count, bulk.one_hot, fc.poker.evaluate_many:
        with pytest.raises(fc.BadTypeError, match=r"64 bits.*from_codes"):
            measure(form(abs(narrow)))
    with pytest.raises(fc.BadTypeError, match="64 bits"):
        fc.Hand.from_mask(abs(narrow)[0])


@pytest.mark.parametrize("size", [0, 1, 2, 52, 64, 65, 256, 257, 513, 700])
def test_permutations_follow_their_rule_and_match_piles(size):
    reference, rng = Reference(1), fc.Rng(1)
    rows = [reference.shuffle(row, range(size))[::-1] for row in range(19)]
    assert rows == [fc.Pile(range(size), rng=rng).deal(size) for _ in rows]
    for top in {0, min(size, 1), size // 3, max(size - 2, 0), size}:
        padded = np.full((21, top), 99, np.uint8 if size <= 256 else np.uint16)
        bulk.permutations(19, size, top=top, rng=1, out=padded[1:-1])
        assert padded[1:-1].tolist() == [row[:top] for row in rows]
        assert (padded[[0, -1]] == 99).all()


def test_permutations_of_the_largest_size_depend_on_neither_calls_nor_threads():
    n, rng = by_backend(200_001, 201), fc.Rng(1)
    whole = bulk.permutations(n, 65_536, top=5, rng=1, threads=2)
    parts = [bulk.permutations(rows, 65_536, top=5, rng=rng, threads=1) for rows in (77, n - 77)]
    assert (np.vstack(parts) == whole).all()
    assert bulk.permutations(1, 65_536, rng=1)[0].tolist() == fc.Pile(range(65_536), rng=1)[::-1]


@pytest.mark.parametrize(
    ("size", "options", "words"),
    [
        (65_537, {}, "size must be from 0 to 65,536"),
        (300, {"top": 301}, "top 301 of 300"),
        (300, {"out": np.zeros((1, 300), np.uint8)}, "uint16"),
    ],
)
def test_refused_permutations_use_no_row(size, options, words):
    rng = fc.Rng(1)
    with pytest.raises(fc.CardsError, match=words):
        bulk.permutations(1, size, rng=rng, **options)
    assert rng.to_state()["row"] == "0"
