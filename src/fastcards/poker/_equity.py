"""Equity: checks the question, and chooses among a sweep, enumeration and sampling."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from itertools import combinations
from math import comb, prod
from typing import Any

from .._core.backend.constants import SUIT_SHIFTS
from .._core.backend.shortcuts import shortcut_with
from .._core.cards.collection import Cards
from .._core.cards.hand import hand_of, mask_of
from .._core.random.rng import RngLike, check_rng, reserve_rows
from .._core.support import parallel
from .._core.support.checks import checked_int, short_repr
from .._core.support.errors import BadTypeError, BadValueError, BudgetError, CannotCountError
from ._backend import poker_core
from ._backend.frozen import ATTEMPTS_PER_ROW, DEFAULT_TRIALS, TRIALS_PER_ROW
from ._backend.records import (
    FLOP_CARDS,
    GAMES,
    HOLE_CARDS,
    SUIT_BITS,
    SUIT_FIELD,
    Matchup,
    Player,
    SampleProgress,
    Table,
    new_shares,
)
from ._multiway import multiway_equity
from ._ranges import Range, list_players, read_player
from ._result import WHOLE_POT, Equity, ShowdownCounts, packed_prizes
from ._sweep import sweep_equity
from ._table import check_some_deal_is_legal, count_hole_cards, remove_blocked_hands, set_table
from ._values import game_with_a_board

MAX_TRIALS = 10**12


# Pickles made by release 1.0 name this function by this module, so it must stay reachable here.
@shortcut_with(
    {game.name: game.number for game in GAMES if game.has_equity},
    tuple(game.deck for game in GAMES),
    parallel.MAX_THREADS,
    Equity,
    tuple(field.name for field in fields(Equity)),
    packed_prizes,
    WHOLE_POT,
)
def equity(
    players: Iterable[Range | Cards],
    board: Cards = "",
    dead: Cards = "",
    *,
    game: str = "holdem",
    exact: bool | None = None,
    trials: int | None = None,
    rng: RngLike = None,
    threads: int | None = None,
) -> Equity:
    """Each player's share of the pot. A player is hole cards, "random" or a range.

    With `trials` or `exact=False`, it samples. With `exact=True`, it never does. Otherwise the
    answer is exact if the work is within fixed limits, and from a million trials if not.
    """
    given = list_players(players, "equity")
    rules = game_with_a_board(game, "equity")
    if trials is not None:
        trials = checked_int(trials, "trials", 1, MAX_TRIALS)
    _check_exact(exact, trials)
    threads = parallel.check_threads(threads)
    check_rng(rng)
    seated = [read_player(player, rules) for player in given]
    names = list(map(_name_of, given, seated))
    hole_cards = count_hole_cards(rules, seated)
    table = set_table(len(seated), mask_of(board), mask_of(dead), rules, hole_cards)
    ranges = [player for player in seated if len(player.range) > 1]
    seated = remove_blocked_hands(table, seated)
    if len(ranges) > 1:
        check_some_deal_is_legal(seated)

    if trials is None and exact is not False:
        result = _exact_equity(table, seated, names, threads, insist=bool(exact))
        if result is not None:
            return result
        if exact:
            raise CannotCountError(
                "the work for an exact answer is past the limit: narrow the ranges, give more of "
                "the board, or leave out exact=True to sample"
            )
    showdowns = sample_showdowns(table, seated, trials or DEFAULT_TRIALS, rng, threads)
    return showdowns.result(names, exact=False)


def _check_exact(exact: Any, trials: int | None) -> None:
    if exact is not None and not isinstance(exact, bool):
        raise BadTypeError(f"exact must be True, False or None, not {short_repr(exact)}")
    if exact and trials is not None:
        raise BadValueError("exact=True never samples, so it takes no trials")


def _exact_equity(
    table: Table,
    players: Sequence[Player],
    names: Sequence[str],
    threads: int | None,
    *,
    insist: bool,
) -> Equity | None:
    """The exact answer by the quickest method, or None if the work is past the limits.

    A sweep's work grows with the boards, and that of enumeration with the matchups. So from the
    flop on a sweep is quicker, unless there is only one matchup. Two sweeps are tried only if the
    caller insists, since they can take seconds: that of three or more players, unless enumeration
    would have answered too, and that of two before the flop.
    """
    can_sweep = len(players) == 2 and table.hole_cards == HOLE_CARDS
    has_flop = table.board.bit_count() >= FLOP_CARDS
    if can_sweep and has_flop and not all(player.is_known for player in players):
        return sweep_equity(table, players, names, threads)
    several_ranges = sum(not player.is_known for player in players) > 1
    can_sweep_several = has_flop and several_ranges and table.hole_cards == HOLE_CARDS
    if can_sweep_several and (insist or _is_surely_small(table, players)):
        result = multiway_equity(table, players, names, threads)
        if result is not None:
            return result
    matchups = list_matchups(table, players)
    if matchups is not None:
        return enumerate_showdowns(table, matchups, threads).result(names, exact=True)
    if can_sweep and insist:
        return sweep_equity(table, players, names, threads)
    return None


def _name_of(given: Range | Cards, player: Player) -> str:
    """Text names a player as it was typed, but for spacing."""
    if isinstance(given, str):
        return " ".join(given.split())
    if isinstance(given, Range):
        return given._short_text() or f"{len(given):,} hands"
    return str(hand_of(player.range[0]))


# Enumeration --------------------------------------------------------------------------------------
# Exact equity: lists the matchups that differ by more than suits, and plays out each one.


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
    deals, signatures = _legal_deals(table, ranges)
    weights = Counter(signatures)
    if len(weights) * _evaluations_per_matchup(table) > MAX_EVALUATIONS:
        return None
    matchups = Matchups()
    weighted_seats = {
        seat: player.lowest_weights() for seat, player in enumerate(players) if player.weights
    }
    if weighted_seats:
        matchups.unit = prod(max(weight_of.values()) for weight_of in weighted_seats.values())
        weights = Counter()
        for holes, signature in zip(deals, signatures, strict=True):
            weights[signature] += prod(
                weight_of[holes[seat]] for seat, weight_of in weighted_seats.items()
            )
    example_of = dict(zip(signatures, deals, strict=True))
    matchups += [Matchup(example_of[signature], weight) for signature, weight in weights.items()]
    return matchups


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


def _is_surely_small(table: Table, players: Sequence[Player]) -> bool:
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


# Sampling -----------------------------------------------------------------------------------------
# It reserves rows of the generator, and shares them among threads.


_NS_PER_SAMPLED_EVALUATION = 1
"""The rough cost in C of dealing and valuing a hand, for sharing out the work."""


def sample_showdowns(
    table: Table, players: Sequence[Player], trials: int, rng: RngLike, threads: int | None
) -> ShowdownCounts:
    rows = (trials + TRIALS_PER_ROW - 1) // TRIALS_PER_ROW
    reserved = reserve_rows(rng, rows)
    showdowns = ShowdownCounts(table)
    draws = [player.draws() for player in players]

    def work(first_row: int, end_row: int) -> Iterator[None]:
        shares = new_shares(table.is_hi_lo)
        progress = SampleProgress(next_trial=first_row * TRIALS_PER_ROW)
        stop = min(end_row * TRIALS_PER_ROW, trials)
        while progress.next_trial < stop:
            progress = poker_core.sample(table, draws, reserved, progress, stop, shares)
            if progress.out_of_attempts:
                raise BudgetError(
                    "the ranges block each other too much to sample: fewer than 1 deal in "
                    f"{ATTEMPTS_PER_ROW // TRIALS_PER_ROW:,} is legal"
                )
            yield  # Here the work can be stopped.
        showdowns.add(shares)

    trial_ns = len(players) * table.picks_per_hand * _NS_PER_SAMPLED_EVALUATION
    parallel.run(work, rows, TRIALS_PER_ROW * trial_ns, threads)
    return showdowns
