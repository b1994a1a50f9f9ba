"""Deck: a CardList with a generator of its own, which can be put back as it was built."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Sized
from copy import deepcopy
from typing import Any, NoReturn, Self

from ..backend import core
from ..backend.constants import BAD_INDEX, CHANGED, FULL, MAX_CARDS, READ_ONLY
from ..backend.records import Recipe, RngState, top_slice
from ..backend.shortcuts import provide, shortcut
from ..cards.card import CARDS, Card
from ..cards.collection import Cards, cards_of, codes_of, top_is_last
from ..cards.decktype import DeckLike, pile_of
from ..cards.hand import Selection, split_selection
from ..random.rng import PROCESS_RNG, Rng, RngLike, check_rng, rng_of, saved_state_at
from ..support.checks import c_index, checked_int, short_repr
from ..support.errors import BadTypeError, NotFoundError, OutOfCardsError, ReadOnlyError
from ..support.saved_state import Fields, State
from ..text.notation import write
from .cardlist import CardList, cannot_take, check_status


class Deck(CardList):
    """A deck, whose top is the end of the list. `rng=None` in its methods means its generator.

    A copy shares the generator, so that each copy shuffles differently.
    """

    __slots__ = ()
    _kind = "Deck"
    _top_is_last = True

    @shortcut
    def __init__(
        self,
        deck: DeckLike = "standard",
        packs: int | None = None,
        without: Selection = (),
        shuffled: bool = True,
        rng: RngLike = None,
    ) -> None:
        self._start(Recipe(pile_without(deck, packs, without), bool(shuffled)), rng)

    @classmethod
    @shortcut
    def stacked(cls, cards: Cards, rng: RngLike = None) -> Self:
        """A deck of exactly these cards, top first. A deck or pile keeps its top."""
        deck = cls.__new__(cls)
        deck._start(Recipe(_top_first(cards)[::-1]), rng)
        return deck

    @staticmethod
    def from_codes(codes: Iterable[int]) -> NoReturn:
        """Refused, since the codes could start from the top of the deck or from its bottom."""
        raise BadTypeError(
            "codes could be top first or top last; for top first, as in bulk.shuffles, "
            "write Deck.stacked(CardList.from_codes(codes))"
        )

    def _start(self, recipe: Recipe, rng: RngLike) -> None:
        self._set_up(recipe, rng_of(rng))
        Deck.reset(self)

    def _set_up(self, recipe: Recipe, rng: Rng) -> None:
        """Makes this an empty deck, which `reset` will fill by the recipe."""
        self._build(b"", rng=rng)
        check_status(self, core.list_set_recipe(self._list, recipe))

    @property
    def _recipe(self) -> Recipe:
        return core.list_recipe(self._list)

    @property
    def rng(self) -> Rng | None:
        """The deck's own generator, or None if it uses the process's."""
        return None if self._rng is PROCESS_RNG else self._rng

    @shortcut
    def draw(self) -> Card:
        """Removes and returns the top card."""
        code = core.list_draw(self._list)
        if code >= 0:
            return CARDS[code]
        raise cannot_take(self, code, 1)

    @shortcut
    def deal(self, count: int) -> list[Card]:
        """Removes and returns `count` cards, top card first."""
        codes = core.list_deal(self._list, _checked_count(count))
        if isinstance(codes, int):
            raise cannot_take(self, codes, count)
        return cards_of(codes)

    def deal_hands(self, hands: int, size: int) -> list[list[Card]]:
        """Deals round the table, a card at a time, until each of `hands` hands has `size`."""
        hands = checked_int(hands, "hands", 0, MAX_CARDS)
        cards = self.deal(hands * checked_int(size, "size"))
        return [cards[seat::hands] for seat in range(hands)]

    @shortcut
    def peek(self, count: int = 1) -> list[Card]:
        """The cards that `deal(count)` would give, left where they are."""
        codes = core.list_read(self._list, top_slice(_checked_count(count)))
        if isinstance(codes, int):
            raise cannot_take(self, codes, count)
        return cards_of(codes)

    @shortcut
    def cut(self, count: int | None = None, rng: RngLike = None) -> None:
        """Moves the top `count` cards to the bottom; by default, a fair choice of 1 to n - 1."""
        if count is None:
            generator = self._generator_for(rng, lambda copy, spare: Deck.cut(copy, rng=spare))
            status = core.list_cut_at_random(self._list, generator)
        else:
            check_rng(rng)
            status = core.list_cut(self._list, c_index(checked_int(count, "count")))
        if status == BAD_INDEX:
            raise cannot_cut(self, count)
        check_status(self, status)

    @shortcut
    def put_top(self, cards: Cards) -> None:
        """Puts cards on the deck. They are given top first, so `put_top(deal(n))` undoes a deal."""
        self._put(_top_first(cards), on_top=True)

    @shortcut
    def put_bottom(self, cards: Cards) -> None:
        """Puts cards under the deck. They are given top first, so the last will be dealt last."""
        self._put(_top_first(cards), on_top=False)

    def _put(self, codes: bytes, on_top: bool) -> None:
        if status := core.list_put(self._list, codes, len(codes), on_top):
            check_status(self, status, would_hold=self.codes() + codes)

    @shortcut
    def recycle(self, discards: CardList, keep: int = 0, rng: RngLike = None) -> None:
        """Takes all but the last `keep` cards out of `discards`, and shuffles them under the deck.

        The cards already in the deck keep their order, and are dealt first.
        """
        if not isinstance(discards, CardList):
            raise BadTypeError(
                "discards must be a CardList, since the cards are taken out of it; "
                f"not {short_repr(discards)}"
            )
        keep = min(checked_int(keep, "keep"), MAX_CARDS)

        def rehearse(copy: Deck, spare_rng: Rng) -> None:
            Deck.recycle(copy, copy if discards is self else discards.copy(), keep, spare_rng)

        generator = self._generator_for(rng, rehearse)
        if status := core.list_recycle(self._list, discards._list, keep, generator):
            _check_recycled(self, status, discards, keep)

    @shortcut
    def reset(self) -> None:
        """Puts back the cards that the deck was built with, shuffled anew if they were then."""
        if status := core.list_reset(self._list, self._rng._generator):
            check_status(self, status, would_hold=self._recipe.cards)

    @shortcut
    def fill(self, count: int | None = None, deck: DeckLike | None = None) -> None:
        """As for a CardList, but by default with the cards that the deck was built with."""
        if count is None and deck is None:
            self._refill(None)
        else:
            super().fill(count, cards_of(self._recipe.cards) if deck is None else deck)

    def fill_shuffled(self, deck: DeckLike | None = None, rng: RngLike = None) -> None:
        """As for a CardList, but by default with the cards that the deck was built with."""
        if deck is None:
            self._refill(self._generator_for(rng, lambda copy, _: copy._refill(None)))
        else:
            super().fill_shuffled(deck, rng)

    def _refill(self, shuffler: core.Rng | None) -> None:
        if status := core.list_refill(self._list, shuffler):
            check_status(self, status, would_hold=self._recipe.cards)

    def sealed(self) -> Callable[[], Card | None]:
        """Moves the cards into a function that gives the next one, or None at the end."""
        take = deque(cards_of(self._take_all())).popleft

        def next_card() -> Card | None:
            try:
                return take()
            except IndexError:
                return None

        return next_card

    def _take_all(self) -> bytes:
        """Empties the deck, but adds nothing to a shoe's record. Returns the codes, top first."""
        status = CHANGED
        while status == CHANGED:  # by another thread
            codes = CardList.codes(self)
            status = core.list_exchange(self._list, codes, len(codes), b"", 0)
        check_status(self, status)
        return codes[::-1]

    def __repr__(self) -> str:
        # The cards are left out, so that a log line does not give the game away.
        return f"<{type(self).__name__}: {len(self)} of {len(self._recipe.cards)} cards>"

    def _repr_html_(self) -> None:
        """Makes a notebook fall back on `repr`, which hides the cards."""

    def _snapshot(self) -> tuple[Self, RngState]:
        """A copy of the deck, and where its generator was at the same moment."""
        copy = self._blank(self._rng)
        position = core.list_snapshot(self._list, copy._list, self._rng._generator)
        if isinstance(position, int):
            raise MemoryError
        return copy, position

    def _saved_fields(self) -> State:
        copy, position = self._snapshot()
        return copy._deck_fields() | {"rng": None if self.rng is None else saved_state_at(position)}

    def _deck_fields(self) -> State:
        recipe = self._recipe
        return self._list_fields() | {"built": write(recipe.cards), "shuffled": recipe.shuffled}

    def _restore(self, fields: Fields) -> None:
        saved_rng = fields.optional("rng", dict, bytes)
        rng = PROCESS_RNG if saved_rng is None else Rng.__new__(Rng)._load(saved_rng)
        built = codes_of(fields.take("built", str))
        self._set_up(Recipe(built, fields.take("shuffled", bool)), rng)
        self._restore_cards(fields)

    # The generator is also pickled as an object, so that decks which share one go on sharing it.
    # Pickle reads that object at another moment than the cards, so the deck's state corrects it.

    def __getstate__(self) -> tuple[Any, ...]:
        return *super().__getstate__(), self.rng

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        super().__setstate__(saved)
        # The state has given the deck a generator of its own, of which only the position is kept.
        position = core.rng_get(self._rng._generator)
        _, _, shared_rng = saved
        self._rng = rng_of(shared_rng)
        self._rng._move_if_just_restored(position)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        copy, position = self._snapshot()
        copy._rng = rng_of(deepcopy(self.rng, memo))
        copy._rng._move_if_just_restored(position)
        return copy


