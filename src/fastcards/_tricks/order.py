"""Order: a game's own ranking of the cards, with its trumps."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from struct import Struct
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, TypeVar

from .._core.backend.constants import CODES, MAX_HANDS, RANK_BITS
from .._core.backend.shortcuts import shortcut_with
from .._core.cards.card import CARDS, CardLike, Rank, Suit, code_of, suit_named
from .._core.cards.collection import Cards, cards_of, codes_of
from .._core.cards.hand import Hand, hand_of, loose_mask, mask_of
from .._core.random.rng import RngLike, generator_of
from .._core.support.checks import checked_int, option_key, short_repr
from .._core.support.errors import BadTypeError, BadValueError, DuplicateError, NotFoundError
from .._core.support.lazy import LazyModule
from .._core.support.public import PACKAGE, publish
from .._core.support.saved_state import own_attributes, set_attributes
from .._core.text import vocabulary
from .._core.text.notation import RANK_LETTERS, SUIT_LETTERS, write
from .backend import tricks_core
from .backend.records import TRUMPS, OrderTables, Positions
from .positions import check_seats, trick_so_far

if TYPE_CHECKING:
    from .._core.cards.arrays import ArrayLike, Masks, NDArray, np
    from . import play
else:
    play = LazyModule(".play", __package__)

Member = TypeVar("Member", Rank, Suit)

_GROUPS = TRUMPS + 1
_NOT_IN_ORDER = 255

_NO_TRUMP = ("nt", "notrump", "notrumps")

_ORDERS_KEPT = 64
"""A game makes the same few Orders again and again, one for each trump suit."""

_LAYOUT = Struct(f"={_GROUPS}Q{CODES}s{CODES}s{CODES}s")
"""The layout of `fc_order` in csrc/tricks/tricks.h."""

_with_tables = shortcut_with("_packed_tables", "_trump")


class _Rules(NamedTuple):
    ranks: tuple[Rank, ...]
    suits: tuple[Suit, ...]
    trump: Suit | None
    high_trumps: bytes


@lru_cache(maxsize=_ORDERS_KEPT)
def _tables_for(rules: _Rules) -> OrderTables:
    ranks, suits, trump, high_trumps = rules
    mask_of(cards_of(high_trumps))  # Refuses a repeated card.
    groups = {}  # Its keys run from the lowest rank to the best trump.
    for rank in ranks:
        for suit in suits:
            code = suit.value << RANK_BITS | rank
            if code not in high_trumps:
                groups[code] = TRUMPS if suit is trump else suit.value
    groups.update(dict.fromkeys(reversed(high_trumps), TRUMPS))

    groups_in_order = [*(suit.value for suit in suits), TRUMPS]
    by_rank = sorted(groups, key=lambda code: groups[code] == TRUMPS)
    by_suit = sorted(groups, key=lambda code: groups_in_order.index(groups[code]))
    masks = [0] * _GROUPS
    for code, group in groups.items():
        masks[group] |= 1 << code
    by_code = (
        _by_code(groups),
        _by_code({code: place for place, code in enumerate(by_rank)}),
        _by_code({code: place for place, code in enumerate(by_suit)}),
    )
    return OrderTables(tuple(masks), *by_code, _LAYOUT.pack(*masks, *by_code))


class Order:
    """A game's ranking of the cards, for sorting a hand, following suit and taking a trick.

    `ranks` and `suits` run from low to high. `high_trumps` are cards that beat all other trumps
    whatever their own suit, best first, as the bowers do in Euchre.
    """

    __slots__ = ("_packed_tables", "_rules", "_tables", "_trump")

    def __init__(
        self,
        ranks: str | Iterable[int | str] = "23456789TJQKA",
        *,
        trump: Suit | str | None = None,
        high_trumps: Cards = (),
        suits: str | Iterable[Suit | str] = "cdhs",
    ) -> None:
        self._rules = _Rules(
            _read_members(ranks, Rank),
            _read_members(suits, Suit),
            trump if trump is None or type(trump) is Suit else _read_trump(trump),
            codes_of(high_trumps, most=CODES + 1),
        )
        self._tables = _tables_for(self._rules)
        self._trump, self._packed_tables = self._rules.trump, self._tables.packed

    def _group_of(self, code: int) -> int:
        group = self._tables.groups[code]
        if group == _NOT_IN_ORDER:
            advice = "; name it in high_trumps" if CARDS[code].is_joker else ""
            raise NotFoundError(f"{CARDS[code]} has no place in {self!r}{advice}")
        return group

    def _ranked_code(self, card: CardLike) -> int:
        code = code_of(card)
        self._group_of(code)
        return code

    @_with_tables
    def suit_of(self, card: CardLike) -> Suit | None:
        """The suit that the card follows. High trumps give None if there is no trump suit."""
        group = self._group_of(code_of(card))
        return self._trump if group == TRUMPS else Suit(group)

    @_with_tables
    def cards_of(self, suit: Suit | str | None) -> Hand:
        """The cards for which `suit_of` gives this suit: in Euchre, the left bower is a trump."""
        wanted = None if suit is None else _member(suit, Suit)
        if wanted is self._trump:
            return hand_of(self._tables.group_masks[TRUMPS])
        return hand_of(0 if wanted is None else self._tables.group_masks[wanted.value])

    @_with_tables
    def playable(self, hand: Cards, led: CardLike | None) -> Hand:
        """The cards that follow the card led; or all, if none does or `led` is None."""
        mask = hand._mask if isinstance(hand, Hand) else loose_mask(hand)
        if strangers := mask & ~sum(self._tables.group_masks):
            self._group_of(strangers.bit_length() - 1)
        if led is None:
            return hand_of(mask)
        if suit_named(led):
            raise BadTypeError(
                "led is the card that was led, not a suit; "
                "for the cards that follow a suit, use cards_of(suit)"
            )
        return hand_of(mask & self._tables.group_masks[self._group_of(code_of(led))] or mask)

    @_with_tables
    def winner(self, trick: Cards) -> int:
        """The index of the best trump, or else of the best card of the suit led.

        Of equal cards, the first played wins.
        """
        codes = trick_so_far(trick)
        if not codes:
            raise BadValueError("a trick with no cards has no winner")
        can_win = (self._group_of(codes[0]), TRUMPS)
        contenders = [i for i, code in enumerate(codes) if self._group_of(code) in can_win]
        return max(contenders, key=lambda i: self._tables.places_by_rank[codes[i]])

    @_with_tables
    def playout(
        self, hands: Iterable[Cards], leader: int = 0, trick: Cards = (), *, rng: RngLike = None
    ) -> tuple[Hand, ...]:
        """Plays the hands out at random, and returns the cards that each seat won.

        It knows only the rule of following suit. `trick` has the cards already played to this
        trick, starting with that of the seat `leader`. They go to its winner.
        """
        if isinstance(hands, str | Hand | set | frozenset) or not isinstance(hands, Iterable):
            raise BadTypeError(
                f"hands must be a list with a hand for each seat, not {short_repr(hands)}"
            )
        masks = array("Q", map(mask_of, islice(hands, MAX_HANDS + 1)))
        codes = trick_so_far(trick)
        check_seats(len(masks), len(codes))
        leader = checked_int(leader, "leader", 0, len(masks) - 1)
        game = Positions(masks, bytes([leader]), codes, len(masks), len(codes))
        if not tricks_core.check_positions(self._tables, game, 0, 1):
            self._refuse_position(*game.game(0))
        return tuple(map(hand_of, tricks_core.playout(generator_of(rng), self._tables, game)))

    def _refuse_position(self, masks: list[int], leader: int, trick: bytes) -> NoReturn:
        """Says why the core cannot play a game out."""
        holders = {"the trick": trick}
        holders |= {f"hand {seat}": hand_of(mask).codes() for seat, mask in enumerate(masks)}
        seen: dict[int, str] = {}
        for holder, codes in holders.items():
            for code in codes:
                self._group_of(code)
                if code in seen:
                    raise DuplicateError(f"{CARDS[code]} is in {seen[code]} and again in {holder}")
                seen[code] = holder
        sizes = [mask.bit_count() for mask in masks]
        rule = "they must be of one size"
        if trick:
            have_played = [(leader + turn) % len(masks) for turn in range(len(trick))]
            rule += f", less one card for the seats {have_played}, which have played to the trick"
        raise BadValueError(f"the hands have {sizes} cards, but {rule}")

    def playable_many(self, masks: ArrayLike, led: ArrayLike | CardLike | None) -> Masks:
        """What `playable` gives for each hand. `led` has codes, or 255 or -1 for no card."""
        return play.playable_many(self._tables, self.playable, masks, led)

    def winner_many(self, tricks: ArrayLike) -> NDArray[np.int8]:
        """What `winner` gives for each trick. The last axis has its codes, lead first."""
        return play.winner_many(self._tables, self.winner, tricks)

    def playout_many(
        self,
        masks: ArrayLike,
        leader: ArrayLike = 0,
        trick: Cards | ArrayLike = (),
        *,
        rng: RngLike = None,
        threads: int | None = None,
        out: Masks | None = None,
    ) -> Masks:
        """What `playout` gives for each row. `leader` and `trick` are one for all, or one each."""
        return play.playout_many(
            self._tables, self._refuse_position, masks, leader, trick, rng, threads, out
        )

    @_with_tables
    def by_rank(self, card: CardLike) -> int:
        """A key that sorts from low to high by rank and then suit, with all trumps last."""
        return self._tables.places_by_rank[self._ranked_code(card)]

    @_with_tables
    def by_suit(self, card: CardLike) -> int:
        """A key that sorts by the suit followed and then from low to high, with trumps last."""
        return self._tables.places_by_suit[self._ranked_code(card)]

    def _arguments(self) -> dict[str, str | None]:
        """Arguments that make an equal Order."""
        return {
            "ranks": "".join(RANK_LETTERS[rank] for rank in self._rules.ranks),
            "trump": self._trump and str(self._trump),
            "high_trumps": write(self._rules.high_trumps),
            "suits": "".join(SUIT_LETTERS[suit.value] for suit in self._rules.suits),
        }

    def __repr__(self) -> str:
        arguments = self._arguments()
        ranks = arguments.pop("ranks") or ""
        shown = [repr(list(ranks) if _falls_from_the_ace(self._rules.ranks) else ranks)]
        for name, value in arguments.items():
            if value and value != SUIT_LETTERS:
                shown.append(f"{name}={value!r}")
        return f"{type(self).__name__}({', '.join(shown)})"

    def __eq__(self, other: object) -> bool:
        return self._rules == other._rules if isinstance(other, Order) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._packed_tables)

    def __getstate__(self) -> tuple[Any, ...]:
        return self._arguments(), own_attributes(self)

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        arguments, attributes = saved
        Order.__init__(self, **arguments | {"ranks": list(arguments["ranks"])})
        set_attributes(self, attributes)


def _by_code(entries: dict[int, int]) -> bytes:
    return bytes(entries.get(code, _NOT_IN_ORDER) for code in range(CODES))


def _member(given: Any, kind: type[Member]) -> Member:
    if getattr(given, "ndim", 0):
        raise BadTypeError(
            f"one {kind.__name__} is needed, not an array; games with different trumps need an "
            "Order each"
        )
    return kind(given)


def _read_trump(trump: Any) -> Suit | None:
    is_notrump = isinstance(trump, str) and option_key(trump).replace(" ", "") in _NO_TRUMP
    return None if is_notrump else _member(trump, Suit)


def _read_members(given: Any, kind: type[Member]) -> tuple[Member, ...]:
    """Some ranks or some suits, each named once."""
    read: Any = _members_in_text if type(given) is str else _members_in
    members: tuple[Member, ...] = read(given, kind)
    return members


def _falls_from_the_ace(ranks: Sequence[int]) -> bool:
    """Whether the ranks are as people list them best first, such as AKQJT9."""
    return tuple(ranks[:3]) == (Rank.ACE, Rank.KING, Rank.QUEEN)


def _members_in(given: Any, kind: type[Member]) -> tuple[Member, ...]:
    if kind is Rank:
        what, numbers, example = "ranks", vocabulary.RANK_NUMBERS, "9TJQKA"
    else:
        what, numbers, example = "suits", vocabulary.SUIT_NUMBERS, "cdhs"
    advice = f"write the {what} from low to high, as in {example!r}"
    if isinstance(given, str):
        given = vocabulary.read_series(given, numbers, advice)
        if kind is Rank and _falls_from_the_ace(given):
            raise BadValueError(f"{advice}; if the ace really is lowest here, give them as a list")
    elif isinstance(given, set | frozenset | bytes) or not isinstance(given, Iterable):
        raise BadTypeError(f"{advice}; not {short_repr(given)}")
    members = [_member(item, kind) for item in islice(given, len(kind) + 1)]
    if not members:
        raise BadValueError(f"there are no {what}; {advice}")
    for member in members:
        if members.count(member) > 1:
            raise DuplicateError(f"the {what} name {member.name.lower()} twice")
    return tuple(members)


_members_in_text = lru_cache(maxsize=_ORDERS_KEPT)(_members_in)


publish(PACKAGE, Order)
