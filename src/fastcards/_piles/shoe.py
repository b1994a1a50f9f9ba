"""Shoe: a Deck of several packs, with a cut card, burned cards and a record of those dealt."""

from __future__ import annotations

from typing import Any, Self

from .._backend import core
from .._cards.card import Card
from .._cards.collection import Cards, cards_of
from .._cards.decktype import DeckLike
from .._random.rng import Rng, RngLike
from .._support import saved_state
from .._support.checks import checked_int, short_repr
from .._support.errors import BadTypeError, BadValueError
from .._text import reading
from .._text.notation import write
from .deck import Deck, pile_without

_length = core.list_length


class Shoe(Deck):
    """A shuffled shoe. The cut card lies the fraction `penetration` of the way down.

    After each `reset()`, and at the start, `burn` cards are put aside unseen.
    """

    __slots__ = ("_behind_cut",)
    _kind = "Shoe"
    _has_tray = True

    _behind_cut: int

    def __init__(
        self,
        packs: int = 6,
        penetration: float = 0.75,
        burn: int = 1,
        rng: RngLike = None,
        *,
        deck: DeckLike = "standard",
        without: Cards = (),
    ) -> None:
        pile = pile_without(deck, packs, without)
        behind_cut = len(pile) - round(_fraction(penetration) * len(pile))
        self._start(pile, True, rng, checked_int(burn, "burn", 0, len(pile)))
        self._behind_cut = behind_cut

    def _set_up(self, pile: bytes, shuffled: bool, rng: Rng, burn: int) -> None:
        super()._set_up(pile, shuffled, rng, burn)
        self._behind_cut = 0  # A stacked shoe is dealt to its end.

    @property
    def cut_card_reached(self) -> bool:
        """Whether dealing has reached the cut card. It goes on regardless, until `reset()`."""
        return _length(self._list) <= self._behind_cut

    @property
    def dealt(self) -> list[Card]:
        """The cards drawn, dealt or popped since the last reset, in order, without the burned."""
        return cards_of(core.list_read(self._list, True)[self._burn :])

    @property
    def burned(self) -> list[Card]:
        """The cards put aside at the last reset."""
        return cards_of(core.list_read(self._list, True)[: self._burn])

    def copy(self) -> Self:
        """A copy that shares the generator, so that each copy shuffles differently."""
        copy = super().copy()
        copy._behind_cut = self._behind_cut
        return copy

    def _deck_fields(self) -> saved_state.State:
        tray = core.list_read(self._list, True)
        return super()._deck_fields() | {
            "burned": write(tray[: self._burn]),
            "dealt": write(tray[self._burn :]),
            "behind_cut": self._behind_cut,
        }

    def _restore_cards(self, fields: saved_state.Fields) -> None:
        burned, dealt = (reading.parse(fields.take(name, str)) for name in ("burned", "dealt"))
        burn = checked_int(len(burned), "the number of burned cards", 0, len(self._pile))
        self._set_up(self._pile, self._shuffled, self._rng, burn)
        self._behind_cut = checked_int(
            fields.take("behind_cut", int), "behind_cut", 0, len(self._pile)
        )
        self._overwrite((burned + dealt)[::-1])
        Deck.deal(self, len(burned + dealt))
        super()._restore_cards(fields)


def _fraction(penetration: Any) -> float:
    if not hasattr(penetration, "__float__"):
        raise BadTypeError(f"penetration must be a number, not {short_repr(penetration)}")
    if not 0 < penetration <= 1:
        raise BadValueError(
            f"penetration must be above 0 and at most 1, not {short_repr(penetration)}"
        )
    return float(penetration)
