"""Splits a LIN file into its pairs, such as `sv|b|`, and groups them by board."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple
from urllib.parse import unquote_plus

from .._support.checks import short_repr
from .._support.errors import ParseError
from .._support.files import MAX_LINE
from ._file_kinds import SAMPLE_LENGTH, guess_kind

MAX_BOARD_PAIRS = 200_000

_KEY = re.compile(r"[a-z][a-z0-9]")
_VIEWER_LINK = re.compile(r"\s*+(?:https?://|www\.)[^\s?|]*+\?(?:[^&|]*+&)*?lin=(?P<lin>[^&]*+)")
_PBN_SIGN = re.compile(r'\A% ?PBN|\[Deal "')
_USUAL_KEYS = {"md", "qx", "vg", "pn"}
_END_OF_FILE = "\x1a"  # Some Windows programs write it.


class Pair(NamedTuple):
    key: str
    value: str
    line: int


def records(lines: Iterator[tuple[int, str]]) -> Iterator[list[Pair]]:
    """The pairs of each board in numbered lines. A file's heading goes with its first board."""
    record: list[Pair] = []
    keys: set[str] = set()
    try:
        for pair in _pairs_if_lin(lines):
            if _starts_a_board(pair.key, keys):
                yield record
                record, keys = [], set()
            if len(record) == MAX_BOARD_PAIRS:
                raise ParseError(
                    f"line {pair.line}: a board has more than the limit of "
                    f"{MAX_BOARD_PAIRS:,} pairs"
                )
            record.append(pair)
            keys.add(pair.key)
    except ParseError:
        yield record  # What was read before a fault is given before its error.
        raise
    yield record


def _starts_a_board(key: str, earlier_keys: set[str]) -> bool:
    """LIN marks no end to a board, and programs differ in which pair they put first."""
    if "md" not in earlier_keys:
        return key == "qx" and key in earlier_keys
    if key == "pn":
        return bool(earlier_keys & {"pn", "mb"})
    return key in ("qx", "md", "vg") or (key in ("ah", "sv") and key in earlier_keys)


def _pairs_if_lin(lines: Iterator[tuple[int, str]]) -> Iterator[Pair]:
    """The pairs in the lines, or an error if they are of another kind of file."""
    first_lines = []
    sample = ""
    for number, line in lines:
        if line.strip():
            first_lines.append((number, line))
            sample += line[:SAMPLE_LENGTH]
        if len(sample) >= SAMPLE_LENGTH:
            break
    is_lin = False
    try:
        for pair in _pairs(chain(first_lines, lines)):
            is_lin = is_lin or pair.key in _USUAL_KEYS
            yield pair
    except ParseError:
        if is_lin or "LIN" in (guess_kind(sample) or ""):
            raise
    else:
        if is_lin or not sample:
            return
    kind = "a PBN file" if _PBN_SIGN.search(sample) else guess_kind(sample)
    kind = kind or "text with no deal such as md|...|"
    raise ParseError(
        f"this is not a LIN file; it seems to be {kind}, and starts {short_repr(sample[:80])}",
        sample[:80],
    )


def _pairs(lines: Iterator[tuple[int, str]]) -> Iterator[Pair]:
    """A line break means nothing, even within a key or a value."""
    key = ""  # Empty between pairs
    field = ""  # The text since the last bar
    key_line = number = 0
    for number, line in lines:
        text = line.rstrip("\n" + _END_OF_FILE)
        if not key and not field:
            if link := _VIEWER_LINK.match(text):
                text = unquote_plus(link["lin"]).strip()
                if text.count("|") % 2:
                    text += "|"
            elif text.startswith("%") or not text.strip():
                continue
        *ended_fields, rest = text.split("|")
        for ending in ended_fields:
            if key:
                yield Pair(key, (field + ending).strip(), key_line)
                key = ""
            else:
                key, key_line = _checked_key(field + ending, number), number
            field = ""
        field = field + rest if key else (field + rest).strip()
        if len(field) > MAX_LINE:
            raise ParseError(f"line {number}: a value passes the limit of {MAX_LINE:,} characters")
        if not key and len(field) > len("md"):
            raise _not_a_key(field, number)
    if key:
        yield Pair(key, field.strip(), key_line)
    elif field:
        raise _not_a_key(field, number)


def _checked_key(text: str, line: int) -> str:
    key = text.strip().lower()
    if not _KEY.fullmatch(key):
        raise _not_a_key(text, line)
    return key


def _not_a_key(text: str, line: int) -> ParseError:
    return ParseError(
        f"line {line}: {short_repr(text)} stands where LIN has a key such as md|; "
        "remove it, or look for a missing or extra | before it",
        text[:80],
    )
