"""The seeded stream, against outside answers and against its specification."""

import struct

import pytest
from reference import ROW_WORDS, SINGLE_WORDS, STANDARD, Reference, block

import fastcards as fc
from fastcards._core.backend import core
from fastcards._core.backend.twin.rng import chacha_blocks

# Rows of seed 0 in which a word is rejected, by number of packs; the tests check that it is so.
REJECTING_ROWS = {1: 18115, 8: 1232, 12: 252}


def at_row(row, rounds=8):
    rng = fc.Rng(0, rounds=rounds)
    rng.skip(row)
    return rng


def test_the_twin_gives_the_block_of_rfc_8439():
    """Section 2.3.2. tests/c/test_core.c puts the same vector to the C core."""
    key = struct.unpack("<8I", bytes(range(32)))
    [words] = chacha_blocks(key, 20, 0x09000000, [1], [0x4A000000])
    assert " ".join(f"{word:08x}" for word in words) == (
        "e4e7f110 15593bd1 1fdd0f50 c47120a3 c7f4d1c7 0368c033 9aaa2204 4e6cd4c3 "
        "466482d2 09aa9f07 05d7c214 a2028bd9 d19c12b5 b94e16de e883d0cb 4e3c50a2"
    )


@pytest.mark.parametrize("rounds", [8, 12, 20])
def test_chacha_agrees_with_randomgen(rounds):
    rng, key = fc.Rng(5, rounds=rounds), Reference(5).key
    expected = [word for row in range(40) for word in block(key, rounds, 0, SINGLE_WORDS, row)]
    assert [rng.below(2**32) for _ in expected] == expected


@pytest.mark.parametrize("bound", [1, 2, 52, 2**31 + 1, 2**32, 2**32 + 1, 2**63 + 1, 10**40])
def test_below(bound):
    rng, reference = fc.Rng(3), Reference(3)
    assert [rng.below(bound) for _ in range(99)] == [reference.below(bound) for _ in range(99)]
    assert reference.rejections or bound not in (2**31 + 1, 2**63 + 1)


@pytest.mark.parametrize("method", ["fisher-yates", "draw", "sort"])
@pytest.mark.parametrize("size", [0, 1, 2, 3, 5, 24, 25, 52, 64, 65, 512, 513, 700])
def test_each_method(method, size):
    pile, cards = (STANDARD * 14)[:size], fc.CardList()
    cards.fill(size)
    cards.shuffle(at_row(9), method=method)
    shuffle = getattr(Reference(0), {"fisher-yates": "shuffle"}.get(method, method))
    assert list(cards.codes()) == shuffle(9, pile)


def test_tied_sort_keys_are_drawn_again():
    reference, cards = Reference(0), fc.CardList()
    cards.fill(65_536)
    expected = reference.sort(0, cards.codes())
    cards.shuffle(at_row(0), method="sort")
    assert reference.rejections
    assert list(cards.codes()) == expected


@pytest.mark.parametrize(("packs", "row"), REJECTING_ROWS.items())
def test_a_rejected_word_in_each_shuffle_kernel(packs, row):
    reference, pile = Reference(0), STANDARD * packs
    expected = reference.shuffle(row, pile)
    assert reference.rejections
    assert list(fc.Deck(packs=packs, rng=at_row(row)).codes()) == expected
    drawn = fc.Deck(packs=packs, shuffled=False)
    drawn.shuffle(at_row(row), method="draw")
    assert list(drawn.codes()) == reference.draw(row, pile)
    items = list(pile)
    fc.shuffle(items, at_row(row))
    assert items == expected
    for lane, top in (0, None), (1, len(pile) - 1), (37, None), (63, None), (69, 40):
        rows = fc.bulk.shuffles(70, packs=packs, top=top, rng=at_row(row - lane))
        assert rows[lane].tolist() == expected[::-1][:top]


def check_shoe(size, row):
    """Compares each way to shuffle with the reference, and returns how many words it rejected."""
    reference, pile = Reference(0), (STANDARD * 129)[:size]
    order = reference.shuffle(row, range(size))
    expected = [pile[place] for place in order]
    cards, items, rng = fc.CardList(), list(range(size)), at_row(row)
    cards.fill(size)
    cards.shuffle(rng)
    assert list(cards.codes()) == expected
    assert rng.to_state()["row"] == str(row + 1)
    fc.shuffle(items, at_row(row))
    assert items == order
    for top in size, size - 1, size - 61, size // 2:
        rows = fc.bulk.permutations(2, size, top=top, rng=at_row(row - 1))
        assert rows[1].tolist() == order[::-1][:top]
        [dealt] = fc.bulk.shuffles(1, fc.CardList.from_codes(pile), top=top, rng=at_row(row))
        assert dealt.tolist() == expected[::-1][:top]
    return reference.rejections


