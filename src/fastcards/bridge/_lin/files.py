"""Reads and writes files in LIN, as Bridge Base Online saves them."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

from ..._core.backend.constants import BRIDGE_HAND, STANDARD
from ..._core.backend.records import BY_SUIT, Field
from ..._core.cards.hand import hand_of
from ..._core.support.checks import short_repr
from ..._core.support.errors import CardsError, ParseError
from ..._core.support.files import MAX_LINE
from .._board import Board, as_board
from .._deal import SEAT_LETTERS, SEATS, Deal
from .._files import (
    SAMPLE_LENGTH,
    PathOrFile,
    guess_kind,
    is_strict,
    lines_of,
    only_boards,
    write_text,
)
from .._hands_text import HANDS_MARK, NUMBER_MARK, four_hands, with_hands
from .._pbn.sections import (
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
from .text import SEAT_ORDER, board_text
from .viewer_links import lin_of_link

# Pairs --------------------------------------------------------------------------------------------
# Splits a LIN file into its pairs, such as `sv|b|`, and groups them by board.


MAX_BOARD_PAIRS = 200_000

_KEY = re.compile(r"[a-z][a-z0-9]")
_PBN_SIGN = re.compile(r'\A% ?PBN|\[Deal "')
_USUAL_KEYS = {"md", "qx", "vg", "pn"}
_END_OF_FILE = "\x1a"  # Some Windows programs write it.
# Text that is not LIN becomes a pair with one of these keys.
_BAD_KEY = "bad key"  # What follows is lost, up to one of the usual keys.
_STRAY_LINE = "stray line"  # A line with no bar, which damages no board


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
    for pair in _pairs(chain(first_lines, lines)):
        is_lin = is_lin or pair.key in _USUAL_KEYS
        is_fault = pair.key in (_BAD_KEY, _STRAY_LINE)
        if is_fault and not is_lin and "LIN" not in (guess_kind(sample) or ""):
            break
        yield pair
    if is_lin or not sample:
        return
    kind = "a PBN file" if _PBN_SIGN.search(sample) else guess_kind(sample)
    kind = kind or "text with no deal such as md|...|"
    raise ParseError(
        f"this is not a LIN file; it seems to be {kind}, and starts {short_repr(sample[:80])}",
        sample[:80],
    )


def _pairs(lines: Iterator[tuple[int, str]]) -> Iterator[Pair]:
    """A line break may fall even within a key or a value. A line may end in a remark."""
    key = ""  # Empty between pairs
    left_over = ""  # The text after the last pair: a remark, or the start of a key
    value = io.StringIO()  # The text of a value in the lines before this one
    key_line = 0
    is_lost = False
    for number, line in lines:
        text = line.rstrip("\n" + _END_OF_FILE)
        if not key:
            text = lin_of_link(text) or text
            if text.startswith("%") or not text.strip():
                continue
        *ended_fields, rest = text.split("|")
        for ending in ended_fields:
            if key:
                yield Pair(key, (value.getvalue() + ending).strip(), key_line)
                key, value = "", io.StringIO()
                continue
            word = ending.strip().lower()
            if not _KEY.fullmatch(word):
                word = left_over.lower() + word
            if word in _USUAL_KEYS or (_KEY.fullmatch(word) and not is_lost):
                key, key_line, is_lost = word, number, False
            elif not is_lost:
                is_lost = True
                yield Pair(_BAD_KEY, left_over + ending, number)
            left_over = ""
        if key:
            value.write(rest)
        elif ended_fields or len(left_over + rest.strip()) <= len("md"):
            left_over += rest.strip()
        else:
            yield Pair(_STRAY_LINE, rest, number)
        if value.tell() > MAX_LINE:
            raise ParseError(f"line {number}: a value passes the limit of {MAX_LINE:,} characters")
    if key:
        yield Pair(key, value.getvalue().strip(), key_line)


# Reading ------------------------------------------------------------------------------------------


_DEAL = re.compile(r"(?P<dealer>[0-4]?)(?P<hands>[^,]*+(?:,[^,]*+){0,3}+),?")
_ROOM_AND_NUMBER = re.compile(r"(?P<room>[oc]?)(?P<number>[0-9]{1,19})\b", re.IGNORECASE)
_HEADING = re.compile(r"[^\W\d]*+[\s#]*+(?P<number>[0-9]{1,19})\b")  # Board 7, in any language
_CALL = re.compile(r"[-\s]*+(?P<name>PASS|P|DBL|D|RDBL|R|XX?|[1-7](?:[CDHS]|NT?))(?P<alert>!?)")
_COMMA_BETWEEN_NAMES = re.compile(",(?! )")  # Unlike the one in "Eddy, J"
_DOUBLES = {"D": DOUBLE, "DBL": DOUBLE, "R": REDOUBLE, "RDBL": REDOUBLE}
_VULNERABILITIES = {"o": "None", "0": "None", "-": "None", "n": "NS", "e": "EW", "b": "All"}
_NAMES_AT_TWO_TABLES = 2 * len(SEATS)
_MATCH_KEYS = ("vg", "rs", "pn")


class _Heading(NamedTuple):
    """The event and the players. A match gives them only once, for all its boards."""

    event: str = ""
    names: Sequence[str] = ()
    is_match: bool = False


def read_lin(
    path: PathOrFile, *, encoding: str | None = None, errors: str = "strict"
) -> Iterator[Board]:
    """Yields the boards of a LIN file. With `errors="skip"`, a bad board is passed over."""
    strict = is_strict(errors)
    yield from only_boards(lin_items(lines_of(path, encoding), strict), strict)


def lin_items(lines: Iterator[tuple[int, str]], strict: bool) -> Iterator[Board | ParseError | str]:
    """Each board, and then its pairs as text. A bad one gives its error, and a match's heading."""
    faults = (_BAD_KEY, _STRAY_LINE) if strict else (_BAD_KEY,)
    heading = _Heading()
    place = 1
    for record in records(lines):
        pairs = {pair.key: pair for pair in record}
        heading = _next_heading(heading, pairs)
        try:
            _check_keys(record, faults)
            if "md" in pairs and any((deal := _deal(pairs["md"]))._masks):
                yield _board(deal, place, heading, pairs, record)
                place += 1
            elif moves := [pair for pair in record if pair.key in ("mb", "pc") and pair.value]:
                raise _fault(moves[0], "calls or cards have no deal; put md|...| before them")
        except ParseError as error:
            place += "md" in pairs
            yield error
            record = [pair for pair in record if heading.is_match and pair.key in _MATCH_KEYS]
        yield "".join(f"{key}|{value}|" for key, value, _ in record if key != _STRAY_LINE)


