"""The functions of `fastcards.bulk` that look into arrays of masks or codes, or convert them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, overload

from ..backend import core, masks_core
from ..backend.constants import CODES, STANDARD
from ..support.checks import checked_int, short_repr
from ..support.errors import BadTypeError, BadValueError, DuplicateError
from . import arrays, schemes, totals
from .arrays import ArrayLike, Codes, DTypeLike, Masks, NDArray, np
from .card import CARDS, Card, CardLike, Rank, code_of
from .collection import first_repeat
from .hand import Hand, hand_of

# Looking into masks -------------------------------------------------------------------------------


def count(masks: ArrayLike) -> NDArray[np.int8]:
    """The number of cards in each hand."""
    array = arrays.as_masks(masks)
    out = arrays.allocate((array.size,), np.uint8)
    for start, run in arrays.slices(array):
        np.bitwise_count(run, out=out[start : start + len(run)])
    return out.view(np.int8).reshape(array.shape)


def contains(masks: ArrayLike, card: CardLike | Sequence[Any] | NDArray[Any]) -> NDArray[np.bool_]:
    """Whether each hand holds `card`. An array of codes or cards is broadcast against `masks`."""
    if isinstance(card, str | bytes | Hand) or not has_axes(card):
        return totals.totals(masks, ((1 << code_of(card), 1),), np.int8).view(np.bool_)
    hands, codes = arrays.as_masks(masks), codes_of_cards(card)
    try:
        shape = np.broadcast(hands, codes).shape
    except ValueError:
        raise BadValueError(
            f"masks of shape {hands.shape} and cards of shape {codes.shape} do not broadcast; "
            "for one card in each row of several hands, pass cards[:, None]"
        ) from None
    out = arrays.allocate(shape, np.bool_)
    flat, start = out.reshape(-1), 0
    for mask_run, code_run in arrays.paired_blocks(hands, codes):
        flat[start : start + len(mask_run)] = mask_run >> code_run & np.uint64(1)
        start += len(mask_run)
    return out


def has_axes(value: object) -> bool:
    return isinstance(value, Sequence) or bool(getattr(value, "ndim", 0))


def codes_of_cards(cards: Any) -> NDArray[Any]:
    """An array of codes, from an array or nested lists of codes, or of Cards and their texts."""
    # As objects, since NumPy would make text of the numbers in a list that also holds text.
    try:
        array = np.asarray(cards, object if isinstance(cards, Sequence) else None)
    except ValueError:
        raise BadValueError("cards must have rows of equal length") from None
    if not (array.size and isinstance(array.flat[0], Card | str)):
        return checked_codes(cards)
    return np.fromiter(map(code_of, array.flat), np.uint8, array.size).reshape(array.shape)


def suit_lengths(masks: ArrayLike) -> NDArray[np.int8]:
    """A new last axis with each hand's clubs, diamonds, hearts and spades, without jokers."""
    return totals.values_by_suit(masks, totals.lengths_by_holding())


# One-hot rows -------------------------------------------------------------------------------------


_ONE_HOT_BLOCK = 2_048
"""Each takes 64 bytes once unpacked, so a block stays in the processor's cache."""

_NUMBER_KINDS = "biufc"
_FROM_ANOTHER_LIBRARY = 2  # NumPy's `isbuiltin` for a type such as bfloat16


def one_hot(
    masks: ArrayLike,
    *,
    scheme: str | None = None,
    dtype: DTypeLike = "uint8",
    out: NDArray[Any] | None = None,
) -> NDArray[Any]:
    """A new last axis with a 1 for each card held: 64 wide by code, or 52 in a scheme's order."""
    # Every check comes before the first write to `out`.
    array = arrays.as_masks(masks)
    number_type = _number_type(dtype)
    columns = bytes(range(CODES)) if scheme is None else _codes_in_order(scheme)
    if scheme is not None:
        _check_standard_cards(array, scheme)
    result = arrays.output(out, (*array.shape, len(columns)), number_type)
    if np.may_share_memory(array, result):
        array = array.copy()
    rows = result.reshape(-1, len(columns))
    is_bytes = number_type.char in "?bB"
    spare = np.empty((0 if is_bytes else _ONE_HOT_BLOCK, len(columns)), np.uint8)
    for start, run in arrays.blocks(array, np.uint64, _ONE_HOT_BLOCK):
        block = rows[start : start + len(run)]
        if is_bytes:
            masks_core.one_hot(run, columns, block.view(np.uint8))
        else:
            masks_core.one_hot(run, columns, spare[: len(run)])
            block[:] = spare[: len(run)]
    return result if out is None else out


