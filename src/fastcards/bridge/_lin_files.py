"""Reads and writes files in LIN, as Bridge Base Online saves them."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple
from urllib.parse import unquote_plus

from .._backend.constants import BRIDGE_HAND, STANDARD
from .._cards.hand import hand_of
from .._support import files
from .._support.checks import short_repr
from .._support.errors import CardsError, ParseError, warn
from .._support.files import MAX_LINE
from ._board import Board, as_board
from ._deal import SEAT_LETTERS, SEATS, Deal
from ._files import SAMPLE_LENGTH, PathOrFile, guess_kind, reading, write_text
from ._lin_text import SEAT_ORDER
from ._pbn_sections import (
    CARD,
    CARDS_IN_DEAL,
    DOUBLE,
    REDOUBLE,
    TRICK_COUNT,
    Call,
    add_call,
    auction_text,
    call_name,
    contract_of,
    in_fours,
    owners,
    play_text,
    winning_card,
)

# Pairs --------------------------------------------------------------------------------------------
# Splits a LIN file into its pairs, such as `sv|b|`, and groups them by board.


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
    field = ""  # The text since the last bar, while it may be a key
    value = io.StringIO()  # The text of a value in the lines before this one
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
            if not key:
                key, key_line, field = _checked_key(field + ending, number), number, ""
                continue
            yield Pair(key, (value.getvalue() + ending).strip(), key_line)
            key, value = "", io.StringIO()
        if key:
            value.write(rest)
        else:
            field = (field + rest).strip()
        if value.tell() > MAX_LINE:
            raise ParseError(f"line {number}: a value passes the limit of {MAX_LINE:,} characters")
        if len(field) > len("md"):
            raise _not_a_key(field, number)
    if key:
        yield Pair(key, value.getvalue().strip(), key_line)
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


# Reading ------------------------------------------------------------------------------------------


_DEAL = re.compile(r"(?P<dealer>[0-4]?)(?P<hands>[^,]*+(?:,[^,]*+){0,3}+),?")
_ROOM_AND_NUMBER = re.compile(r"(?P<room>[oc]?)(?P<number>[0-9]{1,19})\b", re.IGNORECASE)
_HEADING = re.compile(r"[^\W\d]*+[\s#]*+(?P<number>[0-9]{1,19})\b")  # Board 7, in any language
_CALL = re.compile(r"[-\s]*+(?P<name>PASS|P|DBL|D|RDBL|R|XX?|[1-7](?:[CDHS]|NT?))(?P<alert>!?)")
_DOUBLES = {"D": DOUBLE, "DBL": DOUBLE, "R": REDOUBLE, "RDBL": REDOUBLE}
_VULNERABILITIES = {"o": "None", "0": "None", "-": "None", "n": "NS", "e": "EW", "b": "All"}
_NAMES_AT_TWO_TABLES = 2 * len(SEATS)


class _Heading(NamedTuple):
    """The event and the players. A match gives them only once, for all its boards."""

    event: str = ""
    names: Sequence[str] = ()
    is_match: bool = False


def read_lin(path: PathOrFile) -> Iterator[Board]:
    """Yields the boards of a LIN file as it reads. Boards without cards are passed over."""
    with reading(path) as file:
        heading = _Heading()
        count = 0
        for record in records(files.numbered_lines(file)):
            pairs = {pair.key: pair for pair in record}
            heading = _next_heading(heading, pairs)
            if "md" in pairs and any((deal := _deal(pairs["md"])).hands):
                count += 1
                yield _board(deal, count, heading, pairs, record)
            elif stray := pairs.get("mb") or pairs.get("pc"):
                warn(f"line {stray.line}: calls or cards are passed over, as they have no deal")


def _next_heading(before: _Heading, pairs: dict[str, Pair]) -> _Heading:
    heading = before if before.is_match else _Heading()
    if "vg" in pairs:
        heading = _Heading(event=pairs["vg"].value.partition(",")[0], is_match=True)
    if "pn" in pairs:
        names = [name.strip() for name in pairs["pn"].value.split(",")]
        is_match = heading.is_match or len(names) == _NAMES_AT_TWO_TABLES
        heading = _Heading(heading.event, names, is_match)
    return heading


def _deal(pair: Pair) -> Deal:
    parts = _DEAL.fullmatch("".join(pair.value.split()))
    if not parts:
        raise ParseError(f"line {pair.line}: a deal has more than 4 hands", pair.value[:80])
    words = parts["hands"].split(",")
    words += [""] * (len(SEATS) - len(words))
    try:
        deal = Deal.from_pbn("S:" + " ".join(word or "-" for word in words))
    except CardsError as error:
        message = str(error).replace("AKQ.JT9.876.5432", "SAKQHJT9D876C5432")
        raise ParseError(f"line {pair.line}: {message}", pair.value[:80]) from None
    if sorted(map(len, deal)) != [0, BRIDGE_HAND, BRIDGE_HAND, BRIDGE_HAND]:
        return deal
    rest = hand_of(STANDARD - sum(deal._masks))
    return Deal(*(hand or rest for hand in deal))


def _board(
    deal: Deal, place: int, heading: _Heading, pairs: dict[str, Pair], record: list[Pair]
) -> Board:
    """`pairs` holds the last pair with each key, and `place` counts the boards in the file."""
    values = {key: pair.value for key, pair in pairs.items()}
    label = _ROOM_AND_NUMBER.match(values.get("qx", ""))
    numbered = _HEADING.match(values.get("ah", "")) or label
    number = int(numbered["number"]) if numbered else place
    if values["md"][0] in "1234":
        dealer = SEAT_ORDER[int(values["md"][0]) - 1]
    else:
        dealer = SEAT_LETTERS.index(Board(deal, number).dealer)
    tags = _heading_tags(heading, room=label["room"].lower() if label else "")
    try:
        _add_auction_and_play(tags, record, deal, dealer)
    except ParseError as error:
        left_out = "play is" if "Auction" in tags else "auction and play are"
        warn(f"line {pairs['md'].line}: this board's {left_out} passed over: {error}")
    if TRICK_COUNT.fullmatch(values.get("mc", "")):
        tags["Result"] = values["mc"]
    vulnerable = _vulnerability(pairs.get("sv"))
    return Board(deal, number, dealer=SEAT_LETTERS[dealer], vulnerable=vulnerable, tags=tags)


def _vulnerability(pair: Pair | None) -> str | None:
    if pair is None:
        return None
    if vulnerable := _VULNERABILITIES.get(pair.value.lower() or "o"):
        return vulnerable
    raise ParseError(
        f"line {pair.line}: the vulnerability is o, n, e or b, not {short_repr(pair.value)}",
        pair.value[:80],
    )


def _heading_tags(heading: _Heading, room: str) -> dict[str, str]:
    tags = {"Event": heading.event}
    names = heading.names
    has_two_tables = len(names) == _NAMES_AT_TWO_TABLES
    if has_two_tables and room == "c":
        names = names[len(SEATS) :]
    if has_two_tables or len(names) <= len(SEATS):
        tags |= {SEATS[seat]: name for seat, name in zip(SEAT_ORDER, names, strict=False)}
    if room == "c":
        tags["Room"] = "Closed"
    elif room and has_two_tables:
        tags["Room"] = "Open"
    return {name: value for name, value in tags.items() if value}


def _add_auction_and_play(
    tags: dict[str, str], record: list[Pair], deal: Deal, dealer: int
) -> None:
    """Adds Auction, Contract, Declarer, Play and Result, up to the first fault."""
    if calls := _calls(record):
        tags["Auction"] = auction_text(calls, dealer)
    if contract := contract_of(calls, dealer):
        tags["Contract"] = contract.name
        if contract.declarer is not None:
            tags["Declarer"] = SEAT_LETTERS[contract.declarer]
    if cards := [_card(pair.value) for pair in record if pair.key == "pc" and pair.value]:
        tags["Play"] = play_text(cards, deal)
    if contract and contract.declarer is not None and len(cards) == CARDS_IN_DEAL:
        seat_of = owners(deal)
        winners = [seat_of[winning_card(trick, contract.trumps)] for trick in in_fours(cards)]
        tags["Result"] = str(sum(seat % 2 == contract.declarer % 2 for seat in winners))


def _calls(record: list[Pair]) -> list[Call]:
    calls: list[Call] = []
    for pair in record:
        if pair.key == "an" and calls:
            calls[-1] = calls[-1]._replace(explanation=pair.value)
        elif pair.key == "mb":
            # Older files run several calls together, as in 1Sp2Sppp.
            text, position = pair.value.upper().rstrip("- "), 0
            while position < len(text):
                match = _CALL.match(text, position)
                if not match:
                    raise ParseError(f"{short_repr(pair.value)} is not a call")
                name = _DOUBLES.get(match["name"]) or call_name(match["name"])
                add_call(calls, Call(name, is_alerted=bool(match["alert"])))
                position = match.end()
    return calls


def _card(text: str) -> str:
    card = text.upper().replace("10", "T")
    if not CARD.fullmatch(card):
        raise ParseError(f"{short_repr(text)} is not a card")
    return card


# Writing ------------------------------------------------------------------------------------------


def write_lin(path: PathOrFile, boards: Iterable[Deal]) -> None:
    """Writes a board to a line. A plain Deal is numbered by its place, from 1.

    A failure leaves a path as it was. An open file keeps the boards written so far.
    """
    write_text(path, lin_lines(boards))


def lin_lines(boards: Iterable[Deal]) -> Iterator[str]:
    for number, deal in enumerate(boards, 1):
        yield as_board(deal, number).to_lin() + "\n"
