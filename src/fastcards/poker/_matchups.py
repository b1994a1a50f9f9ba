"""Enumeration: lists the matchups that differ by more than suits, and plays each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb, prod

from .._core.backend.constants import SUIT_SHIFTS
from .._core.cards.hand import hand_of
from .._core.support import parallel
from ._backend import poker_core
from ._backend.records import (
    SUIT_BITS,
    SUIT_FIELD,
    Matchup,
    Player,
    Table,
    new_shares,
)
from ._result import ShowdownCounts

# The limits of enumeration are the same on every machine. They may rise, but never fall: a question
# that was once answered exactly stays exact.
MAX_MATCHUPS = 250_000
"""The most for the product of the sizes of the ranges."""
MAX_EVALUATIONS = 200_000_000
_MAX_BOARDS_PER_MATCHUP = 50_000
"""What a matchup counts as at most, since one board stands for all those with the same ranks."""
_SUIT_RENAMINGS = 24
"""The most deals that one matchup can stand for."""

_WEIGHT_BASE = 2**30
"""A core counts in 63 bits, and the limits allow under 2**33 boards. A weight may have hundreds of
bits, so the core gets one digit of it at a time, in this base."""

# Rough costs in C, for sharing out the work.
_NS_PER_MATCHUP = 500
_NS_PER_EVALUATION = 2


class Matchups(list[Matchup]):
    """A list of matchups that knows the scale of their weights."""

    unit: int | None = None
    """The weight of a deal of each range's heaviest hand, or None if no range has weights."""


def list_matchups(table: Table, players: Sequence[Player]) -> Matchups | None:
    """The matchups that stand for every legal deal, or None if they are past the limits."""
    if all(player.is_known for player in players):
        return Matchups([Matchup(tuple([player.range[0] for player in players]), 1)])
    ranges = _spell_out_ranges(table, players)
    if ranges is None:
        return None
    deals = LegalDeals(table, ranges)
    if deals.kinds * _evaluations_per_matchup(table) > MAX_EVALUATIONS:
        return None
    weights = {seat: each.lowest_weights() for seat, each in enumerate(players) if each.weights}
    matchups = deals.matchups(weights)
    if weights:
        matchups.unit = prod(max(weight_of.values()) for weight_of in weights.values())
    return matchups


class LegalDeals:
    """The deals from some ranges. Those that differ only by suits are of one kind."""

    def __init__(self, table: Table, ranges: list[Sequence[int]]) -> None:
        self._deals, self._signatures = _legal_deals(table, ranges)
        self._example_of = dict(zip(self._signatures, self._deals, strict=True))
        self.kinds = len(self._example_of)

    def matchups(self, weights: dict[int, dict[int, int]]) -> Matchups:
        """One for each kind. `weights` has those of some seats' hands."""
        totals: Counter[tuple[int, ...]] = Counter()
        if weights:
            for holes, signature in zip(self._deals, self._signatures, strict=True):
                totals[signature] += prod(
                    weight_of[holes[seat]] for seat, weight_of in weights.items()
                )
        else:
            totals.update(self._signatures)
        return Matchups(Matchup(self._example_of[each], total) for each, total in totals.items())


def enumerate_showdowns(table: Table, matchups: Matchups, threads: int | None) -> ShowdownCounts:
    showdowns = ShowdownCounts(table, matchups.unit)

    def work(start: int, stop: int) -> None:
        part = matchups[start:stop]
        for place_value, digits in _split_weights(part) if matchups.unit else [(1, part)]:
            shares = new_shares(table.is_hi_lo)
            poker_core.enumerate_boards(table, digits, shares)
            showdowns.add(shares, place_value)

    matchup_ns = _NS_PER_MATCHUP + _NS_PER_EVALUATION * _evaluations_per_matchup(table)
    parallel.run(work, len(matchups), matchup_ns, threads)
    return showdowns


