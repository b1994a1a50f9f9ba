"""The functions of `fastcards.bulk` that look into arrays of masks or codes, or convert them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, overload

from ..backend import core, masks_core
from ..backend.constants import CODES, STANDARD
from ..support.checks import checked_int, short_repr
from ..support.errors import BadTypeError, BadValueError, DuplicateError
from . import arrays, schemes, totals
from .arrays import CODE, MASK, ArrayLike, Codes, DTypeLike, Masks, NDArray, np
from .card import CARDS, Card, CardLike, Rank, code_of
from .collection import ALL_CODES, first_repeat
from .hand import Hand, hand_of, sought_mask

_ONE = np.uint64(1)

# Looking into masks -------------------------------------------------------------------------------


def count(masks: ArrayLike) -> NDArray[np.int8]:
    """The number of cards in each hand."""
    array = arrays.as_masks(masks)
    block = 4 * arrays.BLOCK  # The work is so light that the cost of each block would show.
    counts = arrays.map_rows(np.bitwise_count, [(array, None)], array.shape, CODE, block=block)
    return counts.view(np.int8)


def contains(masks: ArrayLike, card: CardLike | Sequence[Any] | NDArray[Any]) -> NDArray[np.bool_]:
    """Whether each hand holds `card`. An array of codes or cards is broadcast against `masks`."""
    if isinstance(card, str | bytes | Hand) or not has_axes(card):
        sought = sought_mask(card)
        held = totals.totals(masks, ((sought, 1),), np.int8)
        return held.view(np.bool_) if sought.bit_count() == 1 else held.astype(np.bool_)
    hands, codes = arrays.broadcast(arrays.as_masks(masks), codes_of_cards(card), "cards")

    def fill(mask_run: Masks, code_run: Masks, out: NDArray[np.bool_]) -> None:
        np.not_equal(mask_run & _ONE << code_run, 0, out)

    return arrays.map_rows(fill, [(hands, MASK), (codes, MASK)], hands.shape, np.bool_)


def has_axes(value: object) -> bool:
    return bool(getattr(value, "ndim", 0)) or isinstance(value, Sequence)


def codes_of_cards(cards: Any) -> NDArray[Any]:
    """An array of codes, from an array or nested lists of codes, or of Cards and their texts."""
    if type(cards) is np.ndarray and cards.dtype.kind in "iu":
        return checked_codes(cards)
    # As objects, since NumPy would make text of the numbers in a list that also holds text.
    try:
        array = np.asarray(cards, object if isinstance(cards, Sequence) else None)
    except ValueError:
        raise BadValueError("cards must have rows of equal length") from None
    if not (array.size and isinstance(array.flat[0], Card | str)):
        return checked_codes(cards)
    return np.fromiter(map(code_of, array.flat), np.uint8, array.size).reshape(array.shape)


def bit(codes: ArrayLike) -> Masks:
    """The mask of each single card."""
    try:
        masks = codes_of_cards(codes).astype(MASK)
    except BadValueError as error:
        if "0 to 63" not in str(error):
            raise
        hint = "for codes with a pad, use from_codes(codes[..., None], pad=pad)"
        raise BadValueError(f"{error}; {hint}") from None
    return np.left_shift(_ONE, masks, out=masks)


def suit_lengths(masks: ArrayLike) -> NDArray[np.int8]:
    """A new last axis with each hand's clubs, diamonds, hearts and spades, without jokers."""
    return totals.values_by_suit(masks, totals.lengths_by_holding())


# One-hot rows -------------------------------------------------------------------------------------


_ONE_HOT_BLOCK = 2_048
"""Each takes 64 bytes once unpacked, so a block stays in the processor's cache."""

_BYTE_TYPES = frozenset(map(np.dtype, ["uint8", "int8", "bool"]))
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
    columns = _columns_of(scheme)
    if scheme is not None:
        _check_standard_cards(array, scheme)

    def fill(run: Masks, rows: NDArray[Any]) -> None:
        if number_type in _BYTE_TYPES:
            masks_core.one_hot(columns, run, rows)
        else:
            as_bytes = np.empty(rows.shape, CODE)
            masks_core.one_hot(columns, run, as_bytes)
            rows[:] = as_bytes

    inputs, tail = [(array, MASK)], (len(columns),)
    return arrays.map_rows(
        fill, inputs, array.shape, number_type, tail, out=out, block=_ONE_HOT_BLOCK
    )


