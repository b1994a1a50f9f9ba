"""Counts the deals that meet a condition, and writes the counts as a graph to walk.

The deck is divided into *pools* of cards that the condition cannot tell apart, and the seats into
*teams* that it cannot tell apart. In each *step*, a team takes some cards of a pool. Part-made
deals are counted together if they have the same cards to place, and the condition has made the same
progress. docs/internals/dealer.md has a worked example.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from math import comb, gcd, prod
from typing import Any, NamedTuple

from .._core.cards.masks import SUIT_MASKS
from .backend.records import Graph, Node, Pool, Team
from .conditions import terms
from .conditions.measures import WeightedCards
from .conditions.terms import CONSTANT, MEASURE, OPERATORS, Term
from .trackers import (
    EXACT_FRACTION,
    Allowance,
    Follower,
    Progress,
    Step,
    Sum,
    SumTracker,
    Tracker,
    sums_among,
)

MAX_WORK = 5_000_000
"""The allowance of one count, in units of about one addition to a table of counts."""

MAX_WORK_BY_VALUE = 2 * MAX_WORK
"""A distribution has more, since it cannot drop the part-made deals that miss some one value."""


def all_deals(cards: int, sizes: Iterable[int]) -> int:
    """The number of ways to deal hands of these sizes from so many cards."""
    ways = 1
    for size in sizes:
        ways *= comb(cards, size)
        cards -= size
    return ways


def count_deals(
    deck: int,
    sizes: Sequence[int],
    condition: Term,
    work: int = MAX_WORK,
    measure: Term | None = None,
) -> Count:
    """Counts the deals for which a term is not zero. Raises TooDear if that takes more work."""
    parts = terms.conjuncts(terms.truth(condition))
    placements = {part: placement_in(part, deck) for part in parts}
    allowed = allowed_cards(deck, len(sizes), filter(None, placements.values()))
    others = terms.all_of(part for part in parts if placements[part] is None)
    return Count(deck, sizes, allowed, others, measure, work)


# Placed cards -------------------------------------------------------------------------------------
# A demand that a seat has all, or none, of some cards needs no tracker: it only rules out steps.


class Placement(NamedTuple):
    seat: int
    cards: int
    is_held: bool  # or else they are lacked


def placement_in(test: Term, deck: int) -> Placement | None:
    is_negated = test.kind == "not"
    comparison = test.operands[0] if is_negated else test
    if [operand.kind for operand in comparison.operands] != [MEASURE, CONSTANT]:
        return None
    measure, bound = comparison.operands
    match measure.value:
        case WeightedCards(weights=[(cards, 1)]):
            most = (cards & deck).bit_count()
            compare = OPERATORS[comparison.kind].apply
            counts = [n for n in range(most + 1) if compare(n, bound.value) != is_negated]
            if counts in ([0], [most]):
                return Placement(measure.seat, cards & deck, is_held=counts != [0])
    return None


def allowed_cards(deck: int, seats: int, placements: Iterable[Placement]) -> list[int]:
    """The cards that each seat may have, and then those that may stay undealt."""
    allowed = [deck] * (seats + 1)
    for holder, cards, is_held in placements:
        for seat in set(range(len(allowed))) - {holder} if is_held else {holder}:
            allowed[seat] &= ~cards
    return allowed


# Counting -----------------------------------------------------------------------------------------


_FIELD_BITS = 11  # One field holds more than all the cards of the largest re-deal.
_FIELD_MASK = 2**_FIELD_BITS - 1
_WORK_PER_ENTRY = 2
_WORK_PER_OPTION = 3

_Layer = dict[Progress, dict[int, int]]
"""The number of part-made deals, by the condition's progress and then by their *state*.

