"""CardList: the core's array of cards, as a MutableSequence."""

from __future__ import annotations

from collections.abc import Callable, Iterable, MutableSequence
from itertools import cycle, islice
from typing import Any, Self, cast, overload

from ..backend import constants, core
from ..backend.records import AT_END, WHOLE, Slice, slice_of
from ..backend.shortcuts import CardListBase, provide, shortcut, with_slots
from ..cards.card import CARDS, Card, CardLike, Rank, Suit, code_of
from ..cards.collection import ALL_CODES, Cards, Collection, cards_of, codes_of, first_repeat
from ..cards.decktype import DeckLike, describe, listed_codes, pile_of
from ..cards.hand import Operand, codes_among, operand_mask, sought_mask, whole_mask
from ..random.rng import PROCESS_RNG, Rng, RngLike, generator_of
from ..support import errors, saved_state
from ..support.checks import as_int, c_index, c_slice, checked_int, named_option, short_repr
from ..support.public import PACKAGE
from ..support.saved_state import Fields, State
from ..text.notation import write

_TOP = -1
_ELLIPSIS = "..."
_CARD_WIDTH = len("As ")
_TOO_MANY = constants.MAX_CARDS + 1
_NOTHING_TO_FILL_FROM = "cannot fill from a deck with no cards"
_FISHER_YATES = "fisher-yates"
_METHODS = {
    _FISHER_YATES: constants.FISHER_YATES,
    "draw": constants.BY_DRAW,
    "sort": constants.BY_SORT,
}


