"""The card list. Each change is worked out in full, and then made by one call of `_commit`."""

from collections.abc import Callable
from typing import NamedTuple, ParamSpec, TypeVar

from ..constants import (
    BAD_ARGUMENT,
    BAD_INDEX,
    CHANGED,
    CODES,
    DUPLICATE,
    FISHER_YATES,
    FULL,
    GROWS,
    IS_READ_ONLY,
    IS_SORTED,
    IS_UNIQUE,
    MAX_CARDS,
    NOT_FOUND,
    OK,
    PART_BUILT,
    PART_BURNED,
    RANK_MASK,
    READ_ONLY,
)
from ..records import WHOLE, Recipe, RngState, Settings, Slice, top_slice
from .common import LOCK
from .dealing import METHODS
from .hands import hand_to_cards
from .rng import Advance, Rng, peek_below, peek_row, rng_get

_FNV_OFFSET, _FNV_PRIME = 0x811C9DC5, 0x01000193  # of the 32-bit FNV-1a hash
_BYTE = [bytes([code]) for code in range(CODES)]
_GAP = bytes([CODES])
"""Stands in a tray for a burned card that was put back, so the dealt cards start where they did."""


P = ParamSpec("P")
Result = TypeVar("Result")


class List:
    __slots__ = (
        "capacity",
        "cards",
        "ephemeral",
        "flags",
        "has_tray",
        "persistent",
        "recipe",
        "refills",
        "tray",
    )

    def __init__(self) -> None:
        self.recipe = Recipe()
        self.cards = b""
        self.capacity = 0
        self.has_tray = False
        self.tray = b""  # a shoe's record of the cards taken out of it, in order
        self.flags = self.persistent = self.ephemeral = self.refills = 0


class ListHolder:
    """The base of CardList. Once allocated, `_list` stays the same object for life."""

    __slots__ = ("_list", "_rng")

    def _allocate(self) -> None:
        if not hasattr(self, "_list"):
            self._list = List()


class _Source(NamedTuple):
    """A list that cards are to be moved out of, and what it will then hold."""

    pile: List
    cards: bytes
    tray: bytes


def _locked(call: Callable[P, Result]) -> Callable[P, Result]:
    def locked_call(*arguments: P.args, **options: P.kwargs) -> Result:
        with LOCK:
            return call(*arguments, **options)

    return locked_call


def _commit(
    self: List,
    cards: bytes,
    tray: bytes,
    advance: Advance | None = None,
    is_sorted: bool = False,
    source: _Source | None = None,
) -> int:
    """Stores the cards and the tray, moves a generator on, and changes a `source`, in one step.

    This function must make no call; common.py says why.
    """
    if advance:
        counters, counter, position = advance
        counters[counter] = position
    self.cards = cards
    self.tray = tray
    self.flags = self.flags | IS_SORTED if is_sorted else self.flags & ~IS_SORTED
    self.ephemeral = 0
    if source:
        source.pile.cards = source.cards
        source.pile.tray = source.tray
        source.pile.flags &= ~IS_SORTED
        source.pile.ephemeral = 0
    return OK


def _most_cards(self: List) -> int:
    return MAX_CARDS if self.capacity == GROWS else self.capacity


def _check_holding(self: List, cards: bytes) -> int:
    """Whether the list may be changed to hold `cards`."""
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    if len(cards) > _most_cards(self):
        return FULL
    if self.flags & IS_UNIQUE and len(set(cards)) < len(cards):
        return DUPLICATE
    return OK


def _check_taking(self: List, count: int) -> int:
    """Whether `count` cards may be taken out of the list."""
    if self.has_tray and count <= len(self.cards) and len(self.tray) + count > MAX_CARDS:
        return FULL
    return _check_to_change(self, count)


def _check_to_change(self: List, least_length: int) -> int:
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    return BAD_INDEX if len(self.cards) < least_length else OK


def _locate_to_change(self: List, index: int) -> int:
    least_length = -index if index < 0 else index + 1
    return _check_to_change(self, least_length) or index % len(self.cards)


def _overwrite(self: List, cards: bytes) -> int:
    return _check_holding(self, cards) or _commit(self, cards, self.tray)


