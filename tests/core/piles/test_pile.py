"""Pile: a Deck is its model."""

import copy
import io
import pickle
import random
from collections import Counter, namedtuple
from dataclasses import dataclass
from itertools import repeat

import pytest
from helpers import outcome, script
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import Reference

import fastcards as fc

CALLS = [
    "d.draw()",
    "d.deal(n)",
    "d.deal_hands(n % 4, n)",
    "d.peek(n)",
    "d.pop_random()",
    "d.pop_random(n)",
    "d.cut()",
    "d.cut(n)",
    "d.cut(rng=foreign)",
    "d.pop_random(foreign)",
    "d.put_top(d.draw())",
    "d.put_top(d.deal(n))",
    "d.put_top(d)",
    "d.put_bottom(d.draw())",
    "d.put_bottom(iter(d.deal(n)))",
    "d.put_bottom(d.peek(n))",
    "d.remove(d[n])",
    "discards.extend(d.deal(n))",
    "d.recycle(discards, n % 4 - 1)",
    "d.recycle(discards, rng=n)",
    "d.recycle(d, n)",
    "d.shuffle()",
    "d.shuffle(foreign)",
    "d.reset()",
    "d.copy().shuffle()",
    "len(d), bool(d), d[n], list(d[n::2]), list(reversed(d)), fc.Card('As') in d",
]


@settings(max_examples=150)
@given(
    st.sampled_from([0, 1, 2, 12, 40]),
    st.booleans(),
    st.lists(st.tuples(st.sampled_from(CALLS), st.integers(-2, 13)), min_size=10, max_size=25),
)
def test_a_pile_of_cards_plays_as_a_deck(size, shuffled, calls):
    cards = fc.CardList(fc.Deck(rng=2).deal(size))

    def transcript(d, discards):
        names = {"fc": fc, "d": d, "discards": discards, "foreign": random.Random(1)}
        for call, n in calls:
            result = outcome(eval, call, names | {"n": n})
            yield result, list(d), list(discards), d.rng.to_state(), names["foreign"].random()

    pile, deck = fc.Pile(cards, shuffled, rng=1), fc.Deck(cards, shuffled=shuffled, rng=1)
    assert list(transcript(pile, [])) == list(transcript(deck, fc.CardList()))


@pytest.mark.parametrize("size", [100, 300, 1100])
def test_the_order_follows_the_rule(size):
    reference, pile = Reference(1), fc.Pile(range(size), rng=1)
    assert list(pile) == reference.shuffle(0, range(size))
    pile.reset()
    pile.shuffle()
    assert list(pile) == reference.shuffle(2, reference.shuffle(1, range(size)))


def test_counts_and_stacking():
    assert list(fc.Pile(Counter(a=2, b=0, c=1), shuffled=False)) == ["a", "a", "c"]
    assert fc.Pile.stacked({"a": 2, "c": 1}).deal(3) == ["a", "a", "c"]


def test_it_keeps_its_own_list_and_hides_it():
    items = ["secret", None]
    pile = fc.Pile[str](items, shuffled=False)
    items.clear()
    assert [pile.draw() for _ in pile] == [None, "secret"]
    pile.reset()
    pile.draw()
    assert (repr(pile), pile.rng) == ("<Pile: 1 of 2 items>", None)


@pytest.mark.parametrize(
    ("items", "error", "words"),
    [
        ({1, 2}, fc.BadTypeError, "sorted"),
        ("a b", fc.BadTypeError, "split"),
        (5, fc.BadTypeError, "iterable"),
        ({("red", 0): -1}, fc.BadValueError, r"count of \('red', 0\) must be at least 0"),
        ({"wild": 1.5}, fc.BadTypeError, "count of 'wild'"),
        ({"a": 65_536, "b": 1}, fc.FullError, "65,536"),
        (repeat(0), fc.FullError, "65,536"),
    ],
)
def test_refused_items(items, error, words):
    rng = random.Random(1)
    with pytest.raises(error, match=words):
        fc.Pile(items, rng=rng)
    assert rng.random() == random.Random(1).random()


Named = namedtuple("Named", "colour number")


@dataclass
class Spell:
    name: str


@pytest.mark.parametrize("item", ["wild card", b"ab", Named("red", 0), Spell("Opt"), None, 0])
def test_one_item_is_put_back_whole(item):
    pile = fc.Pile([1])
    pile.put_top(item)
    pile.put_bottom(item)
    assert list(pile) == [item, 1, item]


