"""Groups the tokens of a PBN file into games, and keeps all that each game holds."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .._support.errors import ParseError
from ._pbn_tokens import BlankLine, Comment, Scanner, SectionLine, Tag

MAX_GAME_TOKENS = 200_000


class Game(NamedTuple):
    """What comes before a game's first tag, and its tags in order, repeated ones included.

    Comments or text that stand alone between blank lines make a game with no tags.
    """

    preamble: list[Comment | SectionLine]
    tags: list[Tag]


def games(lines: Iterator[tuple[int, str]]) -> Iterator[Game]:
    """The games in numbered lines. What was read before a fault is given before its error."""
    builder = _GameBuilder()
    try:
        for token in Scanner(lines):
            if isinstance(token, BlankLine):
                yield from builder.finish()
                builder = _GameBuilder()
            else:
                yield from builder.add(token)
    except ParseError:
        yield from builder.finish()
        raise
    yield from builder.finish()


class _GameBuilder:
    """Makes games of the tokens between two blank lines.

    By the standard they are one game, but some programs leave out the blank lines. So a second
    Deal tag is taken for a new game if the two Deal tags stand alone, if a third follows, or if
    another tag is repeated as well. The new game starts at the first repeat after the first deal.
    """

    def __init__(self) -> None:
        self._blank_lines_are_missing = False
        self._start_game()

    def _start_game(self) -> None:
        self._game = Game([], [])
        self._names: set[str] = set()
        self._repeats: list[int] = []  # The indexes of tags that repeat a name, after the deal
        self._deal_count = 0
        self._token_count = 0

    def add(self, token: Tag | Comment | SectionLine) -> list[Game]:
        """Takes the next token, and returns the games that it shows to be complete."""
        self._token_count += 1
        if self._token_count > MAX_GAME_TOKENS:
            raise ParseError(
                f"line {token.line}: a game has more than the limit of {MAX_GAME_TOKENS:,} "
                "tags, comments and lines"
            )
        tags = self._game.tags
        if not isinstance(token, Tag):
            (tags[-1].following if tags else self._game.preamble).append(token)
            return []
        name = token.name.lower()
        # A game may have any number of Note tags.
        if self._deal_count and name in self._names and name != "note":
            self._repeats.append(len(tags))
        self._names.add(name)
        tags.append(token)
        if token.is_deal:
            self._deal_count += 1
        return self._split() if self._holds_two_games() else []

    def _holds_two_games(self) -> bool:
        if self._deal_count < 2:
            return False
        has_only_deals = len(self._game.tags) == self._deal_count
        return has_only_deals or len(self._repeats) > 1 or self._blank_lines_are_missing

    def _split(self) -> list[Game]:
        preamble, tags = self._game
        boundary = self._repeats[0]
        complete = [Game(preamble, tags[:boundary])]
        self._blank_lines_are_missing = True
        self._start_game()
        for tag in tags[boundary:]:
            complete += self.add(tag)
        return complete

    def finish(self) -> list[Game]:
        """The last game, unless it is empty."""
        return [self._game] if self._token_count else []
