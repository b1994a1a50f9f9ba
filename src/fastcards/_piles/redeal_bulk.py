"""Many re-deals in one call. This needs NumPy, so only `fastcards.bulk` imports it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .._backend import core
from .._cards import arrays
from .._cards.arrays import Masks, np
from .._cards.collection import Cards
from .._cards.hand import mask_of
from .._random.rng import RngLike, generator_of
from .._support import parallel
from .._support.checks import checked_int
from .._support.public import PACKAGE, publish
from .redeal import engine
from .redeal_count import counted_redeal
from .redeal_request import Lacks, check_possible, read_request

_ROW_NS = 2_000
"""More than a usual row costs in C, so that a slice of rows that need many attempts stays short."""


def redeals(
    n: int,
    hand: Cards,
    sizes: Iterable[int],
    lacks: Lacks = None,
    *,
    rng: RngLike = None,
    threads: int | None = None,
    out: Masks | None = None,
) -> Masks:
    """`n` re-deals of the cards of `hand`, as rows of masks; see `fastcards.redeal`."""
    request = read_request(core.hand_to_cards(mask_of(hand)), sizes, lacks)
    check_possible(request)
    threads = parallel.check_threads(threads)
    n = checked_int(n, "n")
    result = arrays.output(out, (n, len(request.sizes)), np.uint64)
    reserved = core.rng_reserve(generator_of(rng), n)

    def fill_rows(start: int, stop: int) -> Iterator[None]:
        while start < stop:
            failed = engine.redeals(reserved, start, stop, request, result)
            if failed < stop:
                owners = counted_redeal(request).owners(engine.state_of(reserved), failed)
                result[failed] = request.masks(owners)
            start = failed + 1
            yield

    parallel.run(fill_rows, rows=n if request.sizes else 0, row_ns=_ROW_NS, threads=threads)
    return result if out is None else out


publish(f"{PACKAGE}.bulk", redeals)
