"""The functions that add up points for cards, and the statements that change their points."""

from __future__ import annotations

from .tokens import END, NUMBER, Tokens
from .words import SUIT_SIZE

Scale = tuple[int, ...]
"""The points for each rank, from the ace down. Ranks that are left out have none."""

_ALTERNATE_COUNTS = {  # These are also pt0 to pt9, in this order.
    "tens": (0, 0, 0, 0, 1),
    "jacks": (0, 0, 0, 1),
    "queens": (0, 0, 1),
    "kings": (0, 1),
    "aces": (1,),
    "top2": (1, 1),
    "top3": (1, 1, 1),
    "top4": (1, 1, 1, 1),
    "top5": (1, 1, 1, 1, 1),
    "c13": (6, 4, 2, 1),
}
_USUAL_SCALES = {"hcps": (4, 3, 2, 1), "controls": (2, 1), **_ALTERNATE_COUNTS}

SCALE_NAMES = {
    **{name: name for name in _USUAL_SCALES},
    **{name.removesuffix("s"): name for name in _USUAL_SCALES},
    **{f"pt{number}": name for number, name in enumerate(_ALTERNATE_COUNTS)},
}
"""For each way to write one of these functions, the name of its scale."""

SCALE_STATEMENTS = ("pointcount", "altcount")


def read_scales(tokens: Tokens) -> dict[str, Scale]:
    """The scales of a whole script. They are read first, as they hold for the lines above too."""
    scales: dict[str, Scale] = dict(_USUAL_SCALES)
    if not tokens.has_any(SCALE_STATEMENTS):
        return scales
    while tokens.peek().kind != END:
        if tokens.peek().text in SCALE_STATEMENTS and tokens.peek_second().text != "=":
            name, scale = read_scale_statement(tokens)
            scales[name] = scale
        else:
            tokens.take()
    tokens.rewind()
    return scales


def read_scale_statement(tokens: Tokens) -> tuple[str, Scale]:
    """Reads a `pointcount` or an `altcount`. Returns the name of the scale, and its new points."""
    name = "hcps"
    if tokens.take().text == "altcount":
        token = tokens.peek()
        number = tokens.take_number()
        if number >= len(_ALTERNATE_COUNTS):
            raise tokens.error(token, "the alternate counts are numbered from 0 to 9")
        name = SCALE_NAMES[f"pt{number}"]
    points: list[int] = []
    while tokens.peek().kind == NUMBER or tokens.peek().text == "-":
        if len(points) == SUIT_SIZE:
            raise tokens.error(tokens.peek(), f"there are only {SUIT_SIZE} ranks to give points to")
        points.append(tokens.take_signed_number())
    return name, tuple(points)