A state is an int. It has a field for the cards that each team still wants, and after those a field
for the cards that have been taken from each pool in use.
"""


class _Options(dict[int, list[tuple[int, int, int]]]):
    """One step's options in each state: the cards taken, the next state, and the number of ways."""

    def __init__(self, count: Count, index: int, bits_per_card: int) -> None:
        team, pool = count.steps[index]
        later = count.steps[index + 1 :]
        later_pools = {step.pool for step in later}
        self._teams = len(count.takers)
        self._team_shift = _FIELD_BITS * count.takers.index(team)
        self._pool_shift = _FIELD_BITS * (self._teams + count.field_of_pool[pool])
        self._pool_size = pool.bit_count()
        self._later_for_team = sum([step.pool for step in later if step.team == team]).bit_count()
        self._later_for_all = sum(later_pools).bit_count()
        self._ends_pool = pool not in later_pools
        self._empties_pool = self._ends_pool and not pool & count.allowed_to_rest
        self._bits_per_card = bits_per_card  # by which a card shifts a count; see `_Digits`
        self._work = count.work

    def __missing__(self, state: int) -> list[tuple[int, int, int]]:
        wanted = state >> self._team_shift & _FIELD_MASK
        gone = state >> self._pool_shift & _FIELD_MASK
        left = self._pool_size - gone
        fewest = max(wanted - self._later_for_team, left if self._empties_pool else 0)
        base, per_card = state, -(1 << self._team_shift)
        if self._ends_pool:
            # As with casting out nines, the remainder is the sum of the fields.
            wanted_by_all = state % (1 << _FIELD_BITS * self._teams) % _FIELD_MASK
            fewest = max(fewest, wanted_by_all - self._later_for_all)
            base -= gone << self._pool_shift
        else:
            per_card += 1 << self._pool_shift
        options = self[state] = [
            (taken, base + taken * per_card, comb(left, taken) << taken * self._bits_per_card)
            for taken in range(fewest, min(wanted, left) + 1)
        ]
        self._work.spend(_WORK_PER_OPTION * (len(options) + 2))
        return options


class _Taken(NamedTuple):
    """What a step leaves for the graph."""

    before: _Layer
    options: _Options
    moves: dict[Progress, dict[int, Progress | None]]  # the next progress, by the cards taken


