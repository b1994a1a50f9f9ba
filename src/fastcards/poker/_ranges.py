"""Range, a weighted set of two-card hands, and the reading of a player for `equity`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from math import gcd
from numbers import Real
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from .._core.cards.collection import Cards, Collection
from .._core.cards.hand import Hand, hand_of, loose_mask
from .._core.support.checks import check_length, short_repr
from .._core.support.errors import BadTypeError, BadValueError, CardsError, ParseError
from .._core.text.reading import CODE_OF_TEXT
from .._core.text.vocabulary import plain
from ._backend.records import HOLDEM, HOLE_CARDS, Game, Player
from ._range_text import (
    MAX_RANGE_TEXT,
    MAX_TERMS,
    Weights,
    name_of_hand,
    read_weights,
    write_weights,
)
from ._starting_hands import best_hands
from ._table import check_in_deck, checked_hole_cards

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

LARGEST_WHOLE_WEIGHT = 10**9
"""The cores count in whole numbers, so a player's weights are scaled until this is the largest."""

_DECIMALS_OF_A_DIFFERENCE = 15
_AROUND_A_WORD = " \t\r\n\v\f,;\"'‘’“”()[]{}\ufeff\u200b"
_RANDOM_PLAYER = Player(is_random=True)

RangeLike: TypeAlias = Cards | Iterable[Cards] | Mapping[Any, float]


class Range(Mapping[Hand, float]):
    """An immutable set of two-card hands, each with a weight above 0 and up to 1.

    It is made from text such as "QQ+, AKs:0.5", from hands, or from a mapping of them to weights.
    """

    __slots__ = ("_players", "_weights")

    _weights: Weights
    _players: dict[int, Player]  # kept by `read_player`, for each deck

    def __new__(cls, hands: RangeLike = "") -> Self:
        return cls._of(_weights_of(hands))

    @classmethod
    def _of(cls, weights: Weights) -> Self:
        made = object.__new__(cls)
        made._weights = {hole: weights[hole] for hole in sorted(weights) if weights[hole] > 0}
        made._players = {}
        return made

    @classmethod
    def top(cls, percent: float) -> Self:
        """The best `percent` in 100 of hold'em hands, by equity against three random hands."""
        if isinstance(percent, bool) or not isinstance(percent, Real):
            raise BadTypeError(f"percent is a number, as in top(15); not {short_repr(percent)}")
        if not 0 <= percent <= 100:
            raise BadValueError(f"percent is from 0 to 100, not {short_repr(percent)}")
        return cls._of(dict.fromkeys(best_hands(float(percent), HOLDEM.deck), 1.0))

    @property
    def masks(self) -> NDArray[np.uint64]:
        """The hands' masks, in ascending order, as a new array."""
        from .._core.cards.arrays import allocate

        masks = allocate((len(self),), "uint64")
        masks[:] = list(self._weights)
        return masks

    @property
    def weights(self) -> NDArray[np.float64]:
        """The weight of each of `masks`, as a new array."""
        from .._core.cards.arrays import allocate

        weights = allocate((len(self),), "float64")
        weights[:] = list(self._weights.values())
        return weights

    def without(self, cards: Cards) -> Range:
        """The hands that hold none of these cards."""
        seen = loose_mask(cards)
        return Range._of({hole: w for hole, w in self._weights.items() if not hole & seen})

    def get(self, hand: Cards, default: Any = None) -> Any:
        """The weight of a hand, or `default` if the range lacks it."""
        return self[hand] or default

    def __getitem__(self, hand: Cards) -> float:
        try:
            return self._weights.get(checked_hole_cards(hand, HOLDEM), 0.0)
        except CardsError:
            refuse_range_as_key(hand)
            raise

    def __contains__(self, hand: Any) -> bool:
        return hand.mask in self._weights if isinstance(hand, Hand) else self[hand] > 0

    def __len__(self) -> int:
        return len(self._weights)

    def __iter__(self) -> Iterator[Hand]:
        return map(hand_of, self._weights)

    def _combine(self, other: Range | str, rule: Callable[[float, float], float]) -> Range:
        if not isinstance(other, Range | str):
            return NotImplemented
        ours, theirs = self._weights, _weights_of(other)
        return Range._of(
            {hole: rule(ours.get(hole, 0.0), theirs.get(hole, 0.0)) for hole in ours | theirs}
        )

    def __or__(self, other: Range | str) -> Range:
        return self._combine(other, max)

    def __and__(self, other: Range | str) -> Range:
        return self._combine(other, min)

    def __sub__(self, other: Range | str) -> Range:
        return self._combine(other, _difference)

    def __rsub__(self, other: str) -> Range:
        return self._combine(other, lambda ours, theirs: _difference(theirs, ours))

    __ror__, __rand__ = __or__, __and__

    def __eq__(self, other: object) -> bool:
        return self._weights == other._weights if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self._weights.items()))

    def __str__(self) -> str:
        return write_weights(self._weights)

    def __repr__(self) -> str:
        return f"{type(self).__name__}('{self}')"

    def __reduce__(self) -> tuple[type[Self], tuple[str], Any]:
        return type(self), (write_weights(self._weights),), getattr(self, "__dict__", None)


