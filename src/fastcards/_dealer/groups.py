"""Groups: the parts of a condition that are about one thing, such as ranks, or one seat."""

from __future__ import annotations

from .._core.backend.constants import EACH_SUIT, SUIT_SHIFTS
from .._core.cards.masks import SUIT_MASKS
from .conditions.terms import (
    FALSE,
    MEASURE,
    TRUE,
    Term,
    all_of,
    any_of,
    apply,
    conjuncts,
    in_order,
)
from .counting import placement_in

# A *view* is the set of things that a group may be about, as bits.
KNOWN_CARDS = 0
RANKS, SUITS = 1, 2
LACKS = 4
"""With this, a group has every demand that a seat lacks some cards, whatever else it is about."""
EVERY_SEAT = -8
EVERYTHING = -1

_ONE_SUIT = 2 ** SUIT_SHIFTS[1] - 1


def seat_bit(seat: int) -> int:
    return 8 << seat


class Groups:
    """A condition on deals of some sizes. Every deal that meets it meets each of its groups."""

    def __init__(self, deck: int, sizes: list[int], condition: Term) -> None:
        self.deck, self.sizes, self.condition = deck, sizes, condition
        self.tests = conjuncts(condition)
        placements = {test: placement_in(test, deck) for test in self.tests}
        self.placements = {test: found for test, found in placements.items() if found}
        self._about: dict[Term, int] = {}
        for term in in_order(condition):
            about = self._about_measure(term) if term.kind == MEASURE else 0
            for operand in term.operands:
                about |= self._about[operand]
            self._about[term] = about
        self._truths = [term for term in self._about if term.is_truth]
        self._groups: dict[int, Term] = {}

    def _about_measure(self, term: Term) -> int:
        about = seat_bit(term.seat)
        for cards in term.value.card_sets:
            cards &= self.deck
            ranks = 0
            for shift in SUIT_SHIFTS:
                ranks |= cards >> shift & _ONE_SUIT
            if cards == ranks * EACH_SUIT & self.deck:
                about |= RANKS
            elif all(cards & suit in (0, self.deck & suit) for suit in SUIT_MASKS):
                about |= SUITS
            else:
                about |= RANKS | SUITS
        return about

    def group(self, view: int) -> Term:
        """All that the condition says about the things in view. Known cards are always in view."""
        if view not in self._groups:
            weaker = self._weakened(view)
            for test, placement in self.placements.items():
                if placement.is_held or view & LACKS:
                    weaker[test] = test
            self._groups[view] = all_of(weaker[test] for test in self.tests)
        return self._groups[view]

    def _weakened(self, view: int) -> dict[Term, Term]:
        """For each truth, one in view that it implies. A "not" needs one that implies it, too."""
        weaker: dict[Term, Term] = {}
        stronger: dict[Term, Term] = {}
        for term in self._truths:
            if not self._about[term] & ~view:
                weaker[term] = stronger[term] = term
            elif term.kind == "not":
                [operand] = term.operands
                weaker[term], stronger[term] = _not(stronger[operand]), _not(weaker[operand])
            elif term.kind in ("and", "or"):
                join = all_of if term.kind == "and" else any_of
                weaker[term] = join([weaker[operand] for operand in term.operands])
                stronger[term] = join([stronger[operand] for operand in term.operands])
            else:
                weaker[term], stronger[term] = TRUE, FALSE
        return weaker


def _not(truth: Term) -> Term:
    return FALSE if truth is TRUE else TRUE if truth is FALSE else apply("not", truth)
