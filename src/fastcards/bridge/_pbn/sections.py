"""The auction and the play: their rules, and their text in PBN's sections."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..._core.cards.hand import holding
from ..._core.support.checks import short_repr
from ..._core.support.errors import BadValueError, ParseError
from ..._core.text.notation import RANK_LETTERS
from .._deal import SEAT_LETTERS, SEATS, Deal
from .syntax import BlankLine, Comment, Fault, Scanner, SectionLine, Tag, tag_line

# Rules --------------------------------------------------------------------------------------------
# The rules of the auction and the play, as far as the file formats need them.
#
# A seat is an index in `SEATS`. Calls and cards are spelled as in PBN: Pass, X, XX, 3NT and SA.


PASS, DOUBLE, REDOUBLE = "Pass", "X", "XX"
TRICK_SIZE = len(SEATS)
CARDS_IN_DEAL = 52
_MAX_CALLS = 319  # The longest legal auction
_PASSES_TO_END = 3
_SUIT_INDEXES = {"S": 3, "H": 2, "D": 1, "C": 0}


class Call(NamedTuple):
    """One call of an auction, and what was said of it."""

    name: str
    is_alerted: bool = False
    explanation: str = ""


class FinalContract(NamedTuple):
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


def add_call(calls: list[Call], call: Call) -> None:
    if len(calls) >= _MAX_CALLS:
        raise ParseError(f"no auction has more than {_MAX_CALLS} calls")
    calls.append(call)


def contract_of(calls: Sequence[Call], dealer: int) -> FinalContract | None:
    """None if the auction is not over."""
    if not is_over(calls):
        return None
    contract = FinalContract(PASS, None)
    bid = ""
    first_to_bid: dict[tuple[int, str], int] = {}  # By side and strain
    for turn, call in enumerate(calls):
        seat = seat_after(dealer, turn)
        if call.name[0].isdigit():
            bid = call.name
            contract = FinalContract(bid, first_to_bid.setdefault((seat % 2, bid[1]), seat))
        elif bid and call.name != PASS:
            contract = FinalContract(bid + call.name, contract.declarer)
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


_WORD = re.compile(r"=\d+=|\$\d+|[!?]{1,2}|\^[A-Z]|[^\s=$!?*+]+|\S")
CALL = re.compile(r"PASS|P|XX?|[1-7](?:[CDHS]|NT?)")
CARD = re.compile(r"[SHDC][2-9TJQKA]")
NOTE_REFERENCE = re.compile(r"=\d+=")
_REMARK = re.compile(r"\$\d+|[!?]+")  # Such as "good call"
ALL_PASS, NOT_PLAYED = "AP", "-"
END, TO_BE_CONTINUED = "*", "+"

_ALERT_NOTE = "Alert"
"""PBN shows an alert by a note. Ours is this word, and then a colon and any explanation."""
_ALERT_SUFFIX = "!"
"""By the standard it means "good call", but many programs write it for an alert."""


class _Section(NamedTuple):
    first_seat: int
    words: list[str]
    notes: dict[str, str]  # By their references, such as =1=


def section_tokens(lines: str) -> Iterator[Tag | Comment | SectionLine]:
    for token in Scanner(enumerate(io.StringIO(lines, newline=None), 1)):
        if isinstance(token, Fault):
            raise token.error()
        if not isinstance(token, BlankLine):
            yield token


def words_of(line: SectionLine) -> list[str]:
    """The calls or cards and their annotations, in capitals. Some programs write -- for -."""
    return [NOT_PLAYED if word == "--" else word for word in _WORD.findall(line.text.upper())]


def _read_section(text: str) -> _Section | None:
    """None if it has no calls or cards."""
    value, _, lines = text.partition("\n")
    if not lines:
        return None
    words: list[str] = []
    notes = {}
    for token in section_tokens(lines):
        if isinstance(token, SectionLine):
            words += words_of(token)
        elif isinstance(token, Tag):
            number, _, note = token.value.partition(":")
            notes[f"={number.strip()}="] = note
    if set(words) <= {END, TO_BE_CONTINUED}:
        return None
    seat = value.strip().upper()
    if seat not in list(SEAT_LETTERS):
        raise ParseError(f"it starts with {short_repr(value)}, not with N, E, S or W", value)
    return _Section(SEAT_LETTERS.index(seat), words, notes)


def dealer_of(auction: str, stated: str | None) -> str | None:
    """The letter of the seat that calls first, which must be the `stated` dealer if there is one.

    Each dash before the first call stands for a seat, so "W" and then "- - 1S" gives "E".
    """
    value, _, lines = auction.partition("\n")
    if (seat := value.strip().upper()) not in list(SEAT_LETTERS):
        return stated
    section_lines = (token for token in section_tokens(lines) if isinstance(token, SectionLine))
    for dashes, word in enumerate(word for line in section_lines for word in words_of(line)):
        if word not in (NOT_PLAYED, END, TO_BE_CONTINUED):
            first = SEAT_LETTERS[seat_after(SEAT_LETTERS.index(seat), dashes)]
            if stated not in (None, first):
                raise BadValueError(
                    f"the auction starts with {first}, but the dealer is {stated}; correct one"
                )
            return first
    return stated or seat


def read_auction(text: str, dealer: int) -> list[Call]:
    section = _read_section(text)
    if section is None:
        return []
    first_seat = section.first_seat
    calls: list[Call] = []
    notes: dict[int, dict[str, str]] = {}  # For the index of a call, its notes by their references
    for word in section.words:
        if CALL.fullmatch(word):
            add_call(calls, Call(call_name(word)))
        elif word == ALL_PASS:
            while not is_over(calls):
                calls.append(Call(PASS))
        elif word == NOT_PLAYED and not calls:
            first_seat = seat_after(first_seat)
        elif word == _ALERT_SUFFIX and calls:
            calls[-1] = calls[-1]._replace(is_alerted=True)
        elif NOTE_REFERENCE.fullmatch(word) and calls:
            notes.setdefault(len(calls) - 1, {})[word] = section.notes.get(word, "")
        elif not (_REMARK.fullmatch(word) or word in (END, TO_BE_CONTINUED)):
            raise ParseError(f"{short_repr(word)} is not a call", word)
    if first_seat != dealer:
        raise ParseError(f"{SEATS[first_seat]} calls first, but {SEATS[dealer]} is the dealer")
    for index, texts in notes.items():
        calls[index] = _with_note(calls[index], " ".join(texts.values()).strip())
    return calls


def _with_note(call: Call, note: str) -> Call:
    heading, _, explanation = note.partition(":")
    if heading == _ALERT_NOTE:
        return Call(call.name, is_alerted=True, explanation=explanation.strip())
    return call._replace(explanation=note)


def _note_of(call: Call) -> str:
    if not call.is_alerted:
        return call.explanation
    return f"{_ALERT_NOTE}: {call.explanation}" if call.explanation else _ALERT_NOTE


def call_name(word: str) -> str:
    """The standard spelling of a call in capitals, such as P or 1N."""
    if word.startswith("P"):
        return PASS
    return word + "T" if word.endswith("N") else word


def auction_text(calls: Sequence[Call], dealer: int) -> str:
    words = []
    numbers: dict[str, int] = {}  # Calls with the same note share it, since PBN allows only 32.
    for call in calls:
        if note := _note_of(call):
            words.append(f"{call.name} ={numbers.setdefault(note, len(numbers) + 1)}=")
        else:
            words.append(call.name)
    if not is_over(calls):
        words.append(TO_BE_CONTINUED)
    notes = [tag_line("Note", f"{number}:{note}") for note, number in numbers.items()]
    return "\n".join([SEAT_LETTERS[dealer], *map(" ".join, in_fours(words)), *notes])


def read_play(text: str, trumps: str) -> list[str]:
    """The cards in the order of play. In PBN each seat keeps its column, whoever leads."""
    section = _read_section(text)
    if section is None:
        return []
    entries = []
    for word in section.words:
        if word == NOT_PLAYED or CARD.fullmatch(word):
            entries.append(word)
        elif word == TO_BE_CONTINUED:  # It stands in the column of the next card to be played.
            entries.append(NOT_PLAYED)
        elif not (word == END or _REMARK.fullmatch(word) or NOTE_REFERENCE.fullmatch(word)):
            raise ParseError(f"{short_repr(word)} is not a card", word)
    cards: list[str] = []
    leading_column = 0
    for row in in_fours(entries):
        row += [NOT_PLAYED] * (TRICK_SIZE - len(row))
        trick = row[leading_column:] + row[:leading_column]
        if NOT_PLAYED in trick:
            return cards + trick[: trick.index(NOT_PLAYED)]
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
    lines = [" ".join(by_seat.get(seat, NOT_PLAYED) for seat in columns) for by_seat in tricks]
    if len(cards) < CARDS_IN_DEAL:
        lines.append(END)
    return "\n".join([SEAT_LETTERS[leader], *lines])


def in_fours(words: Sequence[str]) -> list[list[str]]:
    return [list(words[start : start + TRICK_SIZE]) for start in range(0, len(words), TRICK_SIZE)]


# The result ---------------------------------------------------------------------------------------


TRICK_COUNT = re.compile(r"1[0-3]|[0-9]")
AGREED = "^"
"""Before a result, it says that the players agreed on other tricks than were won."""

_SIDES = ("NS", "EW")
_TRICKS_OF_SIDE = re.compile(rf"(NS|EW) ?({TRICK_COUNT.pattern}) ?")
_TRICKS_BY_SIDE = re.compile(f"(?:{_TRICKS_OF_SIDE.pattern}){{1,2}}")


def declarers_tricks(tags: Mapping[str, str], declarer: int, masks: Sequence[int]) -> int | None:
    """What the Result tag gives, as `9`, `NS 9` or `NS 9 EW 4`. None if it does not say."""
    result = " ".join(tags.get("Result", "").upper().replace(AGREED, "").split())
    if TRICK_COUNT.fullmatch(result):
        return int(result)
    if not _TRICKS_BY_SIDE.fullmatch(result):
        return None
    won = {side: int(tricks) for side, tricks in _TRICKS_OF_SIDE.findall(result)}
    if (side := _SIDES[declarer % 2]) in won:
        return won[side]
    [lost] = won.values()
    all_tricks = max(mask.bit_count() for mask in masks)
    return None if lost > all_tricks or _is_paused(tags.get("Play", "")) else all_tricks - lost


def _is_paused(play: str) -> bool:
    """Whether the play is to be continued, so that a result counts only the tricks so far."""
    try:
        section = _read_section(play)
    except ParseError:
        return False
    return section is not None and TO_BE_CONTINUED in section.words