class Count:
    """The deals that give each seat only `allowed` cards, and that meet a condition.

    `allowed` has a last item for the undealt cards. A team is known by the first of its seats.
    """

    def __init__(
        self,
        deck: int,
        sizes: Sequence[int],
        allowed: list[int],
        condition: Term,
        measure: Term | None = None,
        work: int = MAX_WORK,
    ) -> None:
        self.work = Allowance(work)
        self._sizes = [*sizes, deck.bit_count() - sum(sizes)]
        self._allowed = allowed
        digits = _digits_for(measure, self._sizes, self.work) if measure else None
        # The follower needs the measure only if there is one, and the digits do not keep it.
        follower = Follower(condition, measure if measure and not digits else condition, self.work)
        trackers = [*follower.trackers, digits.tracker] if digits else follower.trackers
        self._make_teams(trackers)
        self._make_steps(_pools(deck, allowed, trackers))

        layer = self._first_layer(follower)
        shifts = digits.start(self.steps, self._team_sizes) if digits else [0] * len(self.steps)
        self._taken: list[_Taken] = []
        for index, bits_per_card in enumerate(shifts):
            taken = _Taken(layer, _Options(self, index, bits_per_card), {})
            follower.begin_step(index)
            layer = self._take_step(taken, follower)
            if measure is None:
                self._taken.append(taken)
        self._finished = {each: states[0] for each, states in layer.items() if 0 in states}

        ways_to_part = prod(
            all_deals(self._team_sizes[team], [self._sizes[seat] for seat in seats])
            for team, seats in self._seats_of.items()
        )
        counts: dict[Any, int] = defaultdict(int)
        for progress, deals in self._finished.items():
            counts[follower.final_value(progress)] += ways_to_part * deals
        if digits:
            counts = digits.read(sum(counts.values()))
        self.by_value = {_typed(value, measure or condition): n for value, n in counts.items()}
        """The number of deals in which the measure has each value. None is zero."""
        self.total = sum(counts.values())

    def _make_teams(self, trackers: list[Tracker]) -> None:
        first_with_view: dict[Hashable, int] = {}
        self._seats_of: dict[int, list[int]] = {}
        self._team_sizes = [0] * len(self._sizes)
        for seat, size in enumerate(self._sizes):
            if size:
                view = self._allowed[seat], *[tracker.view_of(seat) for tracker in trackers]
                team = first_with_view.setdefault(view, seat)
                self._seats_of.setdefault(team, []).append(seat)
                self._team_sizes[team] += size
        teams = sorted(self._seats_of, key=self._team_sizes.__getitem__)
        # A team that no tracker sees needs no steps: it can have whatever the others leave.
        unseen = [team for team in teams if not any(each.view_of(team) for each in trackers)]
        self._rest = unseen[-1:]
        self.takers = [team for team in teams if team not in self._rest]
        self.allowed_to_rest = sum(self._allowed[team] for team in self._rest)

    def _make_steps(self, pools: list[int]) -> None:
        """Goes pool by pool, or team by team if that may need fewer states."""
        self._pools = pools
        steps = [Step(team, pool) for pool in pools for team in self.takers]
        self.steps = [step for step in steps if step.pool & self._allowed[step.team]]
        self.field_of_pool = dict.fromkeys(pools, 0)
        by_pool = prod([self._team_sizes[team] + 1 for team in self.takers])
        by_team = prod([pool.bit_count() + 1 for pool in pools])
        if by_team < by_pool:
            self.steps.sort(key=lambda step: self.takers.index(step.team))
            self.field_of_pool = {pool: field for field, pool in enumerate(pools)}

    def _first_layer(self, follower: Follower) -> _Layer:
        progress = follower.start(self.steps, self._team_sizes)
        with_steps = {step.pool for step in self.steps}
        if not all(pool in with_steps or pool & self.allowed_to_rest for pool in self._pools):
            return {}  # No team may have some of the cards.
        sizes = [self._team_sizes[team] for team in self.takers]
        state = sum(size << _FIELD_BITS * field for field, size in enumerate(sizes))
        return {} if progress is None else {progress: {state: 1}}

    def _take_step(self, step: _Taken, follower: Follower) -> _Layer:
        """The layer after a team has taken each number of cards that it can from a pool."""
        layer, options, moves = step
        following: _Layer = defaultdict(lambda: defaultdict(int))
        for progress, states in layer.items():
            afters = moves[progress] = {}
            # For each number of cards taken, the counts that it adds to; None if no deal then fits
            targets: dict[int, dict[int, int] | None] = {}
            additions = 0
            for state, deals in states.items():
                of_state = options[state]
                additions += len(of_state)
                for taken, next_state, ways in of_state:
                    if taken not in targets:
                        after = afters[taken] = follower.after(progress, taken)
                        targets[taken] = None if after is None else following[after]
                    if (target := targets[taken]) is not None:
                        target[next_state] += deals * ways
            self.work.spend(additions + _WORK_PER_ENTRY * len(states))
        return following

    # The graph

    @property
    def has_shared_pools(self) -> bool:
        return any(len(self._teams_allowed(pool)) > 1 for pool in self._pools)

    def _teams_allowed(self, pool: int) -> list[int]:
        return [team for team in self.takers + self._rest if pool & self._allowed[team]]

    def graph(self) -> Graph:
        """A graph whose walks give each of the deals with the same chance. There must be some."""
        place_of = {team: place for place, team in enumerate(self._seats_of)}
        index_of = {step: index for index, step in enumerate(self.steps)}
        known, pools = dict.fromkeys(place_of, 0), []
        for pool in self._pools:
            *takers, last = self._teams_allowed(pool)
            if takers:
                steps = [index_of[Step(team, pool)] for team in takers]
                pools.append(Pool(pool, [place_of[team] for team in takers], steps, place_of[last]))
            else:
                known[last] |= pool
        seats = len(self._sizes) - 1
        empty = [seat for seat in range(seats) if not self._sizes[seat]]
        teams: list[Team] = []
        for team, members in self._seats_of.items() or [(0, [])]:
            dealt = [seat for seat in members if seat < seats] + ([] if teams else empty)
            sizes = bytes([self._sizes[seat] for seat in dealt])
            teams.append(Team(known.get(team, 0), self._team_sizes[team], dealt, sizes))
        nodes = self._nodes()
        widths = [max([len(node.deals) for node in of_step]) for of_step in nodes]
        return Graph(nodes, widths, pools, teams, seats)

    def _nodes(self) -> list[list[Node]]:
        """Goes back through the steps, and counts the ways to finish each part-made deal."""
        # By progress and state: the ways to finish, and the place of the node. None is zero.
        ahead = {progress: {0: (1, 0)} for progress in self._finished}
        steps = []
        for layer, options, moves in reversed(self._taken):
            nodes: list[Node] = []
            here: dict[Progress, dict[int, tuple[int, int]]] = {}
            for progress, states in layer.items():
                afters = moves[progress].items()
                reached = {taken: ahead[after] for taken, after in afters if after in ahead}
                for state in states if reached else ():
                    if node := _node(options[state], reached):
                        here.setdefault(progress, {})[state] = node.deals[-1], len(nodes)
                        nodes.append(node)
            steps.append(nodes)
            ahead = here
        return steps[::-1]


