"""Writes boards in the export format of Portable Bridge Notation 2.1."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count, takewhile
from typing import Any, NamedTuple

from ..._core.support.checks import checked_int, short_repr
from ..._core.support.errors import BadTypeError, BadValueError, ParseError, warn
from .._board import Board, as_board
from .._deal import SEAT_LETTERS, Deal
from .._files import PathOrFile, will_be_utf8, write_text
from .._hands_text import HANDS_MARK, NUMBER_MARK, dotted, four_hands, with_hands
from .sections import (
    AGREED,
    ALL_PASS,
    CALL,
    CARD,
    END,
    NOT_PLAYED,
    NOTE_REFERENCE,
    PASS,
    TO_BE_CONTINUED,
    TRICK_SIZE,
    FinalContract,
    call_name,
    contract_of,
    declarers_tricks,
    read_auction,
    seat_after,
    section_tokens,
    words_of,
)
from .syntax import (
    MANDATORY_TAGS,
    UNKNOWN,
    Comment,
    SectionLine,
    Tag,
    has_section,
    one_line,
    tag_line,
    usual_spelling,
)

HANDS = four_hands(dotted, " ")

LINE_END = "\r\n"
_MAX_LINE = 255  # Characters, with the line end
MAX_EVENT = 200
_MAX_TEXT = _MAX_LINE - len(LINE_END)

_SECTION_ORDER = {"Note": 0, "Auction": 1, "Play": 2}  # Tables come last.
_UNKNOWN_TAG_LINES = {name: tag_line(name, UNKNOWN) for name in MANDATORY_TAGS}


class _Default(int):
    """A default that can be told from the same number given by the caller."""


_FROM_ONE = _Default(1)


def write_pbn(
    path: PathOrFile, deals: Iterable[Deal], *, event: str = "?", first_board: int = _FROM_ONE
) -> None:
    """Writes Boards as they are, and plain Deals with the usual dealer and vulnerability.

    If `first_board` is given, all are numbered from there; nothing else of a Board changes.
    A failure leaves a path as it was. An open file keeps the boards written so far.
    """
    write_text(path, boards(deals, event, first_board, is_utf8=will_be_utf8(path)))


def boards(
    deals: Iterable[Deal], event: str = "?", first_board: int = _FROM_ONE, *, is_utf8: bool = True
) -> Iterator[str]:
    """The text of a PBN file: its header, and then a board at a time."""
    _check_event(event)
    renumbers = not isinstance(first_board, _Default)
    first_board = checked_int(first_board, "first_board", 1, 10**18)
    header = ["% PBN 2.1", "% EXPORT"]
    if is_utf8:
        header.append("% Content-type: text/x-pbn; charset=UTF-8")
    yield LINE_END.join(header) + LINE_END
    numbered = map(as_board, deals, count(first_board))
    for number, (board, hands) in enumerate(with_hands(numbered, HANDS, _first_seat), first_board):
        label = str(number) if renumbers else board._label or str(board.number)
        gap = LINE_END if number > first_board else ""
        yield gap + _text(board, label, hands, event)


def template(board: Board, event: str) -> tuple[str, int]:
    """For `from_templates`. It starts with the blank line that parts it from the board before."""
    text = LINE_END + _text(board, "", "", event)
    for start, mark in ('\n[Board "', NUMBER_MARK), (f'\n[Deal "{board.dealer}:', HANDS_MARK):
        text = text.replace(start, start + mark)
    return text, _first_seat(board)


def _first_seat(board: Board) -> int:
    return SEAT_LETTERS.index(board.dealer)


def _text(board: Board, label: str, hands: str, event: str) -> str:
    tags = dict.fromkeys(MANDATORY_TAGS, UNKNOWN)
    tags |= {usual_spelling(name): value for name, value in board.tags.items()}
    tags["Board"] = label
    tags["Dealer"] = board.dealer
    tags["Vulnerable"] = board.vulnerable
    tags["Deal"] = f"{board.dealer}:{hands}"
    if event != UNKNOWN:
        tags["Event"] = event
    if board._tags:
        tags |= _outcome(board, tags)
    others = sorted(list(tags)[len(MANDATORY_TAGS) :], key=_place_of_tag)
    lines = _comments_after(board, "")
    for name in (*MANDATORY_TAGS, *others):
        value = tags[name]
        if value == UNKNOWN and name in _UNKNOWN_TAG_LINES:
            lines.append(_UNKNOWN_TAG_LINES[name])
        elif name in _UNKNOWN_TAG_LINES or not has_section(name):
            lines.append(tag_line(name, value))
        else:
            lines += _section_lines(board, name, value)
        if board._comments:
            lines += _comments_after(board, name)
    if len(longest := max(lines, key=len)) > _MAX_TEXT:
        warn(
            f"board {board.number}: {short_repr(longest)} is written whole, "
            f"but a PBN line holds {_MAX_LINE} characters, so other programs may refuse it"
        )
    return LINE_END.join(lines) + LINE_END


def _place_of_tag(name: str) -> tuple[bool, int, str]:
    """Plain tags come before those with sections. Like tables, they are in alphabetical order."""
    return has_section(name), _SECTION_ORDER.get(name, len(_SECTION_ORDER)), name.lower()


def _check_event(event: str) -> None:
    if not isinstance(event, str):
        raise BadTypeError(f"event must be text, not {short_repr(event)}")
    if len(event) > MAX_EVENT or not event.isprintable() or event.startswith("#"):
        raise BadValueError(
            f"event must be one line of at most {MAX_EVENT} characters, and cannot start with #"
        )


# The outcome --------------------------------------------------------------------------------------


_DECLARER = re.compile(r"\^?(?P<seat>[NESW])")  # With ^, declarer and dummy changed places.
_CONTRACT = re.compile(r"(?P<bid>[1-7]?(?:[CDHS]|NT?))(?P<risk>X{0,2})")  # An ending has no level.


def _outcome(board: Board, tags: dict[str, str]) -> dict[str, str]:
    """Declarer, Contract and Result in the export format, where their meaning is clear."""
    contract = "".join(tags["Contract"].upper().split())
    by_auction = None
    with suppress(ParseError):
        dealer = SEAT_LETTERS.index(board.dealer)
        by_auction = contract_of(read_auction(tags.get("Auction", ""), dealer), dealer)
    is_passed_out = contract in ("", UNKNOWN) and by_auction == FinalContract(PASS, None)
    if is_passed_out or contract in ("P", "PASS", ALL_PASS):
        return {"Declarer": "", "Contract": PASS, "Result": ""}
    outcome = {}
    if parts := _CONTRACT.fullmatch(contract):
        outcome["Contract"] = call_name(parts["bid"]) + parts["risk"]
    declarer = by_auction.declarer if by_auction else None
    if parts := _DECLARER.fullmatch(tags["Declarer"].strip().upper()):
        outcome["Declarer"] = parts[0]
        declarer = SEAT_LETTERS.index(parts["seat"])
    tricks = None if declarer is None else declarers_tricks(tags, declarer, board._masks)
    if tricks is not None:
        outcome["Result"] = f"{AGREED}{tricks}" if AGREED in tags["Result"] else str(tricks)
    return outcome


# Comments -----------------------------------------------------------------------------------------


_WRAPPED = _MAX_TEXT - len("; ")
_PIECE = re.compile(rf".{{1,{_WRAPPED}}}(?: |$)|.{{{_WRAPPED}}}")


def _comments_after(board: Board, name: str) -> list[str]:
    if name not in board._comments:
        return []
    comments = (
        token for token in section_tokens(board._comments[name]) if isinstance(token, Comment)
    )
    return [line for comment in comments for line in _comment_lines(comment)]


def _comment_lines(comment: Comment) -> list[str]:
    """A line that is too long is broken, at a space if it has one."""
    continuation = " " if comment.text.startswith("{") else comment.text[0] + " "
    lines = []
    for line in map(one_line, comment.text.split("\n")):
        if len(line) <= _MAX_TEXT:
            lines.append(line)
        else:
            first, *rest = (piece.rstrip(" ") for piece in _PIECE.findall(line))
            lines += [first, *(continuation + piece for piece in rest)]
    return lines


# Sections -----------------------------------------------------------------------------------------
# A move is a call or a card. Four go on a line, each with its note and then its glyphs, such as $1.


_SUFFIXES = ("!", "?", "!!", "??", "!?", "?!")
_GLYPH_FOR_SUFFIX = {
    "Auction": {suffix: glyph for glyph, suffix in enumerate(_SUFFIXES, 1)},
    "Play": {suffix: glyph for glyph, suffix in enumerate(_SUFFIXES, 1 + len(_SUFFIXES))},
}
_GLYPH = re.compile(r"\$[0-9]{1,3}")
_OTHER_MOVES = (ALL_PASS, NOT_PLAYED, END, TO_BE_CONTINUED, "^S")  # ^S is a turn that was skipped.
_IRREGULARITIES = ("^I", "^R", "^L")  # Each stands before a move.

_Part = Tag | Comment | SectionLine


class _Move(NamedTuple):
    words: list[str]
    """The call or card, with any irregularity before it and any note after."""
    glyphs: set[int]
    comments: list[Comment]


def _section_lines(board: Board, name: str, text: str) -> list[str]:
    """A tag and its section, which must neither end the game nor add tags to it."""
    value, _, section = text.partition("\n")
    place = f"board {board.number}, {name} section"
    try:
        parts = list(section_tokens(section))
    except ParseError as error:
        raise BadValueError(f"{place}, {error}") from None
    for part in parts:
        if isinstance(part, Tag) and usual_spelling(part.name) != "Note":
            raise BadValueError(
                f"{place}, line {part.line}: only a Note tag may stand in a section"
            )
    if name in _GLYPH_FOR_SUFFIX:
        try:
            return _auction_or_play(name, value.strip(), parts)
        except ParseError as error:
            warn(f"{place}: it is written as it stands, and not in the export format, as {error}")
    return [tag_line(name, value.rstrip("\r")), *_as_they_stand(parts)]


def _as_they_stand(parts: Iterable[_Part]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Tag):
            yield tag_line("Note", part.value)
        elif isinstance(part, Comment):
            yield from _comment_lines(part)
        elif (line := one_line(part.text)).strip():  # A blank line would end the game.
            yield line


def _auction_or_play(name: str, seat: str, parts: list[_Part]) -> list[str]:
    opening, moves, notes = _sorted_parts(name, parts)
    if seat.upper() in list(SEAT_LETTERS):
        seat = seat.upper()
        if name == "Auction":  # It starts with the dealer, so it needs no dashes before.
            dashes = list(takewhile(lambda move: move.words == [NOT_PLAYED], moves))
            opening += [comment for dash in dashes for comment in dash.comments]
            seat = SEAT_LETTERS[seat_after(SEAT_LETTERS.index(seat), len(dashes))]
            moves = moves[len(dashes) :]
    lines = [tag_line(name, seat), *_as_they_stand(opening)]
    for index, move in enumerate(moves):
        text = " ".join([*move.words, *(f"${glyph}" for glyph in sorted(move.glyphs))])
        if index % TRICK_SIZE == 0 or moves[index - 1].comments:
            lines.append(text)
        else:
            lines[-1] += " " + text
        lines += _as_they_stand(move.comments)
    return [*lines, *_as_they_stand(notes)]


def _sorted_parts(name: str, parts: list[_Part]) -> tuple[list[Comment], list[_Move], list[_Part]]:
    """The comments before the first move, the moves, and the Note tags with their comments."""
    opening: list[Comment] = []
    moves: list[_Move] = []
    notes: list[_Part] = []
    comments: list[Any] = opening  # A comment stays with whatever it follows.
    for part in parts:
        if isinstance(part, Comment):
            comments.append(part)
        elif isinstance(part, Tag):
            notes.append(part)
            comments = notes
        else:
            for word in words_of(part):
                _add_word(name, word, moves)
                comments = moves[-1].comments
    return opening, moves, notes


def _add_word(name: str, word: str, moves: list[_Move]) -> None:
    if moves and NOTE_REFERENCE.fullmatch(word):
        moves[-1].words.append(word)
    elif moves and word in _SUFFIXES:
        moves[-1].glyphs.add(_GLYPH_FOR_SUFFIX[name][word])
    elif moves and _GLYPH.fullmatch(word):
        moves[-1].glyphs.add(int(word.removeprefix("$")))
    elif moves and moves[-1].words[-1] in _IRREGULARITIES:
        moves[-1].words.append(_spelling(name, word))
    else:
        moves.append(_Move([_spelling(name, word)], set(), []))


def _spelling(name: str, word: str) -> str:
    if name == "Auction" and CALL.fullmatch(word):
        return call_name(word)
    if word in (*_OTHER_MOVES, *_IRREGULARITIES) or (name == "Play" and CARD.fullmatch(word)):
        return word
    raise ParseError(f"{short_repr(word)} is not a {'call' if name == 'Auction' else 'card'}", word)
