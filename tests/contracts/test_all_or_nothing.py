"""A call commits once or not at all, wherever Ctrl-C or a thread comes between.

Each call is run once for every point at which Python could run a signal handler in it: as a
function starts or ends, and as a loop turns. The right results are those of undisturbed calls.
"""

import copy
import io
import pickle
import sys
from array import array
from collections import UserList, deque
from contextlib import suppress
from functools import partial
from inspect import CO_GENERATOR
from itertools import count

import numpy as np
import pytest

import fastcards as fc
from fastcards._core.backend.lock import Lock
from fastcards._core.backend.twin.common import LOCK as TWIN_LOCK
from fastcards._core.piles.pile import _LOCK as PILE_LOCK

CHANGES = [
    "shoe.draw()",
    "shoe.deal(2)",
    "shoe.pop(1)",
    "shoe.pop_random()",
    "shoe.remove('As')",
    "shoe.truncate(2)",
    "shoe.append('2c')",
    "shoe.insert(-1, '2c')",
    "shoe.replace(-1, '2c').code",
    "shoe.extend([])",
    "shoe.__delitem__(slice(-2, None))",
    "shoe.__setitem__(slice(1), [])",
    "shoe.fill(3, PACK)",
    "shoe.fill_shuffled(PACK)",
    "shoe.fill_shuffled()",
    "shoe.shuffle()",
    "shoe.shuffle(method='sort')",
    "shoe.reset()",
    "shoe.cut()",
    "shoe.cut(2)",
    "shoe.put_top(PACK)",
    "shoe.put_bottom(PACK)",
    "shoe.recycle(other, keep=1)",
    "shoe.recycle(shoe, keep=1)",
    "other.recycle(shoe, keep=1)",
    "shoe.reverse()",
    "shoe.sort()",
    "shoe.set_flag(1, ephemeral=True)",
    "fc.deal((1, 2), PACK, rng)",
    "PACK.random_subset(rng)",
    "ORDER.playout(['As Kd', '7h 2d'], rng=rng)",
    "rng.below(2**31 + 1)",
    "rng.below(2**63 + 1)",
    "rng.below(2**64)",
    "[child.below(2**32) for child in rng.spawn(2)]",
    "rng.skip(3)",
]
READS = ["shoe[-1]", "list(reversed(shoe))", "shoe.to_state()", "shoe + other"]
PURE_MODULES = (".chacha", ".dice", ".notation", ".checks")  # They touch nothing shared.
PACK = fc.Hand("As Kd 7h")
ORDER = fc.Order()
SHARED_LOCKS = [PILE_LOCK, TWIN_LOCK]


def has_just_locked(frame, event, function):
    """A profiler can raise as a lock's `__enter__` returns, but a signal only as `Lock` says."""
    if event == "return":
        return frame.f_globals.get("__name__") == Lock.__module__
    return event == "c_return" and function.__name__ == "__enter__" and sys.version_info >= (3, 15)


def run_disturbed(call, point, disturb):
    """Runs `call`, with `disturb` at a point in it. Returns its result, and if it got there."""
    points, last_offsets, reached = count(), {}, []

    def visit(frame):
        # Generators are passed over: one that is being closed swallows what is raised in it.
        module = frame.f_globals.get("__name__", "")
        is_ours = module.startswith("fastcards") and not module.endswith(PURE_MODULES)
        if is_ours and not frame.f_code.co_flags & CO_GENERATOR and next(points) == point:
            reached.append(True)
            disturb()

    def on_call(frame, event, function):
        if event in ("call", "return", "c_return") and not has_just_locked(frame, event, function):
            visit(frame)

    def on_line(frame, event, _):
        if event == "line":
            if frame.f_lasti <= last_offsets.get(frame, -1):
                visit(frame)
            last_offsets[frame] = frame.f_lasti
        return None if frame.f_globals.get("__name__", "").endswith(PURE_MODULES) else on_line

    tracer, profiler = sys.gettrace(), sys.getprofile()
    sys.settrace(on_line)
    sys.setprofile(on_call)
    try:
        result = call()
    except KeyboardInterrupt:
        result = KeyboardInterrupt
    finally:
        sys.setprofile(profiler)
        sys.settrace(tracer)
    assert not [lock for lock in SHARED_LOCKS if lock._is_owned()]
    return result, bool(reached)


def press_ctrl_c():
    raise KeyboardInterrupt


class Table:
    """A small shoe and its generator, and another shoe, with a call to make on them."""

    def __init__(self, source):
        self.rng = fc.Rng(1)
        self.shoe = fc.Shoe(2, burn=1, rng=self.rng, deck=PACK)
        self.other = fc.Shoe(2, burn=1, rng=2, deck=PACK)
        self.code = compile(source, "<call>", "eval")

    def call(self):
        return eval(self.code, globals() | vars(self))

    def handler(self):
        self.shoe.pop_random(), PACK.sample(1, self.rng), self.rng.spawn(1)

    def outcome(self):
        return self.shoe.to_state(), self.other.to_state()


