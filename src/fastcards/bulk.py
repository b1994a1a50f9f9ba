"""Many shuffles or deals in one call, as NumPy arrays of card codes or of hand masks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, overload

from ._backend import core
from ._backend.constants import NO_JOKERS
from ._cards import arrays, padding, schemes
from ._cards import one_hot as one_hot_rows
from ._cards.arrays import CODES, np
from ._cards.card import CARDS, Card, CardLike, code_of
from ._cards.collection import first_repeat
from ._cards.decktype import DeckLike, distinct_cards, hand_sizes, pile_of
from ._cards.hand import Hand
from ._piles.redeal_bulk import redeals
from ._random.rng import RngLike, generator_of
from ._support import parallel
from ._support.checks import checked_int, short_repr
from ._support.errors import BadValueError, DuplicateError, OutOfCardsError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike, NDArray

    from ._cards.arrays import Codes, Masks

__all__ = [
    "contains",
    "count",
    "deals",
    "from_codes",
    "from_ints",
    "one_hot",
    "redeals",
    "shuffles",
    "suit_lengths",
    "to_codes",
    "to_ints",
]

# Rough costs in C, in nanoseconds. They only decide how rows are shared out, and change no card.
_SHUFFLE_NS = 4
_VECTOR_CARD_NS = 1 / 4
_SCALAR_CARD_NS = 1
_COPY_CARD_NS = 1 / 16
_DEAL_NS = 6
_HAND_NS = 1

_MAX_VECTOR_DECK = 64
"""Larger decks are shuffled one at a time."""

_TABLE_SIZES = range(64, 2**16)
"""The sizes that `_translate` tries for its hash table."""


def shuffles(
    n: int,
    deck: DeckLike = "standard",
    *,
    packs: int | None = None,
    top: int | None = None,
    rng: RngLike = None,
    threads: int | None = None,
    out: Codes | None = None,
) -> Codes:
    """`n` shuffled decks as rows of codes, top card first; with `top`, only that many columns."""
    pile = pile_of(deck, packs)
    threads = parallel.check_threads(threads)
    width = len(pile) if top is None else checked_int(top, "top")
    if width > len(pile):
        raise OutOfCardsError(f"cannot take the top {short_repr(width)} of {len(pile)} cards")
    n = checked_int(n, "n")
    result = arrays.output(out, (n, width), np.uint8)
    reserved = core.rng_reserve(generator_of(rng), n)
    parallel.run(
        lambda start, stop: core.shuffles(reserved, start, stop, pile, width, result),
        rows=n if width else 0,
        row_ns=_shuffle_row_ns(len(pile), width),
        threads=threads,
    )
    return result if out is None else out


def _shuffle_row_ns(deck_size: int, width: int) -> float:
    if deck_size <= _MAX_VECTOR_DECK:
        return _SHUFFLE_NS + _VECTOR_CARD_NS * width
    return _SCALAR_CARD_NS * width + _COPY_CARD_NS * deck_size


def deals(
    n: int,
    sizes: Iterable[int] = (13, 13, 13, 13),
    deck: DeckLike = "standard",
    *,
    rng: RngLike = None,
    threads: int | None = None,
    out: Masks | None = None,
) -> Masks:
    """`n` deals as rows of masks, with one hand of each size."""
    cards = distinct_cards(deck)
    threads = parallel.check_threads(threads)
    checked_sizes = hand_sizes(sizes, cards)
    n = checked_int(n, "n")
    result = arrays.output(out, (n, len(checked_sizes)), np.uint64)
    reserved = core.rng_reserve(generator_of(rng), n)
    parallel.run(
        lambda start, stop: core.deals(reserved, start, stop, cards, checked_sizes, result),
        rows=n if checked_sizes else 0,
        row_ns=_DEAL_NS + _HAND_NS * len(checked_sizes),
        threads=threads,
    )
    return result if out is None else out


def count(masks: ArrayLike) -> NDArray[np.int8]:
    """The number of cards in each hand."""
    return arrays.map_masks(masks, np.bitwise_count, np.int8)


def contains(masks: ArrayLike, card: CardLike | Sequence[Any] | NDArray[Any]) -> NDArray[np.bool_]:
    """Whether each hand holds `card`. An array of codes or cards is broadcast against `masks`."""
    if isinstance(card, str | bytes | Hand) or not _has_axes(card):
        bit = np.uint64(1 << code_of(card))
        return arrays.map_masks(masks, lambda run: run & bit != 0, np.bool_)
    hands, codes = arrays.as_masks(masks), _codes_of_cards(card)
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


def _has_axes(value: object) -> bool:
    return isinstance(value, Sequence) or bool(getattr(value, "ndim", 0))


def _codes_of_cards(cards: Any) -> NDArray[Any]:
    """An array of codes, from an array or nested lists of codes, or of Cards and their texts."""
    # As objects, since NumPy would make text of the numbers in a list that also holds text.
    try:
        array = np.asarray(cards, object if isinstance(cards, Sequence) else None)
    except ValueError:
        raise BadValueError("cards must have rows of equal length") from None
    if not (array.size and isinstance(array.flat[0], Card | str)):
        return _checked_codes(cards)
    return np.fromiter(map(code_of, array.flat), np.uint8, array.size).reshape(array.shape)


def suit_lengths(masks: ArrayLike) -> NDArray[np.int8]:
    """A new last axis with each hand's clubs, diamonds, hearts and spades, without jokers."""
    return arrays.map_masks(
        masks,
        lambda run: np.bitwise_count(arrays.suit_fields(run & np.uint64(NO_JOKERS))),
        np.int8,
        tail=(4,),
    )