# Where a shuffle changes its method, and where the dice in a word change near the end of a batch
SHOE_SIZES = [89, 90, 160, 280, 281, 312, 313, 319, 320, 321, 322, 513, 519, 521, 639, 640, 641]


@pytest.mark.parametrize("size", [*SHOE_SIZES, 5_000, 6_656, 6_657])
def test_shoes_of_each_size(size):
    check_shoe(size, 1)


def test_dice_with_too_many_sides_for_a_lane():
    items = list(range(2**16))
    expected = Reference(0).shuffle(1, items)
    fc.shuffle(items, at_row(1))
    assert items == expected


@pytest.mark.parametrize(
    ("size", "row"),
    [
        pytest.param(104, 14_771, id="a word of two dice"),
        pytest.param(104, 11_863, id="a word of more dice"),
        pytest.param(312, 15_143, id="a last block made alone"),
        pytest.param(416, 5_024, id="the second batch"),
        pytest.param(1_000, 8_316, id="a word of one die"),
        pytest.param(5_000, 422_105, id="two batches"),
    ],
)
def test_a_rejected_word_in_each_part_of_a_shoe(size, row):
    assert check_shoe(size, row)


def test_a_rejected_word_in_each_deal_kernel():
    reference, row = Reference(0), REJECTING_ROWS[1]
    expected = reference.deal(row, STANDARD, [13] * 4)
    assert reference.rejections
    assert [hand.mask for hand in fc.deal(rng=at_row(row))] == expected
    for lane in 0, 1, 37, 63, 69:
        assert fc.bulk.deals(70, rng=at_row(row - lane))[lane].tolist() == expected


@pytest.mark.parametrize("rounds", [8, 12, 20])
@pytest.mark.parametrize("first", [0, 2**32 - 30, 2**59 + 5])
def test_bulk_rows(rounds, first):
    reference, rows = Reference(0, rounds), range(first, first + 67)
    assert fc.bulk.shuffles(67, rng=at_row(first, rounds)).tolist() == [
        reference.shuffle(row, STANDARD)[::-1] for row in rows
    ]
    assert fc.bulk.deals(67, (2, 0, 5, 7, 1), rng=at_row(first, rounds)).tolist() == [
        reference.deal(row, STANDARD, [2, 0, 5, 7, 1]) for row in rows
    ]


def test_rows_wrap_round():
    assert (fc.bulk.deals(70, rng=at_row(2**64 - 5))[5:] == fc.bulk.deals(65, rng=0)).all()


def test_sample_subset_pop_random_and_children():
    rng, reference, deck = fc.Rng(0), Reference(0), fc.DeckType.STANDARD.cards
    assert [deck.sample(5, rng).mask] == reference.deal(0, STANDARD, [5])
    low, high, *_ = block(reference.key, 8, 0, ROW_WORDS, 1)
    assert deck.random_subset(rng).mask == deck.mask & (high << 32 | low)
    cards, pile = fc.CardList(deck), STANDARD.copy()
    while pile:
        at = reference.below(len(pile))
        pile[at], pile[-1] = pile[-1], pile[at]
        assert cards.pop_random(rng).code == pile.pop()
    keys = [core.rng_get(child._generator)[0] for child in rng.spawn(2) + rng.spawn(1)]
    assert keys == [reference.child_key(number) for number in range(3)]


@pytest.mark.once
def test_bounded_draws_are_exact_by_exhaustion(twin, monkeypatch):
    """Every 8-bit word, for every bound. tests/c/test_dice.c does the same for the C core."""
    source = twin._core.backend.twin.rng
    monkeypatch.setattr(source, "WORD_BITS", 8)
    monkeypatch.setattr(
        source.Key, "first_block", lambda key, _, row: [(16 * row + i) % 256 for i in range(16)]
    )
    for bound in range(1, 257):
        rng, each = twin.Rng(0), 256 // bound
        draws = [rng.below(bound) for _ in range(each * bound)]
        assert draws == [value for value in range(bound) for _ in range(each)]
        assert rng.to_state()["drawn"] == "256"
