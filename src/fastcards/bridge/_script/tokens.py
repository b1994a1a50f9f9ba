"""Splits a script into tokens, and hands them out one at a time."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple, TypeVar

from ..._support.checks import check_length, short_repr
from ..._support.errors import ParseError
from ..._text.vocabulary import DASHES

MAX_CHARACTERS = 200_000
MAX_NUMBER = 2**31 - 1

WORD, NUMBER, TEXT, SYMBOL, END = "word", "number", "text", "symbol", "end"

Meaning = TypeVar("Meaning")

# Each character folds to one character, so that a token keeps its place in the script.
_FULL_WIDTH = {ord("\uff01") + code - ord("!"): chr(code) for code in range(ord("!"), ord("~") + 1)}
_FOLDED = DASHES | _FULL_WIDTH

_LINE_BREAK = re.compile(r"\r\n?|\n")
_TOKEN = re.compile(
    r"""
      (?P<gap>     [\s\ufeff\u200b]+ | (?:\#|//)[^\r\n]* | /\*.*?\*/ )
    | (?P<text>    "[^"]*" | [“”„][^"“”]*["“”] )
    | (?P<unclosed> /\* | ["“”„] )
    | (?P<word>    [A-Za-z][A-Za-z0-9_]* | [2-9][CDHS] | [0-9]+x[0-9x]* )  # also 2C and 54xx
    | (?P<number>  [0-9]+ )
    | (?P<symbol>  && | \|\| | [=!<>]= | \\n | [-+*/%<>=!?:(),] )
    | (?P<stray>   . )
    """,
    re.VERBOSE | re.DOTALL,
)
_ADVICE_FOR_STRAY = {
    "&": "write && or and",
    "|": "write || or or",
    ".": "numbers are whole",
    ";": "statements need nothing between them",
    "≤": "write <=",
    "≥": "write >=",
    "≠": "write !=",
    **dict.fromkeys("'\u2018\u2019", "text goes in double quotes"),
    **dict.fromkeys("♠♥♦♣", "write a suit as S, H, D or C in a card, and elsewhere as a word"),
}


class Token(NamedTuple):
    kind: str
    text: str
    """Quoted text keeps its quotes, so it never equals a keyword."""
    position: int


class Tokens:
    """A script's tokens, and a place among them. The last token is an END, which never runs out."""

    def __init__(self, script: str) -> None:
        check_length(script, MAX_CHARACTERS)
        self._script = script
        end = Token(END, "", len(script.rstrip()))
        self._tokens = [*self._scan(), end, end]  # The second is for `peek_second`.
        self._place = 0

    def _scan(self) -> Iterator[Token]:
        for match in _TOKEN.finditer(self._script.translate(_FOLDED)):
            kind = str(match.lastgroup)
            if kind == "gap":
                continue
            token = Token(kind, match[0], match.start())
            if kind == "unclosed":
                what = "comment" if token.text == "/*" else "quotation"
                raise self.error(token, f"this {what} is never closed")
            if kind == "stray":
                advice = _ADVICE_FOR_STRAY.get(token.text, "it is no part of the language")
                raise self.error(token, f"cannot read {token.text!r}: {advice}")
            if kind == TEXT:
                token = Token(TEXT, self._script[match.start() : match.end()], token.position)
            yield token

    def error(self, token: Token, why: str) -> ParseError:
        lines = _LINE_BREAK.split(self._script[: token.position].lstrip("\ufeff"))
        written = self._script[token.position : token.position + len(token.text)]
        message = f"line {len(lines)}, column {len(lines[-1]) + 1}: {why}"
        return ParseError(message, written, token.position)

    def unexpected(self, wanted: str) -> ParseError:
        """The error for when the next token is not what is wanted."""
        token = self.peek()
        found = "the end of the script" if token.kind == END else short_repr(token.text)
        return self.error(token, f"expected {wanted}, but found {found}")

    def rewind(self) -> None:
        self._place = 0

    def has_any(self, texts: Container[str]) -> bool:
        """Whether any token of the whole script is one of these."""
        return any(token.text in texts for token in self._tokens)

    def peek(self) -> Token:
        return self._tokens[self._place]

    def peek_second(self) -> Token:
        return self._tokens[self._place + 1]

    def take(self) -> Token:
        token = self._tokens[self._place]
        if token.kind != END:
            self._place += 1
        return token

    def accept(self, text: str) -> bool:
        """Takes the next token if it is this one."""
        is_next = self.peek().text == text
        if is_next:
            self.take()
        return is_next

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise self.unexpected(repr(text))

    def take_one_of(self, meanings: Mapping[str, Meaning], wanted: str) -> Meaning:
        if self.peek().text not in meanings:
            raise self.unexpected(wanted)
        return meanings[self.take().text]

    def take_number(self) -> int:
        if self.peek().kind != NUMBER:
            raise self.unexpected("a number")
        token = self.take()
        digits = token.text.lstrip("0") or "0"
        if len(digits) > len(str(MAX_NUMBER)) or int(digits) > MAX_NUMBER:
            raise self.error(token, f"a number is at most {MAX_NUMBER}")
        return int(digits)

    def take_signed_number(self) -> int:
        return -self.take_number() if self.accept("-") else self.take_number()

    def take_text(self) -> str | None:
        """What is between the quotes, if quoted text comes next."""
        if self.peek().kind != TEXT:
            return None
        return _LINE_BREAK.sub("\n", self.take().text[1:-1])
