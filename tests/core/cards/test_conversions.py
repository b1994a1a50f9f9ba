"""One-hot rows, padded codes, and a card for each row."""

import numpy as np
import pytest
from helpers import STANDARD, masks
from hypothesis import given
from hypothesis import strategies as st

import fastcards as fc
from fastcards import bulk

once = pytest.mark.once
SCHEMES = ["phevaluator", "openspiel", "onejoker", "eval7", "pack", "treys"]


def uneven_hands(*shape):
    return np.random.default_rng(1).integers(2**64, size=shape, dtype=np.uint64) & STANDARD.mask


@once
@pytest.mark.parametrize("scheme", SCHEMES)
def test_one_hot_follows_the_scheme_across_blocks(scheme):
    hands = uneven_hands(3, 1500).T
    cards = sorted(STANDARD, key=lambda card: card.to_int(scheme))
    expected = np.stack([hands >> card.code & 1 for card in cards], axis=-1)
    assert np.array_equal(bulk.one_hot(hands, scheme=scheme), expected)


@once
@pytest.mark.parametrize("dtype", [bool, "int8", np.int64, "float16", np.float32, complex, ">f4"])
@pytest.mark.parametrize(("scheme", "width", "ace"), [(None, 64, 62), ("pack", 52, 0)])
def test_one_hot_in_any_dtype(dtype, scheme, width, ace):
    row = bulk.one_hot(fc.Hand("As"), scheme=scheme, dtype=dtype)
    assert row.dtype == dtype and row.tolist() == [column == ace for column in range(width)]
    out = np.ones((1, width), dtype)
    assert bulk.one_hot([fc.Hand("As")], scheme=scheme, dtype=dtype, out=out) is out
    assert (out == row).all()
    assert bulk.one_hot([], scheme=scheme, dtype=dtype).shape == (0, width)


@once
@pytest.mark.parametrize("scheme", ["eval7", "onejoker"])
def test_a_late_joker_is_refused_before_out_is_written(scheme):
    hands, out = uneven_hands(20_000), np.full((20_000, 52), 7, np.uint8)
    hands[-1] |= fc.Hand("JK").mask
    with pytest.raises(fc.BadValueError, match=f"none for {fc.Card('JK')}, in row 19999"):
        bulk.one_hot(hands, scheme=scheme, out=out)
    assert (out == 7).all()


@once
def test_one_hot_may_write_over_its_masks():
    hands, out = uneven_hands(5000), np.zeros((5000, 64), np.uint64)
    inside = out.reshape(-1)[:5000]
    inside[:] = hands
    assert (bulk.one_hot(inside, dtype=np.uint64, out=out) == bulk.one_hot(hands)).all()


@once
@pytest.mark.parametrize("dtype", [bool, "u1", "i8", "f2", ">f4", complex])
@pytest.mark.parametrize("scheme", [None, *SCHEMES])
def test_from_one_hot_undoes_one_hot(scheme, dtype):
    hands = uneven_hands(2, 1100)
    if scheme is None:
        hands[0, 0] = 2**64 - 1
    rows = bulk.one_hot(hands, scheme=scheme, dtype=dtype)
    for part in np.s_[:], np.s_[:, ::-2], np.s_[0, :5], np.s_[1, 7], np.s_[:0]:
        found = bulk.from_one_hot(rows[part], scheme=scheme)
        assert found.dtype == np.uint64 and np.array_equal(found, hands[part])


@once
def test_from_one_hot_reads_a_list():
    assert bulk.from_one_hot([[1] + [0] * 51], scheme="pack").tolist() == [fc.Hand("As").mask]


@once
@pytest.mark.parametrize("count", [3, 5000])
@pytest.mark.parametrize("bad", [2, -1, 0.5, 256, float("nan"), np.uint8(2), np.int8(-1)])
def test_from_one_hot_names_the_row_that_is_not_one_hot(bad, count):
    rows = np.zeros((count, 64), type(bad))
    rows[-1, 9] = bad
    with pytest.raises(fc.BadValueError, match=f"there is {bad} in row {count - 1};"):
        bulk.from_one_hot(rows)


@once
@pytest.mark.parametrize("count", [3, 20_000])
@pytest.mark.parametrize(("dtype", "bad"), [("u1", 64), ("u1", 254), ("i8", 258), ("i1", -2)])
def test_a_number_that_is_no_code_is_refused_in_any_array(dtype, bad, count):
    codes, order = np.tile(np.array([2, 3], dtype), (count, 1)), fc.Order()
    codes[-1, 1] = bad
    for call in bulk.from_codes, order.winner_many, lambda led: order.playable_many(4, led):
        with pytest.raises(fc.BadValueError, match=f"there is {bad} in row {count - 1}, column 1"):
            call(codes)


