"""Turns a board's tags with its cards. What names a seat turns too, or is dropped."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ._analysis_tags import result_table, tricks_in
from ._deal import SEAT_LETTERS, SEATS

# The names of tags are in lower case here.
_WITHOUT_SEATS = {
    *("event", "site", "date", "scoring", "contract", "annotator", "competition", "generator"),
    *("eventdate", "eventsponsor", "hometeam", "visitteam", "round", "section", "stage", "table"),
}
"""A seat's name in one of these is a chance, as in "North London Pairs"."""
_OF_SEAT_LETTERS = {
    *("declarer", "hidden", "result", "optimumscore", "parcontract"),
    *("score", "scoreimp", "scoremp", "scorepercentage"),
}
_OF_TRICKS = {"optimumresulttable", "doubledummytricks"}
_OF_SEATS_BY_POSITION = {"ability", "minimax", "dealid", "scorerubber", "scorerubberhistory"}

_SEAT_IN_NAME = re.compile(
    r"(?i:^(?:north|east|south|west)(?=$|na$|type$))|(?:(?<![A-Z])|(?<=^PAIR))(?:NS|EW)$"
)
_SEAT_LETTERS = re.compile(r"(?<![^\s^;,])[NESW]{1,4}(?![A-Z])", re.IGNORECASE)
_SEAT_IN_PROSE = re.compile(r"(?i:\b(?:north|east|south|west)\b)|\b(?:N[-/]?S|E[-/]?W)\b")
_SEAT_IN_DATA = re.compile(rf"{_SEAT_IN_PROSE.pattern}|\b[NESW]\b")
_NORTH_SOUTH_SCORE = re.compile(r"(;\s*+)([-+]?[0-9]{1,5})(?=\s*+$)")
"""In "EW 3N; -430" the score is North-South's, whoever declares. In "EW 430" it is East-West's."""
_NOTE_OR_COMMENT = re.compile(r'(?P<note>\[\s*note\s*"\d*:?).*|\{[^}]*\}?|;.*', re.IGNORECASE)


def turned_seats(letters: str, turns: int) -> str:
    """Each seat's letter, so many places clockwise. A side is always NS or EW."""
    turned = "".join(
        SEAT_LETTERS[(SEAT_LETTERS.index(letter) + turns) % len(SEATS)]
        for letter in letters.upper()
    )
    return turned[::-1] if turned in ("SN", "WE") else turned


def turned_tags(tags: Mapping[str, str], turns: int) -> dict[str, str]:
    turned = {}
    for name, text in tags.items():
        if (value := _turned_value(name, text, turns)) is not None:
            turned[_turned_name(name, turns)] = value
    if tricks := tricks_in(tags):
        turned["OptimumResultTable"] = result_table(
            {(turned_seats(seat, turns), strain): won for (seat, strain), won in tricks.items()}
        )
    return turned


def turned_comments(comments: Mapping[str, str], turns: int) -> dict[str, str]:
    """Comments are held by the tag that they follow. Prose is never rewritten."""
    return {
        _turned_name(name, turns): text
        for name, text in comments.items()
        if not _SEAT_IN_PROSE.search(text)
    }


def _turned_name(name: str, turns: int) -> str:
    """For tags such as North, NorthType and PairNS."""

    def turned(found: re.Match[str]) -> str:
        if found[0] in ("NS", "EW"):
            return turned_seats(found[0], turns)
        return SEATS[SEAT_LETTERS.index(turned_seats(found[0][0], turns))]

    return _SEAT_IN_NAME.sub(turned, name)


def _turned_value(name: str, text: str, turns: int) -> str | None:
    """None for a tag that has to be dropped."""
    kind = name.lower()
    if kind in _WITHOUT_SEATS or _SEAT_IN_NAME.search(name):
        return text
    if kind in ("auction", "play"):
        first_seat, line_end, section = text.partition("\n")
        section = _NOTE_OR_COMMENT.sub(_unless_it_names_a_seat, section)
        return _turned_letters(first_seat, turns) + line_end + section
    if kind in _OF_SEAT_LETTERS:
        # The letters would turn, but not a spelling such as North or N-S.
        is_spelled_out = any(len(word) > len("NS") for word in _SEAT_IN_PROSE.findall(text))
        if turns % 2:
            text = _NORTH_SOUTH_SCORE.sub(lambda score: f"{score[1]}{-int(score[2])}", text)
        return None if is_spelled_out else _turned_letters(text, turns)
    if kind == "room":  # It says which team sits North-South.
        return None if turns % 2 else text
    if kind in _OF_TRICKS or kind in _OF_SEATS_BY_POSITION or kind.endswith("table"):
        return None
    words_of_name = re.sub("(?<=[a-z])(?=[A-Z])|_", " ", name)
    return None if _SEAT_IN_DATA.search(f"{words_of_name} {text}") else text


def _turned_letters(text: str, turns: int) -> str:
    return _SEAT_LETTERS.sub(lambda found: turned_seats(found[0], turns), text)


def _unless_it_names_a_seat(remark: re.Match[str]) -> str:
    """A note keeps its number, to which a call refers."""
    if not _SEAT_IN_PROSE.search(remark[0]):
        return remark[0]
    return remark["note"] + '"]' if remark["note"] else ""
