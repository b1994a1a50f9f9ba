"""Pile: a deck of any objects, kept in a list whose end is the top.

The lock does not keep out a signal handler, a finalizer or a shortcut. So each change is one
statement on the list, or a few with no call between them, and the list is never replaced.
Even `len` is a call, so slices tell whether the list is still as long as it was.
"""

from __future__ import annotations

import os
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, Generic, Self, TypeVar, overload

from .._backend.constants import MAX_CARDS, OPEN_END
from .._backend.lock import Lock
from .._backend.shortcuts import shortcut_with
from .._cards.collection import top_is_last
from .._random.rng import PROCESS_RNG, Rng, RngLike, below, check_rng, rng_of
from .._support import errors
from .._support.checks import as_int, c_slice, check_count, checked_int, counted_out, short_repr
from .._support.public import PACKAGE, publish
from .._support.saved_state import own_attributes, set_attributes
from .cardlist import CardList, too_few
from .deck import cannot_cut, unpacked_rng
from .shuffle import shuffle

T = TypeVar("T")

# One lock serves all piles, so that `recycle` can hold two, and a fork can wait for them all.
_LOCK = Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release
    )

_shortcut = shortcut_with("_items", "_built", "_shuffled", "_rng", "_fields")  # as in pile.c


class Pile(Generic[T]):
    """A deck of any objects, or of a mapping of them to counts. The last item is the top.

    It deals as a Deck does, and a seed gives it the order of a Deck of as many cards.
    """

    __slots__ = ("__weakref__", "_built", "_items", "_rng", "_shuffled")
    _top_is_last = True

    def __init__(
        self, items: Mapping[T, int] | Iterable[T], shuffled: bool = True, rng: RngLike = None
    ) -> None:
        if shuffled is not True and shuffled is not False:
            raise errors.BadTypeError(
                f"shuffled is True or False, not {short_repr(shuffled)}; give a seed as rng="
            )
        self._built = _listed(items)  # never changed, so copies share it
        self._shuffled = shuffled
        self._rng = rng_of(rng)
        self._items = self._built[:]
        if self._shuffled:
            shuffle(self._items, self._rng)

    @classmethod
    def stacked(cls, items: Mapping[T, int] | Iterable[T], rng: RngLike = None) -> Self:
        """A pile of exactly these items, top first. A deck or pile keeps its top."""
        pile, built = cls.__new__(cls), _top_first(items)
        built.reverse()
        pile._built, pile._items, pile._shuffled, pile._rng = built, built[:], False, rng_of(rng)
        return pile

    @property
    def rng(self) -> Rng | None:
        """The pile's own generator, or None if it uses the process's."""
        return None if self._rng is PROCESS_RNG else self._rng

    def _rng_for(self, rng: RngLike) -> Rng:
        """Call it after the checks: it may draw from the argument."""
        return self._rng if rng is None else rng_of(rng)

    # Reading

    @_shortcut
    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        return iter(self._snapshot())

    def __reversed__(self) -> Iterator[T]:
        return reversed(self._snapshot())

    def __contains__(self, item: object) -> bool:
        return item in self._snapshot()

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    @_shortcut
    def __getitem__(self, index: int | slice) -> T | list[T]:
        place = (
            slice(*c_slice(index)[:3]) if isinstance(index, slice) else as_int(index, "an index")
        )
        try:
            with _LOCK:
                return self._items[place]
        except IndexError:
            raise errors.BadIndexError(
                f"index {short_repr(place)} is out of range for {len(self)} cards"
            ) from None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pile):
            return NotImplemented
        return self._items == other._items

    def __repr__(self) -> str:
        # The items are left out, so that a log line does not give the game away.
        return f"<{type(self).__name__}: {len(self._items)} of {len(self._built)} items>"

    @_shortcut
    def _snapshot(self) -> list[T]:
        with _LOCK:
            return self._items[:]

    # Dealing

    @_shortcut
    def draw(self) -> T:
        """Removes and returns the top item."""
        return self._top(1, remove=True)[0]

    @_shortcut
    def deal(self, count: int) -> list[T]:
        """Removes and returns `count` items, top first."""
        return self._top(checked_int(count, "count"), remove=True)

    def deal_hands(self, hands: int, size: int) -> list[list[T]]:
        """Deals round the table, an item at a time, until each of `hands` hands has `size`."""
        hands = checked_int(hands, "hands", 0, MAX_CARDS)
        items = self.deal(hands * checked_int(size, "size"))
        return [items[seat::hands] for seat in range(hands)]

    @_shortcut
    def peek(self, count: int = 1) -> list[T]:
        """The items that `deal(count)` would give, left where they are."""
        return self._top(checked_int(count, "count"), remove=False)

    def _top(self, count: int, remove: bool) -> list[T]:
        items, top = self._items, slice(None, -count - 1, -1)
        with _LOCK:
            taken = items[top]
            if count and not taken[count - 1 :]:
                raise too_few(count, len(taken))
            if remove:
                del items[top]
            return taken

    @_shortcut
    def pop_random(self, rng: RngLike = None) -> T:
        """Removes and returns a uniformly chosen item. The top item takes its place."""
        items = self._items
        with _LOCK:
            while length := len(items):
                place = below(self._rng_for(rng)._generator, length)
                if items[length - 1 :] and not items[length:]:
                    chosen, items[place] = items[place], items[-1]
                    del items[-1]
                    return chosen
        check_rng(rng)
        raise too_few(1, 0)

    def remove(self, item: T) -> None:
        """Takes out the lowest item that equals `item`."""
        while True:
            seen = self._snapshot()  # The items' own `==` must not run under the lock.
            try:
                place = seen.index(item)
            except ValueError:
                if item in seen:  # This raises again if the error came from an item's `==`.
                    raise
                raise errors.NotFoundError(f"{reprlib.repr(item)} is not in the pile") from None
            with _LOCK:
                there = self._items[place : place + 1]
                if there and there[0] is seen[place]:
                    del self._items[place]
                    return

    # Putting back

    @_shortcut
    def put_top(self, items: T | Iterable[T]) -> None:
        """Puts one item, or a list of them, on the pile. `put_top(deal(n))` undoes a deal."""
        self._put(slice(OPEN_END, None), _one_or_several(items, "put_top"))

    @_shortcut
    def put_bottom(self, items: T | Iterable[T]) -> None:
        """Puts one item, or a list of them, under the pile. The last will be dealt last."""
        self._put(slice(0), _one_or_several(items, "put_bottom"))

    def _put(self, end: slice, top_first: list[T]) -> None:
        with _LOCK:
            check_count(len(self._items) + len(top_first))
            self._items[end] = top_first[::-1]

    def recycle(self, discards: list[T] | Pile[T], keep: int = 0, rng: RngLike = None) -> None:
        """Takes all but the last `keep` items out of `discards`, and shuffles them under the pile.

        The items already in the pile keep their order, and are dealt first.
        """
        source = discards._items if isinstance(discards, Pile) else discards
        if type(source) is not list:
            raise errors.BadTypeError(
                "discards must be a list or a Pile, since the items are taken out of it; "
                f"not {short_repr(discards)}"
            )
        self._shuffle_under(source, checked_int(keep, "keep"), rng)

    @_shortcut
    def reset(self) -> None:
        """Puts back the items that the pile was built with, shuffled anew if they were then."""
        items = self._built[:]
        with _LOCK:
            if self._shuffled:
                shuffle(items, self._rng)
            self._items[:] = items

    # Reordering

    @_shortcut
    def shuffle(self, rng: RngLike = None) -> None:
        """Shuffles the items that are left."""
        self._shuffle_under(self._items, 0, rng)

    @_shortcut
    def _shuffle_under(self, source: list[T], keep: int, rng: RngLike) -> None:
        items = self._items
        with _LOCK:
            while True:
                length = len(source)
                count = max(length - keep, 0)
                if source is not items:
                    check_count(len(items) + count)
                order = list(range(count))
                shuffle(order, self._rng_for(rng))
                shuffled = map(source.__getitem__, order)  # It reads nothing until it is unpacked.
                if not length or (source[length - 1 :] and not source[length:]):
                    moved = [*shuffled]
                    del source[:count]
                    items[:0] = moved
                    return

    @_shortcut
    def cut(self, count: int | None = None, rng: RngLike = None) -> None:
        """Moves the top `count` items to the bottom; by default, a fair choice of 1 to n - 1."""
        if count is not None:
            count = checked_int(count, "count")
        check_rng(rng)
        items = self._items
        with _LOCK:
            while (length := len(items)) >= (2 if count is None else count):
                moved = (
                    1 + below(self._rng_for(rng)._generator, length - 1) if count is None else count
                )
                if not length or (items[length - 1 :] and not items[length:]):
                    items[:] = items[-moved:] + items[:-moved]
                    return
            raise cannot_cut(items, count)

    # Copies

    def copy(self) -> Self:
        """A pile of the same objects. It shares the generator, so that it shuffles differently."""
        copy = object.__new__(type(self))
        copy._items, copy._built = self._snapshot(), self._built
        copy._shuffled, copy._rng = self._shuffled, self._rng
        if type(self) is not Pile:
            set_attributes(copy, own_attributes(self))
        return copy

    def __copy__(self) -> Self:
        return self.copy()

    # As with a Deck, the generator is saved as an object, so that piles go on sharing it, and as
    # bytes, from the same moment as the items.

    def __getstate__(self) -> tuple[Any, ...]:
        rng, packed_rng = self.rng, None
        with _LOCK:
            items = self._items[:]
            while rng is not None and (latest := rng._pack()) != packed_rng:
                packed_rng, items = latest, self._items[:]
        attributes = {} if type(self) is Pile else own_attributes(self)
        return items, self._built, self._shuffled, rng, packed_rng, attributes

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        self._items, self._built, self._shuffled, rng, packed_rng, attributes = saved
        set_attributes(self, attributes)
        self._rng = rng_of(rng)
        if packed_rng != getattr(rng, "_unpickled_at", packed_rng):
            self._rng._agree_with_deck(unpacked_rng(packed_rng))


