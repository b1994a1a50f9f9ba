"""Hand: an immutable set of cards in a 64-bit mask."""

from __future__ import annotations

import copyreg
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, Self, overload

from ..backend import core
from ..backend.constants import (
    CODES,
    EACH_SUIT,
    MASK_BYTES,
    MAX_CARDS,
    NO_JOKERS,
    STANDARD,
    SUIT_SHIFTS,
)
from ..backend.shortcuts import as_c_type, shortcut
from ..random.rng import RngLike, generator_of
from ..support.checks import c_index, check_count, checked_int, short_repr
from ..support.errors import (
    BadIndexError,
    BadTypeError,
    BadValueError,
    DuplicateError,
    OutOfCardsError,
)
from ..support.saved_state import copy_by_pickling, own_attributes
from ..text.notation import ASCII, RANK_LETTERS, SUIT_LETTERS, SUIT_SYMBOLS, write
from ..text.reading import CODE_OF_TEXT
from .card import CARDS, Card, CardLike, Rank, Suit, code_of, rank_named, suit_named
from .collection import Cards, Collection, codes_of, first_repeat
from .masks import SUIT_MASKS, lengths_of

if TYPE_CHECKING:
    from array import array

_new = object.__new__


@as_c_type
class Hand(Collection):
    """An immutable, hashable set of cards, in code order: clubs first, low to high."""

    __slots__ = ("_mask",)

    _mask: int

    @shortcut
    def __new__(cls, cards: Cards = ()) -> Self:
        hand = _new(cls)
        hand._mask = mask_of(cards)
        return hand

    @classmethod
    @shortcut
    def from_mask(cls, mask: int) -> Self:
        """The hand that holds each card whose code is a set bit of `mask`."""
        hand = _new(cls)
        hand._mask = checked_int(mask, "a mask", 0, 2**64 - 1)
        check_mask_type(mask)
        return hand

    @classmethod
    def span(cls, first: CardLike, last: CardLike) -> Self:
        """The cards of one suit from `first` to `last`, inclusive."""
        low, high = code_of(first), code_of(last)
        if CARDS[low].suit is not CARDS[high].suit or low > high:
            raise BadValueError(f"a span rises within one suit, unlike {first} to {last}")
        return cls.from_mask((2 << high) - (1 << low))

    @property
    def mask(self) -> int:
        """The 64-bit mask, with the bit of each card's code set."""
        return self._mask

    @shortcut
    def codes(self) -> bytes:
        """The cards' codes, in order."""
        return core.hand_to_cards(self._mask)

    def suit_lengths(self) -> tuple[int, int, int, int]:
        """The numbers of clubs, diamonds, hearts and spades, without jokers.

        `bridge.shape` runs in the opposite order, spades first.
        """
        return lengths_of(self._mask)

    def compact(self, *, symbols: bool = False) -> str:
        """The cards by suit, spades first: `S:AK H:- D:T9 C:2`, or `♠AK ♥- ♦T9 ♣2`."""
        words = []
        for suit in reversed(range(len(Suit))):
            label = SUIT_SYMBOLS[suit] if symbols else SUIT_LETTERS[suit].upper() + ":"
            words.append(label + (holding(self._mask, suit) or "-"))
        jokers = core.hand_to_cards(self._mask & ~NO_JOKERS)
        return " ".join(words + [ASCII[code] for code in jokers])

    @shortcut
    def choice(self, rng: RngLike = None) -> Card:
        """A uniformly chosen card: exactly `self[rng.below(len(self))]`."""
        mask = self._mask
        if not mask:
            raise OutOfCardsError("cannot choose a card from an empty hand")
        return CARDS[core.hand_get(mask, core.rng_below(generator_of(rng), mask.bit_count()))]

    @shortcut
    def sample(self, count: int, rng: RngLike = None) -> Hand:
        """A uniformly chosen hand of `count` of these cards."""
        count, held = checked_int(count, "count"), self._mask.bit_count()
        if count > held:
            raise OutOfCardsError(f"cannot sample {short_repr(count)} cards from a hand of {held}")
        return hand_of(core.deal(generator_of(rng), self._mask, bytes([count]))[0])

    def random_subset(self, rng: RngLike = None) -> Hand:
        """A uniformly chosen subset, of any size."""
        return hand_of(core.random_subset(generator_of(rng), self._mask))

    @shortcut
    def isdisjoint(self, other: Operand) -> bool:
        """Whether the two have no card in common."""
        mask = operand_mask(other)
        return not self._mask & (loose_mask(other) if mask is None else mask)

    def __len__(self) -> int:
        return self._mask.bit_count()

    def __bool__(self) -> bool:
        return self._mask != 0

    def __contains__(self, card: object) -> bool:
        return self._mask & (card._bit if type(card) is Card else sought_mask(card)) != 0

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> Hand: ...
    def __getitem__(self, index: int | slice) -> Card | Hand:
        if isinstance(index, slice):
            return Hand(list(self)[index])
        code = core.hand_get(self._mask, c_index(index))
        if code < 0:
            raise BadIndexError(f"index {short_repr(index)} is out of range for {len(self)} cards")
        return CARDS[code]

    # The usual operand, a Hand, is served without a further call.

    def __or__(self, other: Operand) -> Hand:
        mask = other._mask if type(other) is Hand else operand_mask(other, STANDARD, once=True)
        if mask is None:
            return NotImplemented
        result = _new(Hand)
        result._mask = self._mask | mask
        return result

    def __and__(self, other: Operand) -> Hand:
        mask = other._mask if type(other) is Hand else operand_mask(other)
        if mask is None:
            return NotImplemented
        result = _new(Hand)
        result._mask = self._mask & mask
        return result

    def __sub__(self, other: Operand) -> Hand:
        mask = other._mask if type(other) is Hand else operand_mask(other)
        return NotImplemented if mask is None else hand_of(self._mask & ~mask)

    def __rsub__(self, other: Operand) -> Hand:
        mask = operand_mask(other, STANDARD, once=True)
        return NotImplemented if mask is None else hand_of(mask & ~self._mask)

    def __xor__(self, other: Operand) -> Hand:
        mask = operand_mask(other, STANDARD, once=True)
        return NotImplemented if mask is None else hand_of(self._mask ^ mask)

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __le__(self, other: Operand) -> bool:
        mask = other._mask if type(other) is Hand else operand_mask(other)
        return NotImplemented if mask is None else self._mask & mask == self._mask

    def __ge__(self, other: Operand) -> bool:
        mask = operand_mask(other, STANDARD)
        return NotImplemented if mask is None else self._mask & mask == mask

    def __lt__(self, other: Operand) -> bool:
        other = rereadable(other)
        return self <= other and not self >= other

    def __gt__(self, other: Operand) -> bool:
        other = rereadable(other)
        return self >= other and not self <= other

    def __eq__(self, other: object) -> bool:
        return self._mask == other._mask if isinstance(other, Hand) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._mask)

    def __repr__(self) -> str:
        return f"{type(self).__name__}('{self}')"

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __init_subclass__(cls, **options: Any) -> None:
        # With shortcuts this class is rebuilt, and a bare super() would mean the old one.
        super(Hand, cls).__init_subclass__(**options)  # noqa: UP008
        copy_by_pickling(cls, "__copy__", "__deepcopy__")

    def __reduce__(self) -> tuple[Any, ...]:
        text = write(core.hand_to_cards(self._mask))
        if type(self) is Hand:
            return Hand, (text,)
        added = own_attributes(self)
        in_dict = getattr(self, "__dict__", None)
        in_slots = {name: added[name] for name in added.keys() - (in_dict or ())}
        # This is how pickle itself makes an instance without calling a subclass's constructor.
        make = copyreg._reconstructor  # type: ignore[attr-defined]
        return make, (type(self), Hand, text), (in_dict, in_slots) if in_slots else in_dict


