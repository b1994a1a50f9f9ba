"""Reads the boards of a LIN file, as Bridge Base Online saves it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._backend.constants import STANDARD
from .._cards.hand import hand_of
from .._support import files
from .._support.checks import short_repr
from .._support.errors import CardsError, ParseError, warn
from ._board import Board
from ._deal import SEAT_LETTERS, SEATS, Deal
from ._lin_pairs import Pair, records
from ._lin_text import SEAT_ORDER, TRICK_COUNT
from ._pbn_sections import auction_text, call_name, in_fours, play_text
from ._play import CARDS_IN_DEAL, DOUBLE, REDOUBLE, Call, contract_of, owners, winning_card
from ._streams import PathOrFile, reading

_DEAL = re.compile(r"(?P<dealer>[0-4]?)(?P<hands>[^,]*+(?:,[^,]*+){0,3}+),?")
_ROOM_AND_NUMBER = re.compile(r"(?P<room>[oc]?)(?P<number>[0-9]{1,19})\b", re.IGNORECASE)
_HEADING = re.compile(r"[^\W\d]*+[\s#]*+(?P<number>[0-9]{1,19})\b")  # Board 7, in any language
_CALL = re.compile(r"[-\s]*+(?P<name>PASS|P|DBL|D|RDBL|R|XX?|[1-7](?:[CDHS]|NT?))(?P<alert>!?)")
_CARD = re.compile(r"[SHDC][2-9TJQKA]")
_DOUBLES = {"D": DOUBLE, "DBL": DOUBLE, "R": REDOUBLE, "RDBL": REDOUBLE}
_VULNERABILITIES = {"o": "None", "0": "None", "-": "None", "n": "NS", "e": "EW", "b": "All"}
_FULL_HAND = 13
_MAX_CALLS = 319  # The longest legal auction


def read_lin(path: PathOrFile) -> Iterator[Board]:
    """Yields the boards of a LIN file as it reads. Boards without cards are passed over."""
    with reading(path) as file:
        match_pairs: dict[str, Pair] = {}  # A match names itself and its players only once.
        count = 0
        for record in records(files.numbered_lines(file)):
            pairs = {pair.key: pair for pair in record}
            if "vg" in pairs:
                match_pairs = {"vg": pairs["vg"]}
            if "pn" in pairs and (match_pairs or _names_two_tables(pairs["pn"].value)):
                match_pairs["pn"] = pairs["pn"]
            if "md" in pairs and any((deal := _deal(pairs["md"])).hands):
                count += 1
                yield _board(deal, count, match_pairs | pairs, record)
            elif stray := pairs.get("mb") or pairs.get("pc"):
                warn(f"line {stray.line}: calls or cards are passed over, as they have no deal")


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
    if sorted(map(len, deal)) != [0, _FULL_HAND, _FULL_HAND, _FULL_HAND]:
        return deal
    rest = hand_of(STANDARD - sum(deal._masks))
    return Deal(*(hand or rest for hand in deal))


def _board(deal: Deal, place: int, pairs: dict[str, Pair], record: list[Pair]) -> Board:
    """`pairs` holds the last pair with each key, and `place` counts the boards in the file."""
    values = {key: pair.value for key, pair in pairs.items()}
    label = _ROOM_AND_NUMBER.match(values.get("qx", ""))
    numbered = _HEADING.match(values.get("ah", "")) or label
    number = int(numbered["number"]) if numbered else place
    if values["md"][0] in "1234":
        dealer = SEAT_ORDER[int(values["md"][0]) - 1]
    else:
        dealer = SEAT_LETTERS.index(Board(deal, number).dealer)
    tags = _heading_tags(values, room=label["room"].lower() if label else "")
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


def _names_two_tables(names: str) -> bool:
    return len(names.split(",")) == 2 * len(SEATS)


def _heading_tags(values: dict[str, str], room: str) -> dict[str, str]:
    tags = {"Event": values.get("vg", "").partition(",")[0]}
    names = values.get("pn", "").split(",")
    has_two_tables = _names_two_tables(values.get("pn", ""))
    if has_two_tables and room == "c":
        names = names[len(SEATS) :]
    if has_two_tables or len(names) <= len(SEATS):
        tags |= {SEATS[seat]: name.strip() for seat, name in zip(SEAT_ORDER, names, strict=False)}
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
                if len(calls) == _MAX_CALLS:
                    raise ParseError(f"no auction has more than {_MAX_CALLS} calls")
                name = _DOUBLES.get(match["name"]) or call_name(match["name"])
                calls.append(Call(name, is_alerted=bool(match["alert"])))
                position = match.end()
    return calls


def _card(text: str) -> str:
    card = text.upper().replace("10", "T")
    if not _CARD.fullmatch(card):
        raise ParseError(f"{short_repr(text)} is not a card")
    return card
