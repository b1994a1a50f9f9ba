"""Hands of unequal size as rows of codes, where a number that is no code fills the gaps."""

from __future__ import annotations

from typing import Any

from numpy.typing import NDArray

from .._backend import core
from .._support.checks import checked_int
from .._support.errors import BadValueError, DuplicateError
from . import arrays
from .arrays import CODES, Masks, np
from .collection import first_repeat

_MASKS_IN_BLOCK = min(arrays.BLOCK, 4_096)
_CODES_IN_BLOCK = 8_192


def checked_pad(pad: object) -> int:
    number = checked_int(pad, "pad", -(2**63), 2**63 - 1)
    if 0 <= number < CODES:
        raise BadValueError(
            f"pad={number} could not be told from a card, since codes run from 0 to 63; "
            "use a number such as 64, 255 or -1"
        )
    return number


def to_codes(masks: NDArray[Any], pad: int) -> NDArray[Any]:
    """Each hand's codes and then `pad`, as wide as the largest hand, in the least type for both."""
    runs = arrays.blocks(masks, np.uint64)
    width = max((int(np.bitwise_count(run).max()) for _, run in runs), default=0)
    out = arrays.allocate((masks.size, width), np.min_scalar_type(pad))
    for start, run in arrays.blocks(masks, np.uint64, _MASKS_IN_BLOCK):
        block = out[start : start + len(run)]
        block.fill(pad)
        sizes = np.bitwise_count(run)
        # The core converts hands of one size, so it gets each size in turn.
        for size in range(max(int(sizes.min()), 1), int(sizes.max()) + 1):
            rows = np.flatnonzero(sizes == size)
            if rows.size:
                codes = np.empty((rows.size, size), np.uint8)
                core.hands_to_cards(run[rows], size, codes)
                block[rows, :size] = codes
    return out.reshape((*masks.shape, width))


def from_codes(codes: NDArray[Any], pad: int, out: Masks) -> None:
    """Writes the mask of each run along the last axis, skipping `pad` wherever it stands."""
    width = codes.shape[-1]
    hands_per_block = max(_CODES_IN_BLOCK // width, 1)
    for start, run in arrays.blocks(codes, codes.dtype, hands_per_block * width):
        is_card = run != pad
        if (is_bad := is_card & ((run < 0) | (run >= CODES))).any():
            offset = int(is_bad.argmax())
            raise BadValueError(
                f"codes run from 0 to 63 and the pad is {pad}, "
                f"but there is {run[offset]} {arrays.place(start + offset, codes.shape)}"
            )
        bits = is_card.astype(np.uint64)
        bits <<= run.astype(np.uint8)
        masks = np.bitwise_or.reduceat(bits, np.arange(0, len(run), width))
        first_hand = start // width
        if np.bitwise_count(masks).sum() != np.count_nonzero(is_card):
            raise _repeat_in(run.reshape(-1, width), pad, first_hand, codes.shape[:-1])
        out[first_hand : first_hand + len(masks)] = masks


def _repeat_in(
    hands: NDArray[Any], pad: int, first_hand: int, shape: tuple[int, ...]
) -> DuplicateError:
    """The error for the first hand of a block that repeats a card."""
    for offset, hand in enumerate(hands, first_hand):
        if (repeated := first_repeat(hand[hand != pad].astype(np.uint8).tobytes())) is not None:
            return DuplicateError(f"{repeated} is given twice {arrays.place(offset, shape)}")
    return DuplicateError("a card was given twice, in codes that have changed since")
