"""Reads the boards of a file in Portable Bridge Notation."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._support import files
from .._support.checks import short_repr
from .._support.errors import CardsError, ParseError, warn
from ._board import Board
from ._deal import Deal
from ._file_kinds import SAMPLE_LENGTH, guess_kind
from ._pbn_boards import BoardMaker
from ._pbn_games import Game, games
from ._pbn_text import AS_BEFORE, FROM_NOW_ON
from ._pbn_tokens import Comment, SectionLine, Tag
from ._streams import PathOrFile, reading

_UNKNOWN_VALUES = ("", "?", "-")
_NO_CARDS = Deal()

_DEAL_TAG = re.compile(r'\[\s*+deal\s*+["“”]', re.IGNORECASE)
_DAMAGED_DEAL_TAG = re.compile(r'\bdeal\s*+["“”][NESW]:', re.IGNORECASE)


def read_pbn(path: PathOrFile) -> Iterator[Board]:
    """Yields the boards of a PBN file as it reads. Games without a known deal are passed over."""
    with reading(path) as file:
        value = None
        maker = BoardMaker()
        for game in _games_if_pbn(files.numbered_lines(file)):
            _warn_of_hidden_deals(game)
            tags = maker.tags_of(game)
            tag = _deal_tag(game)
            if tag is None:
                continue
            if tag.value.strip() != AS_BEFORE:
                value = tag.value.strip().removeprefix(FROM_NOW_ON)
            elif value is None:
                raise ParseError(
                    f"line {tag.line}: # means the deal before, but there is none", AS_BEFORE
                )
            if value not in _UNKNOWN_VALUES and (deal := _deal(value, tag.line)) != _NO_CARDS:
                yield maker.board(deal, game, tags)


def _deal(value: str, line: int) -> Deal:
    try:
        return Deal.from_pbn(value)
    except CardsError as error:
        token = error.token if isinstance(error, ParseError) else value
        raise ParseError(f"line {line}: {error}", token) from None


def _deal_tag(game: Game) -> Tag | None:
    """The game's first Deal tag. The standard says to ignore a tag that has already occurred."""
    tags = [tag for tag in game.tags if tag.is_deal]
    for repeat in tags[1:]:
        if repeat.value != tags[0].value:
            warn(
                f"line {repeat.line}: this Deal tag is passed over, since its game has one at line "
                f"{tags[0].line}; put a blank line before it if it starts another game"
            )
    return tags[0] if tags else None


def _warn_of_hidden_deals(game: Game) -> None:
    """Warns of each comment that holds a Deal tag, and of Deal tags that lack their bracket."""
    for part in game.preamble + [part for tag in game.tags for part in tag.following]:
        if isinstance(part, SectionLine):
            if _DAMAGED_DEAL_TAG.search(part.text):
                warn(f'line {part.line}: a deal is passed over, as it is not in a [Deal "..."] tag')
        elif line := _line_of_deal_tag(part):
            warn(
                f"line {line}: a Deal tag is passed over, since it is inside the comment that "
                f"opens with {part.text[0]} at line {part.line}"
            )


def _line_of_deal_tag(comment: Comment) -> int | None:
    """Where the comment's first Deal tag is. A % line is meant for other programs, so has none."""
    match = _DEAL_TAG.search(comment.text)
    if not match or comment.text.startswith("%"):
        return None
    return comment.line + comment.text.count("\n", 0, match.start())


def _games_if_pbn(lines: Iterator[tuple[int, str]]) -> Iterator[Game]:
    """The games in the lines, or an error if they are of another kind of file."""
    sample = ""  # The start of the file, without blank lines
    first_text = ""  # The first line that is neither blank nor a % line

    def sampled_lines() -> Iterator[tuple[int, str]]:
        nonlocal sample, first_text
        for number, line in lines:
            if len(sample) < SAMPLE_LENGTH and line.strip():
                sample += line[:SAMPLE_LENGTH]
            if not first_text and not line.startswith("%"):
                first_text = line.strip()
            yield number, line

    has_tag = has_deal = False
    try:
        for game in games(sampled_lines()):
            has_tag = has_tag or bool(game.tags)
            has_deal = has_deal or any(tag.is_deal for tag in game.tags)
            yield game
    except ParseError:
        # What is a fault in PBN, such as an unclosed brace, may be usual in the file's real kind.
        if has_tag or _DEAL_TAG.search(sample) or not guess_kind(sample):
            raise
    else:
        if has_deal or not first_text:
            return
        # With tags but no deals it is still PBN, unless the text around the tags says otherwise.
        if has_tag and (_DEAL_TAG.search(sample) or not guess_kind(sample)):
            return
    kind = guess_kind(sample) or 'text with no tag such as [Deal "..."]'
    raise ParseError(
        f"this is not a PBN file; it seems to be {kind}, and starts {short_repr(sample[:80])}",
        sample[:80],
    )
