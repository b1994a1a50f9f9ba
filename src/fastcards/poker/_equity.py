"""Hold'em equity, exact or sampled."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, islice
from math import comb, prod, sqrt
from threading import Lock

from .._backend import core
from .._backend.constants import ATTEMPTS_PER_ROW, MAX_PLAYERS, STANDARD
from .._backend.stream import DEFAULT_TRIALS, TRIALS_PER_ROW
from .._cards.collection import Cards, Collection
from .._cards.hand import hand_of, mask_of
from .._random.rng import RngLike, check_rng, generator_of
from .._support import parallel
from .._support.checks import checked_int
from .._support.errors import BadTypeError, BadValueError, BudgetError, ImpossibleDealError
from ._ranges import holes_of
from ._values import engine, join, not_standard

MAX_TRIALS = 10**12

# The limits of enumeration, which are the same on every machine.
MAX_MATCHUPS = 250_000
MAX_WORK = 200_000_000
_BOARD_CLASSES = 50_000
_MAX_SEARCH = 1_000_000

_Table = tuple[int, int, int]


@dataclass(frozen=True)
class Equity:
    """What `equity` returns, with one entry for each player. It prints as a table."""

    players: tuple[str, ...]
    equity: tuple[float, ...]
    """The average share of the pot."""
    wins: tuple[int, ...]
    """The showdowns won outright, out of `trials`."""
    ties: tuple[int, ...]
    """The showdowns in which the pot was shared."""
    trials: int
    exact: bool
    stderr: float
    """The largest standard error of any player's equity; 0 if exact."""

    def __str__(self) -> str:
        width = max(len("player"), *map(len, self.players))
        lines = [f"{'player':{width}}  {'equity':>7}  {'wins':>7}  {'ties':>7}"]
        for name, share, wins, ties in zip(
            self.players, self.equity, self.wins, self.ties, strict=True
        ):
            rates = share, wins / self.trials, ties / self.trials
            lines.append(f"{name:{width}}" + "".join(f"  {rate:7.2%}" for rate in rates))
        method = "exact" if self.exact else f"sampled, standard error {self.stderr:.3%}"
        return "\n".join([*lines, f"{self.trials:,} showdowns, {method}"])


class _Shares:
    """For each player, the showdowns with each number of winners; threads add to it."""

    def __init__(self) -> None:
        self.counts, self.lock = self.blank(), Lock()

    @staticmethod
    def blank() -> array[int]:
        return array("q", bytes(8 * MAX_PLAYERS**2))

    def add(self, counts: array[int]) -> None:
        with self.lock:
            self.counts = array("q", map(int.__add__, self.counts, counts))

    def result(self, names: list[str], exact: bool) -> Equity:
        rows = [self.counts[p * MAX_PLAYERS :][: len(names)] for p in range(len(names))]
        pots, squares = (
            [sum(Fraction(n, k**power) for k, n in enumerate(row, 1) if n) for row in rows]
            for power in (1, 2)
        )
        trials = int(sum(pots))
        variance = max(
            sq / trials - (pot / trials) ** 2 for pot, sq in zip(pots, squares, strict=True)
        )
        return Equity(
            players=tuple(names),
            equity=tuple(float(pot / trials) for pot in pots),
            wins=tuple(row[0] for row in rows),
            ties=tuple(sum(row[1:]) for row in rows),
            trials=trials,
            exact=exact,
            stderr=0.0 if exact else sqrt(variance / trials),
        )


def equity(
    players: Iterable[Cards],
    board: Cards = "",
    dead: Cards = "",
    *,
    trials: int | None = None,
    rng: RngLike = None,
    threads: int | None = None,
) -> Equity:
    """Each player's share of a hold'em pot. A player is hole cards, "random" or a range.

    With `trials`, it samples. Without, it enumerates if the work is within fixed limits, and
    otherwise samples a million trials.
    """
    if isinstance(players, str | Collection) or not isinstance(players, Iterable):
        raise BadTypeError('players is a list, as in ["AhKh", "QQ+"]')
    given = list(islice(players, MAX_PLAYERS + 1))
    if not 2 <= len(given) <= MAX_PLAYERS:
        raise BadValueError(f"hold'em takes from 2 to {MAX_PLAYERS} players")
    if trials is not None:
        trials = checked_int(trials, "trials", 1, MAX_TRIALS)
    threads = parallel.check_threads(threads)
    check_rng(rng)
    ranges = [holes_of(player) for player in given]
    names = [
        " ".join(player.split()) if isinstance(player, str) else str(hand_of(sum(holes or ())))
        for player, holes in zip(given, ranges, strict=True)
    ]
    table, live = _set_table(ranges, mask_of(board), mask_of(dead))

    shares = _Shares()
    if trials is None and (matchups := _matchups(table, live)):
        _enumerate(table, matchups, threads, shares)
        return shares.result(names, exact=True)
    _sample(table, live, trials or DEFAULT_TRIALS, rng, threads, shares)
    return shares.result(names, exact=False)