def _take_out(self: List, left: bytes, taken: bytes, advance: Advance | None = None) -> int:
    """Commits a change that takes cards out, which a shoe records."""
    return _commit(self, left, self.tray + taken if self.has_tray else b"", advance)


def _shuffled(cards: bytes, rng: Rng, method: int = FISHER_YATES) -> tuple[bytes, Advance]:
    key, row, advance = peek_row(rng)
    return bytes(METHODS[method](key, row, list(cards))), advance


# Making a list ------------------------------------------------------------------------------------
# A `target` is a new list, of which no other thread knows yet.


def list_init(
    self: List, capacity: int, has_tray: bool, flags: int, cards: bytes, count: int
) -> int:
    """Makes the list new. The capacity may be GROWS. A tray records the cards dealt."""
    fresh = List()
    fresh.capacity, fresh.has_tray, fresh.flags = capacity, has_tray, flags & IS_UNIQUE
    status = _overwrite(fresh, cards[:count])
    fresh.flags = flags
    return status or list_copy(fresh, self)


def list_copy(self: List, target: List) -> int:
    with LOCK:
        target.capacity, target.recipe = self.capacity, self.recipe
        target.cards, target.flags = self.cards, self.flags
        target.has_tray, target.tray = self.has_tray, self.tray
        target.persistent, target.ephemeral = self.persistent, self.ephemeral
        return OK


@_locked
def list_snapshot(self: List, target: List, rng: Rng) -> RngState | int:
    """Copies the list, and returns the state of `rng` at the same moment, or a status."""
    list_copy(self, target)
    return rng_get(rng)


def list_slice(self: List, where: Slice, target: List) -> int:
    """The slice of a unique list is unique too."""
    with LOCK:
        cards, flags = self.cards, self.flags
    return list_init(target, GROWS, False, flags & IS_UNIQUE, cards[slice(*where[:3])], len(cards))


def list_join(a: List, b: List, target: List) -> int:
    """Gives `target` the cards of `a` and then `b`, from one moment."""
    with LOCK:
        cards = a.cards + b.cards
    return list_init(target, GROWS, False, 0, cards, len(cards))


# Flags --------------------------------------------------------------------------------------------


def list_settings(self: List) -> Settings:
    with LOCK:
        return Settings(self.capacity, self.flags, self.persistent, self.ephemeral, self.refills)


def list_set_read_only(self: List, on: bool) -> None:
    with LOCK:
        self.flags = self.flags | IS_READ_ONLY if on else self.flags & ~IS_READ_ONLY


@_locked
def list_set_unique(self: List, on: bool) -> int:
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    if on and len(set(self.cards)) < len(self.cards):
        return DUPLICATE
    self.flags = self.flags | IS_UNIQUE if on else self.flags & ~IS_UNIQUE
    return OK


def list_set_flag(self: List, mask: int, ephemeral: bool, on: bool) -> int:
    with LOCK:
        if self.flags & IS_READ_ONLY:
            return READ_ONLY
        if ephemeral:
            self.ephemeral = self.ephemeral | mask if on else self.ephemeral & ~mask
        else:
            self.persistent = self.persistent | mask if on else self.persistent & ~mask
        return OK


# Slices -------------------------------------------------------------------------------------------


def list_read(self: List, where: Slice) -> bytes | int:
    start, stop, step, least_length = where
    with LOCK:
        cards = self.cards
    return BAD_INDEX if len(cards) < least_length else cards[start:stop:step]


@_locked
def list_replace(self: List, where: Slice, cards: bytes, count: int) -> int:
    """Unless the step is 1, there must be a card for each place. A shoe records nothing."""
    start, stop, step, least_length = where
    new = bytearray(self.cards)
    if status := _check_to_change(self, least_length):
        return status
    if step != 1 and count != len(new[start:stop:step]):
        return BAD_ARGUMENT
    new[start:stop:step] = cards[:count]
    return _overwrite(self, bytes(new))


@_locked
def list_take(self: List, where: Slice) -> bytes | int:
    """Takes a slice out. Returns its codes, top first, or a status."""
    start, stop, step, least_length = where
    taken, left = self.cards[start:stop:step], bytearray(self.cards)
    del left[start:stop:step]
    top_first = taken if step < 0 else taken[::-1]
    status = (
        _check_to_change(self, least_length)
        or _check_taking(self, len(taken))
        or _take_out(self, bytes(left), top_first)
    )
    return status or top_first