@pytest.mark.parametrize("method", ["put_top", "put_bottom"])
@pytest.mark.parametrize("item", [("red", 0), {"name": "Opt"}, frozenset("ab"), fc.Hand("As")])
def test_what_could_be_one_item_or_several_is_refused(method, item):
    pile = fc.Pile([])
    with pytest.raises(fc.BadTypeError, match=rf"{method}\(\[item\]\)"):
        getattr(pile, method)(item)
    getattr(pile, method)([item])
    assert list(pile) == [item]


@pytest.mark.parametrize(
    ("call", "error"),
    [
        ("pile.put_top(0)", fc.FullError),
        ("pile.put_bottom([0])", fc.FullError),
        ("pile.put_top(repeat(0))", fc.FullError),
        ("pile.put_top(1 // n for n in (1, 0))", ZeroDivisionError),
        ("pile.recycle(discards)", fc.FullError),
        ("pile.recycle((1, 2))", fc.BadTypeError),
        ("pile.remove('absent')", fc.NotFoundError),
        ("pile.deal(10**30)", fc.OutOfCardsError),
        ("pile.cut(1, rng=1.5)", fc.BadTypeError),
    ],
)
def test_a_refused_call_changes_nothing(call, error):
    pile, discards = fc.Pile.stacked(range(65_536), rng=1), [1]
    before = pickle.dumps(pile)
    with pytest.raises(error):
        eval(call, {"pile": pile, "discards": discards, "repeat": repeat})
    assert (pickle.dumps(pile), discards) == (before, [1])


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_clones_play_alike_and_go_on_sharing_a_generator(clone):
    rng = fc.Rng(1)
    pile = fc.Pile([Spell(name) for name in "abcdefgh"], rng=rng)
    pile.deal(2)
    twin, other, deck = clone([pile, fc.Pile([1], rng=rng), fc.Deck(rng=rng)])
    assert twin.rng is other.rng is deck.rng is not rng
    assert twin == pile and twin[0] is not pile[0]
    pile.reset()
    assert twin != pile
    twin.reset()
    assert twin == pile
    assert clone(fc.Pile([1])).rng is None


def test_a_pickle_has_items_and_generator_from_one_moment():
    class Meddler(pickle.Pickler):
        def reducer_override(self, value):
            if value is pile.rng:
                pile.shuffle()
            return NotImplemented

    pile, file = fc.Pile(range(9), rng=1), io.BytesIO()
    before = list(pile), pile.rng.to_state()
    Meddler(file).dump(pile)
    loaded = pickle.loads(file.getvalue())
    assert (list(loaded), loaded.rng.to_state()) == before != (list(pile), pile.rng.to_state())


class Library(fc.Pile):
    pass


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy])
def test_a_copy_of_a_subclass_keeps_its_attributes(clone):
    library = Library(range(5), rng=1)
    library.owner = "Ann"
    other = clone(library)
    other.draw()
    assert (type(other), other.owner, len(other), len(library)) == (Library, "Ann", 4, 5)
    assert (other.rng is library.rng) == (clone is copy.copy)


@pytest.mark.once
def test_it_loads_on_first_use():
    script("import sys, fastcards; assert 'fastcards._core.piles.pile' not in sys.modules")


@pytest.mark.parametrize("seed", [1, "seed", fc.Rng(1)])
def test_a_seed_is_not_taken_for_shuffled(seed):
    with pytest.raises(fc.BadTypeError, match="rng="):
        fc.Pile(range(9), seed)


@pytest.mark.parametrize("where", [slice(None, None, 0), slice("a", None)])
def test_a_bad_slice_is_refused(where):
    with pytest.raises(fc.CardsError, match=r"step|integer"):
        fc.Pile([1, 2])[where]


def test_the_methods_of_a_list():
    pile, plain = fc.Pile([1, 2, 1, 3], shuffled=False), [1, 2, 1, 3]
    calls = [("append", [4]), ("insert", -2, 5), ("insert", 99, 6), ("pop", -3), ("pop",)]
    for name, *arguments in [*calls, ("count", 1), ("index", 1), ("index", 1, 1), ("pop", 0)]:
        assert getattr(pile, name)(*arguments) == getattr(plain, name)(*arguments)
        assert list(pile) == plain


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: fc.Pile([1]).index(2), fc.NotFoundError),
        (lambda: fc.Pile([1]).pop(1), fc.BadIndexError),
        (lambda: fc.Pile([1]).pop("top"), fc.BadTypeError),
        (lambda: fc.Pile([]).pop(), fc.OutOfCardsError),
        (lambda: fc.Pile({1: 65_536}).append(1), fc.FullError),
        (lambda: fc.Pile({1: 65_536}).insert(0, 1), fc.FullError),
    ],
)
def test_the_methods_of_a_list_refuse_as_a_deck_does(call, error):
    with pytest.raises(error):
        call()
