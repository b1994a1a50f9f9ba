"""The card list. Each change is checked in full before any of it is made."""

from ..constants import (
    BAD_INDEX,
    CHANGED,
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
    RANK_MASK,
    READ_ONLY,
)
from ..records import Recipe
from .hand import hand_to_cards
from .rng import Rng, rng_below, rng_reserve
from .shuffle import METHODS
from .threads import LOCK

_FNV_OFFSET, _FNV_PRIME = 0x811C9DC5, 0x01000193  # of the 32-bit FNV-1a hash


class List:
    __slots__ = ("capacity", "cards", "ephemeral", "flags", "persistent", "recipe", "tray")

    def __init__(self, capacity: int = 0, has_tray: bool = False) -> None:
        self.recipe = Recipe()
        self.cards = bytearray()
        self.capacity = capacity
        self.tray = bytearray() if has_tray else None
        self.flags = self.persistent = self.ephemeral = 0


class ListHolder:
    """The base of CardList. Once allocated, `_list` stays the same object for life."""

    __slots__ = ("_list", "_rng")

    def _allocate(self) -> None:
        if not hasattr(self, "_list"):
            self._list = List()


def _changed(self: List) -> int:
    self.flags &= ~IS_SORTED
    self.ephemeral = 0
    return OK


def _room(self: List) -> int:
    return (MAX_CARDS if self.capacity == GROWS else self.capacity) - len(self.cards)


def _locate_to_change(self: List, index: int, end: int) -> int:
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    at = index + len(self.cards) if index < 0 else index
    return at if 0 <= at < end else BAD_INDEX


def _splice(self: List, at: int, removed: int, cards: bytes | bytearray) -> int:
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    if len(cards) > _room(self) + removed:
        return FULL
    if self.flags & IS_UNIQUE:
        result = self.cards[:at] + cards + self.cards[at + removed :]
        if len(set(result)) < len(result):
            return DUPLICATE
    self.cards[at : at + removed] = cards
    return _changed(self)


def _check_dealing(self: List, count: int) -> int:
    if count <= len(self.cards) and self.tray is not None and len(self.tray) + count > MAX_CARDS:
        return FULL
    if self.flags & IS_READ_ONLY:
        return READ_ONLY
    return BAD_INDEX if count > len(self.cards) else OK


def _record(self: List, card: int) -> int:
    if self.tray is not None:
        self.tray.append(card)
    _changed(self)
    return card


def list_init(self: List, capacity: int, has_tray: bool) -> int:
    """Makes the list empty and new. The capacity may be GROWS. A tray records the cards dealt."""
    with LOCK:
        List.__init__(self, capacity, has_tray)
        return OK


def list_copy(self: List, target: List) -> int:
    with LOCK:
        target.capacity, target.recipe = self.capacity, self.recipe
        target.cards = self.cards.copy()
        target.tray = None if self.tray is None else self.tray.copy()
        target.flags = self.flags
        target.persistent, target.ephemeral = self.persistent, self.ephemeral
        return OK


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


def _set(flags: int, mask: int, on: bool) -> int:
    return flags | mask if on else flags & ~mask


def list_set_read_only(self: List, on: bool) -> None:
    with LOCK:
        self.flags = _set(self.flags, IS_READ_ONLY, on)


def list_set_unique(self: List, on: bool) -> int:
    with LOCK:
        if self.flags & IS_READ_ONLY:
            return READ_ONLY
        if on and len(set(self.cards)) < len(self.cards):
            return DUPLICATE
        self.flags = _set(self.flags, IS_UNIQUE, on)
        return OK


def list_set_flag(self: List, mask: int, ephemeral: bool, on: bool) -> int:
    with LOCK:
        if self.flags & IS_READ_ONLY:
            return READ_ONLY
        if ephemeral:
            self.ephemeral = _set(self.ephemeral, mask, on)
        else:
            self.persistent = _set(self.persistent, mask, on)
        return OK


def list_read(self: List, part: int) -> bytes:
    """The codes of one part: PART_CARDS, PART_BUILT, PART_BURNED or PART_DEALT."""
    with LOCK:
        if part == PART_CARDS:
            return bytes(self.cards)
        if part == PART_BUILT:
            return self.recipe.cards
        tray, burn = bytes(self.tray or b""), self.recipe.burn
        return tray[:burn] if part == PART_BURNED else tray[burn:]


def list_get(self: List, index: int) -> int:
    with LOCK:
        return self.cards[index] if -len(self.cards) <= index < len(self.cards) else BAD_INDEX


def list_count(self: List, card: int) -> int:
    with LOCK:
        return self.cards.count(card)


def _content(self: List) -> tuple[int, bytes]:
    unique = self.flags & IS_UNIQUE
    return unique, bytes(sorted(self.cards) if unique else self.cards)


def list_equal(a: List, b: List) -> bool:
    with LOCK:
        return _content(a) == _content(b)


