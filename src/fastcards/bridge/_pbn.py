"""Files in Portable Bridge Notation."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from .._support import files
from .._support.checks import checked_int, short_repr
from .._support.errors import BadTypeError, BadValueError, CardsError, ParseError
from ._deal import Deal

# A well-formed tag is passed over first, so that nothing quoted within it is taken for a deal.
# Lengths are bounded so that no line takes long to scan, whatever it holds.
_TOKEN = re.compile(
    r"""
      \[\s*+(?!deal\b)\w{1,99}+\s*+"(?:[^"\\\n]|\\.){0,255}+"\s*+\]
    | \[\s*+(?P<name>\w{1,99}+)\s*+["“”](?P<value>[^\[]{0,999}?)["“”]\s*+\]
    | (?P<broken>\[\s*+deal\b)
    | "(?:[^"\\\[]|\\.){0,255}+"
    | (?P<comment>[{;])
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MAX_TAG_LINES = 8
_MAX_VALUE = 200

_BOARDS_PER_CYCLE = 16
_VULNERABILITY = ("None", "NS", "EW", "All")


def _deal_values(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The value of each Deal tag outside comments, with its line number."""
    open_comment_line = 0  # Where the comment that we are in began; 0 outside one
    for number, line in lines:
        position = 0
        if not open_comment_line and line.startswith("%"):
            continue
        while True:
            if open_comment_line:
                if not (position := line.find("}", position) + 1):
                    break
                open_comment_line = 0
            token = _TOKEN.search(line, position)
            if token and token["broken"]:
                line = line[token.start() :]
                token, line = _finish_deal_tag(line, lines, number)
            if not token or token["comment"] == ";":
                break
            position = token.end()
            if token["comment"]:
                open_comment_line = number
            elif (token["name"] or "").lower() == "deal":
                yield number, token["value"].strip()
    if open_comment_line:
        raise ParseError(
            f"line {open_comment_line}: a comment opens with {{ and is never closed", "{"
        )


def _finish_deal_tag(
    text: str, lines: Iterator[tuple[int, str]], number: int
) -> tuple[re.Match[str], str]:
    """A Deal tag that runs over several lines."""
    for _, line in islice(lines, _MAX_TAG_LINES):
        text += line
        if (token := _TOKEN.match(text)) and token["name"]:
            return token, text
    raise ParseError(f'line {number}: the Deal tag is not of the form [Deal "..."]', text[:80])


def read_pbn(path: files.Path) -> Iterator[Deal]:
    """Yields the deals of a PBN file as it reads. Records without a known deal are passed over."""
    with open(path, "rb") as file:
        previous = None
        for number, value in _deal_values(files.numbered_lines(file)):
            if value != "#":
                previous = value.removeprefix("##")
            elif previous is None:
                raise ParseError(f"line {number}: # means the deal before, but there is none", "#")
            if previous in ("", "?", "-"):
                continue
            try:
                deal = Deal.from_pbn(previous)
            except CardsError as error:
                token = error.token if isinstance(error, ParseError) else previous
                raise ParseError(f"line {number}: {error}", token) from None
            yield deal


def boards(deals: Iterable[Deal], event: str = "?", first_board: int = 1) -> Iterator[str]:
    """The text of a PBN file, a board at a time."""
    if not isinstance(event, str):
        raise BadTypeError(f"event must be text, not {short_repr(event)}")
    if len(event) > _MAX_VALUE or not event.isprintable() or event.startswith("#"):
        raise BadValueError(
            f"event must be one line of at most {_MAX_VALUE} characters, and cannot start with #"
        )
    event = event.replace("\\", "\\\\").replace('"', '\\"')
    first_board = checked_int(first_board, "first_board", 1, 10**18)
    yield "% PBN 2.1\n% EXPORT\n% Content-type: text/x-pbn; charset=UTF-8\n"
    for board, deal in enumerate(deals, first_board):
        if not isinstance(deal, Deal):
            raise BadTypeError(
                f"board {board} is {short_repr(deal)}; use Deal(*hands) or Deal.from_masks(row)"
            )
        # Dealer and vulnerability move on each board. Vulnerability skips one after every fourth.
        turn = (board - 1) % _BOARDS_PER_CYCLE
        tags = {
            "Event": event,
            **dict.fromkeys(["Site", "Date"], "?"),
            "Board": board,
            **dict.fromkeys(["West", "North", "East", "South"], "?"),
            "Dealer": "NESW"[turn % 4],
            "Vulnerable": _VULNERABILITY[(turn + turn // 4) % 4],
            "Deal": deal.to_pbn(),
            **dict.fromkeys(["Scoring", "Declarer", "Contract", "Result"], "?"),
        }
        gap = "\n" if board > first_board else ""
        yield gap + "".join([f'[{name} "{value}"]\n' for name, value in tags.items()])


def write_pbn(
    path: files.Path, deals: Iterable[Deal], *, event: str = "?", first_board: int = 1
) -> None:
    """Writes numbered boards with the usual dealer and vulnerability. A failure changes no file."""
    with files.replacing(path) as file:
        file.writelines(text.encode() for text in boards(deals, event, first_board))
