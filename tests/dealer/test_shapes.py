"""Shapes with a + for "or more", beside the + that joins patterns."""

from itertools import product

import pytest

import fastcards as fc

pytestmark = pytest.mark.once

SHAPES = [lengths for lengths in product(range(14), repeat=4) if sum(lengths) == 13]


def assert_means(text, fits):
    exact = ["=".join(map(str, shape)) for shape in SHAPES if fits(*shape)]
    assert fc.Seat(shape=text) == fc.Seat(shape=exact)


def is_like(pattern, lengths):
    return sorted(lengths, reverse=True) == list(map(int, pattern))


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("4+xxx", lambda s, h, d, c: s >= 4),
        ("4+=x=x=x", lambda s, h, d, c: s >= 4),
        ("x=10+=X=x", lambda s, h, d, c: h >= 10),
        ("xxx5+", lambda s, h, d, c: c >= 5),
        ("x=x=4=5+", lambda s, h, d, c: d == 4 and c >= 5),
        ("5+4xx", lambda s, h, d, c: s >= 5 and h == 4),
        ("any 6+xxx", lambda *n: max(n) >= 6),
        ("5+-5+-x-x", lambda *n: sorted(n)[2] >= 5),
        ("any 2+2+2+2+", lambda *n: min(n) >= 2),
        ("(5+4+)xx", lambda s, h, d, c: max(s, h) >= 5 and min(s, h) >= 4),
        ("5+M", lambda s, h, d, c: max(s, h) >= 5),
        ("5+M4+m", lambda s, h, d, c: max(s, h) >= 5 and max(d, c) >= 4),
        ("5M4+m", lambda s, h, d, c: 5 in (s, h) and max(d, c) >= 4),
        ("6+m(2+2+2+)", lambda *n: max(n[2:]) >= 6 and min(n) >= 2),
        ("5+M+6+m", lambda s, h, d, c: max(s, h) >= 5 or max(d, c) >= 6),
        ("5+xxx+x5+xx", lambda s, h, d, c: max(s, h) >= 5),
        ("5+M-any 6+xxx", lambda *n: max(n[:2]) == max(n) == 5),
        ("xxx5+ + 4432", lambda *n: n[3] >= 5 or is_like("4432", n)),
        (["xxx5+", "4432"], lambda *n: n[3] >= 5 or is_like("4432", n)),
    ],
    ids=lambda value: "" if callable(value) else str(value),
)
def test_a_plus_after_a_length_means_or_more(text, fits):
    assert_means(text, fits)


@pytest.mark.parametrize("first", ["4333", "4-3-3-3", "4=3=3=3", "5M332", "xxx5", "5M4", "5M"])
@pytest.mark.parametrize("second", ["4432", "(54)xx", "any 6xxx", "6m", "balanced", "7-x-x-x"])
def test_a_plus_between_patterns_joins_them(first, second):
    either = fc.Seat(shape=[first, second])
    for plus in ["+", " + ", " +"] + ["+ "] * (first not in ("xxx5", "5M4")):
        assert fc.Seat(shape=first + plus + second) == either


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("xxx5+ 4432", r"xxx5\+ \+ for that length or more"),
        ("5M4+ 4432", "two meanings"),
        ("5+431", r"5\+=4=3=1 for spades"),
        ("5+M 4+m", "as well as"),
        ("5M+", r"5\+M"),
        ("5+", "5M4m"),
        ("5+xx", r"'5\+xx'"),
        ("7+7+xx", "14 cards, not 13"),
    ],
)
def test_what_is_ambiguous_or_impossible_is_refused(text, words):
    with pytest.raises(fc.ParseError, match=words):
        fc.Seat(shape=text)