@with_slots(CardListBase)
class CardList(Collection, saved_state.Saved, CardListBase, MutableSequence[Card]):
    """A list of cards, one byte each. A given capacity is fixed; without one the list grows."""

    __slots__ = ("__weakref__",)
    _kind = "CardList"
    _records_dealt = False

    _rng: Rng  # what rng=None means

    @shortcut
    def __init__(
        self,
        cards: Cards = (),
        *,
        capacity: int | None = None,
        unique: bool = False,
        readonly: bool = False,
    ) -> None:
        codes = codes_of(cards)
        if capacity is not None:
            capacity = checked_int(capacity, "capacity", 0, constants.MAX_CARDS)
        flags = (constants.IS_UNIQUE if unique else 0) | (constants.IS_READ_ONLY if readonly else 0)
        self._build(codes, capacity, flags)

    @staticmethod
    def from_codes(codes: Iterable[int]) -> CardList:
        """A plain CardList from codes: bytes, ints, or a row of an array."""
        return CardList(cards_of(_read_codes(codes)))

    def _build(
        self, codes: bytes, capacity: int | None = None, flags: int = 0, rng: Rng = PROCESS_RNG
    ) -> None:
        self._allocate()
        room = constants.GROWS if capacity is None else capacity
        status = core.list_init(self._list, room, self._records_dealt, flags, codes, len(codes))
        if status == constants.FULL:
            raise _cannot_hold(capacity)
        check_status(self, status, would_hold=codes)
        self._rng = rng

    @classmethod
    def _blank(cls, rng: Rng = PROCESS_RNG) -> Self:
        """A list for the core to fill, as the `target` of a copy, a slice or a join."""
        blank = object.__new__(cls)  # A subclass's own __new__ might give a list that is in use.
        blank._allocate()
        blank._rng = rng
        return blank

    def _generator_for(self, rng: RngLike, rehearse: Callable[[Self, Rng], object]) -> core.Rng:
        """The generator that an `rng=` argument means.

        To take a key from another library's generator moves it on, and a refused call must not do
        that. So `rehearse` first makes the call on a copy of this list, where it may raise.
        """
        if rng is None:
            return self._rng._generator
        if not isinstance(rng, Rng | int | str | bytes):
            rehearse(self.copy(), PROCESS_RNG)
        return generator_of(rng)

    # Flags

    @property
    def capacity(self) -> int | None:
        """The fixed capacity, or None if the list grows."""
        capacity = core.list_settings(self._list).capacity
        return None if capacity == constants.GROWS else capacity

    @property
    def readonly(self) -> bool:
        """While set, every change is refused."""
        return bool(core.list_settings(self._list).flags & constants.IS_READ_ONLY)

    @readonly.setter
    def readonly(self, on: bool) -> None:
        core.list_set_read_only(self._list, bool(on))

    @property
    def unique(self) -> bool:
        """While set, a second copy of a card is refused, and `==` ignores order."""
        return bool(core.list_settings(self._list).flags & constants.IS_UNIQUE)

    @unique.setter
    def unique(self, on: bool) -> None:
        if status := core.list_set_unique(self._list, bool(on)):
            check_status(self, status, would_hold=self.codes())

    @property
    def is_sorted(self) -> bool:
        """Set by a plain `sort()`, and cleared by any change."""
        return bool(core.list_settings(self._list).flags & constants.IS_SORTED)

    def set_flag(self, mask: int, *, ephemeral: bool = False) -> None:
        """Sets some of your own 32 flags. Any change of cards clears the ephemeral ones."""
        check_status(
            self, core.list_set_flag(self._list, _checked_flags(mask), bool(ephemeral), True)
        )

    def clear_flag(self, mask: int, *, ephemeral: bool = False) -> None:
        """Clears some of your own flags."""
        check_status(
            self, core.list_set_flag(self._list, _checked_flags(mask), bool(ephemeral), False)
        )

    def has_flag(self, mask: int, *, ephemeral: bool = False) -> bool:
        """Whether every flag in `mask` is set."""
        wanted = _checked_flags(mask)
        settings = core.list_settings(self._list)
        return (settings.ephemeral if ephemeral else settings.persistent) & wanted == wanted

    # Reading

    @shortcut
    def codes(self) -> bytes:
        """The cards' codes, in order."""
        return core.list_read(self._list, WHOLE)  # type: ignore[return-value]

    def text(self, width: int | None = None) -> str:
        """The cards as text; if that is wider than `width`, whole cards and then `...`."""
        text = str(self)
        if width is None or len(text) <= (width := checked_int(width, "width")):
            return text
        cards_shown = max(width - len(_ELLIPSIS), 0) // _CARD_WIDTH
        return (text[: cards_shown * _CARD_WIDTH] + _ELLIPSIS)[:width]

    def __len__(self) -> int:
        return core.list_length(self._list)

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> CardList: ...
    def __getitem__(self, index: int | slice) -> Card | CardList:
        if isinstance(index, slice):
            part = CardList._blank()
            check_status(self, core.list_slice(self._list, c_slice(index), part._list))
            return part
        return CARDS[check_status(self, core.list_get(self._list, c_index(index)), index=index)]

    def __contains__(self, card: object) -> bool:
        return core.list_find(self._list, WHOLE, _code_sought(self, card)) >= 0

    @shortcut
    def count(self, card: CardLike | Suit | Rank) -> int:
        """How many copies of `card` the list holds, or how many cards of a suit or a rank."""
        if whole := whole_mask(card):
            return len(codes_among(CardList.codes(self), whole))
        return core.list_count(self._list, code_of(card))

    @shortcut
    def index(self, card: CardLike, start: int = 0, stop: int = constants.MAX_CARDS) -> int:
        """The first position of `card`."""
        where = slice_of(c_index(as_int(start, "start")), c_index(as_int(stop, "stop")))
        code = _code_sought(self, card, where)
        return check_status(self, core.list_find(self._list, where, code), code)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CardList):
            return NotImplemented
        return core.list_equal(self._list, other._list)

    def content_hash(self) -> int:
        """A 32-bit hash that agrees with `==`, and is the same in every run."""
        return core.list_hash(self._list)

    def __repr__(self) -> str:
        arguments = [repr(str(self))]
        if self.capacity is not None:
            arguments.append(f"capacity={self.capacity}")
        if self.unique:
            arguments.append("unique=True")
        if self.readonly:
            arguments.append("readonly=True")
        return f"{type(self).__name__}({', '.join(arguments)})"

    def __add__(self, cards: Cards) -> CardList:
        if not isinstance(cards, Card | Iterable):
            return NotImplemented
        return _joined(self, cards if isinstance(cards, CardList) else CardList(cards))

    def __radd__(self, cards: CardLike | Collection | tuple[CardLike, ...]) -> CardList:
        # Not for a list: Python tries this method first for `a_list += self`, which must go on
        # extending that list in place.
        if not isinstance(cards, Card | str | Collection | tuple):
            return NotImplemented
        return _joined(CardList(cards), self)

    def __and__(self, other: Operand) -> CardList:
        mask = operand_mask(other)
        if mask is None:
            return NotImplemented
        return CardList(cards_of(codes_among(CardList.codes(self), mask)))

    __rand__ = __and__

    # Adding and removing

    @shortcut
    def append(self, card: CardLike) -> None:
        """Adds a card at the end."""
        code = code_of(card)
        if (status := core.list_append(self._list, code)) < 0:
            check_status(self, status, code)

    @shortcut
    def insert(self, index: int, card: CardLike) -> None:
        """Adds a card before `index`. Unlike for `list`, an index past either end is an error."""
        code, at = code_of(card), c_index(index)
        status = core.list_replace(
            self._list, slice_of(at, at, least_length=abs(at)), bytes([code]), 1
        )
        check_status(self, status, code, index=index)

    @shortcut
    def replace(self, index: int, card: CardLike) -> Card:
        """Puts `card` at `index`, and returns the card that was there."""
        code = code_of(card)
        status = core.list_set(self._list, c_index(index), code)
        return CARDS[check_status(self, status, code, index=index)]

    @shortcut
    def extend(self, cards: Cards, count: int | None = None) -> None:
        """Adds all of `cards`, or the first `count` at most."""
        self._replace(AT_END, codes_of(cards, _most_cards(count)))

    def extend_text(self, text: str, count: int | None = None) -> int:
        """Adds the first `count` cards of `text`, or else as many as fit. Returns how many."""
        if not isinstance(text, str):
            raise errors.BadTypeError(f"text must be a str, not {short_repr(text)}")
        codes = codes_of(text, _most_cards(count))
        if count is not None:
            self._replace(AT_END, codes)
            return len(codes)
        while True:
            length, capacity = core.list_length(self._list), core.list_settings(self._list).capacity
            most = constants.MAX_CARDS if capacity == constants.GROWS else capacity
            fitting = codes[: most - length]
            at_end = slice_of(constants.OPEN_END, least_length=length)
            status = core.list_replace(self._list, at_end, fitting, len(fitting))
            if status == constants.OK:
                return len(fitting)
            # These two mean that another thread has made the list longer, or shorter.
            if status not in (constants.FULL, constants.BAD_INDEX):
                check_status(self, status, would_hold=self.codes() + fitting)

    def _replace(self, where: Slice, codes: bytes) -> None:
        if status := core.list_replace(self._list, where, codes, len(codes)):
            if status == constants.READ_ONLY:
                check_status(self, status)
            would_hold, places = bytearray(self.codes()), slice(*where[:3])
            if places.step != 1 and (size := len(would_hold[places])) != len(codes):
                raise errors.BadValueError(f"cannot put {len(codes)} cards in a slice of {size}")
            would_hold[places] = codes
            check_status(self, status, would_hold=bytes(would_hold))

    @shortcut
    def pop(self, index: int = _TOP) -> Card:
        """Removes and returns a card, by default the last."""
        cards = self._list
        code = core.list_draw(cards) if index is _TOP else core.list_pop(cards, c_index(index))
        if code >= 0:
            return CARDS[code]
        if code == constants.BAD_INDEX and index is not _TOP and self:
            check_status(self, code, index=index)
        raise cannot_take(self, code, 1)

    @shortcut
    def pop_random(self, rng: RngLike = None) -> Card:
        """Removes and returns a uniformly chosen card. The last card takes its place."""
        if rng is None:
            generator = self._rng._generator
        else:
            generator = self._generator_for(rng, CardList.pop_random)
        code = core.list_pop_random(self._list, generator)
        if code >= 0:
            return CARDS[code]
        raise cannot_take(self, code, 1)

    @shortcut
    def remove(self, card: CardLike) -> None:
        """Removes the first copy of `card`."""
        code = _code_sought(self, card)
        check_taken(self, core.list_remove(self._list, code), code)

    @shortcut
    def truncate(self, n: int) -> None:
        """Keeps the first `n` cards; there must be that many."""
        kept = c_index(checked_int(n, "n"))
        self._take(slice_of(kept, least_length=kept), index=n)

    @shortcut
    def clear(self) -> None:
        """Removes all the cards."""
        self.truncate(0)

    def __setitem__(self, index: int | slice, cards: Any) -> None:
        if isinstance(index, slice):
            codes = codes_of(cards)
            self._replace(c_slice(index), codes)
        else:
            self.replace(index, cards)

    def __delitem__(self, index: int | slice) -> None:
        if isinstance(index, slice):
            self._take(c_slice(index))
        else:
            self.pop(index)

    def _take(self, where: Slice, index: int = 0) -> bytes:
        """Takes a slice out, and returns its codes, top first. `index` is for the message."""
        taken = core.list_take(self._list, where)
        if isinstance(taken, int):
            check_taken(self, taken, index=index)
        return cast(bytes, taken)

    # Overwriting and reordering

    @shortcut
    def copy_from(self, other: Cards) -> None:
        """Overwrites the cards, and keeps this list's capacity and flags."""
        self._replace(WHOLE, codes_of(other))

    @shortcut
    def fill(self, count: int | None = None, deck: DeckLike = "standard") -> None:
        """Overwrites with one deck, or with `count` cards, starting it again as often as needed."""
        if (pile := listed_codes(deck)) is not None:
            self._replace(WHOLE, _repeated(pile, count))
            return
        mask, packs = describe(deck)
        count = packs * mask.bit_count() if count is None else checked_int(count, "count")
        if count and not mask:
            raise errors.BadValueError(_NOTHING_TO_FILL_FROM)
        if status := core.list_fill(self._list, min(count, _TOO_MANY), mask):
            # If a card would be repeated, the deck's first card is the first to be.
            check_status(self, status, would_hold=pile_of(deck, packs=2))

    def fill_shuffled(self, deck: DeckLike = "standard", rng: RngLike = None) -> None:
        """Overwrites with one shuffled deck."""
        pile = pile_of(deck)
        generator = self._generator_for(
            rng, lambda copy, rng: copy.fill_shuffled(cards_of(pile), rng)
        )
        check_status(
            self, core.list_fill_shuffled(self._list, pile, len(pile), generator), would_hold=pile
        )

    @shortcut
    def shuffle(self, rng: RngLike = None, *, method: str = _FISHER_YATES) -> None:
        """Shuffles by "fisher-yates", "draw" or "sort". All three are exactly uniform."""
        number = constants.FISHER_YATES
        if method is not _FISHER_YATES:
            number = named_option(method, _METHODS, "method")
        generator = self._generator_for(rng, CardList.shuffle)
        check_status(self, core.list_shuffle(self._list, generator, number))

    @shortcut
    def reverse(self) -> None:
        """Reverses the order."""
        check_status(self, core.list_reverse(self._list))

    @shortcut
    def sort(self, *, key: Callable[[Card], Any] | None = None, reverse: bool = False) -> None:
        """Sorts as `list.sort` does; without a key, by rank and then suit."""
        if key is None:
            check_status(self, core.list_sort(self._list, bool(reverse)))
            return
        old = self.codes()
        new = codes_of(sorted(cards_of(old), key=key, reverse=bool(reverse)))
        status = core.list_exchange(self._list, old, len(old), new, len(new))
        if status == constants.CHANGED:
            raise errors.BadValueError("the list was changed while it was being sorted")
        check_status(self, status, would_hold=new)

    # Copies and saved state

    @shortcut
    def copy(self) -> Self:
        """A list with the same cards, capacity and flags, which shares none of them."""
        copy = self._blank(self._rng)
        check_status(self, core.list_copy(self._list, copy._list))
        if type(self).__module__ != PACKAGE:
            saved_state.set_attributes(copy, saved_state.own_attributes(self))
        return copy

    @shortcut
    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        saved_state.copy_by_pickling(cls, "__deepcopy__")

    def _saved_fields(self) -> State:
        return CardList.copy(self)._list_fields() | {"capacity": self.capacity}

    def _list_fields(self) -> State:
        settings = core.list_settings(self._list)
        return {
            "cards": write(CardList.codes(self)),
            "unique": bool(settings.flags & constants.IS_UNIQUE),
            "readonly": bool(settings.flags & constants.IS_READ_ONLY),
            "sorted": bool(settings.flags & constants.IS_SORTED),
            "flags": settings.persistent,
            "ephemeral_flags": settings.ephemeral,
        }

    def _restore(self, fields: Fields) -> None:
        CardList.__init__(self, capacity=fields.optional("capacity", int))
        self._restore_cards(fields)

    def _restore_cards(self, fields: Fields) -> None:
        self._replace(WHOLE, codes := codes_of(fields.take("cards", str)))
        self.unique = fields.take("unique", bool)
        if fields.take("sorted", bool):
            core.list_sort(self._list, False)
            if CardList.codes(self) != codes:
                raise ValueError("the cards are marked as sorted, but are not")
        self.set_flag(fields.take("flags", int))
        self.set_flag(fields.take("ephemeral_flags", int), ephemeral=True)
        self.readonly = fields.take("readonly", bool)


