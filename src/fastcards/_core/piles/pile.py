"""Pile: a deck of any objects, kept in a list whose end is the top.

Python handles Ctrl-C only at calls and at the end of a loop's turn. So a method makes its
assignments last, with neither between them.
"""

from __future__ import annotations

import os
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, Generic, Self, TypeVar, overload

from ..backend import core
from ..backend.constants import MAX_CARDS
from ..backend.lock import Lock
from ..cards.card import Card
from ..cards.collection import top_is_last
from ..random.rng import (
    PROCESS_RNG,
    RewindOnError,
    Rng,
    RngLike,
    check_rng,
    position_in,
    rng_of,
    saved_state_at,
)
from ..support import errors
from ..support.checks import (
    as_int,
    c_index,
    c_slice,
    check_count,
    checked_int,
    counted_out,
    short_repr,
)
from ..support.public import PACKAGE, publish
from ..support.saved_state import own_attributes, set_attributes
from .cardlist import CardList, too_few
from .deck import cannot_cut
from .shuffle import shuffle

T = TypeVar("T")

# One lock serves all piles, so that `recycle` can hold two, and a fork can wait for them all.
_LOCK = Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release
    )

_SINGLE_ITEMS = frozenset([str, int, Card])
"""The usual types of an item, which need no closer look."""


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
    def __getitem__(self, index: int | slice) -> T | list[T]:
        try:
            with _LOCK:
                return self._items[index]
        except (IndexError, TypeError, ValueError):
            if isinstance(index, slice):
                c_slice(index)  # This says what is wrong with it.
            raise self._bad_index(index) from None

    def _bad_index(self, index: Any) -> Exception:
        shown = short_repr(as_int(index, "an index"))
        return errors.BadIndexError(f"index {shown} is out of range for {len(self)} cards")

    def count(self, item: T) -> int:
        """How many of the items equal `item`."""
        return self._snapshot().count(item)

    def index(self, item: T, start: int = 0, stop: int = MAX_CARDS) -> int:
        """The position of the lowest item that equals `item`. The bottom is 0."""
        return _index_in(self._snapshot(), item, c_index(start), c_index(stop))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pile):
            return NotImplemented
        return self._items == other._items

    def __repr__(self) -> str:
        # The items are left out, so that a log line does not give the game away.
        return f"<{type(self).__name__}: {len(self._items)} of {len(self._built)} items>"

    def _snapshot(self) -> list[T]:
        """A copy to search, since the items' own `==` must not run under the lock."""
        with _LOCK:
            return self._items[:]

    # Dealing

    def draw(self) -> T:
        """Removes and returns the top item."""
        with _LOCK:
            if self._items:
                return self._items.pop()
        raise too_few(1, 0)

    def deal(self, count: int) -> list[T]:
        """Removes and returns `count` items, top first."""
        count = checked_int(count, "count")
        with _LOCK:
            dealt = self._top(count)
            del self._items[: -count - 1 : -1]
            return dealt

    def deal_hands(self, hands: int, size: int) -> list[list[T]]:
        """Deals round the table, an item at a time, until each of `hands` hands has `size`."""
        hands = checked_int(hands, "hands", 0, MAX_CARDS)
        items = self.deal(hands * checked_int(size, "size"))
        return [items[seat::hands] for seat in range(hands)]

    def peek(self, count: int = 1) -> list[T]:
        """The items that `deal(count)` would give, left where they are."""
        count = checked_int(count, "count")
        with _LOCK:
            return self._top(count)

    def _top(self, count: int) -> list[T]:
        if count > len(self._items):
            raise too_few(count, len(self._items))
        return self._items[: -count - 1 : -1]

    def pop(self, index: int = -1) -> T:
        """Removes and returns an item, as for a list: `pop(-3)` is the third from the top."""
        with _LOCK:
            if not self._items:
                raise too_few(1, 0)
            try:
                return self._items.pop(index)
            except (IndexError, TypeError, OverflowError):
                raise self._bad_index(index) from None

    def pop_random(self, rng: RngLike = None) -> T:
        """Removes and returns a uniformly chosen item. The top item takes its place."""
        items = self._items
        with _LOCK:
            if not items:
                check_rng(rng)
                raise too_few(1, 0)
            rng = self._rng_for(rng)
            with RewindOnError(rng):
                place = Rng.below(rng, len(items))
                chosen, items[place] = items[place], items[-1]
                del items[-1]
            return chosen

    def remove(self, item: T) -> None:
        """Takes out the lowest item that equals `item`."""
        while True:  # until no other thread has moved it meanwhile
            seen = self._snapshot()
            place = _index_in(seen, item)
            with _LOCK:
                if place < len(self._items) and self._items[place] is seen[place]:
                    del self._items[place]
                    return

    # Putting back

    def append(self, item: T) -> None:
        """Puts one item on top."""
        with _LOCK:
            check_count(len(self._items) + 1)
            self._items.append(item)

    def insert(self, index: int, item: T) -> None:
        """Puts one item before `index`, as for a list: `insert(-2, item)` is third from the top."""
        index = c_index(index)
        with _LOCK:
            check_count(len(self._items) + 1)
            self._items.insert(index, item)

    def put_top(self, items: T | Iterable[T]) -> None:
        """Puts one item, or a list of them, on the pile. `put_top(deal(n))` undoes a deal."""
        if type(items) in _SINGLE_ITEMS:
            self.append(items)  # type: ignore[arg-type]
        else:
            self._put(MAX_CARDS, _one_or_several(items, "put_top"))

    def put_bottom(self, items: T | Iterable[T]) -> None:
        """Puts one item, or a list of them, under the pile. The last will be dealt last."""
        self._put(0, _one_or_several(items, "put_bottom"))

    def _put(self, place: int, top_first: list[T]) -> None:
        with _LOCK:
            check_count(len(self._items) + len(top_first))
            self._items[place:place] = top_first[::-1]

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

    def reset(self) -> None:
        """Puts back the items that the pile was built with, shuffled anew if they were then."""
        items = self._built[:]
        with _LOCK, RewindOnError(self._rng):
            if self._shuffled:
                shuffle(items, self._rng)
            self._items[:] = items

    # Reordering

    def shuffle(self, rng: RngLike = None) -> None:
        """Shuffles the items that are left."""
        self._shuffle_under(self._items, 0, rng)

    def _shuffle_under(self, source: list[T], keep: int, rng: RngLike) -> None:
        with _LOCK:
            count = max(len(source) - keep, 0)
            if source is not self._items:
                check_count(len(self._items) + count)
            rng = self._rng_for(rng)
            moved = source[:count]
            with RewindOnError(rng):
                shuffle(moved, rng)
                del source[:count]
                self._items[:0] = moved

    def cut(self, count: int | None = None, rng: RngLike = None) -> None:
        """Moves the top `count` items to the bottom; by default, a fair choice of 1 to n - 1."""
        if count is not None:
            count = checked_int(count, "count")
        check_rng(rng)
        items = self._items
        with _LOCK:
            if len(items) < (2 if count is None else count):
                raise cannot_cut(items, count)
            if count is not None:
                items[:] = items[-count:] + items[:-count]
                return
            rng = self._rng_for(rng)
            with RewindOnError(rng):
                count = 1 + Rng.below(rng, len(items) - 1)
                items[:] = items[-count:] + items[:-count]

    # Copies

    def copy(self) -> Self:
        """A pile of the same objects. It shares the generator, so that it shuffles differently."""
        copy = object.__new__(type(self))
        copy._items, copy._built = self._snapshot(), self._built
        copy._shuffled, copy._rng = self._shuffled, self._rng
        set_attributes(copy, own_attributes(self))
        return copy

    def __copy__(self) -> Self:
        return self.copy()

    # As with a Deck, the generator is saved as an object, so that piles go on sharing it, and as
    # its state at the same moment as the items.

    def __getstate__(self) -> tuple[Any, ...]:
        with _LOCK:
            items, position = self._items[:], core.rng_get(self._rng._generator)
        saved_rng = None if self.rng is None else saved_state_at(position)
        return items, self._built, self._shuffled, self.rng, saved_rng, own_attributes(self)

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        self._items, self._built, self._shuffled, rng, saved_rng, attributes = saved
        set_attributes(self, attributes)
        self._rng = rng_of(rng)
        if saved_rng is not None:
            self._rng._move_if_just_restored(position_in(saved_rng))


def _index_in(items: list[T], item: T, start: int = 0, stop: int = MAX_CARDS) -> int:
    try:
        return items.index(item, start, stop)
    except ValueError:
        if item in items[start:stop]:  # This raises again if the error came from an item's `==`.
            raise
        raise errors.NotFoundError(f"{reprlib.repr(item)} is not in the pile") from None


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
