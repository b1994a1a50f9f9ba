"""Gives each row of a generator the first of its own candidates that passes a test.

docs/randomness.md says which candidates a row has. How many are made at once changes no deal.
"""

from __future__ import annotations

from array import array
from collections.abc import Generator, Iterator
from importlib.util import find_spec
from typing import Any, NamedTuple

from .._backend import core, stream
from .._random.rng import generator_of
from .._random.rows import row_generator
from .candidates import Candidates
from .partnerships import DealTest

_ROWS_PER_KEY = 2**64 // stream.CANDIDATES_PER_ROW
_ROWS_OF_A_GENERATOR = 2**64
_BYTES_PER_MASK = 8

# Tuning, on which no deal depends.
_TRIED_WITHOUT_NUMPY = 32  # Most single deals are found before NumPy would repay its overhead.
_SERIES_WITHOUT_NUMPY = 8
_FITS_PER_SERIES = 0.25  # A longer series wastes more candidates after its first fit.
_GROWTH = 8  # How much faster than the evidence so far a batch or a series may grow.


class Found(NamedTuple):
    """Deals for consecutive rows."""

    deals: Any
    attempts: Any  # for each deal, how many candidates it took


class Filter:
    def __init__(self, candidates: Candidates) -> None:
        self.candidate_count = candidates.count
        self._write, self._known = candidates.write, candidates.known
        self._width = len(self._known)
        self._passes = DealTest(candidates.test, self._width)

    def one(self, state: Any, budget: int) -> list[int] | None:
        """The deal of the generator's next row, or None if it is over budget. Needs no NumPy."""
        source, first = _candidates_of(state, 0)
        masks = array("Q", bytes(_BYTES_PER_MASK * self._width * _SERIES_WITHOUT_NUMPY))
        for tried in range(0, budget, _SERIES_WITHOUT_NUMPY):
            if tried == _TRIED_WITHOUT_NUMPY and _has_numpy():
                search = _Search(self, fits=0, tried=tried)
                deals = [found.deals for found in search.rows(state, 0, 1, budget) if found]
                return deals[0][0].tolist() if len(deals[0]) else None
            length = min(_SERIES_WITHOUT_NUMPY, budget - tried)
            self._write(source, array("Q", [first + tried]), length, masks)
            for at in range(0, length * self._width, self._width):
                hands = [masks[at + seat] | known for seat, known in enumerate(self._known)]
                if self._passes(hands.__getitem__):
                    return hands
        return None

    def many(self, state: Any, start: int, stop: int, budget: int) -> Iterator[Found | None]:
        """The deals of rows `start` to `stop`, a batch at a time, up to any that is over budget.

        Yields None whenever it could be stopped.
        """
        return _Search(self).rows(state, start, stop, budget)


class _Search:
    """Filters in bulk. The share of candidates that have fitted so far sets the sizes of series."""

    def __init__(self, owner: Filter, fits: int = 0, tried: int = 0) -> None:
        from .._cards import arrays

        self._owner, self._np, self._block = owner, arrays.np, arrays.BLOCK
        self._fits, self._tried = fits, tried
        self._masks = arrays.np.empty((self._block, owner._width), "uint64")

    def rows(self, state: Any, start: int, stop: int, budget: int) -> Iterator[Found | None]:
        while start < stop:
            source, first = _candidates_of(state, start)
            rows_left_in_key = _ROWS_PER_KEY - first // stream.CANDIDATES_PER_ROW
            # Batches start small, so that a hopeless condition spends the budget of few rows.
            worthwhile = _GROWTH * self._block // self._series_length()
            rows = min(stop - start, rows_left_in_key, self._fits * _GROWTH + 1, worthwhile)
            found = yield from self._batch(source, first, rows, budget)
            yield found
            if len(found.deals) < rows:
                return
            start += rows

    def _series_length(self) -> int:
        if not self._fits:
            return min(max(self._tried, 1) * _GROWTH, self._block)
        return min(int(_FITS_PER_SERIES * self._tried / self._fits) + 1, self._block)

    def _batch(
        self, source: Any, first: int, rows: int, budget: int
    ) -> Generator[None, None, Found]:
        np = self._np
        deals = np.empty((rows, self._owner._width), np.uint64)
        attempts = np.empty(rows, np.int64)
        firsts = np.arange(rows, dtype=np.uint64) * stream.CANDIDATES_PER_ROW + first
        waiting, tried = np.arange(rows), 0
        while len(waiting) and tried < budget:
            # When few rows wait, the overhead of a round costs more than longer series do.
            length = self._series_length()
            length = max(length, min(_GROWTH * length, self._block // _GROWTH // len(waiting)))
            length = min(length, budget - tried)
            unlucky = []
            for at in range(0, len(waiting), self._block // length):
                some = waiting[at : at + self._block // length]
                masks, fitting = self._fitting(source, firsts.take(some) + tried, length)
                series = fitting // length
                is_first = np.ones(len(series), bool)
                is_first[1:] = series[1:] != series[:-1]
                fitting, series = fitting.compress(is_first), series.compress(is_first)
                lucky = some.take(series)
                _as_records(deals)[lucky] = _as_records(masks).take(fitting)
                attempts[lucky] = fitting - series * length + (tried + 1)
                still_waits = np.ones(len(some), bool)
                still_waits[series] = False
                unlucky.append(some.compress(still_waits))
                yield None
            waiting, tried = np.concatenate(unlucky), tried + length
        dealt = waiting[0] if len(waiting) else rows
        if any(self._owner._known):
            deals |= np.array(self._owner._known, np.uint64)
        return Found(deals[:dealt], attempts[:dealt])

    def _fitting(self, source: Any, firsts: Any, length: int) -> tuple[Any, Any]:
        """Series of candidates, without their known cards, and the indices of those that fit."""
        owner, masks = self._owner, self._masks[: len(firsts) * length]
        owner._write(source, firsts, length, masks)
        passed = owner._passes(lambda seat: masks[:, seat] | owner._known[seat])
        fitting = self._np.flatnonzero(passed)
        self._fits += len(fitting)
        self._tried += len(masks)
        return masks, fitting


def _as_records(masks: Any) -> Any:
    """A view with one item for each deal, which NumPy copies much faster than a row."""
    return masks.view(f"V{masks.shape[1] * _BYTES_PER_MASK}")[:, 0]


def _has_numpy() -> bool:
    try:
        return find_spec("numpy") is not None
    except ImportError:
        return False


def _candidates_of(state: Any, index: int) -> tuple[Any, int]:
    """For the row `index` after the state's, its candidates' generator and their first row."""
    group, place = divmod((state.row + index) % _ROWS_OF_A_GENERATOR, _ROWS_PER_KEY)
    rng = row_generator(stream.CANDIDATES_PURPOSE, state.key, state.rounds, group)
    return core.rng_reserve(generator_of(rng), 0), place * stream.CANDIDATES_PER_ROW
