"""The value of a poker hand in each game, singly and in arrays."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from .._core.backend.shortcuts import as_c_type, shortcut_with
from .._core.cards.card import Card, Rank, Suit, rank_named
from .._core.cards.collection import Cards, Collection
from .._core.cards.hand import Hand, Selection, hand_of, mask_of, selected_mask
from .._core.support.checks import check_length, named_option, option_key
from .._core.support.errors import BadTypeError, BadValueError, CardsError
from .._core.support.lazy import LazyModule
from .._core.text.notation import RANK_LETTERS, RANK_NAMES
from .._core.text.reading import CODE_OF_TEXT
from ._backend import poker_core
from ._backend.records import (
    ACE,
    CATEGORY_SHIFT,
    FLOP_CARDS,
    GAMES,
    HAND_CARDS,
    HOLDEM,
    LOWBALL_BASE,
    MAJOR_SHIFT,
    NO_LOW,
    NO_VALUE,
    OMAHA_HI_LO,
    RAZZ,
    SHORT_DECK,
    SHORT_DECK_FLUSH_MAJOR,
    TWO,
    Category,
    Game,
    Holding,
    five_card_picks,
)
from ._table import no_value_error

if TYPE_CHECKING:
    from numpy import int8, int32
    from numpy.typing import ArrayLike, NDArray

    from .._core.cards import arrays
    from .._core.cards.arrays import Masks
else:
    arrays = LazyModule(".._core.cards.arrays", __package__)

# Games by name ------------------------------------------------------------------------------------


_BY_NAME = {game.name: game for game in GAMES}

_IGNORED = str.maketrans("", "", "_-'’/–")


def _letters(name: str) -> str:
    """A name without its case, spaces and punctuation: "Hold 'em" gives "holdem"."""
    return "".join(option_key(name).translate(_IGNORED).split())


_BY_LETTERS = {_letters(game.name): game for game in GAMES}


def game_named(text: str) -> Game:
    """The game of that name, however it is capitalised, spaced or hyphenated."""
    if isinstance(text, str):
        game = _BY_NAME.get(text) or _BY_LETTERS.get(_letters(text))
        if game:
            return game
    return named_option(text, _BY_NAME, "game")


def game_with_a_board(name: str, wanted: str) -> Game:
    game = game_named(name)
    if not game.has_equity:
        choices = ", ".join(other.name for other in GAMES if other.has_equity)
        raise BadValueError(f"{game.name} has hand values but no {wanted}; use one of {choices}")
    return game


# What the number of a value means -----------------------------------------------------------------


# The values of a lone two, of a royal flush and of five aces.
_WEAKEST = 1
_ROYAL_FLUSH = (Category.STRAIGHT_FLUSH << CATEGORY_SHIFT) | (1 << (ACE - TWO))
_STRONGEST = (Category.FIVE_OF_A_KIND << CATEGORY_SHIFT) | (1 << (ACE - TWO + MAJOR_SHIFT))
# The value of 5-4-3-2-A in razz.
_BEST_LOWBALL = LOWBALL_BASE - 0b11111

# The category and major of every short-deck flush.
_SHORT_DECK_FLUSH = Category.FULL_HOUSE << (CATEGORY_SHIFT - MAJOR_SHIFT) | SHORT_DECK_FLUSH_MAJOR

_SHORT_DECK_LOWEST_RANK = 6

_LOW_ACE = Rank.LOW_ACE
_SUITS = sorted(Suit, reverse=True)
_OF_ONE_SUIT = (Category.FLUSH, Category.STRAIGHT_FLUSH)

_OMAHA_HOLE_CARDS = 4
_NAME_THE_GAME = (
    'four hole cards and a board look like Omaha: pass game="omaha", or game="holdem" for the '
    "best five of all the cards"
)


class _DefaultGame(str):
    """Tells `game` left out from the same game given."""


_HOLDEM_BY_DEFAULT = _DefaultGame("holdem")


class _Form(NamedTuple):
    copies: tuple[int, ...]
    """How many cards the hand has of each of its ranks, most important first."""
    wording: str
    """A template for the names of those ranks."""


_FORMS = {
    Category.HIGH_CARD: _Form((1, 1, 1, 1, 1), "{0} high"),
    Category.PAIR: _Form((2, 1, 1, 1), "pair of {0}s"),
    Category.TWO_PAIR: _Form((2, 2, 1), "two pair, {0}s and {1}s"),
    Category.THREE_OF_A_KIND: _Form((3, 1, 1), "three of a kind, {0}s"),
    Category.STRAIGHT: _Form((1, 1, 1, 1, 1), "straight, {0} high"),
    Category.FLUSH: _Form((1, 1, 1, 1, 1), "flush, {0} high"),
    Category.FULL_HOUSE: _Form((3, 2), "full house, {0}s full of {1}s"),
    Category.FOUR_OF_A_KIND: _Form((4, 1), "four of a kind, {0}s"),
    Category.STRAIGHT_FLUSH: _Form((1, 1, 1, 1, 1), "straight flush, {0} high"),
    Category.FIVE_OF_A_KIND: _Form((5,), "five of a kind, {0}s"),
}


class _Meaning(NamedTuple):
    """What the number of a value says, whichever cards made it."""

    category: Category
    ranks: tuple[Rank, ...]
    words: str


@functools.cache  # A game has only some thousands of values.
def _meaning_of(game_number: int, number: int) -> _Meaning:
    game = GAMES[game_number]
    as_high_hand = LOWBALL_BASE - number if game.is_lowball else number
    is_short_flush = number >> MAJOR_SHIFT == _SHORT_DECK_FLUSH
    category = Category.FLUSH if is_short_flush else Category(as_high_hand >> CATEGORY_SHIFT)

    numbers = _ranks_in(as_high_hand)
    if category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        numbers = list(range(numbers[0], numbers[0] - HAND_CARDS, -1))
    elif category != Category.FLUSH:
        numbers = _ranks_in(as_high_hand >> MAJOR_SHIFT) + numbers
    if game is RAZZ:
        numbers = [rank - 1 for rank in numbers]  # They had moved up, to make room for the ace.
    lowest = _SHORT_DECK_LOWEST_RANK if game is SHORT_DECK else TWO
    ranks = tuple(_LOW_ACE if rank < lowest else Rank(rank) for rank in numbers)

    if game.is_lowball and category == Category.HIGH_CARD:
        words = "-".join(RANK_LETTERS[_as_printed(rank)] for rank in ranks) + " low"
    else:
        words = _FORMS[category].wording.format(*[RANK_NAMES[_as_printed(rank)] for rank in ranks])
        words = words.replace("sixs", "sixes").replace("straight flush, ace high", "royal flush")
    return _Meaning(category, ranks, words)


def _ranks_in(bits: int) -> list[int]:
    """The ranks in the lowest 13 bits of a value, highest first."""
    return [rank for rank in range(ACE, TWO - 1, -1) if (bits >> (rank - TWO)) & 1]


def _as_printed(rank: Rank) -> Rank:
    """An ace that plays low is still the deck's ordinary ace."""
    return Rank.ACE if rank is _LOW_ACE else rank


