"""Deck types, and the reading of every `deck`, `packs` and `sizes` argument."""

from collections.abc import Iterable, Set
from enum import Enum
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeGuard

from ..backend import core
from ..backend.constants import EACH_SUIT, MAX_CARDS, MAX_HANDS, NO_JOKERS, STANDARD
from ..backend.shortcuts import MemberBase, provide, remembered, with_slots
from ..support.checks import checked_int, named_option, option_key, short_repr
from ..support.errors import BadTypeError, BadValueError, FullError, OutOfCardsError, ParseError
from ..text.notation import BLACK_JOKER, RED_JOKER
from ..text.reading import CODE_OF_TEXT
from .card import CardLike, Rank
from .collection import codes_of, first_repeat, top_is_last
from .hand import Hand, codes_among, hand_of, mask_of


@with_slots(MemberBase)
class DeckType(MemberBase, Enum):
    """The usual decks. Wherever one is taken, so is its name, or any cards."""

    STANDARD = "standard"
    ONE_JOKER = "one_joker"
    TWO_JOKERS = "two_jokers"
    SKAT = "skat"
    PAN = "pan"
    PAN_JOKER = "pan_joker"
    PINOCHLE = "pinochle"
    EUCHRE = "euchre"
    SHORT = "short"
    CANASTA = "canasta"
    SPANISH = "spanish"
    ITALIAN = "italian"

    def __init__(self, value: object) -> None:
        self._hash = hash(self._name_)

    @property
    @remembered
    def cards(self) -> Hand:
        """The distinct cards."""
        return hand_of(CONTENTS[self.value].mask)

    @property
    @remembered
    def packs(self) -> int:
        """The usual number of packs."""
        return CONTENTS[self.value].packs


DeckLike = DeckType | str | Iterable[CardLike]


class Contents(NamedTuple):
    """What a deck holds."""

    mask: int
    """The distinct cards."""
    packs: int = 1
    """The usual number of copies of each."""


def _ranks(low: int, high: int = Rank.ACE) -> int:
    """The mask of the ranks from `low` to `high`, in all suits."""
    return sum(EACH_SUIT << rank for rank in range(low, high + 1))


_ONE_JOKER = 1 << BLACK_JOKER
_TWO_JOKERS = _ONE_JOKER | 1 << RED_JOKER
_FORTY_CARDS = STANDARD & ~_ranks(8, 10)
CONTENTS = {
    "standard": Contents(STANDARD),
    "one_joker": Contents(STANDARD | _ONE_JOKER),
    "two_jokers": Contents(STANDARD | _TWO_JOKERS),
    "skat": Contents(_ranks(7)),
    "pan": Contents(_FORTY_CARDS, packs=8),
    "pan_joker": Contents(_FORTY_CARDS | _ONE_JOKER),
    "pinochle": Contents(_ranks(9), packs=2),
    "euchre": Contents(_ranks(9)),
    "short": Contents(_ranks(6)),
    "canasta": Contents(STANDARD | _TWO_JOKERS, packs=2),
    "spanish": Contents(_FORTY_CARDS),
    "italian": Contents(_FORTY_CARDS),
}

provide("DeckType", DeckType)
provide("deck_contents", CONTENTS)


def names_a_deck(value: object) -> TypeGuard[DeckType | str]:
    return type(value) is DeckType or (
        isinstance(value, str) and (value in CONTENTS or option_key(value) in CONTENTS)
    )


def listed_codes(deck: object) -> bytes | None:
    """The codes of a deck that is given card by card, or None for one that `describe` takes."""
    if names_a_deck(deck) or isinstance(deck, Hand | Set | bytes):
        return None
    if not isinstance(deck, str):
        return _codes_of_items(deck) if isinstance(deck, Iterable) else None
    try:
        codes = codes_of(deck)
    except ParseError:
        first_word = deck.strip().partition(" ")[0]
        if first_word in CODE_OF_TEXT:  # It starts as cards, so say where it stops.
            raise
        return None
    # "joker" and "" are cards too, but are surely meant as names.
    return codes if codes_among(codes, NO_JOKERS) else None


def _codes_of_items(deck: Iterable[object]) -> bytes:
    try:
        return codes_of(deck)
    except (BadTypeError, ParseError) as error:
        if not top_is_last(deck):
            raise
        raise BadTypeError(
            "only playing cards can be the deck here, and this Pile holds other things; "
            "deal those with the Pile's own deal or deal_hands"
        ) from error


def describe(deck: DeckLike) -> Contents:
    """The distinct cards of a deck that has no order of its own, and its usual number of packs."""
    if type(deck) is str and deck in CONTENTS:
        return CONTENTS[deck]
    if isinstance(deck, Hand | Set):
        return Contents(mask_of(deck))
    name = deck.value if isinstance(deck, DeckType) else deck
    return named_option(name, CONTENTS, "deck, unless it is a DeckType or cards,")


_pack = lru_cache(maxsize=32)(core.hand_to_cards)


def pile_of(deck: DeckLike, packs: int | None = None) -> bytes:
    """The codes of a new deck: pack after pack, each in code order or in the order listed."""
    pack, usual = listed_codes(deck), 1
    if pack is None:
        mask, usual = describe(deck)
        pack = _pack(mask)
    packs = usual if packs is None else checked_int(packs, "packs", 1)
    if packs * max(len(pack), 1) > MAX_CARDS:
        raise FullError(
            f"{short_repr(packs)} packs have more cards than the limit of {MAX_CARDS:,}"
        )
    return pack * packs


provide("deck_piles", {name: pile_of(name) for name in CONTENTS})


def distinct_cards(deck: DeckLike) -> int:
    """The mask of a deck that is to be dealt into Hands."""
    if (codes := listed_codes(deck)) is not None:
        if (twice := first_repeat(codes)) is not None:
            raise BadValueError(
                f"that deck has {twice} more than once, and a Hand cannot hold repeats; "
                "use Deck(...).deal_hands"
            )
        return sum(1 << code for code in codes)
    mask, packs = describe(deck)
    if packs > 1:
        raise BadValueError(
            f"that deck has {packs} of each card, and a Hand cannot hold repeats; "
            "use Deck(...).deal_hands, or pass the DeckType's .cards for one pack"
        )
    return mask


def hand_sizes(sizes: Iterable[int], deck: int) -> bytes:
    """The sizes of the hands of one deal from `deck`."""
    if type(sizes) in (tuple, list):
        try:
            if len(plain := bytes(sizes)) <= MAX_HANDS and sum(plain) <= deck.bit_count():
                return plain
        except (TypeError, ValueError):
            pass  # The long way names the fault.
    if not isinstance(sizes, Iterable) or isinstance(sizes, str):
        raise BadTypeError(
            f"sizes has one number for each hand, as in (5, 5); not {short_repr(sizes)}"
        )
    checked = [checked_int(size, "a hand's size") for size in islice(sizes, MAX_HANDS + 1)]
    if len(checked) > MAX_HANDS:
        raise BadValueError(f"a deal has at most {MAX_HANDS} hands")
    if sum(checked) > deck.bit_count():
        raise OutOfCardsError(
            f"the hands need {short_repr(sum(checked))} cards, but the deck has {deck.bit_count()}"
        )
    return bytes(checked)
