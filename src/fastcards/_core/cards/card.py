"""Suits, ranks and the 64 cards."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import Enum, IntEnum
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NoReturn, overload

from ..backend.constants import CODES, EACH_SUIT, RANK_BITS, RANK_MASK, STANDARD
from ..backend.shortcuts import (
    CardBase,
    MemberBase,
    provide,
    remembered,
    shortcut,
    shortcut_with,
    with_slots,
)
from ..support.checks import as_int, checked_int, short_repr
from ..support.errors import BadTypeError, BadValueError, ParseError
from ..text import notation, reading
from . import schemes
from .masks import SUIT_MASKS

if TYPE_CHECKING:
    from .hand import Hand


class Rank(IntEnum):
    """A rank, from its number or from text such as "K", "10" or "king"."""

    LOW_JOKER = 0
    LOW_ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14
    HIGH_JOKER = 15

    if not TYPE_CHECKING:
        value = property(attrgetter("_value_"))  # Several times as fast as Enum's own

    @property
    @remembered
    def mask(self) -> int:
        """The mask of the rank's four cards."""
        return EACH_SUIT << self

    @property
    @remembered
    def symbol(self) -> str:
        """As in the corner of a card: "K" or "10"."""
        return notation.RANK_SYMBOLS[self]

    @remembered
    def __format__(self, spec: str) -> str:
        return int.__format__(self, spec)

    @classmethod
    def _missing_(cls, value: object) -> Rank:
        if (rank := rank_named(value)) is None:
            raise BadValueError(
                f"{short_repr(value)} is not a rank; write 2 to 10, J, Q, K, A or a name"
            )
        return rank


def rank_named(name: object) -> Rank | None:
    """The rank that `name` is or spells, or None. A bare number is none."""
    if not isinstance(name, str):
        return name if isinstance(name, Rank) else None
    from ..text import vocabulary  # Slow to import

    number = vocabulary.number_named(name, vocabulary.RANK_OR_PLURAL)
    return None if number is None else Rank(number)


@with_slots(MemberBase)
class Suit(MemberBase, Enum):
    """A suit, from its number or from text such as "H", "hearts" or "♥". Clubs sort first.

    A rank times a suit is a card, and several ranks times a suit are a Hand.
    """

    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    __array_ufunc__ = None  # so that an array of ranks is multiplied here, and not by NumPy

    if not TYPE_CHECKING:
        value = property(attrgetter("_value_"))

    def __init__(self, value: object) -> None:
        self._hash = hash(self._name_)

    @classmethod
    def _missing_(cls, value: object) -> Suit:
        if suit := suit_named(value):
            return suit
        raise BadValueError(f"{short_repr(value)} is not a suit; write H, hearts or ♥")

    @property
    @remembered
    def mask(self) -> int:
        """The mask of the suit's 13 standard cards."""
        return SUIT_MASKS[int(self._value_)] & STANDARD

    @property
    @remembered
    def symbol(self) -> str:
        """Such as "♥"."""
        return notation.SUIT_SYMBOLS[int(self._value_)]

    @remembered
    def __lt__(self, other: Suit) -> bool:
        return bool(self.value < other.value) if isinstance(other, Suit) else NotImplemented

    @remembered
    def __le__(self, other: Suit) -> bool:
        return bool(self.value <= other.value) if isinstance(other, Suit) else NotImplemented

    @remembered
    def __gt__(self, other: Suit) -> bool:
        return bool(self.value > other.value) if isinstance(other, Suit) else NotImplemented

    @remembered
    def __ge__(self, other: Suit) -> bool:
        return bool(self.value >= other.value) if isinstance(other, Suit) else NotImplemented

    @remembered
    def __str__(self) -> str:
        return notation.SUIT_NAMES[self.value]

    @overload
    def __rmul__(self, ranks: int) -> Card: ...
    @overload
    def __rmul__(self, ranks: Iterable[int]) -> Hand: ...
    @remembered
    def __rmul__(self, ranks: int | Iterable[int]) -> Card | Hand:
        if not isinstance(ranks, Iterable):
            return Card(ranks, self)
        from .hand import Hand

        return Hand(Card(rank, self) for rank in ranks)


def suit_named(name: object) -> Suit | None:
    """The suit that `name` is or spells, or None."""
    if not isinstance(name, str):
        return name if isinstance(name, Suit) else None
    from ..text import vocabulary  # Slow to import

    number = vocabulary.number_named(name, vocabulary.SUIT_NUMBERS)
    return None if number is None else Suit(number)


@remembered
def _card_of(rank: Any, suit: Any) -> Card:
    if not isinstance(suit, Suit | str):
        raise BadTypeError(
            f"suit must be a Suit, such as fastcards.SPADES, or its text; not {short_repr(suit)}"
        )
    number = Rank(rank) if isinstance(rank, str) else checked_int(rank, "a rank", 0, RANK_MASK)  # type: ignore[arg-type]
    return CARDS[int(Suit(suit).value) << RANK_BITS | number]


