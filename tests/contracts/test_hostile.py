"""Hostile but legal Python. Both cores give the same outcome, and neither crashes."""

import gc
import itertools
import pickle

import numpy as np
import pytest
from helpers import STANDARD, outcome

import fastcards as fc


class Shifty:
    """An integer that changes each time it is read."""

    def __init__(self):
        self.values = itertools.chain([1], itertools.repeat(10**6))

    def __index__(self):
        return next(self.values)


class Liar(int):
    def __lt__(self, other):
        return False

    __gt__ = __lt__
    __le__ = __ge__ = lambda self, other: True


def odd_values():
    numbers = [True, -1, 2**31, -(2**31) - 1, 2**32 + 1, 2**63, 2**64 + 1, -(10**5000), Liar(10**7)]
    others = [1.0, float("nan"), None, "", "1", b"1", [], [[]], object(), Shifty()]
    return [*numbers, np.int8(-1), np.uint64(2), np.float32(1), np.array([1, 2]), *others]


CALLS = """
d[x]; d[x:x]; d.pop(x); d.insert(x, 'As'); d.replace(x, 'As'); d.truncate(x); d.deal(x); d.peek(x)
d.deal_hands(x, 1); d.deal_hands(0, x); d.append(x); d.extend(x); d.extend('As', x); d.fill(x)
d.fill(1, x); d.index('As', x); d.set_flag(x); d.text(x); d.shuffle(x or 0); d.shuffle(method=x)
d.cut(x); d.put_top(x); d.put_bottom(x); d.recycle(x); d.recycle(d, x); d.extend(d + x)
d.copy_from(x); d.__setitem__(x, 'As'); d.__delitem__(slice(x)); d.rng.below(x); d.rng.skip(x)
fc.Pile({1: x}, rng=1).deal(1); fc.Pile([1, 2], rng=1).deal(x); fc.Pile([1, 2], rng=1)[x]
fc.Pile([1, 2], rng=1).cut(x); fc.Pile([]).put_top(x); fc.Pile([]).recycle([1], x)
fc.bulk.permutations(1, x, rng=1); fc.bulk.permutations(1, 300, top=x, rng=1)
fc.CardList(capacity=x); fc.Deck(x); fc.Deck(packs=x); fc.Shoe(1, x); fc.Shoe(1, 1, x)
fc.Rng(1, rounds=x); fc.Card(x, fc.CLUBS); fc.Hand.from_mask(x); h[x]; h.sample(x, 1)
fc.deal([x], rng=1); fc.deal(x, rng=1); fc.bulk.shuffles(1, top=x, rng=1)
fc.bulk.deals(1, rng=1, threads=x); fc.bulk.deals(1, rng=1, out=x); fc.bulk.to_codes(x)
fc.bulk.from_codes(x); fc.bulk.from_codes([x]); fc.combos.Combinations(h, x)
fc.combos.Combinations(h, 2)[x]; fc.combos.Combinations(h, 2).masks(x); fc.Deck.from_state(x)
fc.Dealer([fc.Seat(x)]).deal(1); fc.Dealer([fc.Seat(2, points=x)], budget=9).deal(1)
fc.Dealer([fc.Seat(2)], budget=x).deal(1); fc.poker.evaluate_many(x); fc.poker.evaluate_many([x])
fc.poker.equity([x, 'AA'], '2c 3c 4c 5d 9s', trials=1, rng=1); fc.bridge.points(h, [x])
fc.svg(x); fc.svg([None, x])
"""


@pytest.mark.parametrize("call", CALLS.replace("; ", "\n").strip().splitlines())
def test_odd_arguments(twin, call):
    def transcript(package):
        for value in odd_values():
            deck, hand = package.Deck("euchre", rng=1), package.Hand("As Kd 7h")
            before = deck.to_state()
            result = outcome(eval, call, {"fc": package, "d": deck, "h": hand, "x": value})
            if result[0] == "raised":
                assert deck.to_state() == before
                assert result[1] not in ("OverflowError", "SystemError", "AttributeError"), result
            yield result, deck.to_state()

    assert list(transcript(fc)) == list(transcript(twin))


def test_extending_a_list_with_itself():
    cards = fc.CardList("As Kd")
    cards.extend(cards)
    cards += iter(cards)
    cards[:1] = cards
    assert str(cards) == "As Kd " * 4 + "Kd" + " As Kd" * 3


def test_an_iterable_that_raises_half_way_adds_nothing():
    cards = fc.CardList("As")
    with pytest.raises(ZeroDivisionError):
        cards.extend(STANDARD[1 // n] for n in (1, 0))
    assert str(cards) == "As"


def test_an_iterable_that_changes_the_list():
    cards = fc.CardList("As Kd", capacity=3)
    cards.extend(cards.clear() or card for card in ["2c", "3c", "4c"])
    assert str(cards) == "2c 3c 4c"


def test_a_sort_key_that_raises_or_changes_the_list():
    cards = fc.CardList("As 2c Kd")
    with pytest.raises(ZeroDivisionError):
        cards.sort(key=lambda card: 1 / (card.rank - 13))
    assert str(cards) == "As 2c Kd"
    with pytest.raises(ValueError, match="changed while"):
        cards.sort(key=lambda card: cards.append("3c") or card)
    assert str(cards) == "As 2c Kd 3c 3c 3c"


def test_endless_iterables_are_refused():
    for take in fc.CardList, fc.Hand, fc.Deck.stacked, fc.blackjack.total, fc.poker.equity:
        with pytest.raises(fc.CardsError):
            take(itertools.repeat("As"))
    with pytest.raises(ValueError, match="64 hands"):
        fc.deal(itertools.repeat(0))


class Named(fc.Shoe):
    def __init__(self, name):
        super().__init__(1, rng=1)
        self.name = name


def test_a_subclass_keeps_its_type_and_attributes():
    shoe = Named("table 1")
    for copy in shoe.copy(), pickle.loads(pickle.dumps(shoe)):
        assert (type(copy), copy.name, copy) == (Named, "table 1", shoe)


def test_a_subclass_cannot_hand_bad_codes_to_the_core():
    class Forger(fc.CardList):
        def codes(self):
            return b"\xff"

    with pytest.raises(TypeError, match="card codes"):
        fc.CardList(Forger())


@pytest.mark.parametrize(
    "kind", ["CardList", "Deck", "Shoe", "Pile", "Rng", "Hand", "Dealer", "Seat"]
)
def test_objects_made_without_init(twin, kind):
    def transcript(package):
        blank = object.__new__(getattr(package, kind))
        for name in dir(blank):
            for arguments in (), (1,), ("As",):
                if not name.startswith("_"):
                    yield outcome(lambda n, a: getattr(blank, n)(*a), name, arguments)[0]
        yield outcome(package.deal, (1,), "standard", blank)[0]
        yield outcome(package.CardList, blank)[0]

    assert list(transcript(fc)) == list(transcript(twin))


def test_a_deck_outlives_its_generator_being_dropped_or_made_again():
    rng = fc.Rng(2)
    deck = fc.Deck(rng=rng).copy()
    rng.__init__(1)
    del rng
    gc.collect()
    deck.reset()
    assert deck == fc.Deck(rng=1)