def _fault(pair: Pair, reason: str) -> ParseError:
    return ParseError(f"line {pair.line}: {reason}", pair.value[:80])


def _check_keys(record: list[Pair], faults: tuple[str, ...]) -> None:
    for pair in record:
        if pair.key in faults:
            raise _fault(
                pair,
                f"{short_repr(pair.value)} stands where LIN has a key such as md|; "
                "remove it, or look for a missing or extra | before it",
            )


def _next_heading(before: _Heading, pairs: dict[str, Pair]) -> _Heading:
    heading = before if before.is_match else _Heading()
    if "vg" in pairs:
        heading = _Heading(event=pairs["vg"].value.partition(",")[0], is_match=True)
    if "pn" in pairs:
        names = _names(pairs["pn"].value)
        is_match = heading.is_match or len(names) == _NAMES_AT_TWO_TABLES
        heading = _Heading(heading.event, names, is_match)
    return heading


def _names(text: str) -> list[str]:
    """A name may hold a comma and a space, if that gives a name for each seat."""
    for names in _COMMA_BETWEEN_NAMES.split(text), text.split(","), text.rstrip(", ").split(","):
        if len(names) in (len(SEATS), _NAMES_AT_TWO_TABLES):
            break
    return [name.strip() for name in names]


def _deal(pair: Pair) -> Deal:
    parts = _DEAL.fullmatch("".join(pair.value.split()))
    if not parts:
        raise _fault(pair, "a deal has more than 4 hands")
    if parts["hands"].startswith("?"):
        raise _fault(pair, "the dealer is 1, 2, 3 or 4, or in a link s, w, n or e")
    words = parts["hands"].split(",")
    words += [""] * (len(SEATS) - len(words))
    try:
        deal = Deal.from_pbn("S:" + " ".join(word or "-" for word in words))
    except CardsError as error:
        message = str(error).replace("AKQ.JT9.876.5432", "SAKQHJT9D876C5432")
        raise _fault(pair, message) from None
    if sorted(map(int.bit_count, deal._masks)) != [0, BRIDGE_HAND, BRIDGE_HAND, BRIDGE_HAND]:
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
    if len(heading.names) > len(SEATS) and len(heading.names) != _NAMES_AT_TWO_TABLES:
        reason = f"pn| has {len(heading.names)} names; give 4 or 8, with no comma in a name"
        raise _fault(pairs.get("pn", pairs["md"]), reason)
    tags = _heading_tags(heading, room=label["room"].lower() if label else "")
    tags |= _auction_and_play(record, deal, dealer)
    if claim := values.get("mc"):
        if not TRICK_COUNT.fullmatch(claim):
            raise _fault(pairs["mc"], f"a claim is of 0 to 13 tricks, not {short_repr(claim)}")
        tags["Result"] = claim
    vulnerable = _vulnerability(pairs.get("sv"))
    board = Board(deal, number, dealer=SEAT_LETTERS[dealer], vulnerable=vulnerable)
    board._tags = tags  # They need no checks.
    if remarks := [f"; {pair.value}" for pair in record if pair.key in ("nt", "at") and pair.value]:
        board._comments["Result"] = "\n".join(remarks)
    return board


