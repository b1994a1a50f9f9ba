"""The syntax of PBN: which tags there are, how text stands in one, and the tokens of a file."""

from __future__ import annotations

import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..._core.support.errors import ParseError

# Tags ---------------------------------------------------------------------------------------------


MANDATORY_TAGS = (
    *("Event", "Site", "Date", "Board", "West", "North", "East", "South"),
    *("Dealer", "Vulnerable", "Deal", "Scoring", "Declarer", "Contract", "Result"),
)
"""The tags that the export format demands, in its order."""
UNKNOWN = "?"
AS_BEFORE = "#"
"""As a value, it stands for the value in the game before."""
FROM_NOW_ON = "##"
"""Before a value, it gives that value to the later games too."""

_USUAL_SPELLINGS = {name.lower(): name for name in (*MANDATORY_TAGS, "Auction", "Play", "Note")}
_NOT_IN_A_LINE = re.compile(r"\r\n|[\x00-\x1f\x7f\x85\u2028\u2029\ufeff\ud800-\udfff]")
_TO_ESCAPE = re.compile(r'["\\]')
_TO_ESCAPE_IN_HEADER = re.compile(r'"|\\(?!\w)')  # A column's width has one backslash: Result\2R


def usual_spelling(name: str) -> str:
    return _USUAL_SPELLINGS.get(name.lower(), name)


def has_section(name: str) -> bool:
    """Whether lines of data may follow this tag. The lines that follow a Note are more Notes."""
    return name in ("Auction", "Play", "Note") or is_table(name)


def is_table(name: str) -> bool:
    return name.lower().endswith("table")


def one_line(text: str) -> str:
    """The text with a space for each line break, tab or other control character."""
    return _NOT_IN_A_LINE.sub(" ", text)


def tag_line(name: str, value: str) -> str:
    if value == AS_BEFORE or value.startswith(FROM_NOW_ON):
        value = " " + value  # So that it is read as text
    value = one_line(value)
    if '"' in value or "\\" in value:
        value = (_TO_ESCAPE_IN_HEADER if is_table(name) else _TO_ESCAPE).sub(r"\\\g<0>", value)
    return f'[{name} "{value}"]'


# Tokens -------------------------------------------------------------------------------------------
# Splits the lines of a PBN file into tags, comments and the text of sections.


MAX_TAG_LINES = 9
MAX_COMMENT = 1_000_000  # Characters