def from_one_hot(rows: ArrayLike, *, scheme: str | None = None) -> Masks:
    """The mask of each run of 0s and 1s along the last axis, whose columns are `one_hot`'s."""
    columns = _columns_of(scheme)
    array, width = arrays.as_array(rows, "rows"), len(columns)
    if not _holds_numbers(array.dtype):
        raise BadTypeError(f"rows must be numbers or bools, not {array.dtype}")
    if array.shape[-1:] != (width,):
        raise BadValueError(
            f"rows must have a last axis of {width} with scheme={scheme!r}, but their shape is "
            f"{array.shape}; it is 64 without a scheme, and 52 with one such as 'openspiel'"
        )

    def fill(run: NDArray[Any], out: Masks) -> int:
        if run.dtype in _BYTE_TYPES:
            return masks_core.from_one_hot(columns, run, out)
        is_held = run != 0
        masks_core.from_one_hot(columns, is_held, out)
        return arrays.first_true(is_held.view(CODE) != run) // width

    def refuse(offset: int) -> Exception:
        row = _row(array, offset)
        value = row[((row != 0) & (row != 1)).argmax()]
        return BadValueError(
            f"one-hot rows hold only 0 and 1, but there is {value} "
            f"{arrays.place(offset, array.shape[:-1])}; for scores, pass a test such as rows > 0.5"
        )

    inputs, shape = [(array, array.dtype)], array.shape[:-1]
    return arrays.map_rows(fill, inputs, shape, MASK, refuse=refuse, block=_ONE_HOT_BLOCK)


def _row(array: NDArray[Any], offset: int) -> NDArray[Any]:
    """One run along the last axis."""
    return np.asarray(array[np.unravel_index(offset, array.shape[:-1])])


def _holds_numbers(dtype: np.dtype[Any]) -> bool:
    return dtype.kind in _NUMBER_KINDS or dtype.isbuiltin == _FROM_ANOTHER_LIBRARY


def _number_type(dtype: Any) -> np.dtype[Any]:
    wanted = "dtype must be a NumPy type for numbers or bools"
    if dtype is None:  # NumPy would take it for float64.
        raise BadTypeError(f"{wanted}, not None")
    try:
        found: np.dtype[Any] = np.dtype(dtype)
    except (TypeError, ValueError, SyntaxError):
        raise BadTypeError(f"{wanted}, not {short_repr(dtype)}") from None
    if not _holds_numbers(found):
        raise BadTypeError(f"{wanted}, not {found.name}")
    return found


def _columns_of(scheme: str | None) -> bytes:
    if scheme is None:
        return ALL_CODES
    schemes.codes_by_number(scheme)  # Refuses what is no scheme, before the cache hashes it.
    return _codes_in_order(scheme)


@lru_cache
def _codes_in_order(scheme: str) -> bytes:
    """The codes of the 52 standard cards, from the scheme's lowest number to its highest."""
    numbered = sorted(schemes.codes_by_number(scheme).items())
    return bytes(code for _, code in numbered if STANDARD >> code & 1)


def _check_standard_cards(array: NDArray[Any], scheme: str) -> None:
    for start, run in arrays.blocks(array, MASK):
        if int(np.bitwise_or.reduce(run)) & ~STANDARD:
            row = int(((run | STANDARD) != STANDARD).argmax())
            card = hand_of(run.item(row) & ~STANDARD)[0]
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
    width = array.item(0).bit_count() if array.size else 0

    def fill(run: Masks, out: Codes) -> int:
        if not width:
            return arrays.first_true(run != 0)
        return core.hands_to_cards(run, width, width, out)

    def refuse(offset: int) -> Exception:
        return BadValueError(
            f"the hands must be of one size, but the first has {width} cards and the one "
            f"{arrays.place(offset, array.shape)} "
            f"has {array.item(offset).bit_count()}; give a pad, such as pad=255"
        )

    return arrays.map_rows(fill, [(array, MASK)], array.shape, CODE, (width,), refuse=refuse)


def from_codes(codes: ArrayLike, *, pad: int | None = None) -> Masks:
    """The mask of each run of codes along the last axis, less any `pad`. A repeat is an error."""
    array = codes_for_core(codes, checked_codes) if pad is None else _code_array(codes)
    pad = None if pad is None else checked_pad(pad)
    if not array.ndim:
        raise BadValueError("codes must have an axis that runs over each hand's cards")
    shape, width = array.shape[:-1], array.shape[-1]
    if not width:
        return np.zeros(shape, MASK)
    pad_byte = pad if pad is not None and 0 <= pad <= 255 else -1

    def fill(run: NDArray[Any], out: Masks) -> int:
        if pad is None or run.dtype == CODE:
            return core.hands_from_cards(run, width, pad_byte, out)
        return core.hands_from_cards(_narrowed(run, pad), width, CODES, out)

    def refuse(offset: int) -> Exception:
        hand = _row(array, offset)
        if pad is None:
            checked_codes(array)
        elif (column := arrays.first_true(_is_bad_code(hand, pad))) < width:
            return BadValueError(
                f"codes run from 0 to 63 and the pad is {pad}, but there is {hand[column]} "
                f"{arrays.place(offset * width + column, array.shape)}"
            )
        repeated = first_repeat(hand[(hand >= 0) & (hand < CODES)].astype(CODE).tobytes())
        return DuplicateError(f"{repeated} is given twice {arrays.place(offset, shape)}")

    kind, block = CODE if pad is None else array.dtype, arrays.BLOCK // width or 1
    return arrays.map_rows(fill, [(array, kind)], shape, MASK, refuse=refuse, block=block)


