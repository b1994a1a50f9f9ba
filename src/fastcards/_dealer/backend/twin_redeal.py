"""Deals in which each hand may lack some cards. docs/internals/dealer.md specifies the method."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from ..._core.backend.twin.hands import masks_in
from ..._core.backend.twin.rng import ROW_WORDS, Key, Rng, Rows, below, with_next_row
from .frozen import ATTEMPTS_BEFORE_TRIAL, REDEAL_ATTEMPTS, TRIAL_ATTEMPTS
from .records import UNDEALT, RedealRequest


class _Turn(NamedTuple):
    """One hand's turn to take cards."""

    hand: int
    wanted: int
    allowed: list[int]  # positions among the request's cards
    most_left: int  # no more of them than this can be left when the turn comes


class _Plan(NamedTuple):
    request: RedealRequest
    certain_owners: bytearray
    turns: list[_Turn]


class _NoDealError(Exception):
    """The request is plainly impossible, or all of a row's attempts have failed."""


def _certain_cards(request: RedealRequest) -> int:
    """The cards that just one hand can take. If cards are left over, then none is certain."""
    allowed_once = allowed_twice = 0
    for size, lacks in zip(request.sizes, request.lacks, strict=True):
        allowed = ~lacks if size else 0
        allowed_twice |= allowed_once & allowed
        allowed_once |= allowed
    return allowed_once & ~allowed_twice if sum(request.sizes) == len(request.cards) else 0


def _tightened(turns: list[_Turn]) -> Iterator[_Turn]:
    """Lowers each turn's `most_left` by the cards that earlier turns are sure to take from it."""
    allowed_earlier: set[int] = set()
    taken_earlier = 0
    for turn in turns:
        elsewhere = len(allowed_earlier.difference(turn.allowed))
        most_left = turn.most_left - max(taken_earlier - elsewhere, 0)
        if most_left < turn.wanted:
            raise _NoDealError
        yield _Turn(turn.hand, turn.wanted, turn.allowed, most_left)
        allowed_earlier.update(turn.allowed)
        taken_earlier += turn.wanted


def _plan(request: RedealRequest) -> _Plan:
    certain = _certain_cards(request)
    owners = bytearray([UNDEALT]) * len(request.cards)
    turns = []
    for hand, (size, lacks) in enumerate(zip(request.sizes, request.lacks, strict=True)):
        if size == 0:
            continue
        wanted, allowed = size, []
        for position, code in enumerate(request.cards):
            if lacks >> code & 1:
                continue
            if certain >> code & 1:
                owners[position] = hand
                wanted -= 1
            else:
                allowed.append(position)
        if wanted < 0:
            raise _NoDealError
        if wanted > 0:
            turns.append(_Turn(hand, wanted, allowed, len(allowed)))
    turns.sort(key=lambda turn: turn.most_left)
    return _Plan(request, owners, list(_tightened(turns)))


def _attempt(plan: _Plan, words: Iterator[int]) -> bytes | None:
    owners = plan.certain_owners.copy()
    for turn in plan.turns:
        left = [position for position in turn.allowed if owners[position] == UNDEALT]
        for taken in range(turn.wanted):
            die = below(words, turn.most_left - taken)
            if die >= len(left):
                return None
            owners[left[die]] = turn.hand
            left[die] = left[-1]
            left.pop()
    return bytes(owners)


@lru_cache(maxsize=1)
def _is_tight(request: RedealRequest) -> bool:
    """The trial has a key of zeros, so its result depends on the request alone."""
    plan, words = _plan(request), Key((0,) * 8, rounds=8).row_words(ROW_WORDS, 0)
    return all(_attempt(plan, words) is None for _ in range(TRIAL_ATTEMPTS))


def _redeal_row(plan: _Plan, key: Key, row: int) -> bytes:
    words = key.row_words(ROW_WORDS, row)
    for failed in range(REDEAL_ATTEMPTS):
        if failed == ATTEMPTS_BEFORE_TRIAL and _is_tight(plan.request):
            break
        if (owners := _attempt(plan, words)) is not None:
            return owners
    raise _NoDealError


def redeal(rng: Rng, request: RedealRequest) -> bytes | None:
    """The number of the hand that gets each card. If the attempts fail: None, and no row taken."""
    try:
        plan = _plan(request)
        return with_next_row(rng, lambda key, row: _redeal_row(plan, key, row))
    except _NoDealError:
        return None


def redeal_row(rows: Rows, request: RedealRequest) -> bytes | None:
    """The same, from the first of some reserved rows."""
    try:
        return _redeal_row(_plan(request), rows.key, rows.row)
    except _NoDealError:
        return None


def redeals(
    rows: Rows, start: int, stop: int, request: RedealRequest, out: Any, skips_failures: bool
) -> int:
    """Fills rows of `out` with masks. Returns the first whose attempts fail, or else `stop`.

    With `skips_failures`, it leaves such rows as they are, and goes on. The request is possible.
    """
    view, plan = masks_in(out), _plan(request)
    for r in range(start, stop):
        try:
            masks = request.masks(_redeal_row(plan, rows.key, rows.row + r))
        except _NoDealError:
            if skips_failures:
                continue
            return r
        for at, mask in enumerate(masks, start=r * len(masks)):
            view[at] = mask
    return stop
