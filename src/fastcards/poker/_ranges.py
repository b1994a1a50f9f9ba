"""Range, a weighted set of hole cards, and the reading of a player for `equity`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from itertools import islice
from math import gcd, inf
from numbers import Real
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from .._core.cards.collection import Cards, Collection
from .._core.cards.hand import Hand, check_mask_type, hand_of, loose_mask, mask_of
from .._core.support.checks import short_repr
from .._core.support.errors import (
    BadTypeError,
    BadValueError,
    CardsError,
    ImpossibleDealError,
)
from .._core.support.saved_state import set_attributes
from .._core.text.reading import CODE_OF_TEXT
from .._core.text.vocabulary import plain
from ._backend.records import HOLDEM, HOLE_CARDS, MAX_PLAYERS, OMAHA, Game, Holding, Player
from ._chart import draw_range
from ._holdings import breakdown_of, holdings_on
from ._omaha_patterns import CARDS_IN_PATTERN
from ._range_text import (
    MAX_HANDS,
    MAX_OMAHA_TERMS,
    MAX_RANGE_TEXT,
    MAX_TERMS,
    Weights,
    name_of_hand,
    read_weights,
    size_of_hands,
    write_weights,
)
from ._starting_hands import best_hands
from ._table import check_in_deck, checked_hole_cards, why_wrong_count

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from numpy.typing import ArrayLike, NDArray

LARGEST_WHOLE_WEIGHT = 10**9
"""The cores count in whole numbers, so a player's weights are scaled until this is the largest."""

_DIGITS = 15
"""Differences keep so many decimals, and products so many figures, so that 1 less 0.7 is 0.3."""
_MAX_OMAHA_NAME = 200
_FEW_HOLDINGS = 4
_AROUND_A_WORD = " \t\r\n\v\f,;\"'‘’“”()[]{}\ufeff\u200b"
_RANDOM_PLAYER = Player(is_random=True)

RangeLike: TypeAlias = Cards | Iterable[Cards] | Mapping[Any, float]


