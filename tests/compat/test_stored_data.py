"""Stored data keeps opening. Releases wrote the samples in data/: never edit them."""

import json
import pickle

import pytest
from helpers import DATA
from samples import KINDS, future, values

import fastcards as fc
from fastcards._dealer.conditions.measures import PICKLED_AS, HandMeasure
from fastcards.conditions import hand


@pytest.mark.parametrize("kind", KINDS)
def test_format_1_keeps_opening(kind):
    sample = json.loads((DATA / f"format-1/{kind}.json").read_text())
    assert (sample["state"]["format"], sample["state"]["stream"]) == (1, 1)
    assert future(getattr(fc, kind).from_state(sample["state"])) == sample["future"]
    assert future(pickle.loads((DATA / f"format-1/{kind}.pickle").read_bytes())) == sample["future"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_pickles_of_format_2_keep_opening(kind):
    expected = json.loads((DATA / f"format-1/{kind}.json").read_text())["future"]
    assert future(pickle.loads((DATA / f"format-2/{kind}.pickle").read_bytes())) == expected


def test_the_pickled_values_of_format_1_keep_opening():
    assert pickle.loads((DATA / "format-1/values.pickle").read_bytes()) == values()


def every_kind_of_term():
    north, east = hand(0), hand(1)
    number = (north.weigh([1.5, 1]) * 2 > 3) + east.losers // 2 - north.points % 3
    compared = (number < 9) & (number <= 8) & (number != 1) | (number == 0) | (number >= 7)
    return compared & ~east.shape("4333")


def test_a_pickled_condition_of_release_1_1_keeps_opening():
    loaded = pickle.loads((DATA / "format-1/Condition.pickle").read_bytes())
    assert loaded._term is every_kind_of_term()._term


def test_every_measure_has_a_name_for_pickles():
    assert set(PICKLED_AS) == set(HandMeasure.__subclasses__())