def _vulnerability(pair: Pair | None) -> str | None:
    if pair is None:
        return None
    if vulnerable := _VULNERABILITIES.get(pair.value.lower() or "o"):
        return vulnerable
    raise _fault(pair, f"the vulnerability is o, n, e or b, not {short_repr(pair.value)}")


def _heading_tags(heading: _Heading, room: str) -> dict[str, str]:
    tags = {"Event": heading.event}
    names = heading.names
    has_two_tables = len(names) == _NAMES_AT_TWO_TABLES
    if has_two_tables and room == "c":
        names = names[len(SEATS) :]
    tags |= {SEATS[seat]: name for seat, name in zip(SEAT_ORDER, names, strict=False)}
    if room == "c":
        tags["Room"] = "Closed"
    elif room and has_two_tables:
        tags["Room"] = "Open"
    return {name: value for name, value in tags.items() if value}


def _auction_and_play(record: list[Pair], deal: Deal, dealer: int) -> dict[str, str]:
    """The tags Auction, Contract, Declarer, Play and Result, as far as the record gives them."""
    calls = _calls(record)
    played = [pair for pair in record if pair.key == "pc" and pair.value]
    tags = {"Auction": auction_text(calls, dealer)} if calls else {}
    if contract := contract_of(calls, dealer):
        tags["Contract"] = contract.name
        if contract.declarer is not None:
            tags["Declarer"] = SEAT_LETTERS[contract.declarer]
    if cards := list(map(_card, played)):
        try:
            tags["Play"] = play_text(cards, deal)
        except ParseError as error:
            last = max(index for index, card in enumerate(cards) if card == error.token)
            raise _fault(played[last], str(error)) from None
    if contract and contract.declarer is not None and len(cards) == CARDS_IN_DEAL:
        seat_of = owners(deal)
        winners = [seat_of[winning_card(trick, contract.trumps)] for trick in in_fours(cards)]
        tags["Result"] = str(sum(seat % 2 == contract.declarer % 2 for seat in winners))
    return tags


def _calls(record: list[Pair]) -> list[Call]:
    calls: list[Call] = []
    for pair in record:
        if pair.key == "mb":
            _add_calls(calls, pair)
        elif pair.key == "an" and calls:
            calls[-1] = calls[-1]._replace(explanation=pair.value)
    return calls


def _add_calls(calls: list[Call], pair: Pair) -> None:
    """Links and older files run several together, as in 1Sp2Sppp. A final ? asks for the next."""
    text, position = pair.value.upper().rstrip("-? "), 0
    while position < len(text):
        match = _CALL.match(text, position)
        if not match:
            raise _fault(pair, f"{short_repr(pair.value)} is not a call, such as 1N, p, d or r")
        name = _DOUBLES.get(match["name"]) or call_name(match["name"])
        try:
            add_call(calls, Call(name, is_alerted=bool(match["alert"])))
        except ParseError as error:
            raise _fault(pair, str(error)) from None
        position = match.end()


def _card(pair: Pair) -> str:
    card = pair.value.upper().replace("10", "T")
    if not CARD.fullmatch(card):
        raise _fault(pair, f"{short_repr(pair.value)} is not a card, such as SA")
    return card


# Writing ------------------------------------------------------------------------------------------


def write_lin(path: PathOrFile, boards: Iterable[Deal]) -> None:
    """Writes a board to a line. A plain Deal is numbered by its place, from 1.

    A failure leaves a path as it was. An open file keeps the boards written so far.
    """
    write_text(path, lin_lines(boards))


def _lettered(seat: int) -> Field:
    return Field(BY_SUIT, seat, texts=(b"S", b"H", b"D", b"C", b""))


HANDS = four_hands(_lettered, ",")


def template(board: Board) -> tuple[str, int]:
    """For `from_templates`."""
    return board_text(board, NUMBER_MARK, HANDS_MARK) + "\n", SEAT_ORDER[0]


def lin_lines(boards: Iterable[Deal]) -> Iterator[str]:
    for board, hands in with_hands(map(as_board, boards, count(1)), HANDS, lambda _: SEAT_ORDER[0]):
        yield board_text(board, str(board.number), hands) + "\n"
