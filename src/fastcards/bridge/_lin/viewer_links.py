"""Links to Bridge Base Online's hand viewer, which hold either LIN or a field for each hand."""

from __future__ import annotations

import re
from urllib.parse import parse_qsl

_LINK = re.compile(r"\s*+[^\s?|]*+\?(?P<query>\w++=.*)")
_SEATS = "swne"  # In LIN's order
_DEALER_DIGITS = {seat: str(digit) for digit, seat in enumerate(_SEATS, 1)}
_COMMENT = re.compile(r"\{[^}]*+\}?")
_EXPLANATION = re.compile(r"\(([^)]*+)\)?")
_CARD = re.compile(r"\S(?:10|\S)?")


def lin_of_link(line: str) -> str | None:
    """The LIN that a link stands for, or None if the line is no link to a deal."""
    if not (link := _LINK.match(line)):
        return None
    fields = dict(parse_qsl(link["query"].strip().replace("&amp;", "&")))
    if lin := fields.get("lin", "").strip():
        return "qx||" + lin + "|" * (lin.count("|") % 2)
    if not fields.keys() & set(_SEATS):
        return None

    def field(name: str) -> str:
        return _COMMENT.sub("", fields.get(name, "")).replace("|", "¦")

    dealer = field("d").lower()
    pairs = [
        ("qx", ""),  # It starts a board.
        ("pn", ",".join(field(seat + "n") for seat in _SEATS)),
        ("md", _DEALER_DIGITS.get(dealer[:1], "?" * len(dealer)) + ",".join(map(field, _SEATS))),
        ("ah", field("b")),
        ("mb", _EXPLANATION.sub(r"|an|\1|mb|", field("a"))),
        *(("pc", card) for card in _CARD.findall(field("p"))),
        ("mc", field("c")),
    ]
    if "v" in fields:
        pairs.append(("sv", field("v")))
    return "".join(f"{key}|{value}|" for key, value in pairs)
