"""The equity of each hand by itself: for the hands of a range, or for arrays of situations."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product
from math import isnan
from typing import TYPE_CHECKING, Any, NamedTuple

from .._core.cards.collection import Cards
from .._core.cards.hand import Hand, hand_of, mask_of
from .._core.support import parallel
from .._core.support.errors import BadValueError, CardsError, ImpossibleDealError
from .._core.text.notation import RANK_LETTERS
from ._backend.records import ACE, RANKS_PER_SUIT, Game, Player
from ._range_text import name_of_hand
from ._ranges import Range, read_player, refuse_range_as_key
from ._sweep import count_showdowns, live_hands, two_card_game
from ._table import remove_blocked_hands, set_table

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from numpy import float64
    from numpy.typing import ArrayLike, NDArray


class HandEquities(Mapping[Hand, float]):
    """What `hand_equities` returns: a read-only mapping of each Hand to its equity."""

    __slots__ = ("_board", "_equities", "_showdowns")

    def __init__(self, equities: dict[int, float], showdowns: dict[int, int], board: int) -> None:
        """Both dicts are by mask. A hand's showdowns, weighted, are its share in any average."""
        self._equities = equities
        self._showdowns = showdowns
        self._board = board

    def __getitem__(self, cards: Cards) -> float:
        try:
            return self._equities[mask_of(cards)]
        except KeyError:
            raise KeyError(cards) from None
        except CardsError:
            refuse_range_as_key(cards)
            raise KeyError(cards) from None

    def __iter__(self) -> Iterator[Hand]:
        return map(hand_of, self._equities)

    def __len__(self) -> int:
        return len(self._equities)

    def _by_cell(self) -> dict[Cell, float]:
        pots: dict[Cell, float] = defaultdict(float)
        showdowns: dict[Cell, int] = defaultdict(int)
        for hole, equity in self._equities.items():
            cell = cell_of(hole)
            pots[cell] += equity * self._showdowns[hole]
            showdowns[cell] += self._showdowns[hole]
        return {cell: pot / showdowns[cell] for cell, pot in pots.items()}

    def grid(self) -> NDArray[float64]:
        """The 13 x 13 chart, aces first, with suited hands above the diagonal; NaN for no hand."""
        from .._core.cards.arrays import np

        grid = np.full((CELLS_PER_SIDE, CELLS_PER_SIDE), np.nan)
        for cell, equity in self._by_cell().items():
            grid[cell] = equity
        return grid

    def plot(self, axes: Axes | None = None) -> Figure:
        """Draws the 13 x 13 chart, and returns its Matplotlib figure."""
        return draw_chart(self.grid(), self._title(), axes)

    def _title(self) -> str:
        if not self._board:
            return "Equity before the flop"
        return "Equity on " + " ".join(_high_to_low(self._board))

    def __str__(self) -> str:
        """A line for each hand, best first."""
        lines = ["hand  class   equity"]
        for hole in sorted(self._equities, key=lambda hole: (-self._equities[hole], -hole)):
            name = name_of_hand(hole)
            lines.append(f"{name}  {cell_name(cell_of(hole)):5}  {self._equities[hole]:7.2%}")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<{self._title()}, for {len(self):,} {'hand' if len(self) == 1 else 'hands'}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._equities, self._showdowns, self._board)


def _high_to_low(mask: int) -> list[str]:
    cards = sorted(hand_of(mask), key=lambda card: (card.rank, card.suit), reverse=True)
    return [str(card) for card in cards]


def hand_equities(
    range: Range | Cards,
    versus: Range | Cards = "random",
    board: Cards = "",
    dead: Cards = "",
    *,
    game: str = "holdem",
    threads: int | None = None,
) -> HandEquities:
    """The exact equity of each hand of `range` against one opponent.

    A hand is left out if it cannot be dealt: it needs a known card, or blocks all of `versus`.
    """
    rules = two_card_game(game, "hand_equities")
    threads = parallel.check_threads(threads)
    players = [read_player(range, rules), _read_opponent(versus, rules, "hand_equities")]
    table = set_table(len(players), mask_of(board), mask_of(dead), rules)
    player, opponent = remove_blocked_hands(table, players)
    hands = live_hands(table, player)
    counts = count_showdowns(table, hands, opponent, threads)

    equities, showdowns = {}, {}
    weights = player.weights or [1] * len(hands)
    for hole, weight, wins, ties, total in zip(hands, weights, *counts, strict=True):
        if total:
            equities[hole] = (2 * wins + ties) / (2 * total)
            showdowns[hole] = weight * total
    if not equities:
        raise ImpossibleDealError("the ranges block each other, and leave no legal deal")
    return HandEquities(equities, showdowns, table.board)


