"""Deals card by card, for lacks that are too many to count and too rare to filter.

This is self-reducible rejection sampling, as is used for perfect matchings. A *bound* is never
less than the number of ways to finish a deal, if each seat's places are told apart. Each card goes
to a seat with the chance (bound after) / (bound before) for each of that seat's free places. These
chances add up to less than 1, and the remainder gives the attempt up. Along any finished deal the
ratios cancel, so every deal has the same chance. All that is here shapes seeded deals.
"""

from __future__ import annotations

from array import array
from collections.abc import Generator, Sequence
from fractions import Fraction
from functools import cache, reduce
from math import ceil, factorial, prod
from operator import or_
from typing import Any

from .._core.backend import core
from .._core.backend.constants import CODES
from .._core.random.rng import Rng, row_generator
from .backend import frozen
from .conditions.terms import Evaluator, Term


@cache
def _factors() -> list[int]:
    """Item n, over e, is the bound's factor for a place that n of the remaining cards could fill.

    Call it h[n]. The chances add up to at most 1 if h[n + 1] >= h[n] * exp(1 / h[n]).
    """
    factors = [frozen.BOUND_ONE]
    for _ in range(CODES):
        x = Fraction(frozen.BOUND_ONE, factors[-1])
        terms = [x**k / factorial(k) for k in range(frozen.BOUND_SERIES_TERMS)]
        exp_at_most = sum(terms) + terms[-1]  # The last term exceeds all those left out.
        factors.append(ceil(factors[-1] * exp_at_most))
    return factors


def deal_row(
    sizes: list[int],
    allowed: list[int],
    reserved: core.Rows,
    row: int,
    budget: int,
    out: Any,
    tests: Sequence[Term] = (),
) -> Generator[None, None, bool]:
    """Gives one of the reserved rows of `out` hands of only allowed cards, which pass the tests.

    `allowed` has a last item for the undealt cards. It yields after each attempt that fails, and
    returns whether one succeeded.
    """
    rng = row_generator(frozen.LAST_RESORT_PURPOSE, reserved, reserved.row + row)
    deck, evaluate = reduce(or_, allowed), Evaluator(*tests)
    for _ in range(min(budget, frozen.LAST_RESORT_ATTEMPTS)):
        hands = _attempt(deck, sizes, allowed, rng)
        if hands is not None and all(evaluate(hands)):
            masks = memoryview(out).cast("B").cast("Q")
            masks[row * len(hands) : (row + 1) * len(hands)] = array("Q", hands)
            return True
        yield
    return False


def _attempt(deck: int, sizes: list[int], allowed: list[int], rng: Rng) -> list[int] | None:
    factors = _factors()
    hands = [0] * len(allowed)
    wanted = [*sizes, deck.bit_count() - sum(sizes)]
    remaining = deck
    for seat, cards in enumerate(allowed):  # Known cards would only loosen the bound.
        others = reduce(or_, allowed[:seat] + allowed[seat + 1 :])
        hands[seat] = cards & ~others
        wanted[seat] -= hands[seat].bit_count()
        remaining &= ~hands[seat]
    while remaining:
        card = remaining & -remaining
        remaining ^= card
        # For each seat that could take this card, how many later cards it could take.
        later = {
            seat: (cards & remaining).bit_count()
            for seat, cards in enumerate(allowed)
            if wanted[seat] and cards & card
        }
        # The other seats' factors are the same before and after, so they cancel.
        before = prod([factors[count + 1] ** wanted[seat] for seat, count in later.items()])
        after = prod([factors[count] ** wanted[seat] for seat, count in later.items()])
        roll = rng.below(before)
        for seat, count in later.items():
            # One place's factor drops out.
            roll -= wanted[seat] * frozen.BOUND_E * (after // factors[count])
            if roll < 0:
                hands[seat] |= card
                wanted[seat] -= 1
                break
        else:
            return None
    return hands[:-1]