def _listed(items: Mapping[T, int] | Iterable[T]) -> list[T]:
    """A new list of the items, with each key of a mapping as often as its count says."""
    if type(items) is list and len(items) <= MAX_CARDS:
        return items[:]
    if isinstance(items, Mapping):
        return counted_out(items)
    if isinstance(items, set | frozenset):
        raise errors.BadTypeError(
            "a set has no repeatable order, so a seed would not keep its cards; give sorted(items)"
        )
    if isinstance(items, str | bytes):
        raise errors.BadTypeError(
            "text could be one item or many; give a list, such as text.split(), "
            "or for playing cards CardList(text)"
        )
    try:
        iterator = iter(items)
    except TypeError:
        raise errors.BadTypeError(
            f"items must be an iterable, or a mapping of items to counts; not {short_repr(items)}"
        ) from None
    listed = list(islice(iterator, MAX_CARDS + 1))
    check_count(len(listed))
    return listed


def _top_first(items: Mapping[T, int] | Iterable[T]) -> list[T]:
    """As `_listed`, except that a deck or pile is read from its top."""
    listed = _listed(items)
    return listed[::-1] if top_is_last(items) else listed


def _one_or_several(items: Any, method: str) -> list[Any]:
    """The items that the argument of `put_top` or `put_bottom` stands for."""
    if isinstance(items, list | range | Iterator | Pile | CardList):
        return _top_first(items)
    is_named_tuple = isinstance(items, tuple) and hasattr(items, "_fields")
    if isinstance(items, str | bytes) or is_named_tuple or not isinstance(items, Iterable):
        return [items]
    raise errors.BadTypeError(
        f"this {type(items).__name__} could be one item or several; "
        f"write {method}([item]) for one, or {method}(list(items)) for several"
    )


publish(PACKAGE, Pile)