def _node(
    options: list[tuple[int, int, int]], reached: dict[int, dict[int, tuple[int, int]]]
) -> Node | None:
    """None if no option leads to a deal. One that does not, between two that do, gets no share."""
    node, total = None, 0
    for taken, state, ways in options:
        if taken in reached and state in reached[taken]:
            finishes, target = reached[taken][state]
            node = node or Node(taken, [], [])
            while node.fewest + len(node.deals) < taken:
                node.deals.append(total)
                node.targets.append(target)
            total += ways * finishes
            node.deals.append(total)
            node.targets.append(target)
    return node


def _pools(deck: int, allowed: list[int], trackers: list[Tracker]) -> list[int]:
    """The classes of alike cards. Those of a suit are together, so that its length settles soon."""
    card_sets = [cards for tracker in trackers for cards in tracker.card_sets]
    suits = [suit for suit in reversed(SUIT_MASKS) if suit in card_sets]
    pools = [deck] if deck else []
    for mask in dict.fromkeys([*suits, *card_sets, *allowed]):
        pools = [part for pool in pools for part in (pool & mask, pool & ~mask) if part]
    return pools


def _typed(value: float, measure: Term) -> float:
    """The value, in the type that `Measure.of` gives. Adding zero also turns -0.0 into 0.0."""
    if measure.is_truth:
        return bool(value)
    return value + 0.0 if isinstance(measure.limits.most, float) else int(value)


# Counts as digits ---------------------------------------------------------------------------------
# Counts the deals for every total of a sum at once, with no more entries than one count has.


_MAX_BITS_OF_DIGITS = 10_000


class _Digits:
    """Keeps a count for each total as the digits of one long int, the lowest total first.

    To add to the total of some part-made deals is then to shift their count.
    """

    def __init__(self, followed: Sum, unit: float, bits_per_digit: int) -> None:
        self.tracker = SumTracker(followed)
        self._lowest, self._unit, self._bits_per_digit = followed.constant, unit, bits_per_digit

    def start(self, steps: list[Step], sizes: list[int]) -> list[int]:
        """For each step, the bits by which a card taken shifts a count. They are at least 0."""
        weights = {step: self.tracker.weight_per_card(step) for step in steps}
        # A team fills its hand, so every total includes its lightest weight for each card.
        lightest: dict[int, float] = {}
        for (team, _), weight in weights.items():
            lightest[team] = min(weight, lightest.get(team, weight))
        self._lowest += sum(weight * sizes[team] for team, weight in lightest.items())
        places = [int((weights[step] - lightest[step.team]) / self._unit) for step in steps]
        return [place * self._bits_per_digit for place in places]

    def read(self, digits: int) -> dict[float, int]:
        """The count for each total that occurs."""
        counts, total = {}, self._lowest
        while digits:
            digits, count = divmod(digits, 1 << self._bits_per_digit)
            if count:
                counts[total] = count
            total += self._unit
        return counts


def _digits_for(measure: Term, sizes: list[int], work: Allowance) -> _Digits | None:
    """None unless the measure is a sum of cards' weights that has few totals."""
    found = sums_among(terms.in_order(measure), work).get(measure)
    if found is None or found.multiples or not found.weights:
        return None
    weights = found.weights.items()
    unit = gcd(*(int(weight / EXACT_FRACTION) for _, weight in weights)) * EXACT_FRACTION
    span = sum(abs(weight) * cards.bit_count() for (_, cards), weight in weights)
    bits_per_digit = all_deals(sum(sizes), sizes).bit_length()
    if not unit or span / unit * bits_per_digit > _MAX_BITS_OF_DIGITS:
        return None
    return _Digits(found, unit, bits_per_digit)