Set.register(Hand)

Operand = CardLike | Suit | Rank | Iterable[CardLike | Suit | Rank]


@shortcut
def hand_of(mask: int) -> Hand:
    """The Hand of a mask that is known to be valid."""
    hand = _new(Hand)
    hand._mask = mask
    return hand


@shortcut
def hands_of(masks: array[int]) -> list[Hand]:
    return list(map(hand_of, masks))


def check_mask_type(masks: Any) -> None:
    """Refuses an array, or an item of one, whose type is too narrow for a whole mask."""
    if getattr(masks, "itemsize", MASK_BYTES) < MASK_BYTES:
        raise BadTypeError(
            f"a mask has 64 bits, and {masks.dtype} would have lost the hearts and spades. Keep "
            "masks as uint64 (JAX needs jax_enable_x64 for that), or if these are card codes, "
            "turn them into masks with bulk.from_codes"
        )


def suit_mask(suit: Suit) -> int:
    """The cards of a suit, with its low ace but without jokers."""
    return SUIT_MASKS[int(suit._value_)]


def _holdings_from(lowest: int) -> list[str]:
    """The letters of each set of ranks in half a suit, by its bits counted from `lowest`."""
    holdings = [""]
    for letter in RANK_LETTERS[lowest : lowest + _HALF_SUIT]:
        holdings += [letter + lower for lower in holdings]
    return holdings


_HALF_SUIT = 7  # Ranks: from the low ace to the seven, or from the eight to the ace
_HALF_SUIT_BITS = (1 << _HALF_SUIT) - 1
_LOW_HOLDINGS = _holdings_from(Rank.LOW_ACE)
_HIGH_HOLDINGS = _holdings_from(Rank.EIGHT)


def holding(mask: int, suit: int) -> str:
    """The rank letters of one suit, high to low."""
    low = mask >> (SUIT_SHIFTS[suit] + 1)  # Passes over the low joker
    high = low >> _HALF_SUIT
    return _HIGH_HOLDINGS[high & _HALF_SUIT_BITS] + _LOW_HOLDINGS[low & _HALF_SUIT_BITS]