class Range(Mapping[Hand, float]):
    """An immutable set of hands of one size, each with a weight above 0 and up to 1.

    It is made from text such as "QQ+, AKs:0.5" or Omaha's "AAxx, KKQQds", from hands, or from a
    mapping of them to weights.
    """

    __slots__ = ("_players", "_text", "_weights")

    _weights: Weights
    _players: dict[int, Player]  # kept by `read_player`, for each deck
    _text: str | None  # kept by `__str__`

    def __new__(cls, hands: RangeLike = "") -> Self:
        return cls._of(_weights_of(hands))

    @classmethod
    def _of(cls, weights: Weights) -> Self:
        made = object.__new__(cls)
        holes = sorted(weights)
        if holes != list(weights) or not all(weights.values()):
            weights = {hole: weights[hole] for hole in holes if weights[hole]}
        made._weights = weights
        made._players, made._text = {}, None
        return made

    @classmethod
    def from_arrays(cls, masks: ArrayLike, weights: ArrayLike | None = None) -> Self:
        """The range of these masks, each with its weight or else 1. See `masks` and `weights`."""
        check_mask_type(masks)
        holes = [
            checked_hole_cards(mask if isinstance(mask, Hand) else Hand.from_mask(mask), None)
            for mask in _items_of(masks, "masks")
        ]
        _check_one_size(holes)
        if weights is None:
            return cls._of(dict.fromkeys(holes, 1.0))
        numbers = _items_of(weights, "weights")
        if len(numbers) != len(holes):
            raise BadValueError(f"there are {len(holes):,} masks, but {len(numbers):,} weights")
        return cls._of(dict(zip(holes, map(_checked_weight, numbers), strict=True)))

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

    def having(self, holding: Holding, board: Cards) -> Range:
        """The hands that have any of these holdings on the board, and that it does not block."""
        if not isinstance(holding, Holding):
            example = 'having(Holding.TOP_PAIR | Holding.FLUSH_DRAW, "Kh 9h 4c")'
            raise BadTypeError(f"give a Holding, as in {example}; not {short_repr(holding)}")
        is_complement = Holding.NO_MADE_HAND in holding and 0 < len(~holding) <= _FEW_HOLDINGS
        if not holding or is_complement:
            raise BadValueError(
                "having takes any of some holdings; for both of two, write r.having(a, board) & "
                "r.having(b, board), and for none, r.without(board) - r.having(a, board)"
            )
        wanted, found = int(holding), self._holdings(board)
        return Range._of({hole: self._weights[hole] for hole in found if found[hole] & wanted})

    def breakdown(self, board: Cards) -> Mapping[Holding, float]:
        """Each holding's share of the weight of the hands that the board does not block."""
        board = Hand(board)
        totals: dict[int, float] = defaultdict(float)
        for hole, flags in self._holdings(board).items():
            totals[flags] += self._weights[hole]
        if not totals:
            raise ImpossibleDealError(f"the range has no hand that can be dealt with {board}")
        return breakdown_of(totals)

    def _holdings(self, board: Cards) -> dict[int, int]:
        mask = mask_of(board)
        holes = [hole for hole in self._weights if not hole & mask]
        return dict(zip(holes, holdings_on(mask, holes), strict=True))

    def plot(self, axes: Axes | None = None) -> Figure:
        """Draws the 13 x 13 chart, with the share of each cell's hands that the range has."""
        if self._size > HOLE_CARDS:
            raise BadValueError(f"the chart is of two-card hands, but these have {self._size}")
        return draw_range(self._weights, axes)

    @property
    def _size(self) -> int:
        return size_of_hands(self._weights)

    @property
    def _game(self) -> Game | None:
        if not self:
            return None
        return HOLDEM if self._size == HOLE_CARDS else OMAHA

    def get(self, hand: Cards, default: Any = None) -> Any:
        """The weight of a hand, or `default` if the range lacks it."""
        return self[hand] or default

    def __getitem__(self, hand: Cards) -> float:
        game = self._game
        try:
            return self._weights.get(checked_hole_cards(hand, game), 0.0)
        except CardsError:
            refuse_range_as_key(hand, game)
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
        is_omaha_text = isinstance(other, str) and self._game is OMAHA
        ours = self._weights
        theirs = read_weights(str(other), OMAHA) if is_omaha_text else _weights_of(other)
        _check_one_size([*islice(ours, 1), *islice(theirs, 1)])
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

    def __mul__(self, factor: float) -> Range:
        if not isinstance(factor, Real):
            return NotImplemented
        if not 0 <= factor < inf:
            raise BadValueError(f"a range is scaled by 0 or more, not {short_repr(factor)}")
        scaled = {
            weight: _checked_weight(float(f"{weight * float(factor):.{_DIGITS}g}"))
            for weight in set(self._weights.values())
        }
        return Range._of({hole: scaled[weight] for hole, weight in self._weights.items()})

    __ror__, __rand__, __rmul__ = __or__, __and__, __mul__
    __array_ufunc__ = None  # So that a NumPy number leaves `number * range` to us

    def __eq__(self, other: object) -> bool:
        return self._weights == other._weights if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self._weights.items()))

    def __str__(self) -> str:
        if self._text is None:
            self._text = write_weights(self._weights)
        return self._text

    def _short_text(self) -> str | None:
        """The text, unless it lists too many Omaha hands to read."""
        if self._size > CARDS_IN_PATTERN and len(self) > _MAX_OMAHA_NAME:
            return None
        return str(self) if self._size <= HOLE_CARDS or len(str(self)) <= _MAX_OMAHA_NAME else None

    def __repr__(self) -> str:
        name, text = type(self).__name__, self._short_text()
        return f"<{name} of {len(self):,} Omaha hands>" if text is None else f"{name}('{text}')"

    def __reduce__(self) -> tuple[Any, ...]:
        own = getattr(self, "__dict__", None)
        if self._size <= HOLE_CARDS:
            return type(self), (str(self),), own
        # Omaha's text would be slow, and could pass its limit.
        return type(self), ("",), (list(self._weights), list(self._weights.values()), own)

    def __setstate__(self, saved: Any) -> None:
        if isinstance(saved, tuple):
            masks, weights, saved = saved
            self._weights = Range.from_arrays(masks, weights)._weights
            self._players, self._text = {}, None
        set_attributes(self, saved or {})


def refuse_range_as_key(key: object, game: Game | None = HOLDEM) -> None:
    """For a key that could not be read as cards: says what to write if it is a range, as QQ is."""
    try:
        hands = read_weights(key, game) if isinstance(key, str) else {}
    except CardsError:
        return
    if hands:
        size = "two" if size_of_hands(hands) == HOLE_CARDS else "four"
        raise BadValueError(
            f'a key is {size} exact cards, such as "{name_of_hand(max(hands))}", but '
            f"{short_repr(key)} is a range; look up each hand of poker.Range({short_repr(key)})"
        ) from None


