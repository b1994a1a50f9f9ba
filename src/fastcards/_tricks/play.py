"""Many games at once: `bulk.choice`, and the methods of Order that take arrays."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from .._core.backend import core
from .._core.backend.constants import CODES, MAX_HANDS
from .._core.cards import arrays
from .._core.cards.arrays import CODE, MASK, ArrayLike, Codes, Masks, NDArray, np
from .._core.cards.card import CARDS, Card, Rank, code_of, suit_named
from .._core.cards.conversions import checked_pad, codes_for_core, codes_of_cards, has_axes
from .._core.cards.hand import Hand, hand_of
from .._core.random.rng import RngLike, generator_of
from .._core.support.checks import checked_int
from .._core.support.errors import BadTypeError, BadValueError, CardsError, OutOfCardsError
from .backend import tricks_core
from .backend.records import NO_CARD, OrderTables, Positions
from .positions import check_seats, trick_so_far

_PLAYOUT_NS = 200
"""A rough cost in C. It only decides how rows are shared out."""


def choice(
    masks: ArrayLike,
    *,
    pad: int | None = None,
    rng: RngLike = None,
    out: NDArray[Any] | None = None,
) -> NDArray[Any]:
    """The code that `Hand.choice` gives for each hand in turn. An empty hand needs a `pad`."""
    hands = arrays.as_masks(masks)
    if pad is not None:
        pad = checked_pad(pad)
    elif np.count_nonzero(hands) < hands.size:
        where = arrays.place(int(hands.argmin()), hands.shape)
        raise OutOfCardsError(
            f"cannot choose a card from the empty hand {where}; give a pad, such as pad=255"
        )
    dtype = CODE if pad is None else np.min_scalar_type(pad)
    generator = generator_of(rng)

    def fill(run: Masks, chosen: NDArray[Any]) -> None:
        if pad in (None, NO_CARD):
            tricks_core.choices(generator, run, chosen)
        else:
            codes = np.empty(len(run), CODE)
            tricks_core.choices(generator, run, codes)
            chosen[:] = codes
            chosen[codes == NO_CARD] = pad

    return arrays.map_rows(fill, [(hands, MASK)], hands.shape, dtype, out=out)


# Order's methods ----------------------------------------------------------------------------------
# The core finds the first bad row, and the Order's call for one game, `check`, words the refusal.


Check = Callable[..., object]


def _refusal(offset: int, shape: tuple[int, ...], check: Check, *row: Any) -> Exception:
    """The error that `check(*row)` raises, with the row's place."""
    where = arrays.place(offset, shape)
    try:
        check(*row)
    except CardsError as error:
        return type(error)(f"{where}, {error}")
    return BadValueError(f"the cards {where} changed during the call")


def playable_many(tables: OrderTables, check: Check, masks: ArrayLike, led: Any) -> Masks:
    hands, cards = arrays.as_masks(masks), codes_for_core(led, _cards_led)
    hands, codes = arrays.broadcast(hands, cards, "led")

    def refuse(offset: int) -> Exception:
        _cards_led(cards)
        code = codes.item(offset)
        card = CARDS[code] if 0 <= code < CODES else None
        return _refusal(offset, hands.shape, check, hand_of(hands.item(offset)), card)

    fill = partial(tricks_core.playable_many, tables)
    return arrays.map_rows(fill, [(hands, MASK), (codes, CODE)], hands.shape, MASK, refuse=refuse)


def _cards_led(led: Any) -> NDArray[Any]:
    """Codes, with -1 or NO_CARD where there is none. As uint8, those are the same."""
    codes = arrays.integers(_as_numbers(led), "led")
    if not arrays.is_within(codes, -1, CODES - 1):
        is_bad = (codes < -1) | (codes >= CODES) & (codes != NO_CARD)
        if is_bad.any():
            offset = int(is_bad.argmax())
            raise BadValueError(
                "led has codes from 0 to 63, or 255 or -1 where no card is led; "
                f"but there is {codes.flat[offset]} {arrays.place(offset, codes.shape)}"
            )
    return codes