# Wild cards and short hands -----------------------------------------------------------------------


class _HouseRules(NamedTuple):
    """What `wild` and `partial` ask for."""

    wild: int = 0
    """The mask of the wild cards."""
    fewest: int = HAND_CARDS
    """How few cards a hand may have."""


_PLAIN = _HouseRules()

_WILD_TEXTS: dict[str, int] = {}
"""The masks of unambiguous texts that have named wild cards. The shortcut trusts them all."""
_MAX_WILD_TEXTS = 256
_MAX_WILD_TEXT = 2_000  # characters; enough to spell out every card

_ANY_JOKER = re.compile(r"(?<!black.)(?<!red.)(?<!high.)(?<!low.)\bjokers?\b", re.IGNORECASE)
_SPADE_OR_PLURAL = re.compile(r"\b(10|[2-9TJQKAtjqka])['’]?s\b")
_CARD_OF_ANOTHER_SUIT = re.compile(r"\b(10|[2-9TJQKA])[cdh]\b", re.IGNORECASE)


def _house_rules(game: Game, wild: Any, partial: bool) -> _HouseRules:
    mask = 0
    if wild is not None:
        parts = wild if isinstance(wild, list | tuple | set | frozenset) else [wild]
        _refuse_plurals(" ".join(part for part in parts if isinstance(part, str)))
        for part in parts:
            mask |= _mask_of_wild_text(part) if isinstance(part, str) else selected_mask(part)
    house = _HouseRules(mask, 1 if partial else HAND_CARDS)
    if house != _PLAIN and game not in (HOLDEM, SHORT_DECK):
        option = "wild" if house.wild else "partial"
        raise BadValueError(f"{option}= is for holdem and short_deck, not {game.name}")
    return house


