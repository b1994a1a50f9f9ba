"""Re-deals: the unseen cards dealt again, given what each hand is known to lack."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import lru_cache, reduce
from itertools import islice
from math import factorial, prod
from typing import Any, NamedTuple, overload

from .._core.backend import core
from .._core.backend.shortcuts import shortcut
from .._core.cards.card import CARDS
from .._core.cards.collection import Cards, Collection, codes_of
from .._core.cards.decktype import hand_sizes
from .._core.cards.hand import Hand, Selection, hand_of, mask_of, selected_mask
from .._core.piles.cardlist import CardList
from .._core.random.rng import Rng, RngLike, generator_of, one_row, row_generator
from .._core.support import errors
from .._core.support.checks import short_repr
from .._core.support.errors import BudgetError, DuplicateError
from .._core.support.public import PACKAGE, publish
from .backend import frozen, redeal_core
from .backend.records import MAX_HANDS_WITH_LACKS, MAX_REDEAL_CARDS, UNDEALT, RedealRequest

# Reading the request ------------------------------------------------------------------------------


Lacks = Iterable[Selection | None] | None

_MAX_SIZE = 255
"""Each size goes to the core as a byte."""


def read_request(codes: bytes, sizes: Iterable[int], lacks: Lacks) -> RedealRequest:
    if len(codes) > MAX_REDEAL_CARDS:
        raise errors.FullError(
            f"a re-deal takes at most {MAX_REDEAL_CARDS:,} cards, not {len(codes):,}"
        )
    checked = _read_sizes(sizes, len(codes))
    return RedealRequest(codes, checked, _read_lacks(lacks, len(checked)))


def _read_sizes(sizes: Iterable[int], card_count: int) -> bytes:
    bit_for_each_card = (1 << card_count) - 1
    try:
        return hand_sizes(sizes, bit_for_each_card)
    except ValueError as error:
        if isinstance(error, errors.CardsError) or card_count <= _MAX_SIZE:
            raise
        raise errors.BadValueError(f"a re-dealt hand has at most {_MAX_SIZE} cards") from None


def _read_lacks(lacks: Any, hands: int) -> tuple[int, ...]:
    if lacks is None:
        return (0,) * hands
    if type(lacks) not in (list, tuple) and (
        isinstance(lacks, str | bytes | Collection | Mapping | Set)
        or not isinstance(lacks, Iterable)
    ):
        raise errors.BadTypeError(
            f"lacks has one item for each hand, as in [HEARTS, None]; not {short_repr(lacks)}"
        )
    items = list(islice(lacks, hands + 1))
    if len(items) != hands:
        given = "more" if len(items) > hands else len(items)
        raise errors.BadValueError(
            f"lacks needs one item for each of the {hands} hands, but has {given}"
        )
    masks = tuple([0 if item is None else selected_mask(item) for item in items])
    if hands - masks.count(0) > MAX_HANDS_WITH_LACKS:
        raise errors.BadValueError(f"at most {MAX_HANDS_WITH_LACKS} hands may have lacks")
    return masks


def check_possible(request: RedealRequest) -> None:
    """Refuses lacks that no deal meets, and names the hands that are short of cards."""
    copies = Counter(request.cards)

    def count_cards(mask: int) -> int:
        return sum(number for code, number in copies.items() if mask >> code & 1)

    hands = [Group((hand,), size, ~request.lacks[hand]) for hand, size in enumerate(request.sizes)]
    if group := short_group(hands, count_cards):
        noun = "hands" if len(group.hands) > 1 else "hand"
        raise errors.ImpossibleDealError(
            f"too many voids or lacks: {noun} {', '.join(map(str, group.hands))} must take "
            f"{group.wanted} of the cards, from only {count_cards(group.allowed)} that are allowed"
        )


# One re-deal --------------------------------------------------------------------------------------


@overload
def redeal(  # type: ignore[overload-overlap]
    cards: CardList, sizes: Iterable[int], lacks: Lacks = None, rng: RngLike = None
) -> tuple[CardList, ...]: ...
@overload
def redeal(
    cards: Cards, sizes: Iterable[int], lacks: Lacks = None, rng: RngLike = None
) -> tuple[Hand, ...]: ...
@shortcut
def redeal(
    cards: Cards, sizes: Iterable[int], lacks: Lacks = None, rng: RngLike = None
) -> tuple[Hand, ...] | tuple[CardList, ...]:
    """One hand of each size. Every deal that meets `lacks` is equally likely.

    `lacks` has an item for each hand: the cards, suits or ranks that it may not get, or None.
    A Hand gives Hands. A CardList, which may have repeats, gives CardLists.
    Cards may be left over.
    """
    if not isinstance(cards, CardList):
        request = read_request(_distinct_codes(cards), sizes, lacks)
        return tuple(map(hand_of, request.masks(_owners(request, rng))))
    request = read_request(codes_of(cards), sizes, lacks)
    dealt = list(zip(request.cards, _owners(request, rng), strict=True))
    return tuple(
        CardList([CARDS[code] for code, owner in dealt if owner == hand])
        for hand in range(len(request.sizes))
    )


def _distinct_codes(cards: Cards) -> bytes:
    try:
        return core.hand_to_cards(mask_of(cards))
    except DuplicateError as error:
        raise DuplicateError(f"{error}; to re-deal repeated cards, pass a CardList") from None


def _owners(request: RedealRequest, rng: RngLike) -> bytes:
    """The number of the hand that gets each card."""
    if not (rng is None or isinstance(rng, Rng | int | str | bytes)):
        check_possible(request)  # Taking a key moves another library's generator on.
    generator = generator_of(rng)
    if (owners := redeal_core.redeal(generator, request)) is not None:
        return owners
    check_possible(request)
    counted = counted_redeal(request)
    with one_row(generator) as reserved:
        # If another thread has taken the row that failed, this one may not fail.
        return redeal_core.redeal_row(reserved, request) or counted.owners(reserved, 0)


# Shortages ----------------------------------------------------------------------------------------
# Hall's condition: lacks can be met just when each group of hands is allowed enough cards.


class Group(NamedTuple):
    """Some hands, how many cards they want in all, and the cards that any of them is allowed."""

    hands: tuple[int, ...] = ()
    wanted: int = 0
    allowed: int = 0

    def plus(self, other: Group) -> Group:
        return Group(
            self.hands + other.hands, self.wanted + other.wanted, self.allowed | other.allowed
        )


def short_group(hands: Sequence[Group], count_cards: Callable[[int], int]) -> Group | None:
    """A smallest group that wants more cards than `count_cards` finds in its allowed mask."""
    everyone = reduce(Group.plus, hands, Group())
    # A group with a hand that is allowed every card can fail only if `everyone` does.
    groups = [Group()]
    for hand in hands:
        if hand.allowed != everyone.allowed:
            groups += [group.plus(hand) for group in groups]
    groups.sort(key=lambda group: len(group.hands))
    for group in [*groups, everyone]:
        if group.wanted > count_cards(group.allowed):
            return group
    return None


# Counting -----------------------------------------------------------------------------------------
# Re-deals by exact counting, for lacks so tight that the core's attempts have all failed.
#
# Hands with the same lacks form a team, and the cards left over count as a hand with none. A state
# is how many cards each team still wants. Each card goes to a team in proportion to the deals that
# would follow. The order of the cards, the teams and the draws shapes seeded output.


class _Team(NamedTuple):
    lacks: int
    places: list[int]  # for each card that the team takes, the number of a hand
    unit: int  # A state is one int, and this is the place value of the team's digit.

    def wanted(self, state: int) -> int:
        return state // self.unit % (len(self.places) + 1)


class _Step(NamedTuple):
    """A card that some team lacks."""

    position: int
    takers: list[_Team]

    def options(self, state: int) -> list[_Team]:
        return [team for team in self.takers if team.wanted(state)]


class CountedRedeal:
    """The number of deals that follow from each state. The request must be possible."""

    def __init__(self, request: RedealRequest) -> None:
        self._card_count = len(request.cards)
        self._teams = _teams_of(request)
        self._start = sum(len(team.places) * team.unit for team in self._teams)
        self._steps: list[_Step] = []
        self._free_positions: list[int] = []
        for position, code in enumerate(request.cards):
            takers = [team for team in self._teams if not team.lacks >> code & 1]
            if len(takers) < len(self._teams):
                self._steps.append(_Step(position, takers))
            else:
                self._free_positions.append(position)
        self._check_size()
        self._deals = self._count()

    def _check_size(self) -> None:
        # After a given number of steps, the other teams' digits settle the largest team's.
        *others, largest = sorted(len(team.places) + 1 for team in self._teams)
        states = prod(others) * min(largest, len(self._steps) + 1)
        if states > frozen.MAX_REDEAL_STATES:
            raise BudgetError(
                "these lacks are too tight to meet by trying, and counting their deals could take "
                f"{states:,} states, where the limit is {frozen.MAX_REDEAL_STATES:,}; "
                "give fewer hands lacks"
            )

    def _count(self) -> dict[int, int]:
        layers = [{self._start}]
        for step in self._steps:
            after = {state - team.unit for state in layers[-1] for team in step.options(state)}
            layers.append(after)
        # The cards that no team lacks can be shared out in a multinomial number of ways.
        orders = factorial(len(self._free_positions))
        deals = {
            state: orders // prod(factorial(team.wanted(state)) for team in self._teams)
            for state in layers.pop()
        }
        for step in reversed(self._steps):
            for state in layers.pop():
                deals[state] = sum(deals[state - team.unit] for team in step.options(state))
        return deals

    def owners(self, reserved: core.Rows, row: int) -> bytes:
        """The number of the hand that gets each card, in one of the reserved rows."""
        rng = row_generator(frozen.COUNTED_REDEAL_PURPOSE, reserved, reserved.row + row)
        owners = bytearray(self._card_count)
        places = {team.lacks: team.places.copy() for team in self._teams}
        state = self._start
        for step in self._steps:
            team = self._choose_team(step, state, rng)
            state -= team.unit
            owners[step.position] = _pop_random(places[team.lacks], rng)
        all_places = [place for unfilled in places.values() for place in unfilled]
        for position in self._free_positions:
            owners[position] = _pop_random(all_places, rng)
        return bytes(owners)

    def _choose_team(self, step: _Step, state: int, rng: Rng) -> _Team:
        roll = rng.below(self._deals[state])
        *others, last = step.options(state)
        for team in others:
            roll -= self._deals[state - team.unit]
            if roll < 0:
                return team
        return last


@lru_cache(maxsize=1)
def counted_redeal(request: RedealRequest) -> CountedRedeal:
    """A bot asks for the same re-deal many times running, so the last table is kept."""
    return CountedRedeal(request)


def _teams_of(request: RedealRequest) -> list[_Team]:
    present = sum(1 << code for code in set(request.cards))
    places_by_lacks: dict[int, list[int]] = {}
    for hand, (size, lacks) in enumerate(zip(request.sizes, request.lacks, strict=True)):
        if size:
            places_by_lacks.setdefault(lacks & present, []).extend([hand] * size)
    if left_over := len(request.cards) - sum(request.sizes):
        places_by_lacks.setdefault(0, []).extend([UNDEALT] * left_over)
    teams, unit = [], 1
    for lacks, places in places_by_lacks.items():
        teams.append(_Team(lacks, places, unit))
        unit *= len(places) + 1
    return teams


def _pop_random(places: list[int], rng: Rng) -> int:
    return places.pop(rng.below(len(places)))


publish(PACKAGE, redeal)
