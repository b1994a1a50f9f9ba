"""Stored data keeps opening. Releases wrote the samples in data/: never edit them."""

import json
import pickle

import pytest
from helpers import DATA
from samples import KINDS, future, values

import fastcards as fc


@pytest.mark.parametrize("kind", KINDS)
def test_format_1_keeps_opening(kind):
    sample = json.loads((DATA / f"format-1/{kind}.json").read_text())
    assert (sample["state"]["format"], sample["state"]["stream"]) == (1, 1)
    assert future(getattr(fc, kind).from_state(sample["state"])) == sample["future"]
    assert future(pickle.loads((DATA / f"format-1/{kind}.pickle").read_bytes())) == sample["future"]


def test_the_pickled_values_of_format_1_keep_opening():
    assert pickle.loads((DATA / "format-1/values.pickle").read_bytes()) == values()