def _refuse_plurals(text: str) -> None:
    """A wild "Js" may mean the jacks, but beside "Jh" it is a card."""
    if (plural := _SPADE_OR_PLURAL.search(text)) and not _CARD_OF_ANOTHER_SUIT.search(text):
        raise BadValueError(
            f'"{plural[0]}" in wild= is ambiguous: write "{plural[1]}" for all four of that rank, '
            f'or "{plural[1]}♠" for the spade alone'
        )


def _mask_of_wild_text(text: str) -> int:
    """Unlike other selections, text may name several ranks, or ranks and cards: "3 9", "2 JK"."""
    if text in _WILD_TEXTS:
        return _WILD_TEXTS[text]
    check_length(text, _MAX_WILD_TEXT)
    spelled = _ANY_JOKER.sub("JK JR", text)
    words = spelled.replace(",", " ").split()
    stand_alone = all(word in CODE_OF_TEXT or rank_named(word) is not None for word in words)
    mask = selected_mask(words if stand_alone else spelled)
    if len(_WILD_TEXTS) < _MAX_WILD_TEXTS and not _SPADE_OR_PLURAL.search(text):
        _WILD_TEXTS.setdefault(text, mask)  # The shortcut borrows a value, so none is replaced.
    return mask


def _number_of(game: Game, hole: int, board: int, house: _HouseRules) -> int:
    """The value of a hand as an integer, or NO_VALUE."""
    if house == _PLAIN:
        return poker_core.value(game.number, hole, board)
    return poker_core.wild_value(game.number, hole, board, *house)


# Values -------------------------------------------------------------------------------------------


