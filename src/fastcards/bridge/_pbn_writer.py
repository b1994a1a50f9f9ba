"""Writes boards in the export format of Portable Bridge Notation 2.1."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .._support.checks import checked_int, short_repr
from .._support.errors import BadTypeError, BadValueError, ParseError, warn
from ._board import Board, as_board
from ._deal import SEAT_LETTERS, Deal, notation
from ._files import PathOrFile, will_be_utf8, write_text
from ._pbn_sections import section_tokens
from ._pbn_syntax import (
    MANDATORY_TAGS,
    UNKNOWN,
    BlankLine,
    Tag,
    escaped,
    has_section,
    one_line,
    tag_line,
    usual_spelling,
)

_LINE_END = "\r\n"
_MAX_LINE = 255  # Characters, with the line end
MAX_EVENT = 200
_MAX_ESCAPED_EVENT = _MAX_LINE - len('[Event ""]' + _LINE_END)

_SECTION_ORDER = {"Note": 0, "Auction": 1, "Play": 2}  # Tables come last.
_UNKNOWN_TAG_LINES = {name: tag_line(name, UNKNOWN) for name in MANDATORY_TAGS}


class _Default(int):
    """A default that can be told from the same number given by the caller."""


_FROM_ONE = _Default(1)


def write_pbn(
    path: PathOrFile, deals: Iterable[Deal], *, event: str = "?", first_board: int = _FROM_ONE
) -> None:
    """Writes Boards as they are, and plain Deals with the usual dealer and vulnerability.

    If `first_board` is given, Boards too are written as plain Deals, and so are numbered anew.
    A failure leaves a path as it was. An open file keeps the boards written so far.
    """
    write_text(path, boards(deals, event, first_board, is_utf8=will_be_utf8(path)))


def boards(
    deals: Iterable[Deal], event: str = "?", first_board: int = _FROM_ONE, *, is_utf8: bool = True
) -> Iterator[str]:
    """The text of a PBN file: its header, and then a board at a time."""
    event = _event_value(event)
    renumbers = not isinstance(first_board, _Default)
    first_board = checked_int(first_board, "first_board", 1, 10**18)
    header = ["% PBN 2.1", "% EXPORT"]
    if is_utf8:
        header.append("% Content-type: text/x-pbn; charset=UTF-8")
    yield _LINE_END.join(header) + _LINE_END
    for number, deal in enumerate(deals, first_board):
        board = as_board(deal, number)
        if renumbers:
            board = Board(board, number)
        gap = _LINE_END if number > first_board else ""
        yield gap + _LINE_END.join(_lines(board, event)) + _LINE_END


def _lines(board: Board, event: str) -> list[str]:
    tags = dict.fromkeys(MANDATORY_TAGS, UNKNOWN)
    tags |= {usual_spelling(name): value for name, value in board.tags.items()}
    tags["Board"] = board._label or str(board.number)
    tags["Dealer"] = board.dealer
    tags["Vulnerable"] = board.vulnerable
    tags["Deal"] = notation(board, first_seat=SEAT_LETTERS.index(board.dealer))
    if event != UNKNOWN:
        tags["Event"] = event
    lines = _comment_lines(board, after="")
    sections = []
    for name, value in tags.items():
        if has_section(name):
            sections.append(name)
            continue
        if value == UNKNOWN and name in _UNKNOWN_TAG_LINES:
            lines.append(_UNKNOWN_TAG_LINES[name])
        else:
            lines.append(tag_line(name, value))
        if board._comments:
            lines += _comment_lines(board, after=name)
    for name in sorted(sections, key=lambda name: _SECTION_ORDER.get(name, len(_SECTION_ORDER))):
        try:
            lines += _section_lines(name, tags[name])
        except ParseError as error:
            raise BadValueError(f"board {board.number}, {name} section, {error}") from None
    return lines


def _comment_lines(board: Board, after: str) -> list[str]:
    return board._comments[after].split("\n") if after in board._comments else []


def _section_lines(name: str, text: str) -> list[str]:
    """A tag and its section, which must neither end the game nor add tags to it."""
    value, _, section = text.partition("\n")
    lines = [tag_line(name, value.rstrip("\r"))]
    for token in section_tokens(section):
        if isinstance(token, Tag):
            if usual_spelling(token.name) != "Note":
                raise ParseError(f"line {token.line}: only a Note tag may stand in a section")
            lines.append(tag_line("Note", token.value))
        elif not isinstance(token, BlankLine):
            lines += map(one_line, token.text.split("\n"))
    return lines


def _event_value(event: str) -> str:
    """The event, cut to fit its line."""
    if not isinstance(event, str):
        raise BadTypeError(f"event must be text, not {short_repr(event)}")
    if len(event) > MAX_EVENT or not event.isprintable() or event.startswith("#"):
        raise BadValueError(
            f"event must be one line of at most {MAX_EVENT} characters, and cannot start with #"
        )
    kept = event
    while len(escaped(kept)) > _MAX_ESCAPED_EVENT:
        kept = kept[:-1]
    if kept != event:
        warn(
            f"event is cut to its first {len(kept)} characters: a PBN line holds {_MAX_LINE}, "
            "and each quote or backslash takes two"
        )
    return kept
