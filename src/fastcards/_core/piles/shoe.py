"""Shoe: a Deck of several packs, with a cut card, burned cards and a record of those dealt."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..backend import core
from ..backend.constants import PART_BURNED, PART_DEALT
from ..backend.records import WHOLE, Recipe
from ..backend.shortcuts import provide, shortcut, shortcut_with
from ..cards.card import Card
from ..cards.collection import cards_of, codes_of
from ..cards.decktype import DeckLike
from ..cards.hand import Selection
from ..random.rng import RngLike
from ..support.checks import checked_int, short_repr
from ..support.errors import BadTypeError, BadValueError
from ..support.saved_state import Fields, State
from ..text.notation import write
from .cardlist import check_taken
from .deck import Deck, pile_without


class Shoe(Deck):
    """A shuffled shoe. The cut card lies the fraction `penetration` of the way down.

    After each `reset()`, and at the start, `burn` cards are put aside unseen.
    """

    __slots__ = ()
    _kind = "Shoe"
    _records_dealt = True

    def __init__(
        self,
        packs: int = 6,
        penetration: float = 0.75,
        burn: int = 1,
        rng: RngLike = None,
        *,
        deck: DeckLike = "standard",
        without: Selection = (),
    ) -> None:
        pile = pile_without(deck, packs, without)
        behind_cut = len(pile) - round(_fraction(penetration) * len(pile))
        burn = checked_int(burn, "burn", 0, len(pile))
        self._start(Recipe(pile, shuffled=True, burn=burn, behind_cut=behind_cut), rng)

    @property
    @shortcut
    def cut_card_reached(self) -> bool:
        """Whether dealing has reached the cut card. It goes on regardless, until `reset()`."""
        return core.list_cut_card_reached(self._list)

    @property
    @shortcut_with(PART_DEALT)
    def dealt(self) -> list[Card]:
        """The cards taken out since the last reset, in order, but not the burned or overwritten.

        A card leaves this record when `put_top`, `put_bottom` or `recycle` puts it back.
        """
        return cards_of(core.list_read_part(self._list, PART_DEALT))

    @property
    @shortcut_with(PART_BURNED)
    def burned(self) -> list[Card]:
        """The cards put aside at the last reset, unless they have been put back."""
        return cards_of(core.list_read_part(self._list, PART_BURNED))

    def sealed(self) -> Callable[[], Card | None]:
        """As for a Deck. Until the next reset, each card enters `dealt` as it is drawn."""
        refills = core.list_settings(self._list).refills
        next_card = super().sealed()

        def next_recorded_card() -> Card | None:
            if (card := next_card()) is not None:
                check_taken(self, core.list_record(self._list, card.code, refills))
            return card

        return next_recorded_card

    def _deck_fields(self) -> State:
        recipe, burned = self._recipe, core.list_read_part(self._list, PART_BURNED)
        fields = super()._deck_fields() | {
            "burned": write(burned),
            "dealt": write(core.list_read_part(self._list, PART_DEALT)),
            "behind_cut": recipe.behind_cut,
        }
        if len(burned) != recipe.burn:  # Some were put back.
            fields["burn"] = recipe.burn
        return fields

    def _restore_cards(self, fields: Fields) -> None:
        burned = codes_of(fields.take("burned", str))
        dealt = codes_of(fields.take("dealt", str))
        size = len(self._recipe.cards)
        burn = fields.take("burn", int) if "burn" in fields.state else len(burned)
        recipe = self._recipe._replace(
            burn=checked_int(burn, "the number of burned cards", 0, size),
            behind_cut=checked_int(fields.take("behind_cut", int), "behind_cut", 0, size),
        )
        if len(burned) > burn:
            raise ValueError(f"{len(burned)} cards are burned, but the shoe burns only {burn}")
        self._set_up(recipe, self._rng)
        # The record is rebuilt by replaying it. Placeholders stand in for the burned cards that
        # were put back, and to put them back again leaves the same gaps.
        placeholders = bytes(burn - len(burned))
        self._deal_again(burned + placeholders)
        self._put(placeholders, on_top=True)
        self._deal_again(dealt)
        super()._restore_cards(fields)

    def _deal_again(self, codes: bytes) -> None:
        self._replace(WHOLE, codes[::-1])
        Deck.deal(self, len(codes))


provide("Shoe", Shoe)


def _fraction(penetration: Any) -> float:
    if not hasattr(penetration, "__float__"):
        raise BadTypeError(f"penetration must be a number, not {short_repr(penetration)}")
    if not 0 < penetration <= 1:
        raise BadValueError(
            f"penetration must be above 0 and at most 1, not {short_repr(penetration)}"
        )
    return float(penetration)