@as_c_type
@functools.total_ordering
class Value:
    """What `evaluate` returns. Better is greater; `int(value)` is as in `evaluate_many`."""

    __slots__ = ("_board", "_game", "_hole", "_number", "_wild")

    def __init__(
        self,
        cards: Cards,
        board: Cards = (),
        *,
        game: str = _HOLDEM_BY_DEFAULT,
        wild: Selection | None = None,
        partial: bool = False,
    ) -> None:
        rules = game_named(game)
        self._game = rules.number
        self._hole = mask_of(cards)
        # To save time, skip the default board. An array cannot be tested for truth.
        self._board = mask_of(board) if type(board) is not tuple or board else 0
        if wild is None and not partial:  # The usual case saves two calls.
            house, self._wild = _PLAIN, 0
            self._number = poker_core.value(self._game, self._hole, self._board)
        else:
            house = _house_rules(rules, wild, partial)
            self._wild = house.wild & (self._hole | self._board)
            self._number = _number_of(rules, self._hole, self._board, house)
        if self._number == NO_VALUE:
            raise no_value_error(rules, self._hole, self._board, *house)
        if (
            game is _HOLDEM_BY_DEFAULT
            and self._board.bit_count() >= FLOP_CARDS
            and self._hole.bit_count() == _OMAHA_HOLE_CARDS
        ):
            raise BadValueError(_NAME_THE_GAME)

    @property
    def _rules(self) -> Game:
        return GAMES[self._game]

    @property
    def _ranking(self) -> Game:
        """The game whose order of five-card hands this value follows."""
        return HOLDEM if self._rules.is_omaha else self._rules

    @property
    def category(self) -> Category:
        """The kind of hand, from `Category.HIGH_CARD`, 0, to `Category.FIVE_OF_A_KIND`, 9."""
        return _meaning_of(self._game, self._number).category

    @property
    def ranks(self) -> tuple[Rank, ...]:
        """The ranks that decide the value, each once, most important first. An ace may be low."""
        return _meaning_of(self._game, self._number).ranks

    def _pick_worth(self, number: int, ranking: Game) -> Hand:
        """Five cards that the player may show, and that have this value in that ranking."""
        picks = five_card_picks(self._rules, self._hole, self._board)
        return next(
            hand_of(five) for five in picks if poker_core.value(ranking.number, five, 0) == number
        )

    def _best_and_stand_ins(self) -> tuple[list[Card], list[Card]]:
        """The cards that make the hand, and those of them that wild cards stand for."""
        rules = GAMES[self._game]
        if rules.is_omaha or rules.is_lowball:
            hand = self._pick_worth(self._number, self._ranking)
        else:
            hand = hand_of((self._hole | self._board) & ~self._wild)
        category, ranks, _ = _meaning_of(self._game, self._number)
        printed_ranks = list(map(_as_printed, ranks))
        suits = _SUITS
        if category in _OF_ONE_SUIT:
            hand &= printed_ranks
            suits = [max(suits, key=lambda suit: len(hand & suit))]
            hand &= suits
        best, stand_ins = [], []
        # A short hand runs out of ranks.
        for rank, copies in zip(printed_ranks, _FORMS[category].copies, strict=False):
            group = [*reversed(hand & rank)][:copies]
            if missing := copies - len(group):
                of_rank = [Card(rank, suit) for suit in suits]
                # Only the fifth of a kind repeats a card.
                added = ([card for card in of_rank if card not in group] + of_rank)[:missing]
                group += added
                stand_ins += added
            best += group
        return best, stand_ins

    @property
    def best(self) -> list[Card]:
        """The cards that make the hand, most important first, with wild cards replaced."""
        return self._best_and_stand_ins()[0]

    @property
    def low(self) -> Value | None:
        """In Omaha hi-lo, the best eight-or-better low, as a razz value. Otherwise None."""
        if self._rules is not OMAHA_HI_LO:
            return None
        number = poker_core.low(self._hole, self._board)
        if number == NO_LOW:
            return None
        return Value(self._pick_worth(number, RAZZ), game=RAZZ.name)

    @property
    def description(self) -> str:
        """The hand in words, such as "two pair, kings and jacks" or "7-5-4-3-2 low"."""
        text = _meaning_of(self._game, self._number).words
        if self._wild and (stand_ins := self._best_and_stand_ins()[1]):
            # A wild card may be left over.
            uses = zip(sorted(hand_of(self._wild), reverse=True), stand_ins, strict=False)
            text += f" ({', '.join(f'{wild} as {card}' for wild, card in uses)})"
        return text

    def __int__(self) -> int:
        return self._number

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Category):
            raise BadTypeError(f"compare value.category with Category.{other.name}, not the Value")
        if isinstance(other, Holding):
            raise BadTypeError("a Value is no Holding; use poker.holding(hole, board)")
        if not isinstance(other, Value):
            return NotImplemented
        return self._number == other._number and self._ranks_like(other)

    def __lt__(self, other: Value) -> bool:
        if not isinstance(other, Value):
            return NotImplemented
        if not self._ranks_like(other):
            games = f"{self._rules.name} and {other._rules.name}"
            raise BadTypeError(f"{games} rank hands differently, so their values have no order")
        return self._number < other._number

    def _ranks_like(self, other: Value) -> bool:
        return self._game == other._game or self._ranking is other._ranking

    def __hash__(self) -> int:
        return self._number

    def __str__(self) -> str:
        return self.description

    def __repr__(self) -> str:
        return f"<{self.description}: {' '.join(map(str, self.best))}>"

    def __reduce__(self) -> tuple[Any, ...]:
        cards = hand_of(self._hole | self._board)
        options: dict[str, Any] = {"wild": hand_of(self._wild)} if self._wild else {}
        if len(cards) < HAND_CARDS:
            options["partial"] = True
        if self._rules is HOLDEM and not options:
            return type(self), (cards,)
        in_this_game = functools.partial(type(self), game=self._rules.name, **options)
        return in_this_game, (hand_of(self._hole), hand_of(self._board))


