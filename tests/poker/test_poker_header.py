"""Python's poker numbers are those of the C header."""

import re

import pytest
from helpers import ROOT

from fastcards.poker._backend import records as poker_types

pytestmark = pytest.mark.once


def test_the_numbers_agree_with_the_header():
    header = (ROOT / "csrc" / "poker" / "poker.h").read_text("utf-8")
    in_c = {name: int(number) for name, number in re.findall(r"FC_(\w+) = (-?\d+)\b", header)}
    names = ["HOLE_CARDS", "BOARD_CARDS", "HAND_CARDS", "TWO", "ACE"]
    names += ["MAJOR_SHIFT", "CATEGORY_SHIFT", "NO_VALUE", "MAX_RANGE_WEIGHT"]
    in_python = {name: getattr(poker_types, name) for name in names}
    in_python |= {category.name: category.value for category in poker_types.Category}
    assert {name: in_c[name] for name in in_python} == in_python
