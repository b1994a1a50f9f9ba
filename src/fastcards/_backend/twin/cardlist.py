"""The card list. Each change is worked out in full, and then made by one call of `_commit`."""

from collections.abc import Callable
from typing import Concatenate, NamedTuple, ParamSpec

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
    PART_DEALT,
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
        "version",
    )

    def __init__(self) -> None:
        self.recipe = Recipe()
        self.cards = b""
        self.capacity = 0
        self.has_tray = False
        self.tray = b""  # a shoe's record of the cards taken out of it, in order
        self.flags = self.persistent = self.ephemeral = self.refills = 0
        self.version = 0  # goes up with every change


class ListHolder:
    """The base of CardList. Once allocated, `_list` stays the same object for life."""

    __slots__ = ("_list", "_rng")

    def _allocate(self) -> None:
        if not hasattr(self, "_list"):
            self._list = List()


class _Source(NamedTuple):
    """A list that cards are to be moved out of: its version, and what it will then hold."""

    pile: List
    version: int
    cards: bytes
    tray: bytes


def _one_step(
    change: Callable[Concatenate[List, int, P], int],
) -> Callable[Concatenate[List, P], int]:
    """Runs `change` under the lock, and gives it the list's version to pass to `_commit`.

    If a signal handler or finalizer changes the list meanwhile, `change` is run again.
    """

    def step(self: List, /, *arguments: P.args, **options: P.kwargs) -> int:
        with LOCK:
            while True:
                version = self.version
                result = change(self, version, *arguments, **options)
                if result >= 0 or self.version == version:
                    return result

    return step


def _commit(
    self: List,
    version: int,
    cards: bytes,
    tray: bytes,
    advance: Advance | None = None,
    is_sorted: bool = False,
    source: _Source | None = None,
) -> int:
    """Stores the cards and the tray, and moves a generator on: all, or none if any is out of date.

    A `source` is changed in the same step. This function must make no call; common.py says why.
    """
    if self.version != version or (source and source.pile.version != source.version):
        return CHANGED
    self.version += 1
    if advance:
        counters, counter, start, end = advance
        if counters[counter] != start:
            return CHANGED
        counters[counter] = end
    self.cards = cards
    self.tray = tray
    self.flags = self.flags | IS_SORTED if is_sorted else self.flags & ~IS_SORTED
    self.ephemeral = 0
    if source:
        source.pile.version += 1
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


def _check_taking(self: List, cards: bytes, count: int) -> int:
    """Whether `count` may be taken out of the list, which holds `cards`."""
    if self.has_tray and count <= len(cards) and len(self.tray) + count > MAX_CARDS:
        return FULL
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    return BAD_INDEX if count > len(cards) else OK


def _check_to_change(self: List, length: int, least_length: int) -> int:
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    return BAD_INDEX if length < least_length else OK


def _locate_to_change(self: List, cards: bytes, index: int) -> int:
    least_length = -index if index < 0 else index + 1
    return _check_to_change(self, len(cards), least_length) or index % len(cards)


def _overwrite(self: List, version: int, cards: bytes) -> int:
    return _check_holding(self, cards) or _commit(self, version, cards, self.tray)


def _take_out(
    self: List, version: int, left: bytes, taken: bytes, advance: Advance | None = None
) -> int:
    """Commits a change that takes cards out, which a shoe records."""
    return _commit(self, version, left, self.tray + taken if self.has_tray else b"", advance)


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
    status = _overwrite(fresh, fresh.version, cards[:count])
    fresh.flags = flags
    return status or list_copy(fresh, self)


def list_copy(self: List, target: List) -> int:
    with LOCK:
        target.capacity, target.recipe = self.capacity, self.recipe
        target.cards, target.flags = self.cards, self.flags
        target.has_tray, target.tray = self.has_tray, self.tray
        target.persistent, target.ephemeral = self.persistent, self.ephemeral
        target.version += 1
        return OK


def list_snapshot(self: List, target: List, rng: Rng) -> RngState | int:
    """Copies the list, and returns the state of `rng` at the same moment, or a status."""
    with LOCK:
        while True:
            version = self.version
            list_copy(self, target)
            state = rng_get(rng)
            if self.version == version:
                return state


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
        self.version += 1


@_one_step
def list_set_unique(self: List, version: int, on: bool) -> int:
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    if on and len(set(self.cards)) < len(self.cards):
        return DUPLICATE
    if self.version != version:
        return CHANGED
    self.flags = self.flags | IS_UNIQUE if on else self.flags & ~IS_UNIQUE
    self.version += 1
    return OK


def list_set_flag(self: List, mask: int, ephemeral: bool, on: bool) -> int:
    with LOCK:
        if self.flags & IS_READ_ONLY:
            return READ_ONLY
        if ephemeral:
            self.ephemeral = self.ephemeral | mask if on else self.ephemeral & ~mask
        else:
            self.persistent = self.persistent | mask if on else self.persistent & ~mask
        self.version += 1
        return OK


