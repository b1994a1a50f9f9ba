"""A board in LIN, the format of Bridge Base Online: a run of pairs such as `sv|b|`."""

from __future__ import annotations

from typing import Protocol

from ..._core.support.checks import short_repr
from ..._core.support.errors import BadValueError, ParseError, warn
from .._deal import SEAT_LETTERS, SEATS
from .._pbn.sections import (
    AGREED,
    CARDS_IN_DEAL,
    DOUBLE,
    PASS,
    REDOUBLE,
    Call,
    contract_of,
    declarers_tricks,
    holdings,
    in_fours,
    read_auction,
    read_play,
    section_tokens,
)
from .._pbn.syntax import UNKNOWN, Comment, one_line, usual_spelling

SEAT_ORDER = (2, 3, 0, 1)
"""LIN lists hands and names from South, and numbers the dealer likewise, from 1."""
_VULNERABILITY_LETTERS = {"None": "o", "NS": "n", "EW": "e", "All": "b"}
_CALL_LETTERS = {PASS: "p", DOUBLE: "d", REDOUBLE: "r"}

# LIN has no escapes, so a separator in text gives way to a character that looks like it.
_IN_TEXT = str.maketrans("|", "¦")
_IN_NAME = str.maketrans("|,", "¦;")


class _Board(Protocol):
    """What is needed of `Board`, whose module imports this one."""

    _masks: tuple[int, ...]
    _number: int
    _dealer: str
    _vulnerable: str
    _tags: dict[str, str]
    _comments: dict[str, str]


def lin_text(board: _Board) -> str:
    hands = ",".join([_hand_text(board._masks[seat]) for seat in SEAT_ORDER])
    return board_text(board, str(board._number), hands)


def board_text(board: _Board, number: str, hands: str) -> str:
    tags = {usual_spelling(name): value for name, value in board._tags.items()}
    room = "c" if tags.get("Room", "").lower() == "closed" else "o"
    names = [_as_text(tags.get(SEATS[seat], ""), _IN_NAME) for seat in SEAT_ORDER]
    dealer_digit = SEAT_ORDER.index(SEAT_LETTERS.index(board._dealer)) + 1
    return (
        f"qx|{room}{number}|pn|{','.join(names)}|st||md|{dealer_digit}{hands}|"
        f"rh||ah|Board {number}|sv|{_VULNERABILITY_LETTERS[board._vulnerable]}|"
        + _auction_and_play(board, tags)
        + _commentary(board, tags)
    )


def _commentary(board: _Board, tags: dict[str, str]) -> str:
    """PBN's comments. They come last, so that none gives away the play."""
    sections = [tags[name] for name in ("Auction", "Play") if name in tags]
    texts = [text for text in (*board._comments.values(), *sections) if "{" in text or ";" in text]
    remarks = [
        " ".join(token.text[1:].removesuffix("}").split())
        for text in texts
        for token in section_tokens(text)
        if isinstance(token, Comment) and not token.text.startswith("%")
    ]
    return "".join(f"nt|{_as_text(remark, _IN_TEXT)}|pg||" for remark in remarks if remark)


def _hand_text(mask: int) -> str:
    return "".join(suit + ranks for suit, ranks in holdings(mask).items()) if mask else ""


def _auction_and_play(board: _Board, tags: dict[str, str]) -> str:
    dealer = SEAT_LETTERS.index(board._dealer)
    try:
        calls = read_auction(tags.get("Auction", ""), dealer)
    except ParseError as error:
        raise _cannot_write(board, "Auction", str(error)) from None
    text = "".join(map(_call_text, calls)) + "pg||"
    contract = contract_of(calls, dealer)
    try:
        cards = read_play(tags.get("Play", ""), contract.trumps if contract else "N")
    except ParseError as error:
        raise _cannot_write(board, "Play", str(error)) from None
    if contract is None or contract.declarer is None:
        if cards:
            raise _cannot_write(board, "Play", "no finished Auction gives its contract")
        return text
    for trick in in_fours(cards):
        text += "".join(f"pc|{card}|" for card in trick) + "pg||"
    result = tags.get("Result", "").strip()
    if result in ("", UNKNOWN) or (len(cards) == CARDS_IN_DEAL and not result.startswith(AGREED)):
        return text
    tricks = declarers_tricks(tags, contract.declarer, board._masks)
    if tricks is None:
        reason = f"{short_repr(result)} does not give declarer's tricks, as 9 does"
        raise _cannot_write(board, "Result", reason)
    return f"{text}mc|{tricks}|pg||"


def _cannot_write(board: _Board, tag: str, reason: str) -> BadValueError:
    return BadValueError(
        f"board {board._number}: LIN cannot hold its {tag}: {reason}; correct or remove that tag"
    )


def _call_text(call: Call) -> str:
    name = _CALL_LETTERS.get(call.name, call.name.removesuffix("T"))
    text = f"mb|{name}!|" if call.is_alerted else f"mb|{name}|"
    return f"{text}an|{_as_text(call.explanation, _IN_TEXT)}|" if call.explanation else text


def _as_text(text: str, stand_ins: dict[int, int]) -> str:
    line = one_line(text)
    written = line.translate(stand_ins)
    if written != line:
        warn(f"{short_repr(text)} is written as {short_repr(written)}, since LIN has no escapes")
    return written
