"""The calls of exact analysis, which read their cards as points."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from .._core.backend import core
from .._core.backend.constants import PART_BURNED
from .._core.cards.card import CardLike, Rank
from .._core.cards.collection import Cards
from .._core.piles.shoe import Shoe
from .._core.support.checks import checked_int, short_repr
from .._core.support.errors import BadTypeError, BadValueError
from .._core.support.lazy import LazyModule
from ._chart import Chart
from ._rules import Rules
from ._totals import (
    check_eleven,
    codes_ignoring_suits,
    points_of_card,
    points_of_codes,
    points_of_hand,
)

if TYPE_CHECKING:
    from . import _analysis as analysis
else:
    analysis = LazyModule("._analysis", __package__)  # It needs NumPy.

Unseen: TypeAlias = Shoe | Cards | Mapping[Any, int]

MAX_UNSEEN = 10_000_000
_USUAL_RULES = Rules()


def dealer_odds(
    upcard: CardLike | Rank | int, unseen: Unseen, rules: Rules = _USUAL_RULES
) -> dict[int | str, float]:
    """The chance of each total from 17 to 21, of "natural" and of "bust", before any peek."""
    return analysis.dealer_odds(points_of_card(upcard), _counts_of(unseen), _checked(rules))


def expected_values(
    hand: Cards, upcard: CardLike | Rank | int, unseen: Unseen, rules: Rules = _USUAL_RULES
) -> dict[str, float]:
    """What each legal play wins on average, after any peek, for a first bet of 1."""
    cards = points_of_hand(hand), points_of_card(upcard), _counts_of(unseen)
    return analysis.expected_values(*cards, _checked(rules))


def house_edge(unseen: Unseen, rules: Rules = _USUAL_RULES) -> float:
    """What the best play loses on the next round, on average, as a share of the first bet."""
    return analysis.house_edge(_counts_of(unseen), _checked(rules))


def strategy(unseen: Unseen, rules: Rules = _USUAL_RULES) -> Chart:
    """The chart of the best play for each total and pair."""
    return Chart(analysis.ranked_plays(_counts_of(unseen), _checked(rules)), rules)


def _checked(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise BadTypeError(f"rules are such as Rules(hit_soft_17=True), not {short_repr(rules)}")
    return rules


def _counts_of(unseen: Unseen) -> list[int]:
    """How many cards there are of each value, from the ace to the ten."""
    if isinstance(unseen, int):
        raise BadTypeError("unseen is cards, not a number of packs; pass fastcards.Shoe(packs)")
    if not isinstance(unseen, Mapping):
        burned = core.list_read_part(unseen._list, PART_BURNED) if isinstance(unseen, Shoe) else b""
        points = points_of_codes(codes_ignoring_suits(unseen) + burned)
        return [points.count(value) for value in range(1, 11)]
    check_eleven(unseen, "the 11 of unseen")
    counts = [0] * 10
    for key, count in unseen.items():
        value = points_of_card(Rank.JACK if key == Rank.JACK else key)
        counts[value - 1] += checked_int(count, f"the count of {short_repr(key)}")
    if sum(counts) > MAX_UNSEEN:
        raise BadValueError(
            f"at most {MAX_UNSEEN:,} cards may be unseen, not {short_repr(sum(counts))}"
        )
    return counts
