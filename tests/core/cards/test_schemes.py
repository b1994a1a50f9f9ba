"""Other libraries' numbers: from the packages themselves, or else by their documented rules."""

import numpy as np
import pytest
from helpers import STANDARD

import fastcards as fc

pytestmark = pytest.mark.once

SCHEMES = ["phevaluator", "openspiel", "onejoker", "eval7", "pack", "treys"]


def test_all_52_against_the_real_packages():
    import eval7
    import phevaluator
    import treys

    for card in STANDARD:
        assert card.to_int("treys") == treys.Card.new(str(card))
        assert 1 << card.to_int("eval7") == eval7.Card(str(card)).mask
        assert card.to_int("phevaluator") == int(phevaluator.Card(str(card)))


@pytest.mark.parametrize(
    ("scheme", "numbers"),
    [
        ("openspiel", {"2c": 0, "2d": 1, "3c": 4, "As": 51}),
        ("onejoker", {"2c": 1, "2s": 4, "As": 52, "JK": 53, "JR": 54}),
        ("pack", {"As": 1, "2s": 2, "Ks": 13, "Ah": 14, "Ad": 27, "Kc": 52}),
    ],
)
def test_landmarks(scheme, numbers):
    assert {name: fc.Card(name).to_int(scheme) for name in numbers} == numbers


@pytest.mark.parametrize("scheme", SCHEMES)
def test_both_ways_single_and_in_arrays(scheme):
    codes = np.array(list(STANDARD.codes())).reshape(4, 13)
    numbers = fc.bulk.to_ints(codes, scheme)
    assert numbers.ravel().tolist() == [card.to_int(scheme) for card in STANDARD]
    assert (fc.bulk.from_ints(numbers, scheme) == codes).all()
    assert [fc.Card.from_int(number, scheme) for number in numbers.flat] == list(STANDARD)


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("number", [-1, 55, 64, 2**40 + 1])
def test_outside_a_scheme(scheme, number):
    with pytest.raises(ValueError, match=scheme):
        fc.Card.from_int(number, scheme)
    with pytest.raises(ValueError, match=f"no card {number}, in row 1"):
        fc.bulk.from_ints([fc.Card("As").to_int(scheme), number], scheme)
    with pytest.raises(ValueError, match="no number for Ls"):
        fc.Card("Ls").to_int(scheme)
    with pytest.raises(ValueError, match="no number for Ls, in row 1"):
        fc.bulk.to_ints([62, 49], scheme)


def test_an_unknown_scheme():
    with pytest.raises(ValueError, match=r"'treys'.*'deuces'"):
        fc.Card("As").to_int("deuces")