def refuse_range_as_key(key: object) -> None:
    """For a key that could not be read as cards: says what to write if it is a range, as QQ is."""
    try:
        hands = read_weights(key) if isinstance(key, str) else {}
    except CardsError:
        return
    if hands:
        raise BadValueError(
            f'a key is two exact cards, such as "{name_of_hand(max(hands))}", but '
            f"{short_repr(key)} is a range; look up each hand of poker.Range({short_repr(key)})"
        ) from None


def _difference(weight: float, taken: float) -> float:
    """Rounded, so that 1 less 0.7 is 0.3."""
    return round(weight - taken, _DECIMALS_OF_A_DIFFERENCE) if taken else weight


def _weights_of(hands: Any) -> Weights:
    if isinstance(hands, Range):
        return hands._weights
    if isinstance(hands, str):
        return read_weights(hands)
    if isinstance(hands, Collection):
        return {checked_hole_cards(hands, HOLDEM): 1.0}
    if isinstance(hands, bytes | bytearray) or not isinstance(hands, Iterable):
        raise BadTypeError(f"a range is text, hands or a mapping of them, not {short_repr(hands)}")
    pairs = hands.items() if isinstance(hands, Mapping) else ((hand, 1.0) for hand in hands)
    weights: Weights = {}
    for count, (hand, weight) in enumerate(pairs):
        if count == MAX_TERMS:
            raise BadValueError(f"a range is made from at most {MAX_TERMS:,} items")
        if not isinstance(weight, Real):
            raise BadTypeError(f"a weight is a number from 0 to 1, not {short_repr(weight)}")
        if weight < 0 or not weight <= 1:  # The second test refuses NaN too.
            raise BadValueError(f"a weight must be from 0 to 1, not {short_repr(weight)}")
        named = (
            read_weights(hand) if isinstance(hand, str) else {checked_hole_cards(hand, HOLDEM): 1.0}
        )
        for hole, own_weight in named.items():
            weights[hole] = own_weight * float(weight)
    return weights


def read_player(player: Range | Cards, game: Game = HOLDEM) -> Player:
    """What a player of this game may hold, from exact cards, "random", a Range or its text."""
    if isinstance(player, str):
        return _read_text(player, game)
    if isinstance(player, Hand) or not isinstance(player, Range):
        return Player([checked_hole_cards(player, game)])
    if HOLE_CARDS not in game.hole_counts:
        raise BadValueError(_why_no_ranges(game))
    if game.deck not in player._players:
        weights = {hole: w for hole, w in player._weights.items() if not hole & ~game.deck}
        if player and not weights:
            check_in_deck(min(player._weights), game)
        player._players[game.deck] = _player_of(weights)
    return player._players[game.deck]


def _read_text(text: str, game: Game) -> Player:
    if text == "random":
        return _RANDOM_PLAYER
    if (mask := _printed_cards(text)).bit_count() in game.hole_counts:
        check_in_deck(mask, game)
        return Player([mask])
    check_length(text, MAX_RANGE_TEXT)
    if plain(text).strip().strip(_AROUND_A_WORD).lower() == "random":
        return _RANDOM_PLAYER
    if HOLE_CARDS in game.hole_counts:
        return _player_of(read_weights(text, game))
    try:
        return Player([checked_hole_cards(text, game)])
    except ParseError as error:
        raise ParseError(f"{_why_no_ranges(game)}: {error}", error.token, error.position) from None


def _printed_cards(text: str) -> int:
    """A short cut: the mask of different cards written as "AhKh" or "Ah Kh", or else 0."""
    letters = text.replace(" ", "", 5) if len(text) <= len("Ah Kh Qh Jh Th 9h") else ""
    mask = 0
    for start in range(0, len(letters), 2):
        card = letters[start : start + 2]
        if card not in _BITS or mask & _BITS[card] or card not in text:
            return 0
        mask |= _BITS[card]
    return mask


_BITS = {text: 1 << code for text, code in CODE_OF_TEXT.items() if HOLDEM.deck >> code & 1}


def _why_no_ranges(game: Game) -> str:
    return f'a player of {game.name} is exact cards or "random", and not a range'


def _player_of(weights: Weights) -> Player:
    if not weights:
        raise BadValueError("the range is empty: a player needs 1 hand or more, not 0")
    holes = sorted(weights)
    distinct = set(weights.values())
    if len(distinct) == 1:
        return Player(holes)
    largest = max(distinct)
    # However small its weight, a hand stays in the range.
    scaled = {w: max(1, round(w / largest * LARGEST_WHOLE_WEIGHT)) for w in distinct}
    divisor = gcd(*scaled.values())
    if divisor == LARGEST_WHOLE_WEIGHT:
        return Player(holes)
    return Player(holes, weights=[scaled[weights[hole]] // divisor for hole in holes])