def _number_type(dtype: Any) -> np.dtype[Any]:
    wanted = "dtype must be a NumPy type for numbers or bools"
    if dtype is None:  # NumPy would take it for float64.
        raise BadTypeError(f"{wanted}, not None")
    try:
        found: np.dtype[Any] = np.dtype(dtype)
    except (TypeError, ValueError, SyntaxError):
        raise BadTypeError(f"{wanted}, not {short_repr(dtype)}") from None
    if found.kind not in _NUMBER_KINDS and found.isbuiltin != _FROM_ANOTHER_LIBRARY:
        raise BadTypeError(f"{wanted}, not {found.name}")
    return found


def _codes_in_order(scheme: str) -> bytes:
    """The codes of the 52 standard cards, from the scheme's lowest number to its highest."""
    numbered = sorted(schemes.codes_by_number(scheme).items())
    return bytes(code for _, code in numbered if STANDARD >> code & 1)


def _check_standard_cards(array: NDArray[Any], scheme: str) -> None:
    other_cards = ~np.uint64(STANDARD)
    for start, run in arrays.blocks(array, np.uint64):
        if np.bitwise_or.reduce(run) & other_cards:
            row = int(np.flatnonzero(run & other_cards)[0])
            card = hand_of(int(run[row] & other_cards))[0]
            raise BadValueError(
                f"the 52 columns of the {scheme!r} scheme have none for {card}, "
                f"{arrays.place(start + row, array.shape)}; without a scheme every card has one"
            )


# Masks and codes ----------------------------------------------------------------------------------


@overload
def to_codes(masks: ArrayLike, *, pad: None = None) -> Codes: ...
@overload
def to_codes(masks: ArrayLike, *, pad: int) -> NDArray[np.integer[Any]]: ...
def to_codes(masks: ArrayLike, *, pad: int | None = None) -> NDArray[Any]:
    """A new last axis with each hand's codes, in order. Hands of unequal size need a `pad`."""
    array = arrays.as_masks(masks)
    if pad is not None:
        return _to_padded_codes(array, checked_pad(pad))
    width = int(array.flat[0]).bit_count() if array.size else 0
    out = arrays.allocate((array.size, width), np.uint8)
    for start, run in arrays.blocks(array, np.uint64):
        if width:
            converted = core.hands_to_cards(run, width, out[start : start + len(run)])
        else:
            not_empty = np.flatnonzero(run)
            converted = int(not_empty[0]) if not_empty.size else len(run)
        if converted < len(run):
            raise BadValueError(
                f"the hands must be of one size, but the first has {width} cards and the one "
                f"{arrays.place(start + converted, array.shape)} "
                f"has {int(run[converted]).bit_count()}; give a pad, such as pad=255"
            )
    return out.reshape((*array.shape, width))