# Slices -------------------------------------------------------------------------------------------


def list_read(self: List, where: Slice) -> bytes | int:
    start, stop, step, least_length = where
    with LOCK:
        cards = self.cards
    return BAD_INDEX if len(cards) < least_length else cards[start:stop:step]


@_one_step
def list_replace(self: List, version: int, where: Slice, cards: bytes, count: int) -> int:
    """Unless the step is 1, there must be a card for each place. A shoe records nothing."""
    start, stop, step, least_length = where
    new = bytearray(self.cards)
    if status := _check_to_change(self, len(new), least_length):
        return status
    if step != 1 and count != len(new[start:stop:step]):
        return BAD_ARGUMENT
    new[start:stop:step] = cards[:count]
    return _overwrite(self, version, bytes(new))


def list_take(self: List, where: Slice) -> bytes | int:
    """Takes a slice out. Returns its codes, top first, or a status."""
    start, stop, step, least_length = where
    with LOCK:
        while True:  # as in `_one_step`, which is for calls that return a number
            version, cards = self.version, self.cards
            taken = cards[start:stop:step]
            if start == step == -1:  # from the top, as in a deal
                left = cards[: len(cards) - len(taken)]
            else:
                rest = bytearray(cards)
                del rest[start:stop:step]
                left, taken = bytes(rest), taken if step < 0 else taken[::-1]
            status = (
                _check_to_change(self, len(cards), least_length)
                or _check_taking(self, cards, len(taken))
                or _take_out(self, version, left, taken)
            )
            if status == OK or self.version == version:
                return status or taken


def list_find(self: List, where: Slice, card: int) -> int:
    """The first place of the card. The step must be 1."""
    with LOCK:
        found = self.cards.find(card, where[0], where[1])
    return NOT_FOUND if found < 0 else found


@_one_step
def list_exchange(
    self: List, version: int, old: bytes, old_count: int, cards: bytes, count: int
) -> int:
    """Overwrites only if the list still holds `old`."""
    return _overwrite(self, version, cards[:count]) if self.cards == old[:old_count] else CHANGED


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


@_one_step
def list_fill_shuffled(self: List, version: int, cards: bytes, count: int, rng: Rng) -> int:
    if status := _check_holding(self, cards[:count]):
        return status
    cards, advance = _shuffled(cards[:count], rng)
    return _commit(self, version, cards, self.tray, advance)


@_one_step
def list_reverse(self: List, version: int) -> int:
    return _overwrite(self, version, self.cards[::-1])


@_one_step
def list_sort(self: List, version: int, downwards: bool) -> int:
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    ordered = bytes(
        sorted(self.cards, key=lambda code: (code & RANK_MASK, code), reverse=downwards)
    )
    return _commit(self, version, ordered, self.tray, is_sorted=not downwards)


@_one_step
def list_shuffle(self: List, version: int, rng: Rng, method: int) -> int:
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    cards, advance = _shuffled(self.cards, rng, method)
    return _commit(self, version, cards, self.tray, advance)


# One card at a time -------------------------------------------------------------------------------


def list_get(self: List, index: int) -> int:
    with LOCK:
        cards = self.cards
    return cards[index] if -len(cards) <= index < len(cards) else BAD_INDEX


@_one_step
def list_set(self: List, version: int, index: int, card: int) -> int:
    cards = self.cards
    if (at := _locate_to_change(self, cards, index)) < 0:
        return at
    return _overwrite(self, version, cards[:at] + _BYTE[card] + cards[at + 1 :]) or cards[at]


@_one_step
def list_append(self: List, version: int, card: int) -> int:
    return _overwrite(self, version, self.cards + _BYTE[card])


def _pop(self: List, version: int, index: int) -> int:
    cards = self.cards
    at = _check_taking(self, cards, 1) or _locate_to_change(self, cards, index)
    if at < 0:
        return at
    return _take_out(self, version, cards[:at] + cards[at + 1 :], _BYTE[cards[at]]) or cards[at]


_pop_any = _one_step(_pop)


def list_pop(self: List, index: int = -1) -> int:
    """Games take the top card most, so the usual case of that is committed here."""
    with LOCK:
        version, cards = self.version, self.cards
        left = cards[:-1]
        has_room = not self.has_tray or len(self.tray) < MAX_CARDS
        is_usual = index == -1 and cards and has_room and not (self.flags or self.ephemeral)
        if is_usual and self.version == version:
            self.version += 1
            self.cards = left
            if self.has_tray:
                self.tray += _BYTE[cards[-1]]
            return cards[-1]
    return _pop_any(self, index)


list_draw = list_pop


