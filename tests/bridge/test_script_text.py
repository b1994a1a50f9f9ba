"""The writer of rows of text, in C and in the twin."""

import random
from array import array

import pytest

from fastcards._core.backend import masks_core, records
from fastcards._core.backend.records import Field
from fastcards._core.backend.twin import masks as twin

NAMES = tuple(b"%d, " % 3**code for code in range(64))
FIELDS = [
    Field(records.BOARD, 2, size=4),
    *(Field(records.TEXT, texts=(text,)) for text in (b"", b"\0|", b"x" * 16, "♠".encode() * 40)),
    Field(records.TEXT_BY_BOARD, size=3, texts=(b"a", b"", b"c" * 50)),
    Field(records.NUMBER, 0),
    Field(records.NUMBER, 1, size=40),
    Field(records.BY_SUIT, 1, texts=(b"", b".", b"d" * 30, b"clubs", b"none")),
    Field(records.CARDS_UP, 0, size=2, texts=NAMES),
    Field(records.CARDS_DOWN, 1, size=2, texts=NAMES),
    *(Field(records.SPACED_HOLDING, suit % 2, suit, 15 * suit) for suit in range(4)),
]


@pytest.mark.parametrize("writer", [masks_core, twin])
def test_a_pile_has_no_separator_after_its_last_card(writer):
    fields = [Field(records.PILE, size=2, texts=NAMES), records.literal("\n")]
    pieces = writer.write_rows(fields, memoryview(bytes([2, 0, 2, 63, 1, 3]) * 3000), 3)
    assert b"".join(pieces) == b"9, 1, 9\n%d, 3, 27\n" % 3**63 * 3000


@pytest.mark.parametrize("rows", [0, 1, 3000])
def test_c_and_the_twin_write_the_same_text(rows):
    bits = random.Random(1).getrandbits
    hands = array("Q", [2**64 - 1, 0, *(bits(64) & bits(64) for _ in range(2 * rows))])
    numbers = array("q", [-(2**63), 0, 2**63 - 1, *(bits(64) - 2**63 >> bits(6) for _ in hands)])
    columns = [memoryview(numbers)[start : start + rows] for start in (0, 1)]
    for fields in (FIELDS, *([field] for field in FIELDS)):
        arguments = fields, memoryview(hands)[: 2 * rows], 2, columns, 9_000, 2
        assert b"".join(masks_core.write_rows(*arguments)) == b"".join(twin.write_rows(*arguments))