provide("CardList", CardList)


def _joined(first: CardList, second: CardList) -> CardList:
    """A new list, with no flags, of the cards that the two lists hold at one moment."""
    joined = CardList._blank()
    status = core.list_join(first._list, second._list, joined._list)
    if status == constants.FULL:
        raise _cannot_hold(None)
    check_status(joined, status)
    return joined


def _read_codes(given: Any) -> bytes:
    """Codes of any integer type. An array's own bytes would do only if its items are bytes too."""
    if getattr(given, "ndim", 1) != 1:
        raise errors.BadValueError(f"codes must be one row, not an array of shape {given.shape}")
    if type(given) is bytes:
        numbers: Any = given[:_TOO_MANY]
    elif hasattr(given, "tolist"):
        numbers = given[:_TOO_MANY].tolist()
    elif isinstance(given, str) or not isinstance(given, Iterable):
        raise errors.BadTypeError(f"codes must be a row of integers, not {short_repr(given)}")
    else:
        numbers = list(islice(given, _TOO_MANY))
        if Rank in map(type, numbers):
            raise errors.BadTypeError("a Rank is no code; Card(rank, suit).code is one")
    try:
        if not (codes := bytes(numbers)).translate(None, ALL_CODES):
            return codes
    except (TypeError, ValueError):
        pass  # The long way names the fault.
    return bytes(
        checked_int(number, f"the code at position {at}", 0, constants.CODES - 1)
        for at, number in enumerate(numbers)
    )


