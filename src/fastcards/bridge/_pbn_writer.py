"""Writes deals in the export format of Portable Bridge Notation 2.1."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .._support.checks import checked_int, short_repr
from .._support.errors import BadTypeError, BadValueError
from .._support.warning import warn
from ._deal import SEAT_LETTERS, Deal, notation
from ._streams import PathOrFile, will_be_utf8, write_text

_LINE_END = "\r\n"
_MAX_LINE = 255  # Characters, with the line end
_MAX_EVENT = 200
_MAX_ESCAPED_EVENT = _MAX_LINE - len('[Event ""]' + _LINE_END)

_BOARDS_PER_CYCLE = 16
_VULNERABILITY = ("None", "NS", "EW", "All")


def write_pbn(
    path: PathOrFile, deals: Iterable[Deal], *, event: str = "?", first_board: int = 1
) -> None:
    """Writes numbered boards with the usual dealer and vulnerability.

    A failure leaves a path as it was. An open file keeps the boards written so far.
    """
    write_text(path, boards(deals, event, first_board, is_utf8=will_be_utf8(path)))


def boards(
    deals: Iterable[Deal], event: str = "?", first_board: int = 1, *, is_utf8: bool = True
) -> Iterator[str]:
    """The text of a PBN file: its header, and then a board at a time."""
    event = _event_value(event)
    first_board = checked_int(first_board, "first_board", 1, 10**18)
    header = ["% PBN 2.1", "% EXPORT"]
    if is_utf8:
        header.append("% Content-type: text/x-pbn; charset=UTF-8")
    yield _LINE_END.join(header) + _LINE_END
    for board, deal in enumerate(deals, first_board):
        if not isinstance(deal, Deal):
            raise BadTypeError(
                f"board {board} is {short_repr(deal)}; use Deal(*hands) or Deal.from_masks(row)"
            )
        tags = _mandatory_tags(deal, board, event)
        gap = _LINE_END if board > first_board else ""
        yield gap + "".join([f'[{name} "{value}"]{_LINE_END}' for name, value in tags.items()])


def _mandatory_tags(deal: Deal, board: int, event: str) -> dict[str, str]:
    """The 15 tags that the export format demands, in its order."""
    # Dealer and vulnerability move on each board. Vulnerability skips one after every fourth.
    turn = (board - 1) % _BOARDS_PER_CYCLE
    dealer = turn % 4
    return {
        "Event": event,
        **dict.fromkeys(["Site", "Date"], "?"),
        "Board": str(board),
        **dict.fromkeys(["West", "North", "East", "South"], "?"),
        "Dealer": SEAT_LETTERS[dealer],
        "Vulnerable": _VULNERABILITY[(turn + turn // 4) % 4],
        "Deal": notation(deal, first_seat=dealer),
        **dict.fromkeys(["Scoring", "Declarer", "Contract", "Result"], "?"),
    }


def _event_value(event: str) -> str:
    """The event as it stands between the quotes of its tag."""
    if not isinstance(event, str):
        raise BadTypeError(f"event must be text, not {short_repr(event)}")
    if len(event) > _MAX_EVENT or not event.isprintable() or event.startswith("#"):
        raise BadValueError(
            f"event must be one line of at most {_MAX_EVENT} characters, and cannot start with #"
        )
    kept = event
    while len(_escaped(kept)) > _MAX_ESCAPED_EVENT:
        kept = kept[:-1]
    if kept != event:
        warn(
            f"event is cut to its first {len(kept)} characters: a PBN line holds {_MAX_LINE}, "
            "and each quote or backslash takes two"
        )
    return _escaped(kept)


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace('"', '\\"')
