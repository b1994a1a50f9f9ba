"""Reads the boards of a file in Portable Bridge Notation."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..._core.backend.constants import BRIDGE_HAND
from ..._core.support.checks import short_repr
from ..._core.support.errors import BadValueError, CardsError, ParseError, warn
from .._board import ARGUMENT_FOR_TAG, DEALERS, VULNERABILITIES, Board
from .._deal import SEATS, Deal
from .._files import SAMPLE_LENGTH, PathOrFile, guess_kind, is_strict, lines_of, only_boards
from .sections import dealer_of
from .syntax import (
    AS_BEFORE,
    FROM_NOW_ON,
    MANDATORY_TAGS,
    UNKNOWN,
    BlankLine,
    Fault,
    Remark,
    Scanner,
    SectionLine,
    Tag,
    has_section,
    one_line,
    tag_line,
    usual_spelling,
)

_UNKNOWN_VALUES = ("", "?", "-")

_DEAL_TAG = re.compile(r'\[\s*+deal\s*+["“”]', re.IGNORECASE)
_HEADER_LINE = re.compile(r"%\s*+(?:PBN\s++\d|EXPORT\s*+$|.*charset=)", re.IGNORECASE)

_DIAGRAM_HAND = r"(?:[-2-9TJQKAX]*+(?:\.[-2-9TJQKAX]*+){3}|-)"  # An x is any small card.
_DIAGRAM = re.compile(rf"[NESW]:\s*+(?P<hands>{_DIAGRAM_HAND}(?:\s++{_DIAGRAM_HAND}){{3}})")
_RANK = re.compile("[2-9TJQKA]")
_MOST_OF_A_DEAL = 0.75


def read_pbn(
    path: PathOrFile, *, encoding: str | None = None, errors: str = "strict"
) -> Iterator[Board]:
    """Yields the boards of a PBN file. With `errors="skip"`, a bad board is passed over."""
    strict = is_strict(errors)
    yield from only_boards(pbn_items(lines_of(path, encoding)), strict)


def pbn_items(lines: Iterator[tuple[int, str]]) -> Iterator[Board | ParseError | str]:
    """Each board, the error of each bad one, and as PBN text whatever no Board holds."""
    maker = BoardMaker()
    for game in _games_if_pbn(lines):
        tags = maker.tags_of(game)
        try:
            board = maker.board(game, tags)
        except ParseError as error:
            maker.skip(game)
            yield error
            continue
        if rest := _lines_beside_board(game) if board is not None else _lines_of_game(game, tags):
            yield "\n".join(rest)
        if board is not None:
            yield board


def _lines_beside_board(game: Game) -> list[str]:
    """The % lines, but for those that say how this very file was written."""
    parts = game.preamble + [part for tag in game.tags for part in tag.following]
    return [part.text for part in parts if part.text.startswith("%") and not _is_header(part)]


def _lines_of_game(game: Game, tags: list[Tag]) -> list[str]:
    """For a game with no deal, such as a page of a lesson, or the comments that end a file."""
    lines = [part.text for part in game.preamble if not _is_header(part)]
    for tag in tags if game.tags else []:
        lines += [tag_line(tag.name, tag.value), *(part.text for part in tag.following)]
    return lines


def _is_header(part: Remark) -> bool:
    return bool(_HEADER_LINE.match(part.text))


def _deal(tag: Tag) -> Deal | None:
    """None if it has no cards, or is a diagram."""
    try:
        deal = Deal.from_pbn(tag.value)
    except CardsError as error:
        if _is_diagram(tag.value.strip()):
            warn(f"line {tag.line}: {short_repr(tag.value)} is a diagram, and is passed over")
            return None
        token = error.token if isinstance(error, ParseError) else tag.value
        raise ParseError(f"line {tag.line}: {error}", token) from None
    return deal if any(deal._masks) else None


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

    def is_of_another_kind() -> bool:
        return not _DEAL_TAG.search(sample) and guess_kind(sample) is not None

    has_tag = has_deal = False
    try:
        for game in games(sampled_lines()):
            has_tag = has_tag or bool(game.tags)
            has_deal = has_deal or any(tag.is_deal for tag in game.tags)
            # What is a fault in PBN, such as an unclosed brace, may be usual in another kind.
            if not has_tag and is_of_another_kind():
                break
            yield game
    except ParseError:
        if has_tag or not is_of_another_kind():
            raise
    # With tags but no deals it is still PBN, unless the text around the tags says otherwise.
    if has_deal or not first_text or (has_tag and not is_of_another_kind()):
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

    Comments between games go with the next. A fault that stands alone is a game with no tags.
    """

    preamble: list[Remark]
    tags: list[Tag]