@given(
    st.lists(masks, max_size=6),
    st.sampled_from([(64, "u1"), (255, "u1"), (-1, "i1"), (256, "u2"), (-(2**63), "i8")]),
)
def test_padded_codes_match_hand(numbers, pad_and_type):
    pad, dtype = pad_and_type
    rows = [list(fc.Hand.from_mask(mask).codes()) for mask in numbers]
    width = max(map(len, rows), default=0)
    codes = bulk.to_codes(numbers, pad=pad)
    assert codes.dtype == dtype
    assert codes.tolist() == [row + [pad] * (width - len(row)) for row in rows]
    for source in codes, codes[:, ::-1], codes.astype(">i8"):
        assert bulk.from_codes(source, pad=pad).tolist() == numbers


@pytest.mark.parametrize(
    ("dtype", "pad", "bad"), [("u1", 255, 64), ("u1", -1, 255), ("i1", -1, 64), ("i8", 64, 257)]
)
def test_only_the_pad_is_passed_over(dtype, pad, bad):
    with pytest.raises(fc.BadValueError, match=f"there is {bad} in row 1, column 0"):
        bulk.from_codes(np.array([[2, 3], [bad, 4]], dtype), pad=pad)


def test_padded_codes_convert_across_blocks():
    hands = uneven_hands(2, 2100).T
    hands[-1, -1] = 2**64 - 1
    codes = bulk.to_codes(hands, pad=-1)
    assert codes.shape == (2100, 2, 64)
    assert (bulk.from_codes(codes, pad=-1) == hands).all()
    codes[2000, 1, -2:] = 0
    with pytest.raises(fc.DuplicateError, match="row 2000, column 1"):
        bulk.from_codes(codes, pad=-1)


@once
def test_contains_broadcasts_codes():
    deals, codes = bulk.deals(5000, rng=1), bulk.shuffles(5000, top=1, rng=2)
    expected = deals >> codes & 1 == 1
    assert np.array_equal(bulk.contains(deals, codes), expected)
    assert np.array_equal(bulk.contains(deals.T, codes[:, 0].astype(">i4")), expected.T)
    assert np.array_equal(bulk.contains(deals[:, :1], range(64)), bulk.one_hot(deals[:, 0]))
    assert bulk.contains([], []).shape == (0,)


@once
def test_contains_takes_cards_in_any_sequence():
    hands, texts = [fc.Hand("As 2c"), fc.Hand("Kh")], ["A♠", "2c"]
    cards = fc.CardList(texts)
    for source in texts, cards, tuple(cards), np.array(texts), np.array(list(cards)), [62, 2]:
        assert bulk.contains(hands, source).tolist() == [True, False]
    assert bulk.contains(hands, [["As"], ["Kh"]]).tolist() == [[True, False], [False, True]]


@once
@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: bulk.one_hot([4], scheme="nope"), "scheme must be one of"),
        (lambda: bulk.one_hot([4], dtype="nope"), "dtype must"),
        (lambda: bulk.one_hot([4], dtype=str), "dtype must"),
        (lambda: bulk.one_hot([4], dtype=None), "dtype must"),
        (lambda: bulk.one_hot([4], out=np.zeros((1, 64), "f4")), "uint8, not float32"),
        (lambda: bulk.one_hot([4], scheme="pack", out=np.zeros((1, 64), "u1")), r"\(1, 52\)"),
        (lambda: bulk.from_one_hot([0] * 52), "last axis of 64"),
        (lambda: bulk.from_one_hot([0] * 64, scheme="pack"), "last axis of 52"),
        (lambda: bulk.from_one_hot(1), "last axis of 64"),
        (lambda: bulk.from_one_hot([2] * 64), "there is 2 in row 0"),
        (lambda: bulk.from_one_hot(["1"] * 64), "numbers or bools"),
        (lambda: bulk.from_one_hot([[0] * 64, [0]]), "equal length"),
        (lambda: bulk.from_one_hot([0] * 52, scheme=["pack"]), "scheme must be one of"),
        (lambda: bulk.to_codes([3, 7]), "give a pad"),
        (lambda: bulk.to_codes([3], pad=0), "told from a card"),
        (lambda: bulk.from_codes([[3]], pad=63), "told from a card"),
        (lambda: bulk.to_codes([3], pad=-1.0), "pad must be an integer"),
        (lambda: bulk.to_codes([3], pad=2**63), "pad must be from"),
        (lambda: bulk.from_codes(b"\x02\xff", pad=-1), "pad is -1, but there is 255"),
        (lambda: bulk.from_codes([[2, -1]], pad=255), "-1 in row 0, column 1"),
        (lambda: bulk.from_codes([[2, 64]], pad=255), "64 in row 0, column 1"),
        (lambda: bulk.from_codes([[62, -1, 62]], pad=-1), "As is given twice in row 0"),
        (lambda: bulk.contains([4], 2), "bare number"),
        (lambda: bulk.contains([4], ["As", 2]), "bare number"),
        (lambda: bulk.contains([4], fc.Hand("As Ks")), "not Hand"),
        (lambda: bulk.contains([4], [64]), "0 to 63"),
        (lambda: bulk.contains([4], [2.0]), "integers"),
        (lambda: bulk.contains([4], [["As"], []]), "equal length"),
        (lambda: bulk.contains([4, 8], [1, 2, 3]), "do not broadcast"),
    ],
)
def test_bad_arguments(call, words):
    with pytest.raises(fc.CardsError, match=words):
        call()
