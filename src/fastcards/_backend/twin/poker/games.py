"""The evaluator of each game. Showdowns call `evaluate_game` and, in Omaha hi-lo, `low`."""

from typing import Any

from ...poker_types import (
    ACE,
    BOARD_CARDS,
    CATEGORY_SHIFT,
    FLOP_CARDS,
    GAMES,
    HAND_CARDS,
    LOWBALL_BASE,
    MAX_HAND_CARDS,
    NO_LOW,
    NO_VALUE,
    OMAHA_HI_LO,
    RAZZ,
    SUIT_SHIFTS,
    TWO,
    Category,
    five_card_picks,
)
from ..hand import masks_in
from .evaluator import evaluate

_ACES = sum(1 << (shift + ACE) for shift in SUIT_SHIFTS)
_TWO_TO_EIGHT = sum(1 << (shift + rank) for shift in SUIT_SHIFTS for rank in range(TWO, 9))


def _razz_value(five: int) -> int:
    """Moves the aces to where the twos were, and the other cards up by one rank."""
    with_ace_low = (five & ~_ACES) << 1 | (five & _ACES) >> (ACE - TWO)
    return LOWBALL_BASE - evaluate(with_ace_low, with_flushes=False, game=RAZZ.number)


def evaluate_game(game: int, hole: int, board: int) -> int:
    """The value of a hand that the game of that number is known to allow. The greater wins."""
    rules = GAMES[game]
    if not rules.is_omaha and not rules.is_lowball:
        return evaluate(hole | board, game=game)
    picks = five_card_picks(rules, hole, board)
    if rules.is_omaha:
        return max(map(evaluate, picks))
    if rules is RAZZ:
        return max(map(_razz_value, picks))
    return LOWBALL_BASE - min(evaluate(five, game=game) for five in picks)


def low(hole: int, board: int) -> int:
    """The eight-or-better low of a valid Omaha hand, or NO_LOW. The greater wins."""
    low_cards = _ACES | _TWO_TO_EIGHT
    picks = five_card_picks(OMAHA_HI_LO, hole & low_cards, board & low_cards)
    best = max(map(_razz_value, picks), default=NO_LOW)
    is_unpaired = (LOWBALL_BASE - best) >> CATEGORY_SHIFT == Category.HIGH_CARD
    return best if is_unpaired else NO_LOW


def value(game: int, hole: int, board: int) -> int:
    """The value of a hand, or NO_VALUE if the game does not allow it."""
    rules = GAMES[game]
    if rules.is_omaha:
        has_right_size = (
            hole.bit_count() in rules.hole_counts and FLOP_CARDS <= board.bit_count() <= BOARD_CARDS
        )
    else:
        has_right_size = HAND_CARDS <= (hole | board).bit_count() <= MAX_HAND_CARDS
    if not has_right_size or hole & board or (hole | board) & ~rules.deck:
        return NO_VALUE
    return evaluate_game(game, hole, board)


def values(game: int, holes: Any, boards: Any, out: Any) -> bool:
    """Writes each hand's value to `out`, as an int32. Returns whether every hand had one.

    `boards` is as long as `holes`, or None for empty ones.
    """
    view = memoryview(out).cast("B").cast("i")
    board_masks = [0] * len(holes) if boards is None else masks_in(boards)
    for at, (hole, board) in enumerate(zip(masks_in(holes), board_masks, strict=True)):
        view[at] = value(game, hole, board)
    return NO_VALUE not in view
