"""The walk of a dealer's plan. This defines how a deal spends the words of its row."""

from collections.abc import Iterator
from typing import Any

from ..._core.backend.constants import NO_JOKERS, SUIT_SHIFTS, WORD_BITS
from ..._core.backend.twin.dealing import deals as plain_deals
from ..._core.backend.twin.hands import masks_in
from ..._core.backend.twin.rng import ROW_WORDS, Key, Rows, add_places, below, deposit
from .frozen import PLACES_PER_WORD
from .plan import END, SUBSETS, Check, Plan, subset_indices

_ATTEMPTS_BEFORE_PAUSE = 256
_EVERY_CARD = 2**64 - 1
_SUITS = [NO_JOKERS & (0xFFFF << shift) for shift in SUIT_SHIFTS]


def prepare(plan: Plan) -> Plan:
    """The plan in the form that `deals` takes."""
    return plan


def deals(plan: Plan, reserved: Rows, start: int, stop: int, out: Any) -> Iterator[bool]:
    """Fills rows `start` to `stop` of `out`, from the generator's `reserved` rows.

    Pauses now and then, so that the caller can stop, by yielding whether it is within the budget.
    """
    key, first_row = reserved
    for index in range(start, stop):
        yield from deal_row(plan, key, first_row + index, out, index)
        yield True


def plain_candidates(
    deck: int, sizes: bytes, source: Rows, firsts: Any, length: int, out: Any
) -> None:
    """Fills `out` with plain deals: `length` consecutive rows from each of the rows `firsts`."""
    key, _ = source
    for series, first in enumerate(firsts):
        start = series * length
        plain_deals(Rows(key, int(first) - start), start, start + length, deck, sizes, out)


def planned_candidates(plan: Plan, source: Rows, firsts: Any, length: int, out: Any) -> None:
    """Like `plain_candidates`, but walks a plan, which must have no check that can fail."""
    key, _ = source
    for series, first in enumerate(firsts):
        for place in range(length):
            for _pause in deal_row(plan, key, int(first) + place, out, series * length + place):
                pass


def take_first_fits(
    candidates: Any, passed: Any, tried: int, waiting: Any, deals: Any, attempts: Any
) -> int:
    """Gives each of the rows `waiting` the first of its own series of candidates that passed.

    Each row had `tried` candidates before, and its `attempts` are 0 until it has a deal. Returns
    how many rows still wait, and moves them to the front of `waiting`. All these are NumPy arrays.
    """
    length, unlucky = len(passed) // len(waiting), 0
    for series, row in enumerate(waiting.tolist()):
        place = bytes(passed[series * length : (series + 1) * length]).find(True)
        if place < 0:
            waiting[unlucky] = row
            unlucky += 1
        else:
            deals[row] = candidates[series * length + place]
            attempts[row] = tried + place + 1
    return unlucky


def deal_row(plan: Plan, key: Key, row: int, out: Any, index: int) -> Iterator[bool]:
    """Fills row `index` of `out` from the generator's `row`. Yields as `deals` does."""
    words = key.row_words(ROW_WORDS, row)
    for attempts in range(1, plan.budget + 1):
        hands = _attempt(plan, words)
        if hands is not None:
            masks = masks_in(out)
            for position, hand in enumerate(hands, start=index * len(hands)):
                masks[position] = hand
            return
        if attempts % _ATTEMPTS_BEFORE_PAUSE == 0:
            yield True
    yield False


def _attempt(plan: Plan, words: Iterator[int]) -> list[int] | None:
    """Walks the plan once. Returns the hands, or None if a check fails."""
    hands, undealt = plan.known.copy(), _EVERY_CARD
    branch = plan.start
    while True:
        for seat, whole_pools, pool, left, taken, checked in plan.runs[branch.run]:
            places = _choose_places(words, left, taken)
            cards = (whole_pools & undealt) | deposit(places, pool & undealt)
            undealt ^= cards
            hands[seat] |= cards
            if checked and not _passes(plan.checks[seat], hands[seat]):
                return None
        if branch.fork == END:
            return hands
        total, columns = plan.forks[branch.fork]
        column = columns[below(words, len(columns))]
        branch = column.first if _falls_below(words, column.share, total) else column.second


def _choose_places(words: Iterator[int], left: int, taken: int) -> int:
    """A bit for each of `taken` places among `left`. Bits from `left` up mean nothing."""
    if indices := subset_indices(left, taken):
        return SUBSETS[indices[below(words, len(indices))]]
    # To take more than half, choose the places to leave out.
    inverted = 2 * taken > left
    dice = left - taken if inverted else taken
    places = 0
    for first in range(left - dice + 1, left + 1, PLACES_PER_WORD):
        places = add_places(words, places, first, min(first + PLACES_PER_WORD - 1, left))
    return ~places if inverted else places


def _falls_below(words: Iterator[int], share: int, total: int) -> bool:
    """Whether a random fraction is below `share / total`.

    The words are the fraction's digits in base 2**32. The first that differs settles it.
    """
    while True:
        digit, share = divmod(share << WORD_BITS, total)
        word = next(words)
        if word != digit:
            return word < digit


def _passes(check: Check, hand: int) -> bool:
    if hand & check.lacks:
        return False
    if check.shapes is not None:
        lengths = tuple([(hand & suit).bit_count() for suit in _SUITS])
        if lengths not in check.shapes:
            return False
    score = sum([weight * (hand & cards).bit_count() for cards, weight in check.weights])
    return check.least_score <= score <= check.most_score
