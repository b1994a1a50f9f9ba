"""The card list. Each change is worked out in full, and then made by one call of `_commit`."""

from collections.abc import Callable
from typing import Concatenate, NamedTuple, ParamSpec

from ..constants import (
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
    PART_CARDS,
    PART_DEALT,
    RANK_MASK,
    READ_ONLY,
)
from ..records import Recipe, RngState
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
        "tray",
        "version",
    )

    def __init__(self) -> None:
        self.recipe = Recipe()
        self.cards = b""
        self.capacity = 0
        self.has_tray = False
        self.tray = b""  # a shoe's record of the cards taken out of it, in order
        self.flags = self.persistent = self.ephemeral = 0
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


def _locate_to_change(self: List, cards: bytes, index: int, end: int) -> int:
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    at = index + len(cards) if index < 0 else index
    return at if 0 <= at < end else BAD_INDEX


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


def list_init(self: List, capacity: int, has_tray: bool) -> int:
    """Makes the list empty and new. The capacity may be GROWS. A tray records the cards dealt."""
    fresh = List()
    fresh.capacity, fresh.has_tray = capacity, has_tray
    return list_copy(fresh, self)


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


def list_length(self: List) -> int:
    with LOCK:
        return len(self.cards)


def list_capacity(self: List) -> int:
    return self.capacity


def list_flags(self: List) -> int:
    with LOCK:
        return self.flags


def list_user_flags(self: List, ephemeral: bool) -> int:
    with LOCK:
        return self.ephemeral if ephemeral else self.persistent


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


def list_read(self: List, part: int) -> bytes:
    """The codes of one part: PART_CARDS, PART_BUILT, PART_BURNED or PART_DEALT."""
    with LOCK:
        if part == PART_CARDS:
            return self.cards
        if part == PART_BUILT:
            return self.recipe.cards
        tray, burn = self.tray, self.recipe.burn
        return tray[:burn].replace(_GAP, b"") if part == PART_BURNED else tray[burn:]


def list_read_both(a: List, b: List) -> bytes | int:
    """The codes of `a` and then `b`, from one moment, or FULL if no list could hold them."""
    with LOCK:
        codes = a.cards + b.cards
    return codes if len(codes) <= MAX_CARDS else FULL


def list_get(self: List, index: int) -> int:
    with LOCK:
        cards = self.cards
    return cards[index] if -len(cards) <= index < len(cards) else BAD_INDEX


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


@_one_step
def list_replace(self: List, version: int, index: int, card: int) -> int:
    cards = self.cards
    if (at := _locate_to_change(self, cards, index, len(cards))) < 0:
        return at
    return _overwrite(self, version, cards[:at] + _BYTE[card] + cards[at + 1 :]) or cards[at]


def _pop(self: List, version: int, index: int) -> int:
    cards = self.cards
    at = _check_taking(self, cards, 1) or _locate_to_change(self, cards, index, len(cards))
    if at < 0:
        return at
    return _take_out(self, version, cards[:at] + cards[at + 1 :], _BYTE[cards[at]]) or cards[at]


list_pop = _one_step(_pop)


def list_draw(self: List) -> int:
    """`list_pop` of the top card. Games call this most, so the usual case is committed here."""
    with LOCK:
        version, cards = self.version, self.cards
        left = cards[:-1]
        has_room = not self.has_tray or len(self.tray) < MAX_CARDS
        if cards and has_room and not (self.flags or self.ephemeral) and self.version == version:
            self.version += 1
            self.cards = left
            if self.has_tray:
                self.tray += _BYTE[cards[-1]]
            return cards[-1]
    return list_pop(self, -1)


@_one_step
def list_pop_random(self: List, version: int, rng: Rng) -> int:
    cards = self.cards
    if status := _check_taking(self, cards, 1):
        return status
    at, advance = peek_below(rng, len(cards))
    left = (cards[:at] + cards[-1:] + cards[at + 1 :])[:-1]  # The last card fills the gap.
    return _take_out(self, version, left, _BYTE[cards[at]], advance) or cards[at]