def games(lines: Iterator[tuple[int, str]]) -> Iterator[Game]:
    """The games in numbered lines. What was read before a fault is given before its error."""
    builder = _GameBuilder()
    try:
        for token in Scanner(lines):
            if not isinstance(token, BlankLine):
                yield from builder.add(token)
            elif builder.has_begun:
                yield from builder.finish()
                builder = _GameBuilder()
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
        self.has_begun = False  # Comments alone begin no game.
        self._blank_lines_are_missing = False
        self._start_game()

    def _start_game(self) -> None:
        self._game = Game([], [])
        self._names: set[str] = set()
        self._repeats: list[int] = []  # The indexes of tags that repeat a name, after the deal
        self._deal_count = 0
        self._token_count = 0

    def add(self, token: Tag | Remark) -> list[Game]:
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
            self.has_begun |= isinstance(token, Fault)
            return []
        self.has_begun = True
        name = token.name.lower()
        # A game may have any number of Note tags.
        if self._deal_count and name in self._names and name != "note":
            self._repeats.append(len(tags))
        self._names.add(name)
        tags.append(token)
        if name == "deal":
            self._deal_count += 1
        return self._split() if self._deal_count > 1 and self._holds_two_games() else []

    def _holds_two_games(self) -> bool:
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
_OF_THE_BOARD = ("Board", "Dealer", "Vulnerable")
_OF_A_TABLE = (*SEATS, "Auction", "Play", "Contract", "Result")
_NEVER_TWICE = {name.lower() for name in ("Deal", *_OF_THE_BOARD, *_OF_A_TABLE)}


class BoardMaker:
    """Is given each game in turn, with or without a deal, since values pass from game to game."""

    def __init__(self) -> None:
        self._count = 0
        self._last_board: Board | None = None
        self._unused_tags: dict[str, Tag] = {}  # Of _OF_THE_BOARD, in games since the last Deal tag
        # These two are keyed by the tag's name in lower case.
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
                value = self._last_values.get(name, AS_BEFORE if tag.is_deal else UNKNOWN)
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

    def skip(self, game: Game) -> None:
        """After a bad game. It keeps its place, but no later game may take its deal."""
        self._count += any(tag.is_deal or tag.name.lower() == "board" for tag in game.tags)
        self._last_board = None
        self._unused_tags = {}
        self._last_values |= dict.fromkeys(ARGUMENT_FOR_TAG, UNKNOWN)

    def board(self, game: Game, tags: list[Tag]) -> Board | None:
        """None for a game with no deal. `tags` are those from `tags_of`."""
        _check_game(game)
        by_name = {tag.name: tag for tag in tags}
        if self._last_board is not None and _is_played_again(self._last_board, game, by_name):
            last = self._last_board
            board = _board(last, last.number, tags, last.dealer, last.vulnerable)
            board._label = last._label
        elif (deal := self._new_deal(by_name)) is not None:
            label = by_name["Board"].value.strip() if "Board" in by_name else ""
            digits = _NUMBER.search(label)
            board = _board(deal, int(digits[0]) if digits else self._count + 1, tags)
            if label != UNKNOWN and not _NUMBER.fullmatch(label):
                board._label = label
            self._count += 1
        else:
            if "Deal" in by_name or "Board" in by_name:
                self._last_board = None
            return None
        self._last_board = board
        followers = {
            tag.name: tag.following for tag in tags if tag.following and not has_section(tag.name)
        }
        for name, parts in ({"": game.preamble} | followers).items():
            if parts and (comments := _comments(parts)):
                board._comments[name] = comments
        return board

    def _new_deal(self, by_name: dict[str, Tag]) -> Deal | None:
        """Refuses a deal that a blank line has parted from its number, dealer or vulnerability."""
        tag = by_name.get("Deal")
        if tag is None:
            for name in _OF_THE_BOARD:
                if _known(by_name, name):
                    self._unused_tags[name] = by_name[name]
            return None
        unused, self._unused_tags = self._unused_tags, {}
        parted = [unused[name] for name in unused if name not in by_name]
        if parted and not ("Board" in unused and "Board" in by_name):  # If so, they are two boards.
            raise _split_game(parted[0])
        if tag.value == AS_BEFORE:
            raise ParseError(f"line {tag.line}: # means the deal before, but there is none", "#")
        return _deal(tag) if _known(by_name, "Deal") else None


def _known(by_name: Mapping[str, Tag], name: str) -> str:
    """The value of a tag, or "" if it is missing or unknown."""
    value = by_name[name].value.strip() if name in by_name else ""
    return "" if value in _UNKNOWN_VALUES else value


