"""Double dummy: the tricks that declarer takes when everyone sees all the cards, and par."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, overload

from .._core.backend.constants import BRIDGE_HAND
from .._core.cards.card import Card
from .._core.cards.hand import Hand
from .._core.support.checks import short_repr
from .._core.support.errors import BadTypeError, BadValueError, CardsError
from .._core.support.parallel import check_threads
from .._core.support.progress import on_terminal, progress_bar
from .._core.support.public import PACKAGE, publish
from ._board import Board, seat_number
from ._contracts import BOOK, STRAINS, Contract, StrainLike, strain_number
from ._deal import SEAT_LETTERS, SEATS, Deal

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._dds import SolvedDeal
else:
    NDArray = Sequence  # so that the hints can be read without NumPy

Job = TypeVar("Job")
Answer = TypeVar("Answer")

# Progress is shown between batches, and a fork or another caller gets its turn there.
_POSITIONS_PER_BATCH = 200
_TABLES_PER_BATCH = 40

# Deals that can be solved -------------------------------------------------------------------------


def _solvable(deal: Any) -> Deal:
    """A Deal, four Hands or a row of masks, which must have the same number of cards."""
    if _is_four_hands(deal):
        deal = Deal(*deal)
    elif getattr(deal, "ndim", 0) == 1:
        deal = Deal.from_masks(deal)
    if not isinstance(deal, Deal):
        raise BadTypeError(
            f"a Deal is needed, not {short_repr(deal)}; use Deal.from_pbn or Deal.from_masks"
        )
    sizes = [len(hand) for hand in deal]
    if min(sizes) < max(*sizes, 1):
        held = ", ".join(f"{seat} {size}" for seat, size in zip(SEATS, sizes, strict=True))
        raise BadValueError(f"to be solved, a deal needs four hands of one size; it has: {held}")
    return deal


def _is_four_hands(value: object) -> bool:
    if not isinstance(value, list | tuple) or len(value) != len(SEATS):
        return False
    return all(isinstance(hand, Hand) for hand in value)


def _solvable_deals(deals: Any) -> tuple[list[Deal], tuple[int, ...]]:
    """The deals of an array of masks or an iterable, and the shape for their results."""
    from .._core.cards.arrays import as_masks, place

    if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
        raise BadTypeError(f"deals must be a Deal, Deals or masks; not {short_repr(deals)}")
    items: Any = deals if hasattr(deals, "ndim") else list(deals)
    if isinstance(items, list) and (not items or isinstance(items[0], Deal | str)):
        shape, read = (len(items),), _solvable
    else:
        masks = as_masks(items)
        if masks.shape[-1:] != (len(SEATS),):
            raise BadValueError(f"each deal is four masks, but the array's shape is {masks.shape}")
        shape, items = masks.shape[:-1], masks.reshape(-1, len(SEATS)).tolist()
        read = _solvable_row
    checked: list[Deal] = []
    try:
        checked.extend(map(read, items))
    except CardsError as error:
        raise type(error)(f"{place(len(checked), shape)}: {error}") from None
    return checked, shape


def _solvable_row(deal: Any) -> Deal:
    return _solvable(Deal.from_masks(deal))


def _in_batches(
    solve: Callable[[Sequence[Job], int | None], list[Answer]],
    jobs: Sequence[Job],
    size: int,
    threads: int | None,
) -> Iterator[Answer]:
    # The first news comes only after a batch, and a quarter of one takes a second or so.
    is_long = len(jobs) >= size // 4
    with progress_bar(len(jobs), "deals", is_wanted=on_terminal(), at_once=is_long) as show:
        for start in range(0, len(jobs), size):
            answers = solve(jobs[start : start + size], threads)
            show(start + len(answers))
            yield from answers


# One declarer and strain --------------------------------------------------------------------------


@overload
def tricks(
    deals: Deal | tuple[Hand, ...],
    declarer: str | int,
    strain: StrainLike,
    *,
    threads: int | None = None,
) -> int: ...
@overload
def tricks(
    deals: NDArray[Any] | Iterable[Deal],
    declarer: str | int,
    strain: StrainLike,
    *,
    threads: int | None = None,
) -> NDArray[Any]: ...
def tricks(
    deals: Any, declarer: str | int, strain: StrainLike, *, threads: int | None = None
) -> int | NDArray[Any]:
    """Declarer's tricks at double dummy: an int for a Deal, and an array for masks or Deals."""
    contract = seat_number(declarer, "declarer"), strain_number(strain)
    threads = check_threads(threads)
    is_one_deal = isinstance(deals, Deal) or _is_four_hands(deals)
    checked, shape = ([_solvable(deals)], ()) if is_one_deal else _solvable_deals(deals)
    from .._core.cards.arrays import np
    from . import _dds

    positions = [_dds.Position(deal, *contract) for deal in checked]
    taken = list(_in_batches(_dds.tricks, positions, _POSITIONS_PER_BATCH, threads))
    return np.array(taken, np.int32).reshape(shape) if shape else taken[0]


