"""A script's Dealer, and how many random deals each of its candidates stands for."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from ..._backend import stream
from ..._backend.constants import STANDARD
from ..._cards.hand import hand_of
from ..._conditions.expressions import Condition
from ..._conditions.terms import apply, constant
from ..._dealer.candidates import all_deals
from ..._dealer.dealer import DEFAULT_BUDGET, Dealer
from ..._dealer.narrowing import narrow
from ..._dealer.needs import problem_of
from ..._dealer.planning import make_plan
from ..._dealer.seat import Seat
from ...conditions import hand
from .program import Program

# True of every deal, but about two seats, so that only a filter can test it
_NEEDS_A_FILTER = (hand(0).count("As") + hand(1).count("As") <= 1)._term


class Source(NamedTuple):
    dealer: Dealer
    deals_per_candidate: Fraction
    """The number of deals that have the predealt cards, over the number of possible candidates."""

    @property
    def every_candidate_fits(self) -> bool:
        return self.dealer._ready.filter is None


def source_for(script: Program) -> Source:
    seats = [Seat(has=hand_of(cards)) for cards in script.predeal]
    condition = script.condition or constant(True)
    dealer = Dealer(seats, where=Condition._of_term(condition))
    wanted = [
        seat.size - cards.bit_count() for seat, cards in zip(seats, script.predeal, strict=True)
    ]
    random_deals = all_deals(sum(wanted), wanted)
    if dealer._ready.filter is None:
        if dealer._count is not None:
            return Source(dealer, Fraction(random_deals, dealer._count))
        # This Dealer would try again unseen. A filter tells how many candidates it has tried.
        condition = apply("and", condition, _NEEDS_A_FILTER)
        dealer = Dealer(seats, where=Condition._of_term(condition))

    # The candidates are those that `candidates_for` chooses.
    problem = problem_of(narrow(seats, condition, STANDARD).seats, STANDARD)
    plain = all_deals(problem.free.bit_count(), [need.wanted for need in problem.needs])
    planned = make_plan(problem, DEFAULT_BUDGET).walks
    candidates = planned if planned * stream.LEAST_GAIN_OF_A_PLAN <= plain else plain
    return Source(dealer, Fraction(random_deals, candidates))
