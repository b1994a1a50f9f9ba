"""Re-deals, against brute force. Both routes are tested: the core's attempts, and counting."""

import pickle
import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest
from helpers import SMALL_STACK, STANDARD, assert_fits, by_backend, script

import fastcards as fc
from fastcards._core.random.rng import reserve_rows
from fastcards._dealer.counted_redeal import CountedRedeal
from fastcards._dealer.redeal import read_request
from fastcards._dealer.trackers import TooDear

C, D, H, S = fc.Suit
UNSEEN = fc.deal([27], rng=1)[0]

# Each hand lacks a different suit of three. At this size, most rows use up their attempts.
RING = (STANDARD - S, [13, 13, 13], [C, D, H])
# At this size, the trial passes, so rows are dealt by attempts unless they use them up.
SMALL_RING = (fc.Hand([card for card in RING[0] if card.rank >= fc.Rank.EIGHT]), [7] * 3, RING[2])


def brute_force(cards, sizes, lacks):
    """The number of ways to give each tuple of hands, with each copy of a card told apart."""
    ways = Counter()
    hands = range(len(sizes))
    choices = [[None, *(h for h in hands if card not in lacks[h])] for card in cards]
    for owners in product(*choices):
        if all(owners.count(h) == sizes[h] for h in hands):
            ways[hands_of(cards.codes(), owners, sizes)] += 1
    return ways


def hands_of(codes, owners, sizes):
    dealt = list(zip(codes, owners, strict=True))
    return tuple(bytes(code for code, owner in dealt if owner == h) for h in range(len(sizes)))


def small_case(seed):
    """Odd seeds have repeats. Some cases leave cards over, and some are impossible."""
    chooser = random.Random(seed)
    kinds = chooser.sample(list(STANDARD), 6)
    cards = fc.CardList(chooser.choices(kinds, k=6)) if seed % 2 else fc.Hand(kinds)
    sizes = chooser.choice([[2, 2, 2], [1, 2, 3], [2, 1, 1], [2, 2, 1, 1], [2, 0, 3], [1, 1, 2]])
    return cards, sizes, [chooser.sample(kinds, chooser.randrange(5)) for _ in sizes]


@pytest.mark.parametrize("seed", range(by_backend(60, 12)))
def test_small_decks_match_brute_force(seed):
    case = small_case(seed)
    rng = fc.Rng(seed)
    if ways := brute_force(*case):
        deals = [fc.redeal(*case, rng) for _ in range(by_backend(100, 20) * ways.total())]
        assert {type(hand) for deal in deals for hand in deal} == {type(case[0])}
        outcomes = [tuple(hand.codes() for hand in deal) for deal in deals]
        assert_same_chances(outcomes, ways)
    else:
        with pytest.raises(fc.ImpossibleDealError):
            fc.redeal(*case, rng)


def assert_same_chances(outcomes, ways):
    assert set(outcomes) == set(ways)
    if len(ways) > 1:
        assert_fits(outcomes, ways)


@pytest.mark.once
@pytest.mark.parametrize("seed", [seed for seed in range(30) if brute_force(*small_case(seed))])
def test_counting_matches_brute_force(seed):
    cards, sizes, lacks = small_case(seed)
    ways = brute_force(cards, sizes, lacks)
    table = CountedRedeal(read_request(cards.codes(), sizes, lacks), range(len(cards)))
    rng = fc.Rng(0)
    owners = [table.owners(reserve_rows(rng, 1)) for _ in range(40 * ways.total())]
    outcomes = [hands_of(cards.codes(), each, sizes) for each in owners]
    assert_same_chances(outcomes, ways)


@pytest.mark.once
def test_lacks_too_many_to_count_are_dealt_card_by_card(monkeypatch):
    def too_dear(*_):
        raise TooDear

    monkeypatch.setattr("fastcards._dealer.counted_redeal.Count", too_dear)
    monkeypatch.setattr("fastcards._dealer.counted_redeal.counted_redeal", CountedRedeal)
    rng, rows = fc.Rng(1), fc.bulk.redeals(3, *RING, rng=1).tolist()
    assert rows == [[hand.mask for hand in fc.redeal(*RING, rng)] for _ in rows]
    for row in rows:
        hands = list(map(fc.Hand.from_mask, row))
        assert [
            len(hand - (hand & void)) for hand, void in zip(hands, RING[2], strict=True)
        ] == RING[1]
        assert sum(row) == RING[0].mask