def one_hot(
    masks: ArrayLike,
    *,
    scheme: str | None = None,
    dtype: DTypeLike = "uint8",
    out: NDArray[Any] | None = None,
) -> NDArray[Any]:
    """A new last axis with a 1 for each card held: 64 wide by code, or 52 in a scheme's order."""
    result = one_hot_rows.encode(masks, scheme, dtype, out)
    return result if out is None else out


@overload
def to_codes(masks: ArrayLike, *, pad: None = None) -> Codes: ...
@overload
def to_codes(masks: ArrayLike, *, pad: int) -> NDArray[np.integer[Any]]: ...
def to_codes(masks: ArrayLike, *, pad: int | None = None) -> NDArray[Any]:
    """A new last axis with each hand's codes, in order. Hands of unequal size need a `pad`."""
    array = arrays.as_masks(masks)
    if pad is not None:
        return padding.to_codes(array, padding.checked_pad(pad))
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
        array = _checked_codes(codes)
    else:
        array, pad = _code_array(codes), padding.checked_pad(pad)
    if not array.ndim:
        raise BadValueError("codes must have an axis that runs over each hand's cards")
    shape, width = array.shape[:-1], array.shape[-1]
    out = np.zeros(shape, np.uint64).reshape(-1)
    if not width:
        return out.reshape(shape)
    if pad is not None:
        padding.from_codes(array, pad, out)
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


def to_ints(codes: ArrayLike, scheme: str) -> NDArray[np.int32]:
    """Another library's number for each code; see `Card.to_int`."""
    return _translate(
        _checked_codes(codes),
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


def _code_array(codes: Any) -> NDArray[Any]:
    if isinstance(codes, bytes):
        codes = np.frombuffer(codes, np.uint8)
    return arrays.integers(codes, "codes")


def _checked_codes(codes: Any) -> NDArray[Any]:
    array = _code_array(codes)
    if array.size and not 0 <= array.min() <= array.max() < CODES:
        offset = int(array.argmin() if array.min() < 0 else array.argmax())
        where = arrays.place(offset, array.shape)
        raise BadValueError(f"codes run from 0 to 63, but there is {array.flat[offset]} {where}")
    return array


def _translate(
    array: NDArray[Any],
    table: dict[int, int],
    dtype: type[np.generic],
    refusal: Callable[[int], str],
) -> NDArray[Any]:
    """Looks up each element in `table`. `refusal` words the error for one that is not there."""
    # A hash table with the slot `key % size`. The least size that keeps the keys apart is small,
    # even for treys's large numbers.
    size = next(size for size in _TABLE_SIZES if len({key % size for key in table}) == len(table))
    # An empty slot holds a key that belongs to the next slot, so that nothing matches it.
    keys = np.arange(1, size + 1)
    values = np.zeros(size, dtype)
    for key, value in table.items():
        keys[key % size] = key
        values[key % size] = value
    out = arrays.allocate((array.size,), dtype)
    for start, run in arrays.blocks(array, np.int64):
        slots = run % size
        if (unknown := keys[slots] != run).any():
            offset = start + int(unknown.argmax())
            raise BadValueError(
                f"{refusal(int(array.flat[offset]))}, {arrays.place(offset, array.shape)}"
            )
        out[start : start + len(run)] = values[slots]
    return out.reshape(array.shape)
