"""Users' subclasses of Rng and the piles."""

import copy
import os
import pickle
from dataclasses import dataclass

import pytest
from helpers import script

import fastcards as fc


@dataclass
class NamedRng(fc.Rng):
    name: str

    def __post_init__(self):
        super().__init__()


@dataclass(frozen=True)
class FrozenRng(fc.Rng):
    name: str

    def __post_init__(self):
        super().__init__()


class NamedList(fc.CardList):
    __slots__ = ("__dict__", "name")


class NamedShoe(fc.Shoe):
    __slots__ = ("__dict__", "name")


COPIERS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("kind", [NamedRng, FrozenRng])
def test_a_dataclass_can_be_a_generator(kind, copier):
    rng = kind("north")
    other = copier(rng)
    assert (type(other), other.name, other.below(2**64)) == (kind, "north", rng.below(2**64))


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("kind", [NamedList, NamedShoe])
def test_a_copy_keeps_slots_and_attributes(kind, copier):
    cards = kind()
    cards.name, cards.seat = "north", 3
    other = copier(cards)
    assert (type(other), other, other.name, other.seat) == (kind, cards, "north", 3)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_equal_generators_each_take_a_new_key_after_a_fork():
    source = """
        import os
        import fastcards as fc

        class Alike(fc.Rng):
            def __eq__(self, other): return True
            def __hash__(self): return 0

        pair = Alike(), Alike()
        keys = [rng.to_state()["key"] for rng in pair]
        if os.fork() == 0:
            print([rng.to_state()["key"] != key for rng, key in zip(pair, keys)])
        else:
            os.wait()
    """
    assert script(source).stdout.strip() == "[True, True]"


class Meld(fc.Hand):
    __slots__ = ("__dict__", "points")


def test_a_hand_subclass_keeps_its_slots_and_attributes():
    meld = Meld("Qs Jd")
    meld.points, meld.name = 40, "pinochle"
    for other in copy.copy(meld), pickle.loads(pickle.dumps(meld)):
        assert (type(other), other, other.points, other.name) == (Meld, meld, 40, "pinochle")