def _checked_flags(mask: int) -> int:
    return checked_int(mask, "a mask of flags", 0, 2**32 - 1)


def _most_cards(count: int | None) -> int:
    return _TOO_MANY if count is None else min(checked_int(count, "count"), _TOO_MANY)


def _repeated(pile: bytes, count: int | None) -> bytes:
    """The pile, or `count` cards of it, starting it again as often as needed."""
    if count is None:
        return pile
    count = _most_cards(count)
    if count and not pile:
        raise errors.BadValueError(_NOTHING_TO_FILL_FROM)
    return bytes(islice(cycle(pile), count))


def _code_sought(cards: CardList, card: object, where: Slice = WHOLE) -> int:
    """The card's code. "joker" is whichever joker comes first."""
    sought = sought_mask(card)
    if sought.bit_count() > 1:
        codes: bytes = core.list_read(cards._list, where)  # type: ignore[assignment]
        if found := codes_among(codes, sought):
            return found[0]
    return sought.bit_length() - 1


# Refusals -----------------------------------------------------------------------------------------
# Turns the status with which a core refuses a change to a list into an error that says why.


def check_status(
    cards: CardList, status: int, code: int = 0, *, would_hold: bytes = b"", index: int = 0
) -> int:
    """Returns a result that is not negative, or raises the error that the status stands for.

    The other arguments are for the message: the `code` of the card concerned, the codes that the
    list `would_hold` after the change, and the `index` asked for.
    """
    if status >= 0:
        return status
    if status == constants.READ_ONLY:
        raise errors.ReadOnlyError("the list is read-only; set readonly = False to change it")
    if status == constants.NOT_FOUND:
        raise errors.NotFoundError(f"{CARDS[code]} is not in the list")
    if status == constants.DUPLICATE:
        twice = first_repeat(would_hold) or CARDS[code]
        raise errors.DuplicateError(f"{twice} would be in a unique list twice")
    if status == constants.FULL:
        raise _cannot_hold(cards.capacity)
    if status == constants.BAD_INDEX:
        raise errors.BadIndexError(
            f"index {short_repr(index)} is out of range for {len(cards)} cards"
        )
    if status == constants.BAD_ARGUMENT:  # When the core looked, the slice had another size.
        raise errors.BadValueError("the cards are not as many as the places of the slice")
    raise MemoryError


def _cannot_hold(capacity: int | None) -> Exception:
    most = constants.MAX_CARDS if capacity is None else capacity
    return errors.FullError(f"the cards do not fit: the list holds at most {most:,}")


def check_taken(cards: CardList, status: int, code: int = 0, *, index: int = 0) -> None:
    """As `check_status`, for a call that takes cards out: only a shoe's record can be full."""
    if status == constants.FULL:
        raise cannot_take(cards, status, 1)
    check_status(cards, status, code, index=index)


def cannot_take(cards: CardList, status: int, count: int) -> Exception:
    """The error for a refusal to hand out `count` cards."""
    if status == constants.FULL:
        return errors.FullError(
            f"a shoe deals at most {constants.MAX_CARDS:,} cards between resets"
        )
    if status != constants.BAD_INDEX:
        check_status(cards, status)
    return too_few(count, len(cards))


def too_few(count: int, left: int) -> Exception:
    wanted = "a card" if count == 1 else f"{short_repr(count)} cards"
    return errors.OutOfCardsError(f"cannot take {wanted} with {left} left")