def _split_game(tag: Tag) -> ParseError:
    return ParseError(
        f"line {tag.line}: a blank line parts this {tag.name} tag from its Deal tag; "
        "remove it, or give each game a Deal tag"
    )


def _check_game(game: Game) -> None:
    """Raises the scanner's first fault, and refuses two tags that disagree."""
    for part in game.preamble + [part for tag in game.tags for part in tag.following]:
        if isinstance(part, Fault):
            raise part.error()
    first_tags: dict[str, Tag] = {}
    for tag in game.tags:
        first = first_tags.setdefault(tag.name.lower(), tag)
        if first is tag or tag.name.lower() not in _NEVER_TWICE:
            continue
        if tag.value != first.value or has_section(usual_spelling(tag.name)):
            raise ParseError(
                f"line {tag.line}: this game has another {tag.name} tag at line {first.line}; "
                "remove one, or put a blank line between the games"
            )


def _is_played_again(last: Board, game: Game, by_name: dict[str, Tag]) -> bool:
    """Whether the game is the last board at another table, as in a teams match."""
    label = _known(by_name, "Board")
    if label not in ("", last._label or str(last.number)):
        return False
    if _known(by_name, "Deal"):
        return any(tag.is_deal and tag.value == AS_BEFORE for tag in game.tags)
    played = [name for name in _OF_A_TABLE if _known(by_name, name)]
    if label or not played:
        return bool(played)
    if "Deal" in by_name:  # It says that the deal is unknown.
        return False
    if by_name.keys().isdisjoint([*SEATS, "Room", *last.tags]):  # It only adds to the last game.
        raise _split_game(by_name[played[0]])
    return True


def _board(
    deal: Deal,
    number: int,
    tags: list[Tag],
    dealer: str | None = None,
    vulnerable: str | None = None,
) -> Board:
    """`dealer` and `vulnerable` hold unless the tags give others."""
    for tag in tags:
        if tag.name == "Dealer":
            dealer = _option(tag, DEALERS, "N, E, S or W") or dealer
        elif tag.name == "Vulnerable":
            vulnerable = _option(tag, VULNERABILITIES, "None, NS, EW or All") or vulnerable
    other_tags = _other_tags(tags)
    try:
        dealer = dealer_of(other_tags.get("Auction", ""), dealer)
    except BadValueError as error:
        line = next(tag.line for tag in tags if tag.name == "Auction")
        raise ParseError(f"line {line}: {error}") from None
    board = Board(deal, number, dealer=dealer, vulnerable=vulnerable)
    board._tags = other_tags
    return board


def _check_inherited(tags: list[Tag], game: Game) -> None:
    characters = sum(len(tag.name) + len(tag.value) for tag in tags)
    if len(tags) > MAX_INHERITED_TAGS or characters > MAX_INHERITED_CHARACTERS:
        raise ParseError(
            f"line {(game.tags or game.preamble)[0].line}: with # and ##, a game takes more from "
            f"those before it than the limit of {MAX_INHERITED_TAGS} tags or "
            f"{MAX_INHERITED_CHARACTERS:,} characters"
        )


def _option(tag: Tag, options: Mapping[str, str], usual: str) -> str | None:
    """What a Dealer or Vulnerable tag says, or None if that is not known."""
    value = tag.value.strip().lower()
    if value not in options and value not in _UNKNOWN_VALUES:
        raise ParseError(
            f"line {tag.line}: {tag.name} is {usual}, not {short_repr(tag.value)}", tag.value
        )
    return options.get(value)


def _other_tags(tags: list[Tag]) -> dict[str, str]:
    """The text of each tag that is not an attribute of a Board."""
    lines: dict[str, list[str]] = {}
    noted = "Note"  # The tag to whose section a Note belongs
    for tag in tags:
        is_unknown = tag.value == UNKNOWN and tag.name in MANDATORY_TAGS
        if is_unknown or tag.name.lower() in ARGUMENT_FOR_TAG:
            continue
        if not has_section(tag.name):
            lines[tag.name] = [tag.value]
            continue
        section = [part.text for part in tag.following]
        if tag.name == "Note" and noted in lines:
            lines[noted] += [tag_line(tag.name, tag.value), *section]
        else:
            lines[tag.name] = [one_line(tag.value), *section]
        if tag.name in ("Auction", "Play"):
            noted = tag.name
    return {name: "\n".join(texts) for name, texts in lines.items()}


def _comments(parts: list[Remark]) -> str:
    """Stray text becomes a comment. A % line is for the program that wrote it, so is dropped."""
    lines = []
    for part in parts:
        if isinstance(part, SectionLine):
            lines.append("; " + part.text)
        elif not part.text.startswith("%"):
            lines.append(part.text)
    return "\n".join(lines)
