"""Pictures of cards, as SVG.

Each shape is a path, written out wherever it is used. So a picture needs no font, and has no ids
or style sheet to clash with those of a page, and no <use> for a sanitizer to remove.
"""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import islice

from ..backend.constants import MAX_CARDS
from ..support.checks import check_count, counted_out
from ..support.public import PACKAGE, publish
from ..text.notation import BLACK_JOKER, RED_JOKER
from .card import CARDS, Card, CardLike, Rank, Suit, code_of
from .collection import Collection, cards_of, codes_of

Row = list[Card | None]

# Shapes. A card is 100 by 140, with (0, 0) at its centre and y running down.

CELL_WIDTH, CELL_HEIGHT = 106, 146  # a card and its margin
PIXELS_PER_UNIT = 0.75

INKS = {"red": "#c4161c", "black": "#1a1a1a"}
PAPER, EDGE, GOLD, CREAM, BLUE = "#fff", "#888", "#e5ac2c", "#fdf3dc", "#27508f"

OUTLINE = "M-43-70h86q7 0 7 7v126q0 7-7 7h-86q-7 0-7-7v-126q0-7 7-7z"
BACK_PANEL = "M-44-64h88v128h-88z"
BACK_PATTERN = "M-39-59h78v118h-78zM0-59L39 0 0 59-39 0zM0-41L27 0 0 41-27 0zM0-23L15 0 0 23-15 0z"

# These are 20 high, about (0, 0).
SUIT_SHAPES = {
    Suit.CLUBS: "M-4 10Q-1 8-1 3.5A4.6 4.6 0 1 1-3.6-2.6A4.6 4.6 0 1 1 3.6-2.6"
    "A4.6 4.6 0 1 1 1 3.5Q1 8 4 10z",
    Suit.DIAMONDS: "M0-10Q3-5 8 0Q3 5 0 10Q-3 5-8 0Q-3-5 0-10z",
    Suit.HEARTS: "M0 10C-3 5-9 1-9-4C-9-11-1-11 0-5C1-11 9-11 9-4C9 1 3 5 0 10z",
    Suit.SPADES: "M0-10C3-5 9-2 9 2C9 7 3 8 1 4Q1 8 4 10H-4Q-1 8-1 4C-3 8-9 7-9 2C-9-2-3-5 0-10z",
}
STAR = "M0-10L2.5-3H9L4 2 6 9 0 5-6 9-4 2-9-3H-2.5z"

# These are the lines of a pen, 18 high, about (0, 0).
ACE_STROKES = "M-6 9L0-9 6 9M-4 4H4"
RANK_STROKES = {
    Rank.LOW_ACE: ACE_STROKES,
    Rank.TWO: "M-5-5C-5-10 5-11 5-4C5 0-4 4-5 9H5",
    Rank.THREE: "M-5-9H5L-1-2C7-2 7 9 0 9Q-4 9-5 6",
    Rank.FOUR: "M3 9V-9L-6 4H6",
    Rank.FIVE: "M5-9H-4L-5-1C7-6 8 9 0 9Q-4 9-5 6",
    Rank.SIX: "M3-9Q-5-9-5 3C-5 11 5 11 5 3C5-3-4-3-5 3",
    Rank.SEVEN: "M-5-9H5Q0-1-1 9",
    Rank.EIGHT: "M0-1C-6-1-6-9 0-9S6-1 0-1C-7-1-7 9 0 9S7-1 0-1z",
    Rank.NINE: "M-3 9Q5 9 5-3C5-11-5-11-5-3C-5 3 4 3 5-3",
    Rank.TEN: "M-6-9V9M-1-5A4 4 0 0 1 7-5V5A4 4 0 0 1-1 5z",
    Rank.JACK: "M4-9V4C4 11-5 10-5 4",
    Rank.QUEEN: "M-5-4A5 5 0 0 1 5-4V4A5 5 0 0 1-5 4zM1 4L7 10",
    Rank.KING: "M-5-9V9M5-9L-5 3M-1-1L6 9",
    Rank.ACE: ACE_STROKES,
}

