"""The audit command reads tables of orders as pandas, R and spreadsheets save them."""

import random

import pytest
from helpers import STANDARD

import fastcards as fc
from fastcards._cli.orders import read_orders

pytestmark = pytest.mark.once


@pytest.fixture
def read(tmp_path):
    def call(lines):
        (tmp_path / "orders.csv").write_text("\n".join(lines))
        return [row for block in read_orders(str(tmp_path / "orders.csv")) for row in block]

    return call


@pytest.mark.parametrize(
    "deck", [range(13), range(1, 6), list(STANDARD)[:6]], ids=["0-12", "1-5", "cards"]
)
@pytest.mark.parametrize("delimiter", ",;\t")
def test_headers_and_indexes_change_nothing(read, deck, delimiter):
    rng, size = random.Random(1), len(deck)
    rows = [delimiter.join(map(str, rng.sample(list(deck), size))) for _ in range(40)]
    indexed = [f"{number}{delimiter}{row}" for number, row in enumerate(rows)]
    expected = read(rows)
    assert len(expected) == 40 and read(indexed) == expected
    for names in (
        [str(n) for n in range(size)],
        [f"c{n + 1}" for n in range(size)],
        [f'"Card {n + 1:02}"' for n in range(size)],
        ["top", *(f"under_{n}" for n in range(1, size))],
    ):
        header = delimiter.join(names)
        assert read([header, *rows]) == expected
        for corner in "", '""', "trial":
            assert read([corner + delimiter + header, *indexed]) == expected
        assert read([delimiter + header, *reversed(indexed)]) == expected[::-1]


@pytest.mark.parametrize(
    "lines",
    [
        ["0,1,2", "1,2,0", "2,0,1"],
        ["1,2,3", "2,2,1"],
        [",0,1,2", ",2,0,1"],
        [",".join(map(str, range(52)))] * 3,
    ],
)
def test_orders_that_look_like_labels_are_kept(read, lines):
    assert read(lines) == [[int(cell) for cell in line.split(",") if cell] for line in lines]


@pytest.mark.parametrize("first", ["As,Kx,7h", "As Kx 7h", "#N/A,#REF!,x", "nan,nan,nan", "error"])
def test_a_damaged_first_order_is_no_header(read, first):
    with pytest.raises(fc.ParseError, match="line 1"):
        read([first, "As,Kd,7h", "Kd,As,7h"])


def test_a_damaged_row_is_blamed_and_not_its_header(read):
    with pytest.raises(fc.ParseError, match="line 2"):
        read(["c1,c2,c3", "As,Kx,7h", "Kd,As,7h"])


@pytest.mark.parametrize(
    "lines",
    [
        ["c1,c2,c3,Remarks", "As,Kd,7h,fine", "Kd,As,7h,"],
        ["0;1;2;Remarks", "0;1;2;", "2;1;0;"],
        ["Remarks,order", "new pack,As Kd 7h", ",Kd As 7h"],
    ],
)
def test_a_column_of_remarks_is_named(read, lines):
    with pytest.raises(fc.ParseError, match="line 1: the column 'Remarks' holds no cards"):
        read(lines)


def test_a_row_past_the_limit_is_refused_before_more_are_kept(read):
    row = ",".join(map(str, range(1_024)))
    assert len(read([f"{number},{row}" for number in range(1, 4)])[0]) == 1_024
    with pytest.raises(fc.ParseError, match="line 1: it has 1,025 numbers, and the limit is 1,024"):
        read([f"5,{row}"] * 3)
