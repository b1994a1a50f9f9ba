"""The auction and the play: their rules, and their text in PBN's sections."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .._cards.hand import holding
from .._support.checks import short_repr
from .._support.errors import ParseError
from .._text.notation import RANK_LETTERS
from ._deal import SEAT_LETTERS, SEATS, Deal
from ._pbn_syntax import Scanner, SectionLine, Tag, Token, tag_line

# Rules --------------------------------------------------------------------------------------------
# The rules of the auction and the play, as far as the file formats need them.
#
# A seat is an index in `SEATS`. Calls and cards are spelled as in PBN: Pass, X, XX, 3NT and SA.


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


# Text ---------------------------------------------------------------------------------------------
# Turns the text of the Auction and Play tags into calls and cards, and back.
#
# That text is the tag's value, and then the lines of its section with any Note tags.


_WORD = re.compile(r"=\d+=|\$\d+|[!?]+|[^\s=$!?]+|\S")
_CALL = re.compile(r"PASS|P|XX?|[1-7](?:[CDHS]|NT?)")
CARD = re.compile(r"[SHDC][2-9TJQKA]")
_NOTE_REFERENCE = re.compile(r"=\d+=")
_REMARK = re.compile(r"\$\d+|[!?]+")  # Such as "good call"
_ALL_PASS, _NOT_PLAYED, _ALERT = "AP", "-", "!"
_END, _TO_BE_CONTINUED = "*", "+"


class _Section(NamedTuple):
    first_seat: int
    words: list[str]
    notes: dict[str, str]  # By their references, such as =1=


def section_tokens(lines: str) -> Iterator[Token]:
    return iter(Scanner(enumerate(io.StringIO(lines, newline=None), 1)))


def _read_section(text: str) -> _Section | None:
    """None if it has no calls or cards."""
    value, _, lines = text.partition("\n")
    words: list[str] = []
    notes = {}
    for token in section_tokens(lines):
        if isinstance(token, SectionLine):
            words += _WORD.findall(token.text.upper())
        elif isinstance(token, Tag):
            number, _, note = token.value.partition(":")
            notes[f"={number.strip()}="] = note
    words = [word for word in words if word not in (_END, _TO_BE_CONTINUED)]
    if not words:
        return None
    seat = value.strip().upper()
    if seat not in list(SEAT_LETTERS):
        raise ParseError(f"it starts with {short_repr(value)}, not with N, E, S or W", value)
    return _Section(SEAT_LETTERS.index(seat), words, notes)


def read_auction(text: str, dealer: int) -> list[Call]:
    section = _read_section(text)
    if section is None:
        return []
    first_seat = section.first_seat
    calls: list[Call] = []
    for word in section.words:
        if _CALL.fullmatch(word):
            calls.append(Call(call_name(word)))
        elif word == _ALL_PASS:
            while not is_over(calls):
                calls.append(Call(PASS))
        elif word == _NOT_PLAYED and not calls:
            first_seat = seat_after(first_seat)
        elif word == _ALERT and calls:
            calls[-1] = calls[-1]._replace(is_alerted=True)
        elif _NOTE_REFERENCE.fullmatch(word) and calls:
            explanation = f"{calls[-1].explanation} {section.notes.get(word, '')}".strip()
            calls[-1] = calls[-1]._replace(explanation=explanation)
        elif not _REMARK.fullmatch(word):
            raise ParseError(f"{short_repr(word)} is not a call", word)
    if first_seat != dealer:
        raise ParseError(f"{SEATS[first_seat]} calls first, but {SEATS[dealer]} is the dealer")
    return calls


def call_name(word: str) -> str:
    """The standard spelling of a call in capitals, such as P or 1N."""
    if word.startswith("P"):
        return PASS
    return word + "T" if word.endswith("N") else word


def auction_text(calls: Sequence[Call], dealer: int) -> str:
    words = []
    notes: list[str] = []
    for call in calls:
        word = call.name + _ALERT if call.is_alerted else call.name
        if call.explanation:
            number = len(notes) + 1
            notes.append(tag_line("Note", f"{number}:{call.explanation}"))
            word += f" ={number}="
        words.append(word)
    if not is_over(calls):
        words.append(_TO_BE_CONTINUED)
    return "\n".join([SEAT_LETTERS[dealer], *map(" ".join, in_fours(words)), *notes])


def read_play(text: str, trumps: str) -> list[str]:
    """The cards in the order of play. In PBN each seat keeps its column, whoever leads."""
    section = _read_section(text)
    if section is None:
        return []
    entries = []
    for word in section.words:
        if word == _NOT_PLAYED or CARD.fullmatch(word):
            entries.append(word)
        elif not (_REMARK.fullmatch(word) or _NOTE_REFERENCE.fullmatch(word)):
            raise ParseError(f"{short_repr(word)} is not a card", word)
    cards: list[str] = []
    leading_column = 0
    for row in in_fours(entries):
        row += [_NOT_PLAYED] * (TRICK_SIZE - len(row))
        trick = row[leading_column:] + row[:leading_column]
        if _NOT_PLAYED in trick:
            return cards + trick[: trick.index(_NOT_PLAYED)]
        cards += trick
        leading_column = row.index(winning_card(trick, trumps))
    return cards


def play_text(cards: Sequence[str], deal: Deal) -> str:
    """The Play tag for cards in the order of play."""
    unplayed = owners(deal)
    tricks = []
    for trick in in_fours(cards):
        by_seat = {}
        for card in trick:
            if card not in unplayed:
                raise ParseError(f"{card} is played, but nobody holds it", card)
            seat = unplayed.pop(card)
            if seat in by_seat:
                raise ParseError(f"{SEATS[seat]} plays twice to one trick", card)
            by_seat[seat] = card
        tricks.append(by_seat)
    leader = next(iter(tricks[0]))
    columns = [seat_after(leader, turn) for turn in range(TRICK_SIZE)]
    lines = [" ".join(by_seat.get(seat, _NOT_PLAYED) for seat in columns) for by_seat in tricks]
    if len(cards) < CARDS_IN_DEAL:
        lines.append(_END)
    return "\n".join([SEAT_LETTERS[leader], *lines])


def in_fours(words: Sequence[str]) -> list[list[str]]:
    return [list(words[start : start + TRICK_SIZE]) for start in range(0, len(words), TRICK_SIZE)]