def from_codes(codes: ArrayLike, *, pad: int | None = None) -> Masks:
    """The mask of each run of codes along the last axis, less any `pad`. A repeat is an error."""
    if pad is None:
        array = checked_codes(codes)
    else:
        array, pad = _code_array(codes), checked_pad(pad)
    if not array.ndim:
        raise BadValueError("codes must have an axis that runs over each hand's cards")
    shape, width = array.shape[:-1], array.shape[-1]
    out = np.zeros(shape, np.uint64).reshape(-1)
    if not width:
        return out.reshape(shape)
    if pad is not None:
        _from_padded_codes(array, pad, out)
        return out.reshape(shape)
    hands_per_block = max(arrays.BLOCK // width, 1)
    for start, run in arrays.blocks(array, np.uint8, hands_per_block * width):
        first_hand = start // width
        masks = out[first_hand : first_hand + hands_per_block]
        converted = core.hands_from_cards(run, width, masks)
        if converted < len(masks):
            bad_hand = run[converted * width : (converted + 1) * width]
            repeated = first_repeat(bytes(bad_hand))
            where = arrays.place(first_hand + converted, shape)
            raise DuplicateError(f"{repeated} is given twice {where}")
    return out.reshape(shape)


def _code_array(codes: Any) -> NDArray[Any]:
    if isinstance(codes, bytes):
        codes = np.frombuffer(codes, np.uint8)
    array = arrays.integers(codes, "codes")
    if isinstance(codes, Sequence | Rank) and Rank in map(type, np.asarray(codes, object).flat):
        raise BadTypeError(
            "a Rank is no code; Card(rank, suit).code is one, and masks & rank.mask finds the "
            "cards of a rank"
        )
    return array


def checked_codes(codes: Any) -> NDArray[Any]:
    array = _code_array(codes)
    if array.size and not 0 <= array.min() <= array.max() < CODES:
        offset = int(array.argmin() if array.min() < 0 else array.argmax())
        where = arrays.place(offset, array.shape)
        raise BadValueError(f"codes run from 0 to 63, but there is {array.flat[offset]} {where}")
    return array


# Padded codes -------------------------------------------------------------------------------------
# Hands of unequal size are rows of codes in which a number that is no code fills the gaps.

_PADDED_MASKS_IN_BLOCK = min(arrays.BLOCK, 4_096)
_PADDED_CODES_IN_BLOCK = 8_192


def checked_pad(pad: object) -> int:
    number = checked_int(pad, "pad", -(2**63), 2**63 - 1)
    if 0 <= number < CODES:
        raise BadValueError(
            f"pad={number} could not be told from a card, since codes run from 0 to 63; "
            "use a number such as 64, 255 or -1"
        )
    return number


def _to_padded_codes(masks: NDArray[Any], pad: int) -> NDArray[Any]:
    """Each hand's codes and then `pad`, as wide as the largest hand, in the least type for both."""
    runs = arrays.blocks(masks, np.uint64)
    width = max((int(np.bitwise_count(run).max()) for _, run in runs), default=0)
    out = arrays.allocate((masks.size, width), np.min_scalar_type(pad))
    for start, run in arrays.blocks(masks, np.uint64, _PADDED_MASKS_IN_BLOCK):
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


def _from_padded_codes(codes: NDArray[Any], pad: int, out: Masks) -> None:
    """Writes the mask of each run along the last axis, skipping `pad` wherever it stands."""
    width = codes.shape[-1]
    hands_per_block = max(_PADDED_CODES_IN_BLOCK // width, 1)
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


# Other libraries' numbers -------------------------------------------------------------------------


_SLOTS = 256
"""The size of the hash table in `_translate`."""


def to_ints(codes: ArrayLike, scheme: str) -> NDArray[np.int32]:
    """Another library's number for each code; see `Card.to_int`."""
    return _translate(
        checked_codes(codes),
        schemes.numbers_by_code(scheme),
        np.int32,
        lambda code: f"the {scheme!r} scheme has no number for {CARDS[code]}",
    )


def from_ints(numbers: ArrayLike, scheme: str) -> Codes:
    """The code for each of another library's numbers; see `Card.from_int`."""
    return _translate(
        arrays.integers(numbers, "numbers"),
        schemes.codes_by_number(scheme),
        np.uint8,
        lambda number: f"the {scheme!r} scheme has no card {number}",
    )


def _translate(
    array: NDArray[Any],
    table: dict[int, int],
    dtype: type[np.generic],
    refusal: Callable[[int], str],
) -> NDArray[Any]:
    """Looks up each element in `table`. `refusal` words the error for one that is not there."""
    # A key's slot is eight of its bits: the lowest that keep the keys apart. That is one byte, even
    # of treys's large numbers.
    shift = next(n for n in range(32) if len({(key >> n) % _SLOTS for key in table}) == len(table))
    # An empty slot holds a key that belongs to the next slot, so that nothing matches it.
    keys = np.arange(1, _SLOTS + 1) << shift
    values = np.zeros(_SLOTS, dtype)
    for key, value in table.items():
        keys[(key >> shift) % _SLOTS] = key
        values[(key >> shift) % _SLOTS] = value
    out = arrays.allocate((array.size,), dtype)
    for start, run in arrays.blocks(array, np.int64):
        slots = run >> shift
        slots &= _SLOTS - 1
        if (unknown := keys.take(slots, mode="wrap") != run).any():
            offset = start + int(unknown.argmax())
            raise BadValueError(
                f"{refusal(int(array.flat[offset]))}, {arrays.place(offset, array.shape)}"
            )
        values.take(slots, mode="wrap", out=out[start : start + len(run)])
    return out.reshape(array.shape)
