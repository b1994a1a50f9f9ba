"""Threads that share a deck or a generator. It needs only pytest and Hypothesis to run.

A shortcut holds the GIL, which hides a missing lock. These tests try the locks when they run on
plain cffi, as in the portable pass of `make test`, or on free-threaded Python.
"""

import gc
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from threading import Barrier

import pytest
from helpers import STANDARD, by_backend

import fastcards as fc

THREADS = 8
ROUNDS = by_backend(3000, 300)


def together(work):
    barrier, interval = Barrier(THREADS), sys.getswitchinterval()

    def start(number):
        barrier.wait()
        return work(number)

    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(THREADS) as pool:
            return [item for items in pool.map(start, range(THREADS)) for item in items]
    finally:
        sys.setswitchinterval(interval)


def test_no_card_is_lost_or_repeated():
    rng = fc.Rng(1)
    deck, other = fc.Deck(packs=2, rng=rng), fc.Deck(rng=rng)

    def play(number):
        held = []
        for turn in range(ROUNDS):
            with suppress(fc.OutOfCardsError):
                held += deck.deal(5)
                held.append(deck.pop())
                held.append(deck.pop_random(rng))
            deck.shuffle(method=["fisher-yates", "draw", "sort"][turn % 3])
            other.reset()
            assert (deck == other) + (other == deck) == 0
            deck.sort(reverse=number % 2)
            deck.extend(held[2:])
            for card in held[:2]:
                deck.append(card)
            held = [] if turn < ROUNDS - 1 else deck.deal(1)
        return held

    assert Counter(together(play) + list(deck)) == dict.fromkeys(STANDARD, 2)


@pytest.mark.parametrize("size", [20, 1500])
def test_no_item_of_a_pile_is_lost_or_repeated(size):
    pile, discards = fc.Pile(range(size), rng=1), fc.Pile([])

    def play(number):
        for _ in range(ROUNDS // (10 + size // 15)):
            with suppress(fc.OutOfCardsError):
                discards.put_top(pile.deal(3))
                pile.put_bottom(pile.draw())
                discards.put_bottom(iter([pile.pop_random()]))
                pile.cut(rng=number)
            with suppress(fc.NotFoundError):
                pile.remove(number)
                pile.put_top(number)
            pile.shuffle(number if number % 2 else None)
            pile.recycle(discards, keep=1)
        return []

    together(play)
    assert sorted([*pile, *discards]) == list(range(size))


def test_one_deal_is_one_step():
    shoe = fc.Shoe(1000, burn=0, rng=1)
    order = shoe.peek(THREADS * 1000 * 5)
    hands = together(lambda _: [tuple(shoe.deal(5)) for _ in range(1000)])
    assert Counter(hands) == Counter(tuple(order[i : i + 5]) for i in range(0, len(order), 5))
    assert shoe.dealt == order


@pytest.mark.parametrize(
    "use",
    [
        lambda rng: fc.deal(rng=rng),
        lambda rng: str(fc.Deck(rng=rng)),
        lambda rng: rng.below(2**32),
        lambda rng: rng.spawn(1)[0].to_state()["key"],
    ],
)
def test_no_random_number_is_used_twice(use):
    shared, alone = fc.Rng(1), fc.Rng(1)
    results = together(lambda _: [use(shared) for _ in range(ROUNDS // 3)])
    assert Counter(results) == Counter(use(alone) for _ in results)


def test_growing_while_others_read():
    cards = fc.CardList()

    def grow(number):
        for _ in range(ROUNDS):
            cards.append(STANDARD[number])
            assert STANDARD[number] in cards.copy()
        return []

    together(grow)
    assert Counter(cards) == dict.fromkeys(STANDARD[:THREADS], ROUNDS)


# The calls below are long enough for another thread to come between, even on a single core.
MANY_PACKS = by_backend(1000, 4)
LONG_ROUNDS = by_backend(50, 5)


def test_a_long_shuffle_is_one_step():
    shared, alone = (fc.Deck(packs=MANY_PACKS, rng=1) for _ in range(2))
    together(lambda _: [shared.shuffle() for _ in range(LONG_ROUNDS)])
    for _ in range(THREADS * LONG_ROUNDS):
        alone.shuffle()
    assert shared.codes() == alone.codes()


def test_long_shuffles_of_separate_decks_take_turns_at_their_generator():
    def orders(rng, rounds):
        return [hash(fc.Deck(packs=MANY_PACKS, rng=rng).codes()) for _ in range(rounds)]

    shared = fc.Rng(1)
    results = together(lambda _: orders(shared, LONG_ROUNDS))
    assert Counter(results) == Counter(orders(fc.Rng(1), len(results)))


def test_recycling_both_ways_loses_no_card():
    piles = fc.Shoe(4, burn=0, rng=1), fc.Deck.stacked([], rng=2)
    whole = sorted(piles[0].codes())

    def play(number):
        deck, discards = piles if number % 2 else piles[::-1]
        for turn in range(ROUNDS // 4):
            deck.recycle(discards, keep=turn % 100)
            deck.recycle(deck, keep=1)
            assert sorted((deck + discards).codes()) == whole
        return []

    together(play)
    assert sorted(piles[0].dealt) == sorted(piles[1])


@pytest.mark.parametrize("nth_collection", range(20))
def test_a_collection_in_the_middle_of_a_cut_lets_no_other_thread_in(nth_collection):
    """A finalizer may let go of the GIL. The other thread must then wait for the cut to end."""
    pile, drawn, spare_lists, collections = fc.Pile(range(100)), [], [], count()
    helper = threading.Thread(target=lambda: drawn.append(pile.draw()))

    def on_collection(phase, _):
        if phase == "stop":
            # With no freed list to reuse, the next new one starts another collection.
            spare_lists.extend([] for _ in range(100))
        elif next(collections) == nth_collection:
            helper.start()
            helper.join(0.01)

    usual = gc.get_threshold()
    on_collection("stop", None)
    gc.callbacks.append(on_collection)
    gc.set_threshold(1)
    try:
        pile.cut(rng=1)
    finally:
        gc.set_threshold(*usual)
        gc.callbacks.remove(on_collection)
    if helper.ident:
        helper.join()
    assert sorted([*pile, *drawn]) == list(range(100))