def equity_many(
    holes: ArrayLike | Cards,
    boards: ArrayLike | Cards,
    versus: Range | Cards = "random",
    dead: Cards = "",
    *,
    game: str = "holdem",
    threads: int | None = None,
) -> NDArray[float64]:
    """The exact equity of each mask of hole cards on its board, against one opponent.

    The arrays are broadcast together, and text or a Hand serves for all rows.
    A row whose cards block all of `versus` gets NaN.
    """
    from ._situations import equities_of  # This needs NumPy.

    rules = two_card_game(game, "equity_many")
    threads = parallel.check_threads(threads)
    opponent = _read_opponent(versus, rules, "equity_many")
    return equities_of(holes, boards, opponent, mask_of(dead), rules, threads)


def _read_opponent(versus: Range | Cards, game: Game, call: str) -> Player:
    """A list may be the two cards of one hand, but not several players, as it is for `equity`."""
    try:
        return read_player(versus, game)
    except CardsError:
        if isinstance(versus, list | tuple) and any(_is_player(item, game) for item in versus[:2]):
            raise BadValueError(
                f"{call} takes one opponent, not a list of them. Give one range, such as "
                '"QQ, JJ", or use poker.equity for several opponents'
            ) from None
        raise


def _is_player(item: Any, game: Game) -> bool:
    try:
        read_player(item, game)
    except CardsError:
        return False
    return True


# The chart ----------------------------------------------------------------------------------------
# The 13 x 13 chart of starting hands: aces first, with suited hands above the diagonal.


CELLS_PER_SIDE = RANKS_PER_SUIT

_FIGURE_INCHES = (8, 7)
_LABEL_POINTS = 7
_EMPTY_COLOR = "0.85"
_EMPTY_LABEL_COLOR = "0.45"
_DARK_BEYOND = 0.3
"""Where an equity is further than this from a half, its colour is dark and needs white text."""


class Cell(NamedTuple):
    row: int
    column: int


def cell_of(hole: int) -> Cell:
    first, second = hand_of(hole)
    high, low = sorted([ACE - first.rank, ACE - second.rank])
    return Cell(high, low) if first.suit == second.suit else Cell(low, high)


def cell_name(cell: Cell) -> str:
    """Such as "AA", "AKs" or "AKo"."""
    ranks = RANK_LETTERS[ACE - min(cell)] + RANK_LETTERS[ACE - max(cell)]
    if cell.row == cell.column:
        return ranks
    return ranks + ("s" if cell.row < cell.column else "o")


def draw_chart(grid: NDArray[float64], title: str, axes: Axes | None) -> Figure:
    try:
        from matplotlib import pyplot, ticker
    except ImportError as error:
        raise ImportError("plots need Matplotlib: install fastcards[plot]") from error
    if axes is None:
        _, axes = pyplot.subplots(figsize=_FIGURE_INCHES, layout="constrained")
    colors = pyplot.get_cmap("RdYlBu").with_extremes(bad=_EMPTY_COLOR)
    mesh = axes.pcolormesh(grid, cmap=colors, vmin=0, vmax=1, edgecolors="white", linewidth=0.5)
    for row, column in product(range(CELLS_PER_SIDE), repeat=2):
        _label_cell(axes, Cell(row, column), grid[row, column])
    axes.set(title=title, aspect="equal", xticks=[], yticks=[], ylim=(CELLS_PER_SIDE, 0))
    axes.set_frame_on(False)
    figure: Any = axes.get_figure(root=True)
    figure.colorbar(mesh, ax=axes, label="equity", format=ticker.PercentFormatter(1), shrink=0.8)
    return figure  # type: ignore[no-any-return]


def _label_cell(axes: Axes, cell: Cell, equity: float) -> None:
    label, color = cell_name(cell), _EMPTY_LABEL_COLOR
    if not isnan(equity):
        label += f"\n{equity:.1%}"
        color = "white" if abs(equity - 0.5) > _DARK_BEYOND else "black"
    middle = cell.column + 0.5, cell.row + 0.5
    axes.text(*middle, label, color=color, size=_LABEL_POINTS, ha="center", va="center")