def _set_table(
    ranges: list[list[int] | None], board: int, dead: int
) -> tuple[_Table, list[list[int]]]:
    """The table, and the hole cards still open to each player; none listed means any two."""
    seen = join(board, dead)
    if reason := not_standard(seen):
        raise BadValueError(reason)
    if board.bit_count() > 5:
        raise BadValueError(f"a board has at most 5 cards, not {board.bit_count()}")
    deck = STANDARD & ~seen
    if deck.bit_count() < 2 * len(ranges) + 5 - board.bit_count():
        raise ImpossibleDealError(f"{dead.bit_count()} dead cards leave too few to deal")
    for holes in ranges:
        if holes and len(holes) == 1:
            seen = join(seen, holes[0])
    live = [[h for h in holes or () if len(holes or ()) == 1 or not h & seen] for holes in ranges]
    for player, holes in enumerate(ranges):
        if holes and not live[player]:
            raise ImpossibleDealError(f"the known cards block all of player {player + 1}'s range")
    _check_some_deal(sorted(filter(None, live), key=len))
    return (len(ranges), board, deck), live


def _check_some_deal(ranges: list[list[int]]) -> None:
    """Searches for one legal deal. If the search runs too long, sampling has its own limit."""
    dead_ends: set[int] = set()
    steps = _MAX_SEARCH

    def extends(taken: int, depth: int) -> bool:
        nonlocal steps
        if depth == len(ranges) or (steps := steps - len(ranges[depth])) < 0:
            return True
        for hole in ranges[depth]:
            if not hole & taken and hole | taken not in dead_ends:
                if extends(hole | taken, depth + 1):
                    return True
                dead_ends.add(hole | taken)
        return False

    cards = 0
    for holes in ranges:
        for hole in holes:
            cards |= hole
    if cards.bit_count() < 2 * len(ranges) or not extends(0, 0):
        raise ImpossibleDealError("the ranges block each other, and leave no legal deal")


def _matchups(table: _Table, ranges: list[list[int]]) -> list[tuple[tuple[int, ...], int]]:
    """The deals of hole cards that differ in more than the naming of suits, each with its weight.

    Empty if they are too much work.
    """
    _, board, deck = table
    if not all(ranges):
        open_cards = deck & ~sum(holes[0] for holes in ranges if len(holes) == 1)
        cards = [card._bit for card in hand_of(open_cards)]
        ranges = [holes or [a | b for a, b in combinations(cards, 2)] for holes in ranges]
    if prod(map(len, ranges)) > MAX_MATCHUPS:
        return []

    # Each suit's signature: its cards on the board, in the deck and in each hand.
    def fields(mask: int, slot: int) -> list[int]:
        return [(mask >> shift & 0xFFFF) << 16 * slot for shift in (0, 16, 32, 48)]

    deals = [(0, *map(int.__or__, fields(board, len(ranges)), fields(deck, len(ranges) + 1)))]
    for player, holes in enumerate(ranges):
        options = [(hole, *fields(hole, player)) for hole in holes]
        deals = [
            (taken | hole, c | c2, d | d2, h | h2, s | s2)
            for taken, c, d, h, s in deals
            for hole, c2, d2, h2, s2 in options
            if not taken & hole
        ]
    signatures = [tuple(sorted(deal[1:])) for deal in deals]
    weights = Counter(signatures)
    if len(weights) * _matchup_work(table) > MAX_WORK:
        return []
    examples = dict(zip(signatures, deals, strict=True))

    def holes_in(deal: tuple[int, ...]) -> tuple[int, ...]:
        _, c, d, h, s = deal
        return tuple(
            c >> at & 0xFFFF
            | (d >> at & 0xFFFF) << 16
            | (h >> at & 0xFFFF) << 32
            | (s >> at & 0xFFFF) << 48
            for at in range(0, 16 * len(ranges), 16)
        )

    return [(holes_in(examples[signature]), weight) for signature, weight in weights.items()]


def _matchup_work(table: _Table) -> int:
    players, board, deck = table
    boards = comb(deck.bit_count() - 2 * players, 5 - board.bit_count())
    return players * min(boards, _BOARD_CLASSES)


def _enumerate(
    table: _Table, matchups: list[tuple[tuple[int, ...], int]], threads: int | None, shares: _Shares
) -> None:
    def work(start: int, stop: int) -> None:
        counts, part = shares.blank(), matchups[start:stop]
        holes = [hole for deal, _ in part for hole in deal]
        engine.enumerate_boards(table, holes, [weight for _, weight in part], counts)
        shares.add(counts)

    parallel.run(work, len(matchups), 500 + 2 * _matchup_work(table), threads)


def _sample(
    table: _Table,
    ranges: list[list[int]],
    trials: int,
    rng: RngLike,
    threads: int | None,
    shares: _Shares,
) -> None:
    count = -(-trials // TRIALS_PER_ROW)
    rows = core.rng_reserve(generator_of(rng), count)

    def work(first_row: int, end_row: int) -> Iterator[None]:
        counts = shares.blank()
        done, stop = first_row * TRIALS_PER_ROW, min(end_row * TRIALS_PER_ROW, trials)
        while done < stop:
            if (done := engine.sample(table, ranges, rows, done, stop, counts)) < 0:
                raise BudgetError(
                    "the ranges block each other too much to sample: fewer than 1 deal in "
                    f"{ATTEMPTS_PER_ROW // TRIALS_PER_ROW:,} is legal"
                )
            yield
        shares.add(counts)

    parallel.run(work, count, TRIALS_PER_ROW * len(ranges), threads)