def codes_for_core(codes: Any, read: Callable[[Any], NDArray[Any]]) -> NDArray[Any]:
    """What `read` makes of the codes; but bytes need no scan, as the core finds a bad one."""
    return codes if type(codes) is np.ndarray and codes.dtype == CODE else read(codes)


def _code_array(codes: Any) -> NDArray[Any]:
    if type(codes) is np.ndarray:
        return arrays.integers(codes, "codes")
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
    if not arrays.is_within(array, 0, CODES - 1):
        offset = int(array.argmin() if array.min() < 0 else array.argmax())
        where = arrays.place(offset, array.shape)
        raise BadValueError(f"codes run from 0 to 63, but there is {array.flat[offset]} {where}")
    return array


# Padded codes -------------------------------------------------------------------------------------
# Hands of unequal size are rows of codes in which a number that is no code fills the gaps.

_PADDED_MASKS_IN_BLOCK = min(arrays.BLOCK, 4_096)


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

    def fill(run: Masks, block: NDArray[Any]) -> None:
        codes = np.full(block.shape, CODES, CODE)
        if width:
            core.hands_to_cards(run, 0, width, codes)
        block[:] = codes
        block[codes == CODES] = pad

    dtype = np.min_scalar_type(pad)
    return arrays.map_rows(
        fill, [(masks, MASK)], masks.shape, dtype, (width,), block=_PADDED_MASKS_IN_BLOCK
    )


def _narrowed(codes: NDArray[Any], pad: int) -> Codes:
    """The codes as bytes, with CODES for the pad and a greater number for anything else."""
    is_card = (codes >= 0) & (codes < CODES)
    narrow: Codes = codes.astype(CODE) * is_card
    narrow |= ~is_card * np.uint8(CODES)
    narrow += ~is_card & (codes != pad)
    return narrow


def _is_bad_code(codes: NDArray[Any], pad: int) -> NDArray[np.bool_]:
    return np.asarray((codes != pad) & ((codes < 0) | (codes >= CODES)))


# Other libraries' numbers -------------------------------------------------------------------------


_SLOTS = 256
"""The size of the hash table in `_translate`."""


def to_ints(codes: ArrayLike, scheme: str) -> NDArray[np.int32]:
    """Another library's number for each code; see `Card.to_int`."""
    return _translate(
        checked_codes(codes),
        scheme,
        schemes.numbers_by_code,
        np.dtype(np.int32),
        lambda code: f"the {scheme!r} scheme has no number for {CARDS[code]}",
    )


def from_ints(numbers: ArrayLike, scheme: str) -> Codes:
    """The code for each of another library's numbers; see `Card.from_int`."""
    return _translate(
        arrays.integers(numbers, "numbers"),
        scheme,
        schemes.codes_by_number,
        CODE,
        lambda number: f"the {scheme!r} scheme has no card {number}",
    )


def _translate(
    array: NDArray[Any],
    scheme: str,
    table_of: Callable[[str], dict[int, int]],
    dtype: np.dtype[Any],
    refusal: Callable[[int], str],
) -> NDArray[Any]:
    """Looks up each element in the scheme's table. `refusal` words the error for one not there."""
    table_of(scheme)  # Refuses what is no scheme, before the cache hashes it.
    shift, keys, values = _hash_table(scheme, table_of, dtype)

    def fill(run: NDArray[np.int64], out: NDArray[Any]) -> int:
        slots = (run >> shift if shift else run) & (_SLOTS - 1)
        values.take(slots, mode="wrap", out=out)
        return arrays.first_true(keys.take(slots, mode="wrap") != run)

    def refuse(offset: int) -> Exception:
        return BadValueError(f"{refusal(array.item(offset))}, {arrays.place(offset, array.shape)}")

    return arrays.map_rows(fill, [(array, np.int64)], array.shape, dtype, refuse=refuse)


@lru_cache
def _hash_table(
    scheme: str, table_of: Callable[[str], dict[int, int]], dtype: np.dtype[Any]
) -> tuple[int, NDArray[Any], NDArray[Any]]:
    """The shift that brings a key's slot to its lowest byte, and each slot's key and value."""
    table = table_of(scheme)
    # A key's slot is eight of its bits: the lowest that keep the keys apart. That is one byte, even
    # of treys's large numbers.
    shift = next(n for n in range(32) if len({(key >> n) % _SLOTS for key in table}) == len(table))
    # An empty slot holds a key that belongs to the next slot, so that nothing matches it.
    keys = np.arange(1, _SLOTS + 1) << shift
    values = np.zeros(_SLOTS, dtype)
    for key, value in table.items():
        keys[(key >> shift) % _SLOTS] = key
        values[(key >> shift) % _SLOTS] = value
    return shift, keys, values