# The upper half of a court card, which the lower half repeats upside down
COURT_PANEL = "M-27-58h54v116h-54z"
ROBE = "M-24 1Q-24-20-8-21H8Q24-20 24 1z"
HEAD = "M-9-38V-28A9 9 0 0 0 9-28V-38z"
EYES = "M-4-32v1M4-32v1"
HAIR = {
    Rank.JACK: "M-9-38Q-13-32-12-26H-9zM9-38Q13-32 12-26H9z",
    Rank.QUEEN: "M-9-38Q-14-34-17-18Q-8-17-8-24zM9-38Q14-34 17-18Q8-17 8-24z",
    Rank.KING: "M-9-30Q-12-20 0-15Q12-20 9-30Q6-24 0-26Q-6-24-9-30z",
}
HATS = {
    Rank.JACK: "M-11-37Q-20-47-2-47H4Q8-55 19-54Q16-47 10-45Q14-42 11-37z",
    Rank.QUEEN: "M-9-37L-13-46Q-7-43-5-44L0-52 5-44Q7-43 13-46L9-37z",
    Rank.KING: "M-11-37L-16-53-7-45 0-55 7-45 16-53 11-37z",
}

JESTER_CAP = (
    "M-16 4Q-16-12-27-6Q-24-28-8-16Q-8-30 0-38Q8-30 8-16Q24-28 27-6Q16-12 16 4z"
    "M-16 20L-24 38-9 33 0 45 9 33 24 38 16 20z"
)
JESTER_HEAD = "M-14 4V14A14 14 0 0 0 14 14V4z"
JESTER_SMILE = "M-6 11v1M6 11v1M-6 18Q0 25 6 18"
JESTER_BELLS = "M-27-4h0M0-40h0M27-4h0"

# The pips of each rank, as {the y of a line: how many pips are on it}
PIP_LINES = {
    Rank.LOW_ACE: {0: 1},
    Rank.TWO: {-42: 1, 42: 1},
    Rank.THREE: {-42: 1, 0: 1, 42: 1},
    Rank.FOUR: {-42: 2, 42: 2},
    Rank.FIVE: {-42: 2, 0: 1, 42: 2},
    Rank.SIX: {-42: 2, 0: 2, 42: 2},
    Rank.SEVEN: {-42: 2, -21: 1, 0: 2, 42: 2},
    Rank.EIGHT: {-42: 2, -21: 1, 0: 2, 21: 1, 42: 2},
    Rank.NINE: {-42: 2, -14: 2, 0: 1, 14: 2, 42: 2},
    Rank.TEN: {-42: 2, -28: 1, -14: 2, 14: 2, 28: 1, 42: 2},
}
PIP_COLUMNS = {1: (0,), 2: (-18, 18)}  # the x of each pip, by how many are on its line


# A row of cards


def svg(cards: CardLike | Iterable[CardLike | None] | None) -> str:
    """A row of cards as the text of an SVG picture. None is a card face down."""
    row = _read_row(cards)
    width = CELL_WIDTH * len(row)
    cells = "".join(
        _placed(_drawing(card), CELL_WIDTH * place + CELL_WIDTH // 2, CELL_HEIGHT // 2) + "\n"
        for place, card in enumerate(row)
    )
    picture = Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {CELL_HEIGHT}"'
        f' width="{width * PIXELS_PER_UNIT}" height="{CELL_HEIGHT * PIXELS_PER_UNIT}"'
        f' style="max-width:100%;height:auto" role="group">\n{cells}</svg>'
    )
    picture._row = row
    return picture


class Picture(str):
    """The text of an SVG, which notebooks and HTML templates know to be a picture."""

    _row: Row

    def _repr_svg_(self) -> str:
        return str(self)

    __html__ = _repr_svg_

    def _repr_html_(self) -> str:
        """Jupyter leaves SVG out of a notebook that is not trusted, but shows an <img>."""
        names = ", ".join(map(_name, self._row))
        source = "data:image/svg+xml;base64," + b64encode(self.encode()).decode()
        return f'<img alt="{names}" style="max-width:100%" src="{source}">'

    def __reduce__(self) -> tuple[Callable[[Row], str], tuple[Row]]:
        return svg, (self._row,)


