"""Re-deals by exact counting, for lacks so tight that the core's attempts have all failed.

Hands with the same lacks form a team, and the cards left over count as a hand with none. A state
is how many cards each team still wants. Each card goes to a team in proportion to the deals that
would follow. The order of the cards, the teams and the draws shapes seeded output.
"""

from __future__ import annotations

from functools import lru_cache
from math import factorial, prod
from typing import NamedTuple

from .._backend import stream
from .._backend.constants import UNDEALT
from .._backend.records import RedealRequest, RngState
from .._random.rng import Rng
from .._random.rows import row_generator
from .._support.errors import BudgetError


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
        if states > stream.MAX_REDEAL_STATES:
            raise BudgetError(
                "these lacks are too tight to meet by trying, and counting their deals could take "
                f"{states:,} states, where the limit is {stream.MAX_REDEAL_STATES:,}; "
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

    def owners(self, reserved: RngState, row: int) -> bytes:
        """The number of the hand that gets each card, in one of the reserved rows."""
        rng = row_generator(
            stream.COUNTED_REDEAL_PURPOSE,
            reserved.key,
            reserved.rounds,
            (reserved.row + row) % 2**64,
        )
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
