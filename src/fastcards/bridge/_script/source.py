"""A script's Dealer, and how many random deals each of its candidates stands for."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from ..._cards.hand import hand_of
from ..._conditions.expressions import Condition
from ..._conditions.terms import apply, constant
from ..._dealer.dealer import Dealer
from ..._dealer.filter import all_deals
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
    if dealer._ready.candidate_count is None:
        # This Dealer would try again unseen. A filter tells how many candidates it has tried.
        condition = apply("and", condition, _NEEDS_A_FILTER)
        dealer = Dealer(seats, where=Condition._of_term(condition))
    candidates = dealer._ready.candidate_count
    assert candidates is not None
    return Source(dealer, Fraction(random_deals, candidates))
