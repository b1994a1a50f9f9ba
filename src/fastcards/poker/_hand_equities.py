"""The equity of each hand by itself: for the hands of a range, or for arrays of situations."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .._core.cards.collection import Cards
from .._core.cards.hand import Hand, hand_of, mask_of
from .._core.support import parallel
from .._core.support.errors import BadValueError, CardsError, ImpossibleDealError
from ._backend.records import Game, Player
from ._chart import EQUITY, Cell, cell_name, cell_of, draw_chart, grid_of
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
        return grid_of(self._by_cell())

    def plot(self, axes: Axes | None = None) -> Figure:
        """Draws the 13 x 13 chart, and returns its Matplotlib figure."""
        return draw_chart(self._by_cell(), EQUITY, self._title(), axes)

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