def _as_numbers(led: Any) -> Any:
    if isinstance(led, np.ndarray):
        return led
    if isinstance(led, list | tuple):
        return [_as_numbers(each) for each in led]
    if led is None:
        return NO_CARD
    if suit_named(led) or isinstance(led, Rank):
        raise BadTypeError("led is the card that was led, not a suit or a rank")
    return code_of(led) if isinstance(led, Card | str) else led


def _codes_in_order(tricks: Any) -> NDArray[Any]:
    first = tricks
    while isinstance(first, list | tuple) and first:
        first = first[0]
    if isinstance(first, Hand | set | frozenset):
        raise BadTypeError("a set has no order of play; give each trick as a list, lead first")
    return codes_of_cards(tricks)


def winner_many(tables: OrderTables, check: Check, tricks: ArrayLike) -> NDArray[np.int8]:
    codes = codes_for_core(tricks, _codes_in_order)
    if not codes.ndim:
        raise BadValueError("tricks must have an axis that runs over each trick's cards")
    shape = codes.shape[:-1]
    count = checked_int(codes.shape[-1], "the number of cards in a trick", 1, MAX_HANDS)

    def fill(run: Codes, out: NDArray[np.int8]) -> int:
        return tricks_core.winner_many(tables, run, count, out)

    def refuse(offset: int) -> Exception:
        trick = _codes_in_order(codes).flat[offset * count : (offset + 1) * count]
        return _refusal(offset, shape, check, [CARDS[code % CODES] for code in trick])

    return arrays.map_rows(fill, [(codes, CODE)], shape, np.int8, refuse=refuse)


def playout_many(
    tables: OrderTables,
    check: Check,
    masks: ArrayLike,
    leader: Any,
    trick: Any,
    rng: RngLike,
    threads: int | None,
    out: Masks | None,
) -> Masks:
    games = _positions(masks, leader, trick)
    n = len(games.leaders)
    for start in range(0, n, arrays.BLOCK):
        stop = min(start + arrays.BLOCK, n)
        if (bad := tricks_core.check_positions(tables, games, start, stop)) < stop:
            raise _refusal(bad, (n,), check, *games.game(bad))

    def fill(reserved: core.Rows, result: Masks, start: int, stop: int) -> None:
        tricks_core.playouts(reserved, start, stop, tables, games, result)

    return arrays.fill_rows(fill, n, games.seats, np.uint64, _PLAYOUT_NS, rng, threads, out)


def _positions(masks: ArrayLike, leader: Any, trick: Any) -> Positions:
    """The games, in copies that cannot change between their check and their play."""
    hands = arrays.as_masks(masks)
    if hands.ndim != 2:
        raise BadValueError(f"masks must have the shape (games, seats), not {hands.shape}")
    n, seats = hands.shape
    is_for_each = isinstance(trick, np.ndarray) or (
        isinstance(trick, list | tuple) and any(_is_row(each) for each in trick[:1])
    )
    codes = _codes_in_order(trick) if is_for_each else np.array(list(trick_so_far(trick)))
    played = codes.shape[-1] if codes.ndim else 1
    check_seats(seats, played)

    leaders = _for_each_game(arrays.integers(leader, "leader"), (n,), "leader")
    if not arrays.is_within(leaders, 0, seats - 1):
        row = int(((leaders < 0) | (leaders >= seats)).argmax())
        raise _refusal(row, (n,), checked_int, leaders[row], "leader", 0, seats - 1)
    tricks = _for_each_game(codes, (n, played), "trick")
    return Positions(
        np.array(hands, np.uint64, order="C").reshape(-1),
        leaders.astype(np.uint8),
        tricks.astype(np.uint8, order="C").reshape(-1),
        seats,
        played,
    )


def _is_row(item: object) -> bool:
    return has_axes(item) and not isinstance(item, str)


def _for_each_game(array: NDArray[Any], shape: tuple[int, ...], name: str) -> NDArray[Any]:
    try:
        return np.broadcast_to(array, shape)
    except ValueError:
        raise BadValueError(
            f"give one {name} for all the games, or an array of shape {shape}; not {array.shape}"
        ) from None