def list_hash(self: List) -> int:
    with LOCK:
        _, codes = _content(self)
    result = _FNV_OFFSET
    for code in codes:
        result = (result ^ code) * _FNV_PRIME & 0xFFFFFFFF
    return result


def list_replace(self: List, index: int, card: int) -> int:
    with LOCK:
        if (at := _locate_to_change(self, index, len(self.cards))) < 0:
            return at
        old = self.cards[at]
        return _splice(self, at, 1, bytes([card])) or old


def list_pop(self: List, index: int) -> int:
    with LOCK:
        at = _check_dealing(self, 1) or _locate_to_change(self, index, len(self.cards))
        return at if at < 0 else _record(self, self.cards.pop(at))


def list_draw(self: List) -> int:
    with LOCK:
        if self.cards and not (self.flags or self.ephemeral) and self.tray is None:
            return self.cards.pop()
        return _check_dealing(self, 1) or _record(self, self.cards.pop())


def list_pop_random(self: List, rng: Rng) -> int:
    with LOCK:
        if status := _check_dealing(self, 1):
            return status
        cards = self.cards
        at = rng_below(rng, len(cards))
        cards[at], cards[-1] = cards[-1], cards[at]
        return _record(self, cards.pop())


def list_deal(self: List, count: int) -> bytes | int:
    """The codes of the top `count` cards, top first, or a status."""
    with LOCK:
        if status := _check_dealing(self, count):
            return status
        dealt = bytes(self.cards[: -count - 1 : -1])
        del self.cards[len(self.cards) - count :]
        if self.tray is not None:
            self.tray += dealt
        _changed(self)
        return dealt


def list_append(self: List, card: int) -> int:
    with LOCK:
        return _splice(self, len(self.cards), 0, bytes([card]))


def list_insert(self: List, index: int, card: int) -> int:
    with LOCK:
        at = _locate_to_change(self, index, len(self.cards) + 1)
        return at if at < 0 else _splice(self, at, 0, bytes([card]))


def list_extend(self: List, cards: bytes, count: int, clip: bool) -> int:
    """Returns how many were added; with `clip`, as many as fit."""
    with LOCK:
        if clip:
            count = min(count, _room(self))
        return _splice(self, len(self.cards), 0, cards[:count]) or count


def list_remove(self: List, card: int) -> int:
    with LOCK:
        if self.flags & IS_READ_ONLY:
            return READ_ONLY
        at = self.cards.find(card)
        return NOT_FOUND if at < 0 else _splice(self, at, 1, b"")


def list_truncate(self: List, length: int) -> int:
    with LOCK:
        at = _locate_to_change(self, length, len(self.cards) + 1)
        return at if at < 0 else _splice(self, at, len(self.cards) - at, b"")


def list_copy_from(self: List, cards: bytes, count: int) -> int:
    with LOCK:
        return _splice(self, 0, len(self.cards), cards[:count])


def list_exchange(self: List, old: bytes, old_count: int, cards: bytes, count: int) -> int:
    """Overwrites only if the list still holds `old`."""
    with LOCK:
        return list_copy_from(self, cards, count) if self.cards == old[:old_count] else CHANGED


def list_fill(self: List, count: int, deck: int) -> int:
    pack = hand_to_cards(deck)
    return list_copy_from(self, pack * (count // max(len(pack), 1) + 1), count)


def list_fill_shuffled(self: List, cards: bytes, count: int, rng: Rng) -> int:
    with LOCK:
        return list_copy_from(self, cards, count) or list_shuffle(self, rng, FISHER_YATES)


def list_set_recipe(self: List, recipe: Recipe) -> int:
    self.recipe = recipe
    return OK


def list_recipe(self: List) -> Recipe:
    return self.recipe


def list_cut_card_reached(self: List) -> bool:
    return list_length(self) <= self.recipe.behind_cut


def list_reset(self: List, rng: Rng) -> int:
    """Refills by the recipe, empties the tray, and deals the cards to burn onto it."""
    with LOCK:
        cards, shuffled, burn, _ = self.recipe
        status = _splice(self, 0, len(self.cards), cards)
        if status == OK and shuffled:
            list_shuffle(self, rng, FISHER_YATES)
        if status == OK and self.tray is not None:
            self.tray.clear()
            list_deal(self, burn)
        return status


def list_reverse(self: List) -> int:
    with LOCK:
        return _splice(self, 0, len(self.cards), self.cards[::-1])


def list_sort(self: List) -> int:
    with LOCK:
        ordered = bytes(sorted(self.cards, key=lambda code: (code & RANK_MASK, code)))
        if (status := _splice(self, 0, len(ordered), ordered)) == OK:
            self.flags |= IS_SORTED
        return status


def list_shuffle(self: List, rng: Rng, method: int) -> int:
    with LOCK:
        if self.flags & IS_READ_ONLY:
            return READ_ONLY
        self.cards = bytearray(METHODS[method](*rng_reserve(rng, 1), list(self.cards)))
        return _changed(self)
