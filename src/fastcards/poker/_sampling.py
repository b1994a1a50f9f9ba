"""Sampled equity: reserves rows of the generator, and shares them among threads."""

from collections.abc import Iterator, Sequence

from .._backend import core
from .._backend.poker_types import Player, SampleProgress, Table, new_shares
from .._backend.stream import ATTEMPTS_PER_ROW, TRIALS_PER_ROW
from .._random.rng import RngLike, generator_of
from .._support import parallel
from .._support.errors import BudgetError
from ._engine import engine
from ._result import ShowdownCounts

_NS_PER_SAMPLED_EVALUATION = 1
"""The rough cost in C of dealing and valuing a hand, for sharing out the work."""


def sample_showdowns(
    table: Table, players: Sequence[Player], trials: int, rng: RngLike, threads: int | None
) -> ShowdownCounts:
    rows = (trials + TRIALS_PER_ROW - 1) // TRIALS_PER_ROW
    reserved = core.rng_reserve(generator_of(rng), rows)
    showdowns = ShowdownCounts(table)

    def work(first_row: int, end_row: int) -> Iterator[None]:
        shares = new_shares(table.is_hi_lo)
        progress = SampleProgress(next_trial=first_row * TRIALS_PER_ROW)
        stop = min(end_row * TRIALS_PER_ROW, trials)
        while progress.next_trial < stop:
            progress = engine.sample(table, players, reserved, progress, stop, shares)
            if progress.out_of_attempts:
                raise BudgetError(
                    "the ranges block each other too much to sample: fewer than 1 deal in "
                    f"{ATTEMPTS_PER_ROW // TRIALS_PER_ROW:,} is legal"
                )
            yield  # Here the work can be stopped.
        showdowns.add(shares)

    trial_ns = len(players) * table.picks_per_hand * _NS_PER_SAMPLED_EVALUATION
    parallel.run(work, rows, TRIALS_PER_ROW * trial_ns, threads)
    return showdowns
