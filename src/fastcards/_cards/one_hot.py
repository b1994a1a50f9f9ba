"""Hands as rows of zeros and ones, with a column for each card."""

from __future__ import annotations

from functools import cache
from typing import Any

from numpy.typing import NDArray

from .._backend.constants import STANDARD
from .._support.checks import short_repr
from .._support.errors import BadTypeError, BadValueError
from . import arrays, schemes
from .arrays import CODES, Masks, np
from .hand import hand_of

_MASKS_IN_BLOCK = 2_048
"""Each takes 64 bytes once unpacked, so a block stays in the processor's cache."""

_NUMBER_KINDS = "biufc"
_FROM_ANOTHER_LIBRARY = 2  # NumPy's `isbuiltin` for a type such as bfloat16


def encode(masks: Any, scheme: str | None, dtype: Any, out: object) -> NDArray[Any]:
    """Does the work of `bulk.one_hot`. Every check comes before the first write to `out`."""
    array = arrays.as_masks(masks)
    number_type = _number_type(dtype)
    columns = None if scheme is None else _codes_in_order(scheme)
    if scheme is not None:
        _check_standard_cards(array, scheme)
    width = CODES if columns is None else len(columns)
    result = arrays.output(out, (*array.shape, width), number_type)
    if np.may_share_memory(array, result):
        array = array.copy()
    rows = result.reshape(-1, width)
    for start, run in arrays.blocks(array, np.uint64, _MASKS_IN_BLOCK):
        in_order = run if columns is None else _rearranged(run, columns)
        bits = np.unpackbits(_bytes_of(in_order), bitorder="little")
        rows[start : start + len(run)] = bits.reshape(-1, CODES)[:, :width]
        del bits  # Frees this block before the next is made.
    return result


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


def _bytes_of(masks: Masks) -> NDArray[np.uint8]:
    """The eight bytes of each mask in turn, lowest first."""
    return masks.astype("<u8", copy=False).view(np.uint8)


def _rearranged(masks: Masks, columns: bytes) -> Masks:
    """The masks with the bit of the card `columns[i]` moved to bit `i`."""
    moved = np.zeros(len(masks), np.uint64)
    for table, byte in zip(_byte_tables(columns), _bytes_of(masks).reshape(-1, 8).T, strict=True):
        moved |= table.take(byte)
    return moved


@cache
def _byte_tables(columns: bytes) -> Masks:
    """For each byte of a mask and each of its 256 values, the bits of those cards' columns."""
    tables = np.zeros((8, 256), np.uint64)
    for column, code in enumerate(columns):
        byte, bit = divmod(code, 8)
        holds_card = np.arange(256) >> bit & 1 == 1
        tables[byte, holds_card] |= np.uint64(1 << column)
    return tables