def list_find(self: List, where: Slice, card: int) -> int:
    """The first place of the card. The step must be 1."""
    with LOCK:
        found = self.cards.find(card, where[0], where[1])
    return NOT_FOUND if found < 0 else found


@_locked
def list_exchange(self: List, old: bytes, old_count: int, cards: bytes, count: int) -> int:
    """Overwrites only if the list still holds `old`."""
    return _overwrite(self, cards[:count]) if self.cards == old[:old_count] else CHANGED


# The whole list -----------------------------------------------------------------------------------


def list_length(self: List) -> int:
    with LOCK:
        return len(self.cards)


def list_count(self: List, card: int) -> int:
    with LOCK:
        return self.cards.count(card)


def _content(flags: int, cards: bytes) -> tuple[int, bytes]:
    unique = flags & IS_UNIQUE
    return unique, bytes(sorted(cards)) if unique else cards


def list_equal(a: List, b: List) -> bool:
    with LOCK:
        b_flags, b_cards = b.flags, b.cards
        return _content(a.flags, a.cards) == _content(b_flags, b_cards)


def list_hash(self: List) -> int:
    with LOCK:
        _, codes = _content(self.flags, self.cards)
    result = _FNV_OFFSET
    for code in codes:
        result = (result ^ code) * _FNV_PRIME & 0xFFFFFFFF
    return result


