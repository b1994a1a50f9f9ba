"""Finds a script's deals, up to its `produce` and `generate`.

The Dealer tries only candidates, which are a known share of all deals. If that share is 1 in 200,
then `generate 1000000` allows 5,000 candidates, and 300 candidates count as 60,000 deals generated.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..._cards.arrays import BLOCK, Masks
from ..._random.rng import Rng
from ..._support.errors import warn
from . import program
from .source import Source

STATISTICS = (program.Average, program.Frequency, program.Frequency2D)

DEFAULT_PRODUCE = 40
DEFAULT_LIMIT = 10_000_000
"""Without `generate`: candidates if a number of deals is wanted, and otherwise random deals."""

_DEALS_PER_BATCH = 8 * BLOCK


class Search:
    """One run's deals. `produced` and `generated` are the totals, once `batches` has ended."""

    def __init__(
        self, script: program.Program, source: Source, rng: Rng, threads: int | None
    ) -> None:
        self._source, self._rng, self._threads = source, rng, threads
        self._produce, self._generate = script.produce, script.generate
        if not self._produce:
            if not all(isinstance(action, STATISTICS) for action in script.actions):
                self._produce = DEFAULT_PRODUCE
            elif not self._generate:
                self._generate = DEFAULT_LIMIT
        self.produced = self.generated = 0

    def batches(self) -> Iterator[Masks]:
        most_tried = self._most_candidates()
        wanted = self._produce or most_tried
        tried = 0
        while self.produced < wanted and tried < most_tried:
            size = min(wanted - self.produced, most_tried - tried, _DEALS_PER_BATCH)
            if self._source.every_candidate_fits:
                deals, just_tried = self._source.dealer.deals(size, self._rng, self._threads), size
            else:
                dealer = self._source.dealer
                deals, just_tried = dealer._deals_within(size, most_tried - tried, self._rng)
            tried += just_tried
            self.produced += len(deals)
            yield deals

        self.generated = round(tried * self._source.deals_per_candidate)
        if self._generate and tried == most_tried:
            self.generated = self._generate  # `most_tried` was rounded.
        elif self.produced < wanted:
            warn(
                f"only {self.produced:,} of {wanted:,} deals were found among {tried:,} "
                f"candidates; to go on longer, set generate above {self.generated:,}"
            )

    def _most_candidates(self) -> int:
        if self._generate:
            return round(self._generate / self._source.deals_per_candidate)
        if self._source.every_candidate_fits and self._produce:
            return self._produce
        return DEFAULT_LIMIT