@shortcut
def mask_of(cards: Any) -> int:
    """The mask of a `cards` argument in which no card may be repeated."""
    if isinstance(cards, Hand):
        return cards._mask
    codes = codes_of(cards, most=CODES + 1)  # So many must hold a repeat.
    mask = 0
    for code in codes:
        mask |= 1 << code
    if mask.bit_count() < len(codes):
        raise DuplicateError(f"{first_repeat(codes)} is given twice")
    return mask


def sought_mask(card: object) -> int:
    """The cards of which any one answers `card in cards`. "joker" is either joker."""
    return Rank.HIGH_JOKER.mask if _says_joker(card) else 1 << code_of(card)


def _says_joker(name: object) -> bool:
    return (
        isinstance(name, str) and name not in CODE_OF_TEXT and rank_named(name) is Rank.HIGH_JOKER
    )


def loose_mask(cards: Any) -> int:
    """The mask of a `cards` argument in which repeats do not matter."""
    return sum([1 << code for code in set(codes_of(cards))])


def operand_mask(other: object, suit_cards: int = NO_JOKERS, *, once: bool = False) -> int | None:
    """The mask of an operator's other operand, or None if it is of no kind that we know.

    A suit stands for its cards among `suit_cards`. Operators that only select cards let it include
    the low ace. Those that could add cards pass STANDARD, so that no low ace appears unasked. They
    also take each card only `once`, since a second copy would be lost.
    """
    if isinstance(other, Card):
        return other._bit
    if isinstance(other, Suit):
        return suit_mask(other) & suit_cards
    if isinstance(other, Rank):
        return EACH_SUIT << other
    if suit_cards != STANDARD and _says_joker(other):
        return Rank.HIGH_JOKER.mask
    if isinstance(other, str) or hasattr(other, "__index__"):
        return mask_of(other)
    if not isinstance(other, Collection | list | tuple | Set) and (
        not isinstance(other, Iterable) or any(hasattr(other, name) for name in _REFLECTED)
    ):
        return None
    if isinstance(other, Collection | Mapping | bytes):
        return mask_of(other) if once else loose_mask(other)
    cards, whole = [], 0
    for item in islice(other, MAX_CARDS + 1):
        if isinstance(item, Suit | Rank):
            whole |= operand_mask(item, suit_cards) or 0
        else:
            cards.append(item)
    return whole | (mask_of(cards) if once else loose_mask(cards))


_REFLECTED = ("__ror__", "__rand__", "__rsub__", "__rxor__")
"""An operand of a user's class that has one of these means to serve the operator itself."""


def rereadable(other: Any) -> Any:
    """An argument that can be read twice: an iterator becomes a list."""
    if isinstance(other, Iterator):
        other = list(islice(other, MAX_CARDS + 1))
        check_count(len(other))
    return other


def codes_among(codes: bytes, mask: int) -> bytes:
    """Those of the codes that are in the mask, with their order and repeats."""
    return codes.translate(None, core.hand_to_cards(mask ^ _ALL_CARDS))


_ALL_CARDS = 2**CODES - 1


# Selections ---------------------------------------------------------------------------------------
# Arguments that name cards, whole suits, whole ranks, or several of those.


Selection = Operand
"""Unlike an operand, whose text is always cards, it may name a suit or a rank by its text."""


class SplitSelection(NamedTuple):
    cards: Any  # as they were given, not yet read
    whole: int  # a mask of all the cards of the suits and ranks named


def whole_mask(name: object, *, ranks_as_text: bool = True) -> int:
    """The cards of the suit or rank that `name` is or spells, or else 0."""
    if type(name) is Card or (isinstance(name, str) and name in CODE_OF_TEXT):
        return 0
    if suit := suit_named(name):
        return suit_mask(suit)
    rank = rank_named(name) if ranks_as_text or isinstance(name, Rank) else None
    return 0 if rank is None else EACH_SUIT << rank


_ONLY_CARDS = (str, bytes, Collection, Mapping)


def split_selection(
    selection: Any, *, ranks_as_text: bool = True, copies_count: bool = False
) -> SplitSelection:
    """Where `copies_count`, a rank or suit that is named twice was meant as two single cards."""
    if whole := whole_mask(selection, ranks_as_text=ranks_as_text):
        return SplitSelection((), whole)
    if isinstance(selection, _ONLY_CARDS) or not isinstance(selection, Iterable):
        return SplitSelection(selection, 0)
    cards, named = [], set()
    for item in islice(selection, MAX_CARDS + 1):
        mask = whole_mask(item, ranks_as_text=ranks_as_text)
        if not mask:
            cards.append(item)
        elif copies_count and mask in named:
            raise DuplicateError(
                f"{item!r} is given twice, but a rank or suit stands for all of its cards; "
                "for single cards, give their suits too, as in 'Ts 6h Td'"
            )
        named.add(mask)
        whole |= mask
    return SplitSelection(cards, whole)


def selected_mask(selection: Selection) -> int:
    """The mask of all the cards, suits and ranks named. Repeats do not matter."""
    cards, whole = split_selection(selection)
    return loose_mask(cards) | whole
