"""The chart that `strategy` returns: looked up, printed, shown in a notebook and plotted."""

from __future__ import annotations

from collections.abc import Iterator, Set
from typing import TYPE_CHECKING, Any

from .._core.cards.card import CardLike, Rank
from .._core.cards.collection import Cards
from .._core.cards.hand import Hand
from .._core.support.checks import checked_int
from .._core.support.errors import BadTypeError
from .._core.support.plots import pyplot
from ._rules import Rules
from ._totals import ACE, points_of_card, points_of_hand, total_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_UPCARDS = [*range(2, 11), ACE]
_NAMES = {points: "A" if points == ACE else str(points) for points in _UPCARDS}
_ROWS = {"hard": range(5, 21), "soft": range(13, 21), "pair": _UPCARDS}
_LETTERS = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R"}
_COLORS = {"H": "#f4a6a0", "S": "#fbeea0", "D": "#a8dba8", "P": "#a6c8f0", "R": "#d4d4d4"}
_KEY = (
    "H hit, S stand, D double, P split, R surrender.\n"
    "A small letter is the play if the first is not allowed."
)


class Chart:
    """The best play for each hard total, soft total and pair, against each upcard."""

    def __init__(self, ranked: dict[tuple[str, int], list[list[str]]], rules: Rules) -> None:
        """`ranked` has the plays for each row and upcard, best first."""
        self._ranked, self._rules = ranked, rules
        self._plays: dict[tuple[bytes, int, int], str] = {}

    def play(self, hand: Cards, upcard: CardLike | Rank | int, *, hands: int = 1) -> str:
        """The best legal play, such as "hit". After a split, say how many `hands` there are.

        The first card of a split hand is the one that was split.
        """
        points, shown = points_of_hand(hand), points_of_card(upcard)
        key = points, shown, checked_int(hands, "hands", 1, self._rules.split_hands)
        if (
            hands > 1
            and isinstance(hand, Hand | Set)
            and len(points) == 2
            and points.count(ACE) == 1
        ):
            raise BadTypeError(
                "a set does not show which card was split; give a list, with it first"
            )
        if key not in self._plays:
            total = total_of(sum(points), ACE in points)
            row = "soft" if total.soft else "hard", total.value
            if len(points) == 2 and points[0] == points[1]:
                row = "pair", points[0]
            legal = self._rules._plays(points, hands)
            self._plays[key] = next(play for play in self._ranked[row][shown - 1] if play in legal)
        return self._plays[key]

    def _lines(self) -> Iterator[list[str]]:
        """The cells of each line. Each of the three parts starts with a heading."""
        for kind, rows in _ROWS.items():
            yield [kind, *_NAMES.values()]
            for row in rows:
                name = f"{_NAMES[row]},{_NAMES[row]}" if kind == "pair" else str(row)
                yield [name, *[_code(self._ranked[kind, row][upcard - 1]) for upcard in _UPCARDS]]

    def __repr__(self) -> str:
        lines = [
            "\n" * (name in _ROWS)
            + f"{name:>5}  "
            + " ".join(f"{cell:2}" for cell in cells).rstrip()
            for name, *cells in self._lines()
        ]
        return "\n".join(lines).lstrip("\n") + f"\n\n{_KEY}"

    def _repr_html_(self) -> str:
        rows = ["".join(map(_html_cell, cells)) for cells in self._lines()]
        table = "".join(f"<tr>{row}</tr>" for row in rows)
        return f'<table style="border-collapse:collapse">{table}</table><p>{_KEY}</p>'

    def plot(self, axes: Axes | None = None) -> Figure:
        """Draws the chart, and returns its Matplotlib figure."""
        if axes is None:
            _, axes = pyplot().subplots(figsize=(5, 9), layout="constrained")
        lines = list(self._lines())
        colors = [[_COLORS.get(cell[0], "white") for cell in cells] for cells in lines]
        table = axes.table(lines, colors, cellLoc="center", bbox=(0, 0, 1, 1))  # type: ignore[arg-type]
        table.auto_set_font_size(False)
        for (line, column), cell in table.get_celld().items():
            cell.set_edgecolor("white")
            if not column or lines[line][0] in _ROWS:
                cell.set_text_props(weight="bold")
        axes.set(title="The best play against each upcard", xlabel=_KEY, xticks=[], yticks=[])
        axes.set_frame_on(False)
        return axes.get_figure(root=True)  # type: ignore[return-value]

    def __eq__(self, other: object) -> bool:
        """Two charts are equal if they show the same plays."""
        return repr(self) == repr(other) if isinstance(other, Chart) else NotImplemented

    def __hash__(self) -> int:
        return hash(repr(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._ranked, self._rules)


def _code(plays: list[str]) -> str:
    """Such as "Dh", for double or else hit."""
    best, *others = [_LETTERS[play] for play in plays]
    fallbacks = {"D": "HS", "R": "HSP"}.get(best, "")
    return best + next((letter.lower() for letter in others if letter in fallbacks), "")


def _html_cell(text: str) -> str:
    if color := _COLORS.get(text[0]):
        style = f"background:{color};color:#000;border:1px solid #fff;padding:1px 8px"
        return f'<td style="text-align:center;{style}">{text}</td>'
    return f'<th style="text-align:center;padding:1px 8px">{text}</th>'
