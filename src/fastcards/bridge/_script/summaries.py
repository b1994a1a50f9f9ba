"""The actions that print once, after the last deal: `average`, `frequency` and `print`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO, Any, Protocol

from ..._cards.arrays import Masks, np
from ..._conditions.terms import Term
from .._deal import SEAT_LETTERS
from . import layouts, program
from .layouts import Block, encoded

_BYTES_PER_MASK = 8
_DEALS_READ_AT_ONCE = 2**12 * layouts.HANDS_ACROSS_A_PAGE
_MOST_VALUES_COUNTED_SINGLY = 24  # With more, one `bincount` is quicker than a pass for each.


class Summary(Protocol):
    def add(self, block: Block) -> None: ...

    def text(self) -> Iterator[bytes]: ...


def _values(block: Block, term: Term) -> Any:
    """An array, even for a constant."""
    values = block.values[term]
    return values if isinstance(values, np.ndarray) else np.full(block.size, values)


class Average:
    def __init__(self, action: program.Average) -> None:
        self._action = action
        self._total = self._deals = 0

    def add(self, block: Block) -> None:
        values = _values(block, self._action.term)
        if values.dtype == np.int64:  # The sum might not fit NumPy's integers.
            self._total += sum(values.tolist())
        else:
            self._total += int(values.sum(dtype=np.int64))
        self._deals += block.size

    def text(self) -> Iterator[bytes]:
        label = "" if self._action.label is None else f"{self._action.label}: "
        mean = self._total / self._deals if self._deals else float("nan")
        yield encoded(f"{label}{mean:g}\n")


def _bins(values: Any, low: int, high: int) -> Any:
    """0 for a value below `low`, then a bin for each value, and a last one for all above `high`."""
    return values.astype(np.int64).clip(low - 1, high + 1) - (low - 1)


class Frequency:
    def __init__(self, action: program.Frequency) -> None:
        self._action = action
        self._counts = np.zeros(action.high - action.low + 3, np.int64)

    def add(self, block: Block) -> None:
        _, term, low, high = self._action
        values = _values(block, term)
        if term.is_truth or term.limits == (0, 1):
            true = int(np.count_nonzero(values))
            self._count(1, true)
            self._count(0, block.size - true)
            return
        least, most = int(values.min()), int(values.max())
        if most - least < _MOST_VALUES_COUNTED_SINGLY:
            for value in range(least, most + 1):
                self._count(value, int(np.count_nonzero(values == value)))
        else:
            self._counts += np.bincount(_bins(values, low, high), minlength=len(self._counts))

    def _count(self, value: int, times: int) -> None:
        low, high = self._action.low, self._action.high
        self._counts[min(max(value, low - 1), high + 1) - (low - 1)] += times

    def text(self) -> Iterator[bytes]:
        below, *counts, above = self._counts.tolist()
        lines = [f"Frequency {self._action.label or ''}:\n"]
        if below:
            lines.append(f"Low\t{below:8}\n")
        lines += [f"{value:5}\t{n:8}\n" for value, n in enumerate(counts, self._action.low)]
        if above:
            lines.append(f"High\t{above:8}\n")
        yield encoded("".join(lines))


class Frequency2D:
    def __init__(self, action: program.Frequency2D) -> None:
        self._action = action
        shape = action.high - action.low + 3, action.column_high - action.column_low + 3
        self._counts = np.zeros(shape, np.int64)

    def add(self, block: Block) -> None:
        _, term, low, high, column_term, column_low, column_high = self._action
        rows = _bins(_values(block, term), low, high)
        columns = _bins(_values(block, column_term), column_low, column_high)
        cells = np.bincount(rows * self._counts.shape[1] + columns, minlength=self._counts.size)
        self._counts += cells.reshape(self._counts.shape)

    def text(self) -> Iterator[bytes]:
        label, _, low, high, _, column_low, column_high = self._action
        yield encoded(f"Frequency {label or ''}:\n")
        yield _table_row("", ["Low", *range(column_low, column_high + 1), "High", "Sum"])
        names = ["Low", *(f"{value:4}" for value in range(low, high + 1)), "High", "Sum"]
        rows = [*self._counts.tolist(), self._counts.sum(axis=0).tolist()]
        for name, counts in zip(names, rows, strict=True):
            yield _table_row(name, [*counts, sum(counts)])
        yield b"\n"


def _table_row(name: str, cells: list[Any]) -> bytes:
    return (f"{name:4}" + "".join([f" {cell:>6}" for cell in cells]) + "\n").encode()


class KeptDeals:
    """The deals for `print`, which go to a file so that any number of them can wait."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def add(self, block: Block) -> None:
        self._file.write(np.stack(block.hands, axis=1).tobytes())

    def hands_of(self, seat: int) -> Iterator[Masks]:
        seats = len(SEAT_LETTERS)
        self._file.seek(0)
        while data := self._file.read(_DEALS_READ_AT_ONCE * seats * _BYTES_PER_MASK):
            yield np.frombuffer(data, np.uint64)[seat::seats]