def list_fill(self: List, count: int, deck: int) -> int:
    pack = hand_to_cards(deck)
    return list_replace(self, WHOLE, pack * (count // max(len(pack), 1) + 1), count)


@_locked
def list_fill_shuffled(self: List, cards: bytes, count: int, rng: Rng) -> int:
    if status := _check_holding(self, cards[:count]):
        return status
    cards, advance = _shuffled(cards[:count], rng)
    return _commit(self, cards, self.tray, advance)


@_locked
def list_reverse(self: List) -> int:
    return _overwrite(self, self.cards[::-1])


@_locked
def list_sort(self: List, downwards: bool) -> int:
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    ordered = bytes(
        sorted(self.cards, key=lambda code: (code & RANK_MASK, code), reverse=downwards)
    )
    return _commit(self, ordered, self.tray, is_sorted=not downwards)


@_locked
def list_shuffle(self: List, rng: Rng, method: int) -> int:
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    cards, advance = _shuffled(self.cards, rng, method)
    return _commit(self, cards, self.tray, advance)


# One card at a time -------------------------------------------------------------------------------


def list_get(self: List, index: int) -> int:
    with LOCK:
        cards = self.cards
    return cards[index] if -len(cards) <= index < len(cards) else BAD_INDEX


@_locked
def list_set(self: List, index: int, card: int) -> int:
    cards = self.cards
    if (at := _locate_to_change(self, index)) < 0:
        return at
    return _overwrite(self, cards[:at] + _BYTE[card] + cards[at + 1 :]) or cards[at]


@_locked
def list_append(self: List, card: int) -> int:
    return _overwrite(self, self.cards + _BYTE[card])


def list_pop(self: List, index: int = -1) -> int:
    with LOCK:
        cards = self.cards
        # Games take the top card most, so the usual case of that is made here.
        if index == -1 and cards and not (self.has_tray or self.flags or self.ephemeral):
            self.cards = cards[:-1]
            return cards[-1]
        at = _check_taking(self, 1) or _locate_to_change(self, index)
        if at < 0:
            return at
        return _take_out(self, cards[:at] + cards[at + 1 :], _BYTE[cards[at]]) or cards[at]


list_draw = list_pop


def list_deal(self: List, count: int) -> bytes | int:
    """Takes the top `count` cards, as `list_take` does."""
    return list_take(self, top_slice(count))


@_locked
def list_pop_random(self: List, rng: Rng) -> int:
    cards = self.cards
    if status := _check_taking(self, 1):
        return status
    at, advance = peek_below(rng, len(cards))
    left = (cards[:at] + cards[-1:] + cards[at + 1 :])[:-1]  # The last card fills the gap.
    return _take_out(self, left, _BYTE[cards[at]], advance) or cards[at]


@_locked
def list_remove(self: List, card: int) -> int:
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    at = self.cards.find(card)
    return NOT_FOUND if at < 0 else min(list_pop(self, at), OK)


# Decks and shoes ----------------------------------------------------------------------------------


def list_read_part(self: List, part: int) -> bytes:
    """The codes of PART_BUILT, PART_BURNED or PART_DEALT."""
    with LOCK:
        tray, recipe = self.tray, self.recipe
    if part == PART_BUILT:
        return recipe.cards
    return tray[: recipe.burn].replace(_GAP, b"") if part == PART_BURNED else tray[recipe.burn :]


def list_set_recipe(self: List, recipe: Recipe) -> int:
    with LOCK:
        self.recipe = recipe
        return OK


def list_recipe(self: List) -> Recipe:
    return self.recipe


def list_cut_card_reached(self: List) -> bool:
    return list_length(self) <= self.recipe.behind_cut


@_locked
def list_reset(self: List, rng: Rng) -> int:
    """Refills by the recipe, empties the tray, and deals the cards to burn onto it."""
    cards, shuffled, burn, _ = self.recipe
    if status := _check_holding(self, cards):
        return status
    cards, advance = _shuffled(cards, rng) if shuffled else (cards, None)
    left = len(cards) - burn
    self.refills += 1
    return _commit(self, cards[:left], cards[left:][::-1], advance)


@_locked
def list_refill(self: List, rng: Rng | None) -> int:
    """Puts back all the cards as built, shuffled if there is a generator. None is burned."""
    cards, _, burn, _ = self.recipe
    if status := _check_holding(self, cards):
        return status
    cards, advance = _shuffled(cards, rng) if rng else (cards, None)
    self.refills += 1
    return _commit(self, cards, _GAP * burn, advance)


def list_record(self: List, card: int, refills: int) -> int:
    """Records a card as dealt, unless the shoe has been refilled since it left."""
    with LOCK:
        if self.refills != refills:
            return OK
        if len(self.tray) == MAX_CARDS:
            return FULL
        self.tray += _BYTE[card]
        return OK


def _cut(self: List, count: int, advance: Advance | None = None) -> int:
    cards = self.cards
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    if count > len(cards):
        return BAD_INDEX
    at = len(cards) - count
    return _commit(self, cards[at:] + cards[:at], self.tray, advance)


@_locked
def list_cut(self: List, count: int) -> int:
    """Moves the top `count` cards to the bottom, in the same order."""
    return _cut(self, count)


@_locked
def list_cut_at_random(self: List, rng: Rng) -> int:
    """Cuts at least one card, and not all."""
    length = len(self.cards)
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    if length < 2:
        return BAD_INDEX
    choice, advance = peek_below(rng, length - 1)
    return _cut(self, 1 + choice, advance)


def _tray_without(self: List, cards: bytes) -> bytes:
    """A shoe's record, less the latest copy of each of these cards, if there is one."""
    tray, burn = self.tray, self.recipe.burn
    if not tray:
        return tray
    latest_first = tray[::-1]
    for code in set(cards):
        latest_first = latest_first.replace(_BYTE[code], _GAP, cards.count(code))
    tray = latest_first[::-1]
    return tray[:burn] + tray[burn:].replace(_GAP, b"")


@_locked
def list_put(self: List, cards: bytes, count: int, on_top: bool) -> int:
    """Adds cards, given top first, to the top or the bottom, and takes them off a shoe's record."""
    added = cards[:count][::-1]
    cards = self.cards + added if on_top else added + self.cards
    return _check_holding(self, cards) or _commit(self, cards, _tray_without(self, added))


@_locked
def list_recycle(self: List, discards: List, keep: int, rng: Rng) -> int:
    """Shuffles all but the last `keep` of the discards, and moves them under this list."""
    if (self.flags | discards.flags) & IS_READ_ONLY:
        return READ_ONLY
    count = max(len(discards.cards) - keep, 0)
    moved, kept = discards.cards[:count], discards.cards[count:]
    shuffled, advance = _shuffled(moved, rng)
    if discards is self:
        return _commit(self, shuffled + kept, self.tray, advance)
    cards = shuffled + self.cards
    if status := _check_taking(discards, count) or _check_holding(self, cards):
        return status
    record = discards.tray + moved[::-1] if discards.has_tray else b""
    source = _Source(discards, kept, record)
    return _commit(self, cards, _tray_without(self, moved), advance, source=source)