def list_deal(self: List, count: int) -> bytes | int:
    """Takes the top `count` cards, as `list_take` does."""
    return list_take(self, top_slice(count))


@_one_step
def list_pop_random(self: List, version: int, rng: Rng) -> int:
    cards = self.cards
    if status := _check_taking(self, cards, 1):
        return status
    at, advance = peek_below(rng, len(cards))
    left = (cards[:at] + cards[-1:] + cards[at + 1 :])[:-1]  # The last card fills the gap.
    return _take_out(self, version, left, _BYTE[cards[at]], advance) or cards[at]


@_one_step
def list_remove(self: List, version: int, card: int) -> int:
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    at = self.cards.find(card)
    return NOT_FOUND if at < 0 else min(_pop(self, version, at), OK)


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
        self.version += 1
        return OK


def list_recipe(self: List) -> Recipe:
    return self.recipe


def list_cut_card_reached(self: List) -> bool:
    return list_length(self) <= self.recipe.behind_cut


@_one_step
def list_reset(self: List, version: int, rng: Rng) -> int:
    """Refills by the recipe, empties the tray, and deals the cards to burn onto it."""
    cards, shuffled, burn, _ = self.recipe
    if status := _check_holding(self, cards):
        return status
    cards, advance = _shuffled(cards, rng) if shuffled else (cards, None)
    left = len(cards) - burn
    self.refills += 1
    return _commit(self, version, cards[:left], cards[left:][::-1], advance)


@_one_step
def list_refill(self: List, version: int, rng: Rng | None) -> int:
    """Puts back all the cards as built, shuffled if there is a generator. None is burned."""
    cards, _, burn, _ = self.recipe
    if status := _check_holding(self, cards):
        return status
    cards, advance = _shuffled(cards, rng) if rng else (cards, None)
    self.refills += 1
    return _commit(self, version, cards, _GAP * burn, advance)


def list_record(self: List, card: int, refills: int) -> int:
    """Records a card as dealt, unless the shoe has been refilled since it left."""
    with LOCK:
        if self.refills != refills:
            return OK
        if len(self.tray) == MAX_CARDS:
            return FULL
        self.tray += _BYTE[card]
        self.version += 1
        return OK


def _cut(self: List, version: int, count: int, advance: Advance | None = None) -> int:
    cards = self.cards
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    if count > len(cards):
        return BAD_INDEX
    at = len(cards) - count
    return _commit(self, version, cards[at:] + cards[:at], self.tray, advance)


@_one_step
def list_cut(self: List, version: int, count: int) -> int:
    """Moves the top `count` cards to the bottom, in the same order."""
    return _cut(self, version, count)


@_one_step
def list_cut_at_random(self: List, version: int, rng: Rng) -> int:
    """Cuts at least one card, and not all."""
    length = len(self.cards)
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    if length < 2:
        return BAD_INDEX
    choice, advance = peek_below(rng, length - 1)
    return _cut(self, version, 1 + choice, advance)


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


@_one_step
def list_put(self: List, version: int, cards: bytes, count: int, on_top: bool) -> int:
    """Adds cards, given top first, to the top or the bottom, and takes them off a shoe's record."""
    added = cards[:count][::-1]
    cards = self.cards + added if on_top else added + self.cards
    return _check_holding(self, cards) or _commit(self, version, cards, _tray_without(self, added))


def _recycle(self: List, discards: List, keep: int, rng: Rng) -> int:
    version, discards_version, pile = self.version, discards.version, discards.cards
    if (self.flags | discards.flags) & IS_READ_ONLY:
        return READ_ONLY
    count = max(len(pile) - keep, 0)
    moved, kept = pile[:count], pile[count:]
    shuffled, advance = _shuffled(moved, rng)
    if discards is self:
        return _commit(self, version, shuffled + kept, self.tray, advance)
    cards = shuffled + self.cards
    if status := _check_taking(discards, pile, count) or _check_holding(self, cards):
        is_current = self.version == version and discards.version == discards_version
        return status if is_current else CHANGED
    record = discards.tray + moved[::-1] if discards.has_tray else b""
    source = _Source(discards, discards_version, kept, record)
    return _commit(self, version, cards, _tray_without(self, moved), advance, source=source)


def list_recycle(self: List, discards: List, keep: int, rng: Rng) -> int:
    """Shuffles all but the last `keep` of the discards, and moves them under this list."""
    with LOCK:
        while True:  # as in `_one_step`, which watches only one list
            status = _recycle(self, discards, keep, rng)
            if status != CHANGED:
                return status


def count_dealt(shoe: List, tags: bytes) -> int:
    """The running count of the cards that a shoe has dealt, without those that it burned.

    `tags` has a signed byte for each card code, and is padded to 256 bytes.
    """
    dealt = list_read_part(shoe, PART_DEALT)
    return sum(memoryview(dealt.translate(tags)).cast("b"))
