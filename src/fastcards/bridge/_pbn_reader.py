"""Reads the boards of a file in Portable Bridge Notation."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .._backend.constants import BRIDGE_HAND
from .._support import files
from .._support.checks import short_repr
from .._support.errors import CardsError, ParseError, warn
from ._board import ARGUMENT_FOR_TAG, DEALERS, VULNERABILITIES, Board
from ._deal import Deal
from ._files import SAMPLE_LENGTH, PathOrFile, guess_kind, reading
from ._pbn_syntax import (
    AS_BEFORE,
    FROM_NOW_ON,
    MANDATORY_TAGS,
    UNKNOWN,
    BlankLine,
    Comment,
    Scanner,
    SectionLine,
    Tag,
    has_section,
    one_line,
    tag_line,
    usual_spelling,
)

_UNKNOWN_VALUES = ("", "?", "-")
_NO_CARDS = Deal()

_DEAL_TAG = re.compile(r'\[\s*+deal\s*+["“”]', re.IGNORECASE)
_DAMAGED_DEAL_TAG = re.compile(r'\bdeal\s*+["“”][NESW]:', re.IGNORECASE)

_DIAGRAM_HAND = r"(?:[-2-9TJQKAX]*+(?:\.[-2-9TJQKAX]*+){3}|-)"  # An x is any small card.
_DIAGRAM = re.compile(rf"[NESW]:\s*+(?P<hands>{_DIAGRAM_HAND}(?:\s++{_DIAGRAM_HAND}){{3}})")
_RANK = re.compile("[2-9TJQKA]")
_MOST_OF_A_DEAL = 0.75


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
        if _is_diagram(value):
            warn(f"line {line}: {short_repr(value)} is passed over, as it is a diagram, not a deal")
            return _NO_CARDS
        token = error.token if isinstance(error, ParseError) else value
        raise ParseError(f"line {line}: {error}", token) from None


def _is_diagram(value: str) -> bool:
    """Whether a value that is no deal shows a few cards, as for a lesson on playing one suit.

    If the hands that it shows are nearly full, it is taken for a deal with a mistake.
    """
    diagram = _DIAGRAM.fullmatch(value.upper().replace("10", "T"))
    if not diagram:
        return False
    sizes = [len(_RANK.findall(hand)) for hand in diagram["hands"].split() if hand.strip(".-")]
    is_nearly_full = sum(sizes) >= _MOST_OF_A_DEAL * BRIDGE_HAND * len(sizes)
    return not is_nearly_full and max(sizes) <= BRIDGE_HAND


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


# Games --------------------------------------------------------------------------------------------
# Groups the tokens of a PBN file into games, and keeps all that each game holds.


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


# Boards -------------------------------------------------------------------------------------------
# Makes Boards of the games in a PBN file.


# What one game may take from those before it. Each game pays for it anew, in time and memory.
MAX_INHERITED_TAGS = 200
MAX_INHERITED_CHARACTERS = 100_000

_NUMBER = re.compile(r"[0-9]{1,19}")


class BoardMaker:
    """Is given each game in turn, with or without a deal, since values pass from game to game."""

    def __init__(self) -> None:
        self._count = 0
        # Both are keyed by the tag's name in lower case.
        self._last_values: dict[str, str] = {}
        self._lasting_tags: dict[str, Tag] = {}

    def tags_of(self, game: Game) -> list[Tag]:
        """The game's tags with # and ## worked out, and with no repeats but Notes."""
        tags = []
        as_before = []
        names = set()
        for tag in game.tags:
            name = tag.name.lower()
            if name in names and name != "note":
                continue
            names.add(name)
            value = tag.value
            if value == AS_BEFORE:
                value = self._last_values.get(name, UNKNOWN)
            elif value.startswith(FROM_NOW_ON):
                value = value.removeprefix(FROM_NOW_ON)
                self._lasting_tags[name] = Tag(usual_spelling(tag.name), value, tag.line, [])
            else:
                self._lasting_tags.pop(name, None)
            self._last_values[name] = value
            spelling = usual_spelling(tag.name)
            is_unchanged = spelling == tag.name and value == tag.value
            tags.append(tag if is_unchanged else Tag(spelling, value, tag.line, tag.following))
            if tag.value == AS_BEFORE:
                as_before.append(tags[-1])
        lasting = [tag for name, tag in self._lasting_tags.items() if name not in names]
        _check_inherited(as_before + lasting, game)
        return tags + lasting

    def board(self, deal: Deal, game: Game, tags: list[Tag]) -> Board:
        self._count += 1
        by_name = {tag.name: tag for tag in tags}
        label = by_name["Board"].value.strip() if "Board" in by_name else ""
        digits = _NUMBER.search(label)
        board = Board(
            deal,
            int(digits[0]) if digits else self._count,
            dealer=_option(by_name.get("Dealer"), DEALERS),
            vulnerable=_option(by_name.get("Vulnerable"), VULNERABILITIES),
        )
        board._tags = _other_tags(tags)
        if label != UNKNOWN and not _NUMBER.fullmatch(label):
            board._label = label
        followers = {
            tag.name: tag.following for tag in tags if tag.following and not has_section(tag.name)
        }
        for name, parts in ({"": game.preamble} | followers).items():
            if parts and (comments := _comments(parts)):
                board._comments[name] = comments
        return board


def _check_inherited(tags: list[Tag], game: Game) -> None:
    characters = sum(len(tag.name) + len(tag.value) for tag in tags)
    if len(tags) > MAX_INHERITED_TAGS or characters > MAX_INHERITED_CHARACTERS:
        raise ParseError(
            f"line {(game.tags or game.preamble)[0].line}: with # and ##, a game takes more from "
            f"those before it than the limit of {MAX_INHERITED_TAGS} tags or "
            f"{MAX_INHERITED_CHARACTERS:,} characters"
        )


def _option(tag: Tag | None, options: Mapping[str, str]) -> str | None:
    """What a Dealer or Vulnerable tag says, or None if that is not known."""
    if tag is None or tag.value.strip() in ("", UNKNOWN):
        return None
    option = options.get(tag.value.strip().lower())
    if option is None:
        warn(
            f"line {tag.line}: cannot read {tag.name} {short_repr(tag.value)}, "
            "so the usual one for the board's number is taken"
        )
    return option


def _other_tags(tags: list[Tag]) -> dict[str, str]:
    """The text of each tag that is not an attribute of a Board."""
    lines: dict[str, list[str]] = {}
    noted = "Note"  # The tag to whose section a Note belongs
    for tag in tags:
        is_unknown = tag.value == UNKNOWN and tag.name in MANDATORY_TAGS
        if is_unknown or tag.name.lower() in ARGUMENT_FOR_TAG:
            continue
        section = [part.text for part in tag.following]
        if tag.name == "Note" and noted in lines:
            lines[noted] += [tag_line(tag.name, tag.value), *section]
        elif has_section(tag.name):
            lines[tag.name] = [one_line(tag.value), *section]
        else:
            lines[tag.name] = [tag.value]
        if tag.name in ("Auction", "Play"):
            noted = tag.name
    return {name: "\n".join(texts) for name, texts in lines.items()}


def _comments(parts: list[Comment | SectionLine]) -> str:
    """Stray text becomes a comment. A % line is for the program that wrote it, so is dropped."""
    lines = []
    for part in parts:
        if isinstance(part, SectionLine):
            lines.append("; " + part.text)
        elif not part.text.startswith("%"):
            lines.append(part.text)
    return "\n".join(lines)