def _difference(weight: float, taken: float) -> float:
    return max(round(weight - taken, _DIGITS), 0.0) if taken else weight


def _weights_of(hands: Any) -> Weights:
    if isinstance(hands, Range):
        return hands._weights
    if isinstance(hands, str):
        return read_weights(hands)
    if isinstance(hands, Collection):
        return {checked_hole_cards(hands, None): 1.0}
    if isinstance(hands, bytes | bytearray) or not isinstance(hands, Iterable):
        raise BadTypeError(f"a range is text, hands or a mapping of them, not {short_repr(hands)}")
    pairs = hands.items() if isinstance(hands, Mapping) else ((hand, 1.0) for hand in hands)
    weights: Weights = {}
    hands_named = 0
    for count, (hand, weight) in enumerate(pairs):
        is_omaha = size_of_hands(weights) > HOLE_CARDS
        if count >= (limit := MAX_OMAHA_TERMS if is_omaha else MAX_TERMS):
            raise BadValueError(f"a range is made from at most {limit:,} items")
        weight = _checked_weight(weight)
        named = read_weights(hand) if isinstance(hand, str) else {checked_hole_cards(hand, None): 1}
        if isinstance(hand, str) and hand.lstrip().startswith("!") and weights:
            raise BadValueError(
                f"{short_repr(hand)} would add all the other hands; to leave these out, put the "
                "terms in one text, or subtract them from the Range"
            )
        hands_named += len(named) * is_omaha
        if hands_named > MAX_HANDS:
            raise BadValueError(f"the items may name at most {MAX_HANDS:,} hands in all")
        for hole, own_weight in named.items():
            weights[hole] = own_weight * weight
    _check_one_size(weights)
    return weights


def _checked_weight(weight: Any) -> float:
    if not isinstance(weight, float | Real):
        raise BadTypeError(f"a weight is a number from 0 to 1, not {short_repr(weight)}")
    if weight < 0 or not weight <= 1:  # The second test refuses NaN too.
        raise BadValueError(f"a weight must be from 0 to 1, not {short_repr(weight)}")
    return float(weight)


def _check_one_size(holes: Iterable[int]) -> None:
    if len(sizes := set(map(int.bit_count, holes))) > 1:
        listed = " and ".join(map(str, sorted(sizes)))
        raise BadValueError(f"a range has hands of one size, not of {listed} cards")


def _items_of(values: Any, name: str) -> list[Any]:
    """It needs no NumPy, since an Omaha range is unpickled through it."""
    is_flat = isinstance(values, Sized) and getattr(values, "ndim", 1) == 1
    if not is_flat or isinstance(values, str | bytes | Mapping):
        raise BadTypeError(
            f"{name} must be a list or an array with one axis, not {short_repr(values)}"
        )
    if len(values) > MAX_HANDS:
        raise BadValueError(f"a range has at most {MAX_HANDS:,} hands, not {len(values):,}")
    return list(values.tolist() if hasattr(values, "tolist") else values)


def list_players(players: Iterable[Range | Cards], call: str) -> list[Range | Cards]:
    if isinstance(players, str | Collection | Range) or not isinstance(players, Iterable):
        raise BadTypeError('players is a list, as in ["AhKh", "QsQd"]')
    given = list(islice(players, MAX_PLAYERS + 1))
    if not 2 <= len(given) <= MAX_PLAYERS:
        raise BadValueError(f"{call} takes from 2 to {MAX_PLAYERS} players")
    return given


def read_player(player: Range | Cards, game: Game = HOLDEM) -> Player:
    """What a player of this game may hold, from exact cards, "random", a Range or its text."""
    if isinstance(player, str):
        return _read_text(player, game)
    if isinstance(player, Hand) or not isinstance(player, Range):
        return Player([checked_hole_cards(player, game)])
    if player and player._size not in game.hole_counts:
        raise BadValueError(why_wrong_count(player._size, game, in_range=True))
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
    if (
        len(text) <= MAX_RANGE_TEXT
        and plain(text).strip().strip(_AROUND_A_WORD).lower() == "random"
    ):
        return _RANDOM_PLAYER
    return _player_of(read_weights(text, game))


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


def _player_of(weights: Weights) -> Player:
    if not all(weights.values()):
        weights = {hole: weight for hole, weight in weights.items() if weight}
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