# Each repeat stops at the next quote or bracket, so no line takes long to scan.
_STRING_CHARACTER = r'(?:[^"\\\n]|\\.)'
_QUOTE = '["“”]'
_VITAL_NAME = "(?:deal|dealer|vulnerable|board)"
"""The tags without which a board would be lost or misread, so that damage to them is a fault."""
_TOKEN = re.compile(
    rf"""
      # A tag. The second form of its value allows curly quotes, bare quotes and line breaks.
      \[\s*+(?P<name>\w++)\s*+
        (?: "(?P<value>{_STRING_CHARACTER}*+)" | {_QUOTE}(?P<loose_value>[^\[]*?){_QUOTE} )
      \s*+\]
      # The start of a tag that may go on in the next line
    | (?P<unfinished>
        \[\s*+ (?: \w++\s*+ (?: "{_STRING_CHARACTER}*+"\s*+ | {_QUOTE}[^\[]*+ )? )? \Z
      )
    | (?P<broken>\[\s*+{_VITAL_NAME}\b)
    | (?P<comment>[{{;])
      # A string in a section, where nothing opens a comment. A stray quote cannot hide a Deal tag.
    | (?P<text> "(?:(?!\[\s*+deal\s*+{_QUOTE}){_STRING_CHARACTER})*+" | \\" )
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Most lines are of this form, and are read sooner without the search above.
_PLAIN_TAG_LINE = re.compile(r'\[(?P<name>\w++) "(?P<value>[^"\\]*+)"\]\n')
_ANY_QUOTE = re.compile(_QUOTE)
_TAG_START = re.compile(rf"\[\s*+\w++\s*+{_QUOTE}")
_VITAL_TAG_START = re.compile(rf"\[\s*+(?P<name>{_VITAL_NAME})\b", re.IGNORECASE)
_VITAL_TAG_WITHOUT_BRACKET = re.compile(
    rf'\b(?P<name>{_VITAL_NAME})\s*+{_QUOTE}(?:[NESW]:|[^"“”]*+{_QUOTE}\s*+\])', re.IGNORECASE
)
_ESCAPE = re.compile(r'\\(["\\])')


class Comment(NamedTuple):
    """A `{...}` or `;` comment, or a `%` line, with those marks. `line` is where it starts."""

    text: str
    line: int


class SectionLine(NamedTuple):
    """The text of a line outside tags and comments, such as one round of an auction."""

    text: str
    line: int


class Fault(NamedTuple):
    """What is wrong with a tag or a comment, and its text. The scanner goes on after it."""

    text: str
    line: int
    reason: str

    def error(self) -> ParseError:
        return ParseError(f"line {self.line}: {self.reason}", self.text[:80])


Remark = Comment | SectionLine | Fault
"""Anything in a game that is not a tag."""


class Tag(NamedTuple):
    """A tag pair. `following` is its section and its comments, in the order of the file."""

    name: str
    value: str
    line: int
    following: list[Remark]

    @property
    def is_deal(self) -> bool:
        return self.name.lower() == "deal"


class BlankLine(NamedTuple):
    """A line of white space outside any comment or tag. It ends a game."""

    line: int


Token = Tag | Remark | BlankLine


class Scanner:
    """Iterates over the tokens of numbered lines. Each tag's `following` is left empty."""

    def __init__(self, lines: Iterator[tuple[int, str]]) -> None:
        self._lines = lines
        self._lines_ahead: deque[tuple[int, str]] = deque()
        self._number = 0
        self._line = ""
        self._position = 0

    def __iter__(self) -> Iterator[Token]:
        while self._next_line():
            if plain := _PLAIN_TAG_LINE.fullmatch(self._line):
                name, value = plain.groups()
                yield Tag(name, value, self._number, [])
            elif self._line.startswith("%"):
                yield Comment(self._line.rstrip(), self._number)
            elif not self._line.strip():
                yield BlankLine(self._number)
            else:
                yield from self._rest_of_line()

    def _next_line(self) -> bool:
        """Moves to the start of the next line, if there is one."""
        numbered = self._lines_ahead.popleft() if self._lines_ahead else next(self._lines, None)
        if numbered is None:
            return False
        self._number, self._line = numbered
        self._position = 0
        return True

    def _rest_of_line(self) -> Iterator[Token]:
        """The tokens up to the end of this line, or of the line where the last of them ends."""
        search_from = 0
        while match := _TOKEN.search(self._line, search_from):
            if match["text"]:
                search_from = match.end()
                continue
            before, number = self._line[self._position : match.start()].strip(), self._number
            token: Token | None
            if match["name"]:
                token = _tag(match, self._number)
                self._position = match.end()
            elif match["comment"]:
                token = self._comment(match.start())
            else:
                token = self._tag_over_lines(match)
            if token is None:
                search_from = match.start() + 1
                continue
            if before:
                yield _section_line(before, number)
            yield token
            search_from = self._position
        if text := self._line[self._position :].strip():
            yield _section_line(text, self._number)

    def _comment(self, start: int) -> Comment | Fault:
        """Reads the comment that opens at `start`, and moves past it.

        Tags in braces are commented out. But if another { follows them, the first was left open.
        """
        first_number = self._number
        if self._line[start] == ";":
            self._position = len(self._line)
            return Comment(self._line[start:].rstrip(), first_number)
        lines: list[tuple[int, str]] = []
        text = io.StringIO()
        first_with_tag = None  # An index in `lines`
        start += len("{")
        fault = "is never closed"
        while True:
            closing = self._line.find("}", start)
            self._position = len(self._line) if closing < 0 else closing + 1
            piece = self._line[start : self._position]
            if first_with_tag is None and _TAG_START.search(piece):
                first_with_tag = len(lines)
            lines.append((self._number, self._line))
            text.write(piece)
            if first_with_tag is not None and "{" in piece:
                fault = f"is still open at the next one, in line {self._number}"
                break
            if text.tell() >= MAX_COMMENT:
                fault = f"is not closed within the limit of {MAX_COMMENT:,} characters"
                break
            if closing >= 0:
                return Comment("{" + text.getvalue(), first_number)
            if not self._next_line():
                break
            start = 0
        if first_with_tag is not None and len(lines) > 1:
            # The tags are read after all, and so is the line before them, which may be blank.
            self._lines_ahead.extendleft(reversed(lines[max(first_with_tag - 1, 1) :]))
            self._position = len(self._line)
        return Fault("{", first_number, f"a comment opens with {{ and {fault}; end it with }}")

    def _tag_over_lines(self, opening: re.Match[str]) -> Tag | Fault | None:
        """Reads a tag that ends in a later line, and moves past it. None if it is only text."""
        first_number = self._number
        if opening["unfinished"]:
            lines_wanted = max(MAX_TAG_LINES - 1 - len(self._lines_ahead), 0)
            self._lines_ahead.extend(islice(self._lines, lines_wanted))
            later_lines = (line for _, line in islice(self._lines_ahead, MAX_TAG_LINES - 1))
            text = opening[0] + "".join(later_lines)
            if (match := _TOKEN.match(text)) and match["name"]:
                end = opening.start() + match.end()
                while end > len(self._line):
                    end -= len(self._line)
                    self._next_line()
                self._position = end
                return _tag(match, first_number)
        if vital := _VITAL_TAG_START.match(self._line, opening.start()):
            self._position = len(self._line)
            return _damaged_tag(vital, first_number)
        return None


def _section_line(text: str, line: int) -> SectionLine | Fault:
    vital = _ANY_QUOTE.search(text) and _VITAL_TAG_WITHOUT_BRACKET.search(text)
    return _damaged_tag(vital, line) if vital else SectionLine(text, line)


def _damaged_tag(start: re.Match[str], line: int) -> Fault:
    name = usual_spelling(start["name"])
    return Fault(start[0], line, f'the {name} tag is not of the form [{name} "..."]')


def _tag(match: re.Match[str], line: int) -> Tag:
    value = match["value"]
    if value is None:
        value = match["loose_value"]
    elif "\\" in value:
        value = _ESCAPE.sub(r"\1", value)
    return Tag(match["name"], value, line, [])