def list_deal(self: List, count: int) -> bytes | int:
    """The codes of the top `count` cards, top first, or a status."""
    with LOCK:
        while True:  # as in `_one_step`, which is for calls that return a number
            version, cards = self.version, self.cards
            dealt, left = cards[: -count - 1 : -1], cards[: len(cards) - count]
            status = _check_taking(self, cards, count) or _take_out(self, version, left, dealt)
            if status == OK or self.version == version:
                return status or dealt


@_one_step
def list_append(self: List, version: int, card: int) -> int:
    return _overwrite(self, version, self.cards + _BYTE[card])


@_one_step
def list_insert(self: List, version: int, index: int, card: int) -> int:
    cards = self.cards
    at = _locate_to_change(self, cards, index, len(cards) + 1)
    return at if at < 0 else _overwrite(self, version, cards[:at] + _BYTE[card] + cards[at:])


@_one_step
def list_extend(self: List, version: int, cards: bytes, count: int, clip: bool) -> int:
    """Returns how many were added; with `clip`, as many as fit."""
    if clip:
        count = min(count, _most_cards(self) - len(self.cards))
    return _overwrite(self, version, self.cards + cards[:count]) or count


@_one_step
def list_remove(self: List, version: int, card: int) -> int:
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    at = self.cards.find(card)
    return NOT_FOUND if at < 0 else min(_pop(self, version, at), OK)


@_one_step
def list_truncate(self: List, version: int, length: int) -> int:
    cards = self.cards
    if length > len(cards):
        return READ_ONLY if self.flags & IS_READ_ONLY else BAD_INDEX
    left, taken = cards[:length], cards[length:][::-1]
    return _check_taking(self, cards, len(taken)) or _take_out(self, version, left, taken)


@_one_step
def list_copy_from(self: List, version: int, cards: bytes, count: int) -> int:
    return _overwrite(self, version, cards[:count])


@_one_step
def list_exchange(
    self: List, version: int, old: bytes, old_count: int, cards: bytes, count: int
) -> int:
    """Overwrites only if the list still holds `old`."""
    return _overwrite(self, version, cards[:count]) if self.cards == old[:old_count] else CHANGED


@_one_step
def list_take_out(
    self: List, version: int, old: bytes, old_count: int, left: bytes, taken: bytes, count: int
) -> int:
    """Takes out the `count` cards `taken`, leaving `left`, only if the list still holds `old`."""
    if self.cards != old[:old_count]:
        return CHANGED
    return _check_taking(self, old, count) or _take_out(self, version, left, taken)


def list_fill(self: List, count: int, deck: int) -> int:
    pack = hand_to_cards(deck)
    return list_copy_from(self, pack * (count // max(len(pack), 1) + 1), count)


@_one_step
def list_fill_shuffled(self: List, version: int, cards: bytes, count: int, rng: Rng) -> int:
    if status := _check_holding(self, cards[:count]):
        return status
    cards, advance = _shuffled(cards[:count], rng)
    return _commit(self, version, cards, self.tray, advance)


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
    return _commit(self, version, cards[:left], cards[left:][::-1], advance)


@_one_step
def list_reverse(self: List, version: int) -> int:
    return _overwrite(self, version, self.cards[::-1])


@_one_step
def list_sort(self: List, version: int) -> int:
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    ordered = bytes(sorted(self.cards, key=lambda code: (code & RANK_MASK, code)))
    return _commit(self, version, ordered, self.tray, is_sorted=True)


@_one_step
def list_shuffle(self: List, version: int, rng: Rng, method: int) -> int:
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    cards, advance = _shuffled(self.cards, rng, method)
    return _commit(self, version, cards, self.tray, advance)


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
    dealt = list_read(shoe, PART_DEALT)
    return sum(memoryview(dealt.translate(tags)).cast("b"))