@pytest.mark.parametrize("case", [(UNSEEN, [9, 9, 8], [H, None, "As Kd"]), RING, SMALL_RING])
def test_bulk_equals_single_calls(case):
    rows = by_backend(1500, 20)
    one, many = fc.Rng(2), fc.Rng(2)
    singles = [[hand.mask for hand in fc.redeal(*case, one)] for _ in range(rows)]
    out = np.zeros((rows, 3), np.uint64)
    assert fc.bulk.redeals(rows, *case, rng=many, threads=2, out=out) is out
    assert out.tolist() == singles
    assert one.to_state() == many.to_state()


def test_threads_take_a_row_each():
    rng = fc.Rng(3)
    with ThreadPoolExecutor(4) as pool:
        deals = pool.map(lambda _: [hand.mask for hand in fc.redeal(*RING, rng)], range(8))
    assert sorted(deals) == sorted(fc.bulk.redeals(8, *RING, rng=3).tolist())


def test_a_rare_deal_with_repeats_is_found():
    cards = fc.CardList([*RING[0], *RING[0]])
    hands = fc.redeal(cards, [26] * 3, RING[2], rng=1)
    assert sorted(card for hand in hands for card in hand) == sorted(cards)
    for hand, void in zip(hands, RING[2], strict=True):
        assert len(hand) == 26
        assert void not in {card.suit for card in hand}


@pytest.mark.parametrize("hearts", ["hearts", " ♥ ", [H], {H}, STANDARD & H, str(STANDARD & H)])
def test_lacks_are_read_as_a_seat_reads_them(hearts):
    expected = fc.redeal(UNSEEN, [9, 9], [H, None], fc.Rng(1))
    assert fc.redeal(UNSEEN, [9, 9], [hearts, ()], fc.Rng(1)) == expected


REFUSALS = [
    (
        (STANDARD, [7, 9, 7], [[C, D, H], None, [C, D, H]]),
        fc.ImpossibleDealError,
        "hands 0, 2 .*13",
    ),
    ((fc.CardList("As As Kd"), [2], ["As"]), fc.ImpossibleDealError, "hand 0 must take 2 .*only 1"),
    ((UNSEEN, [14, 14]), fc.OutOfCardsError, "need 28"),
    ((UNSEEN, [1, 1], [H]), fc.BadValueError, "each of the 2 hands, but has 1"),
    ((UNSEEN, [1, 1], "hs"), fc.BadTypeError, "one item for each hand"),
    ((UNSEEN, [1, 1], {H, S}), fc.BadTypeError, "one item for each hand"),
    ((UNSEEN, [1] * 11, [H] * 11), fc.BadValueError, "at most 10 hands"),
    (("As As", [1]), fc.DuplicateError, "pass a CardList"),
    ((fc.Deck(packs=20), [1]), fc.FullError, "1,024"),
    ((fc.Deck(packs=6), [256]), fc.BadValueError, "at most 255"),
]


@pytest.mark.parametrize(("arguments", "error", "message"), REFUSALS)
def test_a_refusal_leaves_the_generator_alone(arguments, error, message):
    ours, foreign = fc.Rng(1), random.Random(1)
    for rng in ours, foreign:
        with pytest.raises(error, match=message):
            fc.redeal(*arguments, rng=rng)
    assert ours.to_state() == fc.Rng(1).to_state()
    assert foreign.getstate() == random.Random(1).getstate()


def test_a_bulk_refusal_leaves_the_generator_alone():
    rng = fc.Rng(1)
    with pytest.raises(fc.ImpossibleDealError, match="hand 0"):
        fc.bulk.redeals(5, STANDARD, [40], [H], rng=rng)
    assert rng.to_state() == fc.Rng(1).to_state()


@pytest.mark.once
@pytest.mark.slow
def test_a_count_past_the_limit_is_refused():
    rng = fc.Rng(1)
    with pytest.raises(fc.BudgetError, match="5,000,000"):
        fc.redeal(fc.CardList(list(STANDARD) * 6), [78] * 4, [C, D, H, S], rng)
    assert rng.to_state() == fc.Rng(1).to_state()


def test_the_largest_request_runs_on_a_small_stack():
    cards = fc.CardList((list(STANDARD) * 20)[:1024])
    previous = threading.stack_size(SMALL_STACK)
    try:
        with ThreadPoolExecutor(1) as pool:
            hands = pool.submit(fc.redeal, cards, [16] * 64, [H] * 10 + [None] * 54).result()
    finally:
        threading.stack_size(previous)
    assert sorted(card for hand in hands for card in hand) == sorted(cards)


@pytest.mark.once
def test_it_loads_on_first_use_and_pickles():
    source = "import sys, fastcards; print([name for name in sys.modules if 'redeal' in name])"
    assert script(source).stdout.strip() == "[]"
    for function in fc.redeal, fc.bulk.redeals:
        assert pickle.loads(pickle.dumps(function)) is function