def _split_weights(matchups: list[Matchup]) -> Iterator[tuple[int, list[Matchup]]]:
    """Yields each place value, and the matchups with that digit of their weights alone."""
    heaviest = max(matchup.weight for matchup in matchups)
    place_value = 1
    while place_value <= heaviest:
        digits = [(holes, weight // place_value % _WEIGHT_BASE) for holes, weight in matchups]
        yield place_value, [Matchup(holes, digit) for holes, digit in digits if digit]
        place_value *= _WEIGHT_BASE


def _evaluations_per_matchup(table: Table) -> int:
    undealt = table.deck.bit_count() - table.hole_cards * table.players
    boards = comb(undealt, table.cards_to_come)
    return table.players * table.picks_per_hand * min(boards, _MAX_BOARDS_PER_MATCHUP)


def is_surely_small(table: Table, players: Sequence[Player]) -> bool:
    """Whether the question is within the limits even if no two matchups are alike."""
    any_hand = comb(table.deck.bit_count(), table.hole_cards)
    matchups = prod(any_hand if player.is_random else len(player.range) for player in players)
    return matchups <= min(MAX_MATCHUPS, MAX_EVALUATIONS // _evaluations_per_matchup(table))


def _spell_out_ranges(table: Table, players: Sequence[Player]) -> list[Sequence[int]] | None:
    """Each player's range, or None if they are sure to be past the limits.

    A random player's range is every hand of the cards that nobody is known to hold.
    """
    unknown = table.deck & ~sum(player.range[0] for player in players if player.is_known)
    random_size = comb(unknown.bit_count(), table.hole_cards)
    sizes = [random_size if player.is_random else len(player.range) for player in players]
    if prod(sizes) > MAX_MATCHUPS:
        return None
    # Against known hands, all of a player's hands are legal, so the work can be foreseen.
    if sum(not player.is_known for player in players) == 1:
        fewest_matchups = max(sizes) // _SUIT_RENAMINGS
        if fewest_matchups * _evaluations_per_matchup(table) > MAX_EVALUATIONS:
            return None
    any_hand = []
    if any(player.is_random for player in players):
        cards = [card._bit for card in hand_of(unknown)]
        any_hand = list(map(sum, combinations(cards, table.hole_cards)))
    return [any_hand if player.is_random else player.range for player in players]


def _legal_deals(
    table: Table, ranges: list[Sequence[int]]
) -> tuple[list[tuple[int, ...]], list[tuple[int, ...]]]:
    """The hole cards of every deal in which no card is used twice, and the signature of each.

    A suit's pattern is one integer that says which of its ranks are on the board, in the deck and
    in each hand. A deal's signature is its four patterns, sorted. So two deals have the same
    signature just if renaming the suits turns one into the other.
    """
    on_board = _suit_patterns(table.board, slot=table.players)
    in_deck = _suit_patterns(table.deck, slot=table.players + 1)
    shared = [board | deck for board, deck in zip(on_board, in_deck, strict=True)]

    # There may be 250,000 deals, so they are plain tuples: hole cards, cards taken, four patterns.
    deals: list[tuple[tuple[int, ...], int, int, int, int, int]]
    deals = [((), 0, shared[0], shared[1], shared[2], shared[3])]
    for seat, hands in enumerate(ranges):
        options = [(hole, *_suit_patterns(hole, slot=seat)) for hole in hands]
        deals = [
            (holes + (hole,), taken | hole, clubs | c, diamonds | d, hearts | h, spades | s)  # noqa: RUF005
            for holes, taken, clubs, diamonds, hearts, spades in deals
            for hole, c, d, h, s in options
            if not taken & hole
        ]
    signatures = [tuple(sorted((c, d, h, s))) for _, _, c, d, h, s in deals]
    return [holes for holes, _, _, _, _, _ in deals], signatures


def _suit_patterns(mask: int, slot: int) -> list[int]:
    """For each suit, the ranks that `mask` holds, moved to their own slot of a pattern."""
    return [((mask >> shift) & SUIT_FIELD) << (SUIT_BITS * slot) for shift in SUIT_SHIFTS]