@with_slots(CardBase)
class Card(CardBase):
    """One of 64 interned, immutable cards: `Card("As")`, `Card("A", "s")` or `Card(14, SPADES)`."""

    __slots__ = ("_bit", "_order", "code", "color", "is_joker", "low_rank", "name", "rank", "suit")

    rank: Rank
    low_rank: Rank  # LOW_ACE for an ace, and otherwise the rank
    suit: Suit
    code: int
    name: str
    color: str  # "red" or "black"
    is_joker: bool
    _bit: int  # the mask of this card alone
    _order: int  # its place when cards are sorted: by rank, then suit

    @shortcut_with(_card_of)
    def __new__(cls, card: CardLike | int, suit: Suit | str | None = None) -> Card:
        return CARDS[code_of(card)] if suit is None else _card_of(card, suit)

    @staticmethod
    @remembered
    def from_code(code: int) -> Card:
        """The card whose code is `16 * suit + rank`."""
        return CARDS[checked_int(code, "a card's code", 0, CODES - 1)]

    @staticmethod
    @remembered
    def from_int(number: int, scheme: str) -> Card:
        """The card that another library's scheme gives this number."""
        code = schemes.codes_by_number(scheme).get(as_int(number, "a card's number"))
        if code is None:
            raise BadValueError(f"{short_repr(number)} is not a card in the {scheme!r} scheme")
        return CARDS[code]

    @remembered
    def to_int(self, scheme: str) -> int:
        """This card's number in another library's scheme."""
        number = schemes.numbers_by_code(scheme).get(self.code)
        if number is None:
            raise BadValueError(f"the {scheme!r} scheme has no number for {self}")
        return number

    @remembered
    def __str__(self) -> str:
        return notation.ASCII[self.code]

    @remembered
    def __repr__(self) -> str:
        return f"Card('{self}')"

    @remembered
    def __format__(self, spec: str) -> str:
        return notation.write(bytes([self.code]), spec)

    def _repr_html_(self) -> str:
        return notation.html(bytes([self.code]))

    def __hash__(self) -> int:
        # Not the address: the order of a set of cards must be the same in every run.
        return self.code

    def __lt__(self, other: Card) -> bool:
        return self._order < other._order if isinstance(other, Card) else NotImplemented

    def __le__(self, other: Card) -> bool:
        return self._order <= other._order if isinstance(other, Card) else NotImplemented

    def __or__(self, other: Card) -> Hand:
        if not isinstance(other, Card):
            return NotImplemented
        from .hand import hand_of

        return hand_of(self._bit | other._bit)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Card cannot be changed")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[Callable[[str], Card], tuple[str]]:
        return Card, (str(self),)

    def __copy__(self) -> Card:
        return self

    def __deepcopy__(self, memo: object) -> Card:
        return self

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        from ..support import pydantic_schemas

        return pydantic_schemas.for_card(cls, notation.ASCII)


CardLike = Card | str


def _make(code: int) -> Card:
    rank, suit = Rank(code & RANK_MASK), Suit(code >> RANK_BITS)
    attributes = {
        "code": code,
        "rank": rank,
        "low_rank": Rank.LOW_ACE if rank is Rank.ACE else rank,
        "suit": suit,
        "name": notation.NAMES[code],
        "color": "red" if suit.value in notation.RED_SUITS else "black",
        "is_joker": rank in (Rank.LOW_JOKER, Rank.HIGH_JOKER),
        "_bit": 1 << code,
        "_order": rank * len(Suit) + suit.value,
    }
    card = object.__new__(Card)
    for name, value in attributes.items():
        object.__setattr__(card, name, value)
    return card


CARDS = tuple(map(_make, range(CODES)))
"""The only instances of Card, by code."""

provide("Card", Card)
provide("cards", *CARDS)
provide("Rank", Rank)
provide("suits", *Suit)


@shortcut
def code_of(card: object) -> int:
    """The code of a Card, or of the text of one."""
    if type(card) is Card:
        return card.code
    if isinstance(card, str):
        if (code := reading.CODE_OF_TEXT.get(card)) is not None:
            return code
        codes = reading.parse(card)
        if len(codes) != 1:
            raise ParseError(
                f"one card is needed, but {short_repr(card)} has {len(codes)}", card[:100]
            )
        return codes[0]
    if isinstance(card, Rank | Suit):
        name = f"{type(card).__name__}.{card.name}"
        raise BadTypeError(
            f"a card is needed, not {name}; Card(rank, suit) makes one, "
            f"and cards & {name} finds those that some cards hold"
        )
    if hasattr(card, "__index__"):
        raise BadTypeError(
            f"{short_repr(card)} is a bare number, and every library numbers cards differently; "
            "use Card.from_code(code) or Card.from_int(number, scheme); "
            "or for several cards, CardList.from_codes(codes), Hand.from_mask(mask), Rank(number) "
            "or a list of Ranks"
        )
    raise BadTypeError(f"a Card or its text is needed, not {short_repr(card)}")
