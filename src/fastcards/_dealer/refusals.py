"""Says why no deal meets a condition, with a better reason than a count of zero gives."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import reduce
from itertools import combinations
from typing import NamedTuple, NoReturn

from .._core.cards.card import Suit
from .._core.cards.hand import hand_of
from .._core.cards.masks import SUIT_MASKS
from .._core.support.errors import ImpossibleDealError
from .conditions.expressions import COMPASS, hand
from .conditions.measures import WeightedCards
from .conditions.terms import CONSTANT, OPERATORS, Term
from .counting import count_deals
from .groups import EVERY_SEAT, KNOWN_CARDS, LACKS, RANKS, SUITS, Groups, seat_bit
from .seat import check_in_deck
from .trackers import TooDear

_WORK_FOR_A_REASON = 200_000

# Known and lacked cards ---------------------------------------------------------------------------


def check_placements(groups: Groups) -> None:
    """Refuses seats whose sizes, known cards and lacks contradict each other."""
    deck, sizes = groups.deck, groups.sizes
    if sum(sizes) > deck.bit_count():
        raise ImpossibleDealError(
            f"the seats need {sum(sizes)} cards; the deck has {deck.bit_count()}"
        )
    known, lacks = [0] * len(sizes), [0] * len(sizes)
    for seat, cards, is_held in groups.placements.values():
        (known if is_held else lacks)[seat] |= cards
    for i, j in combinations(range(len(sizes)), 2):
        if shared := known[i] & known[j]:
            raise ImpossibleDealError(f"seats {i} and {j} both have {hand_of(shared)}")
    free, demands = deck & ~sum(known), []
    for seat, size in enumerate(sizes):
        if lacked := known[seat] & lacks[seat]:
            raise ImpossibleDealError(f"seat {seat} has {hand_of(lacked)}, which it also lacks")
        if (held := known[seat].bit_count()) > size:
            raise ImpossibleDealError(f"seat {seat} has {held} known cards, but room for {size}")
        demands.append(Demand((seat,), size - held, free & ~lacks[seat]))
    check_demands(demands, int.bit_count, "seat")


class Demand(NamedTuple):
    """Some hands, how many cards they want in all, and the cards that any of them is allowed."""

    hands: tuple[int, ...] = ()
    wanted: int = 0
    allowed: int = 0

    def plus(self, other: Demand) -> Demand:
        return Demand(
            self.hands + other.hands, self.wanted + other.wanted, self.allowed | other.allowed
        )


def check_demands(hands: Sequence[Demand], count_cards: Callable[[int], int], noun: str) -> None:
    """Hall's condition: lacks can be met just when each set of hands is allowed enough cards."""
    everyone = reduce(Demand.plus, hands, Demand())
    # A set with a hand that is allowed every card can fail only if `everyone` does.
    sets = [Demand()]
    for each in hands:
        if each.allowed != everyone.allowed:
            sets += [others.plus(each) for others in sets]
    sets.sort(key=lambda demand: len(demand.hands))
    for numbers, wanted, allowed in [*sets, everyone]:
        if wanted > count_cards(allowed):
            who = f"{noun}{'s' if len(numbers) > 1 else ''} {', '.join(map(str, numbers))}"
            raise ImpossibleDealError(
                f"too many voids or lacks: {who} must take {wanted} of the cards, "
                f"from only {count_cards(allowed)} that are allowed"
            )


# Points and lengths -------------------------------------------------------------------------------


def refuse(groups: Groups) -> NoReturn:
    """For a condition that no deal meets."""
    for test in groups.tests:
        match test.kind, test.operands:
            case "==", (Term(value=WeightedCards(weights=[(cards, 1)]), seat=seat), count):
                if count.value == cards.bit_count():
                    check_in_deck(seat, cards, groups.deck)
    check_totals(groups)
    for view, what in (RANKS, "points or ranks"), (SUITS, "suit lengths"):
        if _values(groups, view | EVERY_SEAT) == []:
            raise ImpossibleDealError(f"no deal has the {what} asked of all the seats together")
    raise ImpossibleDealError("no deal meets all that is asked of all the seats together")


def check_totals(groups: Groups) -> None:
    """Refuses a seat that no hand fits, and seats that together ask too much or too little."""
    hands = [hand(seat) for seat in range(len(groups.sizes))]
    for each in hands:
        _check_seat(groups, each.seat, each.points._term)
    _check_total(groups, "points", RANKS, [each.points._term for each in hands])
    for suit, cards in zip(Suit, SUIT_MASKS, strict=True):
        _check_total(groups, str(suit), SUITS, [each._count(cards)._term for each in hands])


def _values(groups: Groups, view: int, measure: Term | None = None) -> list[float] | None:
    """The measure's values in the deals of a group, or None if they are too dear to find."""
    with suppress(TooDear):
        deals = groups.deck, groups.sizes, groups.group(view)
        return list(count_deals(*deals, _WORK_FOR_A_REASON, measure).by_value)
    return None


def _check_seat(groups: Groups, seat: int, points: Term) -> None:
    own, size = seat_bit(seat), groups.sizes[seat]
    if _values(groups, own | RANKS | SUITS) != [] or _values(groups, KNOWN_CARDS) == []:
        return
    if _values(groups, own | SUITS) == []:
        raise ImpossibleDealError(f"no {size} cards fit the suit lengths of seat {seat}")
    if _values(groups, own | RANKS) == [] and (possible := _values(groups, LACKS, points)):
        asked = [test for test in groups.tests if test.operands[:1] == (points,)]
        for test in asked:
            compare, bound = OPERATORS[test.kind].apply, test.operands[1]
            if bound.kind == CONSTANT and not any(compare(n, bound.value) for n in possible):
                raise ImpossibleDealError(
                    f"seat {seat} can only have from {min(possible)} to {max(possible)} points"
                )
    raise ImpossibleDealError(
        f"no {size} cards have all that is asked of seat {seat}, such as its points and shape"
    )


def _check_total(groups: Groups, what: str, view: int, measures: list[Term]) -> None:
    values = [_values(groups, view | seat_bit(each.seat), each) for each in measures]
    supply = measures[0].value.of(groups.deck)
    least = sum(min(each or [0]) for each in values)
    most = sum(max(each or [supply]) for each in values)
    if least > supply:
        raise ImpossibleDealError(f"the seats need {least} {what}; the deck has {supply}")
    if most < supply and sum(groups.sizes) == groups.deck.bit_count():
        raise ImpossibleDealError(f"the seats can take {most} {what}; the deck has {supply}")


# Seats by name ------------------------------------------------------------------------------------


_NUMBERED_SEATS = re.compile(r"\bseats? (?P<numbers>[0-3](?:(?:, | and )[0-3])*)\b")


@contextmanager
def naming_seats() -> Iterator[None]:
    """Has a refusal say "South" for "seat 2", for a user who knows at most four seats by name."""
    names = {ord(str(seat)): point.title() for seat, point in enumerate(COMPASS)}
    try:
        yield
    except ImpossibleDealError as error:
        message = _NUMBERED_SEATS.sub(lambda found: found["numbers"].translate(names), str(error))
        raise ImpossibleDealError(message) from None
