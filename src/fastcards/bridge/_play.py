"""The rules of the auction and the play, as far as the file formats need them.

A seat is an index in `SEATS`. Calls and cards are spelled as in PBN: Pass, X, XX, 3NT and SA.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .._cards.hand import holding
from .._text.notation import RANK_LETTERS
from ._deal import SEATS, Deal

PASS, DOUBLE, REDOUBLE = "Pass", "X", "XX"
TRICK_SIZE = len(SEATS)
CARDS_IN_DEAL = 52
_PASSES_TO_END = 3
_SUIT_INDEXES = {"S": 3, "H": 2, "D": 1, "C": 0}


class Call(NamedTuple):
    """One call of an auction, and what was said of it."""

    name: str
    is_alerted: bool = False
    explanation: str = ""


class Contract(NamedTuple):
    """A contract such as 4SX. A board that is passed out has the name Pass and no declarer."""

    name: str
    declarer: int | None

    @property
    def trumps(self) -> str:
        """A suit's letter, or N."""
        return self.name[1]


def seat_after(seat: int, turns: int = 1) -> int:
    return (seat + turns) % len(SEATS)


def holdings(mask: int) -> dict[str, str]:
    """The ranks that a hand holds, by suit letter, spades first."""
    return {letter: holding(mask, suit) for letter, suit in _SUIT_INDEXES.items()}


def owners(deal: Deal) -> dict[str, int]:
    """The seat that holds each card."""
    return {
        suit + rank: seat
        for seat, mask in enumerate(deal._masks)
        for suit, ranks in holdings(mask).items()
        for rank in ranks
    }


def is_over(calls: Sequence[Call]) -> bool:
    last_names = {call.name for call in calls[-_PASSES_TO_END:]}
    return len(calls) > _PASSES_TO_END and last_names == {PASS}


def contract_of(calls: Sequence[Call], dealer: int) -> Contract | None:
    """None if the auction is not over."""
    if not is_over(calls):
        return None
    contract = Contract(PASS, None)
    bid = ""
    first_to_bid: dict[tuple[int, str], int] = {}  # By side and strain
    for turn, call in enumerate(calls):
        seat = seat_after(dealer, turn)
        if call.name[0].isdigit():
            bid = call.name
            contract = Contract(bid, first_to_bid.setdefault((seat % 2, bid[1]), seat))
        elif bid and call.name != PASS:
            contract = Contract(bid + call.name, contract.declarer)
    return contract


def winning_card(trick: Sequence[str], trumps: str) -> str:
    """The best of these cards, of which the first was led."""

    def strength(card: str) -> tuple[bool, bool, int]:
        suit, rank = card[0], card[1]
        return suit == trumps, suit == trick[0][0], RANK_LETTERS.index(rank)

    return max(trick, key=strength)
