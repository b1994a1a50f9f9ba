"""Deals card by card, for a row whose plan leaves out lacks and has used up its budget.

This is self-reducible rejection sampling, as is used for perfect matchings. A *bound* is never
less than the number of ways to finish a deal, if each seat's places are told apart. Each card goes
to a seat with the chance (bound after) / (bound before) for each of that seat's free places. These
chances add up to less than 1, and the remainder gives the attempt up. Along any finished deal the
ratios cancel, so every deal has the same chance. All that is here shapes seeded deals.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import ceil, factorial, prod

from .._core.backend.constants import CODES
from .._core.random.rng import Rng
from .backend import frozen
from .problem import Problem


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


def attempts(problem: Problem, budget: int, rng: Rng) -> Iterator[list[int] | None]:
    """For each attempt, the hands, or None if it failed."""
    for _ in range(min(budget, frozen.LAST_RESORT_ATTEMPTS)):
        hands = _attempt(problem, rng)
        if hands is None:
            yield None
        else:
            fits = all(need.meets_conditions(hands[need.seat]) for need in problem.needs)
            yield hands[: len(problem.needs)] if fits else None


def _attempt(problem: Problem, rng: Rng) -> list[int] | None:
    """Hands that meet all the lacks, with the spare seat's last, or None."""
    factors = _factors()
    needs = [*problem.needs, problem.spare]
    hands = [need.known for need in needs]
    wanted = [need.wanted for need in needs]
    remaining = problem.free
    while remaining:
        card = remaining & -remaining
        remaining ^= card
        # For each seat that could take this card, how many later cards it could take.
        later = {
            need.seat: (need.allowed & remaining).bit_count()
            for need in needs
            if wanted[need.seat] and need.allowed & card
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
    return hands