@pytest.mark.parametrize("source", CHANGES)
def test_ctrl_c_leaves_all_of_a_change_or_none(source):
    table = Table(source)
    before = table.outcome()
    table.call()
    after = table.outcome()
    for point in count():
        table = Table(source)
        _, reached = run_disturbed(table.call, point, press_ctrl_c)
        assert table.outcome() in (before, after), f"at point {point}"
        if not reached:
            break


@pytest.mark.parametrize("source", CHANGES + READS)
def test_a_handler_that_uses_the_same_shoe_leaves_it_sound(source):
    for point in count():
        table = Table(source)
        with suppress(fc.CardsError):
            _, reached = run_disturbed(table.call, point, table.handler)
        state = table.shoe.to_state()
        assert fc.Shoe.from_state(state).to_state() == state, f"at point {point}"
        if not reached:
            break


def test_a_pickle_has_cards_and_generator_from_one_moment():
    class Meddler(pickle.Pickler):
        def reducer_override(self, value):
            if value is deck.rng:
                deck.shuffle()
            return NotImplemented

    deck, file = fc.Deck(rng=1), io.BytesIO()
    before = deck.to_state()
    Meddler(file).dump(deck)
    assert pickle.loads(file.getvalue()).to_state() == before != deck.to_state()


def test_restoring_a_deck_does_not_wind_back_a_generator_in_use():
    rng = copy.copy(fc.Rng(1))
    saved = fc.Deck(rng=rng).__getstate__()
    rng.skip(5)
    fc.Deck.__new__(fc.Deck).__setstate__(saved)
    assert rng.to_state()["row"] == "6"


@pytest.mark.parametrize(
    "kind", [list, deque, UserList, bytearray, lambda items: array("i", items), np.array]
)
def test_an_interrupted_shuffle_leaves_the_sequence_and_generator(kind):
    shuffled = list(range(6))
    fc.shuffle(shuffled, 1)
    outcomes = []
    for point in count():
        items, rng = kind(range(6)), fc.Rng(1)
        _, reached = run_disturbed(partial(fc.shuffle, items, rng), point, press_ctrl_c)
        assert list(items) in (list(range(6)), shuffled)
        outcomes.append((list(items) == shuffled, rng.to_state()["row"] == "1"))
        if not reached:
            break
    assert outcomes[-1] == (True, True)
    assert (True, False) not in outcomes
    # The row is spent for nothing only just as it is reserved, or just as the work is handed back.
    assert outcomes.count((False, True)) <= 5


def test_a_long_shuffle_in_slices_gives_the_order_of_a_short_one(monkeypatch):
    cards = fc.CardList(fc.Deck(packs=20, shuffled=False))
    items, rows = list(cards.codes()), np.array(list(cards.codes()))
    monkeypatch.setattr("fastcards._core.piles.shuffle._ITEMS_PER_SLICE", 100)
    monkeypatch.setattr("fastcards._core.backend.native.dealing._MAX_INDICES_IN_THIS_THREAD", 100)
    for sequence in (cards, items, rows):
        fc.shuffle(sequence, 1)
    assert items == rows.tolist() == list(cards.codes())


def test_a_deque_is_refilled_and_not_assigned_to(monkeypatch):
    monkeypatch.delattr("fastcards._core.piles.shuffle._assign_one_by_one")
    items, expected = deque(range(99), maxlen=99), list(range(99))
    fc.shuffle(items, 1)
    fc.shuffle(expected, 1)
    assert list(items) == expected


@pytest.mark.parametrize(
    "source",
    [
        "pile.deal(3)",
        "pile.remove(2)",
        "pile.pop(1)",
        "pile.insert(-2, 9)",
        "pile.pop_random()",
        "pile.cut()",
        "pile.shuffle()",
        "pile.reset()",
        "pile.recycle(discards, 1)",
        "pile.put_top(iter([8, 9]))",
    ],
)
def test_ctrl_c_changes_a_pile_and_its_generator_together_or_not_at_all(source):
    def play(code, point=-1):
        pile, discards = fc.Pile(range(6), rng=1), [6, 7, 8]
        call = partial(eval, code, {"pile": pile, "discards": discards})
        _, reached = run_disturbed(call, point, press_ctrl_c)
        return (list(pile), discards, pile.rng.to_state()), reached

    none_or_all = [play("None")[0], play(source)[0]]
    for point in count():
        outcome, reached = play(source, point)
        assert outcome in none_or_all, f"at point {point}"
        if not reached:
            break
