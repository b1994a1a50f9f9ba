"""Makes Boards of the games in a PBN file."""

from __future__ import annotations

import re
from collections.abc import Mapping

from .._support.checks import short_repr
from .._support.errors import warn
from ._board import ARGUMENT_FOR_TAG, DEALERS, VULNERABILITIES, Board
from ._deal import Deal
from ._pbn_games import Game
from ._pbn_text import (
    AS_BEFORE,
    FROM_NOW_ON,
    MANDATORY_TAGS,
    UNKNOWN,
    has_section,
    one_line,
    tag_line,
    usual_spelling,
)
from ._pbn_tokens import Comment, SectionLine, Tag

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
        return tags + [tag for name, tag in self._lasting_tags.items() if name not in names]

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