provide("Deck", Deck)


def _top_first(cards: Cards) -> bytes:
    codes = codes_of(cards)
    return codes[::-1] if top_is_last(cards) else codes


def _checked_count(count: int) -> int:
    if type(count) is int and 0 <= count <= MAX_CARDS:
        return count
    return c_index(checked_int(count, "count"))


def pile_without(deck: DeckLike, packs: int | None, without: Selection) -> bytes:
    """The codes of a new deck, less the first copy of each card, and all of each suit and rank."""
    if type(without) is tuple and not without:
        return pile_of(deck, packs)
    pile = bytearray(pile_of(deck, packs))
    cards, whole = split_selection(without, copies_count=True)
    for code in codes_of(cards):
        if code not in pile:
            raise NotFoundError(f"the deck has no {CARDS[code]} left to take out")
        pile.remove(code)
    return bytes(pile).translate(None, core.hand_to_cards(whole))


def cannot_cut(deck: Sized, count: int | None) -> Exception:
    """The error for a deck that is too small to cut. A `count` of None is a random cut."""
    if count is None:
        return OutOfCardsError(f"a cut needs at least 2 cards, and the deck has {len(deck)}")
    return OutOfCardsError(f"cannot cut {short_repr(count)} cards with {len(deck)} left")


def _check_recycled(deck: CardList, status: int, discards: CardList, keep: int) -> None:
    """As `check_status`, for `recycle`, where either list may be the cause."""
    if status == READ_ONLY and not deck.readonly:
        raise ReadOnlyError("the discards are read-only; set readonly = False to take them")
    would_hold = deck.codes() + discards.codes()[: -keep or None]
    if status == FULL and len(would_hold) <= MAX_CARDS and discards._records_dealt:
        raise cannot_take(discards, status, 1)
    check_status(deck, status, would_hold=would_hold)