def lead_tricks(deal: Deal, declarer: str | int, strain: StrainLike) -> dict[Card, int]:
    """Declarer's tricks at double dummy after each opening lead, from the hand on the left."""
    checked = _solvable(deal), seat_number(declarer, "declarer"), strain_number(strain)
    from . import _dds

    by_lead = _dds.lead_tricks(_dds.Position(*checked))
    return {lead: by_lead[lead] for lead in Hand(list(by_lead))}


# All twenty ---------------------------------------------------------------------------------------


@dataclass(frozen=True, eq=False, repr=False)
class _ByName(Mapping[str, Any]):
    """A read-only mapping whose keys are seats or strains, in any of their spellings."""

    _values: tuple[Any, ...]

    def _number(self, key: Any) -> int:
        raise NotImplementedError

    def __getitem__(self, key: Any) -> Any:
        try:
            return self._values[self._number(key)]
        except CardsError as error:
            raise KeyError(str(error)) from None

    def __len__(self) -> int:
        return len(self._values)


class TricksByStrain(_ByName):
    """One declarer's tricks."""

    def _number(self, key: Any) -> int:
        return strain_number(key)

    def __iter__(self) -> Iterator[str]:
        return iter(STRAINS)

    def __repr__(self) -> str:
        return repr(dict(self))


class TrickTable(_ByName):
    """Declarer's tricks by seat and then by strain: `table["S"]["NT"]`."""

    def _number(self, key: Any) -> int:
        return seat_number(key, "a seat")

    def __iter__(self) -> Iterator[str]:
        return iter(SEAT_LETTERS)

    def __repr__(self) -> str:
        """As on a hand record, with partners together."""
        rows = [(" ", STRAINS), *((seat, self[seat].values()) for seat in "NSEW")]
        return "\n".join(seat + "".join(f"{cell:>3}" for cell in cells) for seat, cells in rows)


def _table_of(solved: SolvedDeal) -> TrickTable:
    return TrickTable(tuple(map(TricksByStrain, zip(*solved.tricks, strict=True))))


@lru_cache(maxsize=1)
def _solved(deal: Deal) -> SolvedDeal:
    """A program often asks for a deal's table and then its par, so the last one is kept."""
    from . import _dds

    return _dds.solved_deals([deal], None)[0]


def trick_table(deal: Deal) -> TrickTable:
    """The tricks at double dummy for all twenty declarers and strains: `table["S"]["NT"]`."""
    return _table_of(_solved(_solvable(deal)))


# Par ----------------------------------------------------------------------------------------------


class ParContract(NamedTuple):
    contract: str
    """Such as "4S" or "5CX"."""
    declarer: str
    tricks: int

    def _result(self) -> str:
        """Such as "4S=" or "5CX-2"."""
        overtricks = self.tricks - BOOK - int(self.contract[0])
        return f"{self.contract}{f'{overtricks:+}' if overtricks else '='}"

    def __str__(self) -> str:
        return f"{self._result()} by {self.declarer}"


class Par(NamedTuple):
    """The result if both sides bid and play perfectly."""

    score: int
    """For North-South."""
    contracts: tuple[ParContract, ...]
    """Those that give the score. There are none if the deal is passed out."""

    def __str__(self) -> str:
        if not self.contracts:
            return "0: passed out"
        side = "NS" if self.score > 0 else "EW"
        return f"{side} {abs(self.score)}: {', '.join(map(str, self.contracts))}"


def _whole_board(board: object) -> Board:
    if not isinstance(board, Board):
        raise BadTypeError(
            "par depends on the dealer and the vulnerability, so it needs a Board, such as "
            f"Board(deal, number); not {short_repr(board)}"
        )
    if (size := len(_solvable(board).north)) != BRIDGE_HAND:
        raise BadValueError(f"par needs hands of 13 cards, not {size}")
    return board


def _par_of(board: Board, solved: SolvedDeal) -> Par:
    score, found = solved.par(SEAT_LETTERS.index(board.dealer), board.vulnerable)
    contracts = [
        ParContract(
            str(Contract(level, strain, doubles=int(overtricks < 0))),
            SEAT_LETTERS[declarer],
            BOOK + level + overtricks,
        )
        for level, strain, declarer, overtricks in found
    ]
    return Par(score, tuple(contracts))


def par(board: Board) -> Par:
    """The result of perfect bidding and play, for the board's dealer and vulnerability."""
    return _par_of(board, _solved(_whole_board(board)))


class Analysis(NamedTuple):
    table: TrickTable
    par: Par


def check_can_analyse(board: Board) -> None:
    """Raises what `analyses` would, for the cards or for want of the solver."""
    _whole_board(board)
    from . import _dds  # noqa: F401


def analyses(boards: Sequence[Board], threads: int | None = None) -> Iterator[Analysis]:
    """The table and par of each board. In batches they keep all the cores busy."""
    checked = list(map(_whole_board, boards))
    from . import _dds

    solved = _in_batches(_dds.solved_deals, checked, _TABLES_PER_BATCH, threads)
    for board, each in zip(checked, solved, strict=True):
        yield Analysis(_table_of(each), _par_of(board, each))


publish(f"{PACKAGE}.bridge", Par, ParContract, TrickTable, TricksByStrain)