def _read_row(cards: object) -> Row:
    if cards is None:
        return [None]
    if isinstance(cards, Mapping):
        cards = counted_out(cards)
    if isinstance(cards, str | bytes | bytearray | Collection) or not isinstance(cards, Iterable):
        return [*cards_of(codes_of(cards))]  # No None can be among these.
    row = [None if card is None else CARDS[code_of(card)] for card in islice(cards, MAX_CARDS + 1)]
    check_count(len(row))
    return row


def _name(card: Card | None) -> str:
    return "face-down card" if card is None else card.name


# One card


@cache
def _drawing(card: Card | None) -> str:
    name = _name(card)
    blank = _filled(OUTLINE, PAPER) + _stroked(OUTLINE, EDGE, 1.5)
    design = _back() if card is None else _face(card)
    # Screen readers speak the label, and a pointer brings up the title.
    return (
        f'<g role="img" aria-label="{name}" stroke="none"><title>{name}</title>{blank}{design}</g>'
    )


def _back() -> str:
    return _filled(BACK_PANEL, BLUE) + _stroked(BACK_PATTERN, PAPER, 1.5)


def _face(card: Card) -> str:
    ink = INKS[card.color]
    pip = _filled(SUIT_SHAPES[card.suit], ink)
    if card.is_joker:
        middle = _jester(ink)
    elif card.rank in HATS:
        middle = _court(card, ink)
    elif card.rank is Rank.ACE:
        middle = _placed(pip, 0, 0, scale=2.6)
    else:
        middle = "".join(
            _placed(pip, x, y, scale=0.92, upside_down=y > 0)
            for y, count in PIP_LINES[card.rank].items()
            for x in PIP_COLUMNS[count]
        )
    corner = _placed(_rank_mark(card.rank, ink), -38, -55)
    if card.code not in (BLACK_JOKER, RED_JOKER):  # The other jokers differ only by suit.
        corner += _placed(pip, -38, -34, scale=0.7)
    return middle + _both_ways_up(corner)


def _rank_mark(rank: Rank, ink: str) -> str:
    if rank is Rank.HIGH_JOKER:
        return _filled(STAR, ink)
    if rank is Rank.LOW_JOKER:
        return _stroked(STAR, ink, 1.5)
    return _stroked(RANK_STROKES[rank], ink, 2.8)


def _court(card: Card, ink: str) -> str:
    figure = (
        _filled(ROBE, ink)
        + _filled(HEAD, PAPER)
        + _stroked(HEAD, ink, 1)
        + _stroked(EYES, ink, 2)
        + _filled(HAIR[card.rank], EDGE)
        + _filled(HATS[card.rank], GOLD)
        + _placed(_filled(SUIT_SHAPES[card.suit], PAPER), -12, -8, scale=0.6)
    )
    return _filled(COURT_PANEL, CREAM) + _stroked(COURT_PANEL, GOLD, 1) + _both_ways_up(figure)


def _jester(ink: str) -> str:
    return (
        _filled(JESTER_CAP, ink)
        + _filled(JESTER_HEAD, CREAM)
        + _stroked(JESTER_HEAD + JESTER_SMILE, ink, 2)
        + _stroked(JESTER_BELLS, GOLD, 8)
    )


# SVG's elements


def _filled(path: str, color: str) -> str:
    return f'<path d="{path}" fill="{color}"/>'


def _stroked(path: str, color: str, width: float) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}"'
        ' stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _placed(drawing: str, x: int, y: int, *, scale: float = 1, upside_down: bool = False) -> str:
    transform = f"translate({x} {y})"
    if scale != 1:
        transform += f" scale({scale})"
    if upside_down:
        transform += " rotate(180)"
    return f'<g transform="{transform}">{drawing}</g>'


def _both_ways_up(drawing: str) -> str:
    return drawing + _placed(drawing, 0, 0, upside_down=True)


publish(PACKAGE, svg)