@shortcut_with({game.name: game.number for game in GAMES}, _WILD_TEXTS)
def evaluate(
    cards: Cards,
    board: Cards = (),
    *,
    game: str = _HOLDEM_BY_DEFAULT,
    wild: Selection | None = None,
    partial: bool = False,
) -> Value:
    """The value of the best five cards that the game lets a player make of `cards` and `board`."""
    return Value(cards, board, game=game, wild=wild, partial=partial)


def evaluate_many(
    masks: ArrayLike | Cards,
    boards: ArrayLike | Cards | None = None,
    *,
    game: str = _HOLDEM_BY_DEFAULT,
    wild: Selection | None = None,
    partial: bool = False,
) -> NDArray[int32]:
    """The value of each mask, on its board if there are any, as an integer. Better is greater."""
    np = arrays.np
    rules = game_named(game)
    house = _house_rules(rules, wild, partial)
    given: Sequence[NDArray[Any]] = [masks_of(masks)]
    if boards is not None:
        given = arrays.broadcast(given[0], masks_of(boards), "boards")
    shape = given[0].shape

    def fill(holes: Masks, *rest: Any) -> int:
        board_run, out = (None, *rest) if boards is None else rest
        run = rules.number, holes, board_run, out
        if not (
            poker_core.values(*run) if house == _PLAIN else poker_core.wild_values(*run, *house)
        ):
            return _first_without_value(rules, holes, board_run, house)
        if game is _HOLDEM_BY_DEFAULT and board_run is not None:
            has_four = np.bitwise_count(holes) == _OMAHA_HOLE_CARDS
            if np.count_nonzero(has_four):
                return arrays.first_true(has_four & (np.bitwise_count(board_run) >= FLOP_CARDS))
        return len(holes)

    def refuse(offset: int) -> Exception:
        hole, board = given[0].item(offset), 0 if boards is None else given[1].item(offset)
        error: CardsError = BadValueError(_NAME_THE_GAME)
        if _number_of(rules, hole, board, house) == NO_VALUE:
            error = no_value_error(rules, hole, board, *house)
        return type(error)(f"{error}, {arrays.place(offset, shape)}")

    inputs = [(array, arrays.MASK) for array in given]
    return arrays.map_rows(fill, inputs, shape, np.int32, refuse=refuse)


def masks_of(given: ArrayLike | Cards) -> NDArray[Any]:
    """Text, a Hand, a pile or a list of Cards is a single mask."""
    if type(given) is not arrays.np.ndarray:
        is_cards = isinstance(given, list | tuple) and any(type(each) is Card for each in given[:1])
        if is_cards or isinstance(given, str | Collection):
            given = mask_of(given)
    return arrays.as_masks(given)


def _first_without_value(game: Game, holes: Masks, boards: Masks | None, house: _HouseRules) -> int:
    hands = [(int(hole), 0 if boards is None else int(boards[at])) for at, hole in enumerate(holes)]
    bad = (at for at, hand in enumerate(hands) if _number_of(game, *hand, house) == NO_VALUE)
    return next(bad, 0)  # There is none if another thread has changed the array since.


def categories(values: ArrayLike) -> NDArray[int8]:
    """The category of each value from `evaluate_many`: 0 for high card to 9 for five of a kind."""
    np = arrays.np
    array = arrays.integers(values, "values")

    def fill(run: NDArray[Any], out: NDArray[int8]) -> int:
        done = len(run)
        if not arrays.is_within(run, _WEAKEST, _STRONGEST):
            is_lowball = (run >= LOWBALL_BASE - _ROYAL_FLUSH) & (run <= _BEST_LOWBALL)
            done = arrays.first_true(((run < _WEAKEST) | (run > _STRONGEST)) & ~is_lowball)
            run = np.where(is_lowball, LOWBALL_BASE - run, run)
        out[:] = run >> CATEGORY_SHIFT
        out[run >> MAJOR_SHIFT == _SHORT_DECK_FLUSH] = Category.FLUSH
        return done

    def refuse(offset: int) -> Exception:
        where = arrays.place(offset, array.shape)
        return BadValueError(f"{array.flat[offset]} is no value from evaluate_many, {where}")

    return arrays.map_rows(fill, [(array, np.int64)], array.shape, np.int8, refuse=refuse)
