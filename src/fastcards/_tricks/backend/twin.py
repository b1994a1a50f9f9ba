"""Playing cards: following suit, taking a trick, and play at random.

Each array is contiguous, aligned and native.
"""

from collections.abc import Sequence
from typing import Any

from ..._core.backend.constants import CODES, WORD_BITS
from ..._core.backend.twin.hands import hand_get, held, masks_in
from ..._core.backend.twin.rng import (
    ROW_WORDS,
    SPARE_WORDS,
    Key,
    Rng,
    Rows,
    rng_below,
    with_next_row,
)
from .records import NO_CARD, TRUMPS, OrderTables, Positions


def _playable(tables: OrderTables, hand: int, led: int) -> int:
    return hand & tables.group_masks[tables.groups[led]] or hand


def _winner(tables: OrderTables, trick: Sequence[int]) -> int:
    can_win = (tables.groups[trick[0]], TRUMPS)
    contenders = [i for i, code in enumerate(trick) if tables.groups[code] in can_win]
    return max(contenders, key=lambda i: tables.places_by_rank[trick[i]])


def choices(rng: Rng, hands: Any, out: Any) -> None:
    """Chooses a card of each hand, by single words. An empty hand gives NO_CARD, and takes none."""
    for r, hand in enumerate(masks_in(hands)):
        out[r] = hand_get(hand, rng_below(rng, hand.bit_count())) if hand else NO_CARD


def playable_many(tables: OrderTables, hands: Any, led: Any, out: Any) -> int:
    """Does rows up to the first with a card outside the order, and returns how many.

    A card led may be NO_CARD.
    """
    strangers = ~sum(tables.group_masks)
    for r, (hand, card) in enumerate(zip(masks_in(hands), bytes(led), strict=True)):
        if hand & strangers or (card != NO_CARD and strangers >> card & 1):
            return r
        out[r] = hand if card == NO_CARD else _playable(tables, hand, card)
    return len(out)


def winner_many(tables: OrderTables, tricks: Any, count: int, out: Any) -> int:
    """The same for tricks of `count` codes each."""
    strangers, codes = ~sum(tables.group_masks), bytes(tricks)
    for r in range(len(out)):
        trick = codes[r * count : (r + 1) * count]
        if held(trick) & strangers:
            return r
        out[r] = _winner(tables, trick)
    return len(out)


def check_positions(tables: OrderTables, games: Positions, start: int, stop: int) -> int:
    """Returns the first game that cannot be played out, or else `stop`.

    Each card must have a place in the order and be there once, and all the hands must be of one
    size when this trick is over.
    """
    for r in range(start, stop):
        hands, leader, trick = games.game(r)
        sizes = [hand.bit_count() for hand in hands]
        cards = held(trick)
        for hand in hands:
            cards |= hand
        for turn in range(len(trick)):
            sizes[(leader + turn) % len(hands)] += 1
        if min(sizes) != max(sizes) or (cards & sum(tables.group_masks)).bit_count() != sum(sizes):
            return r
    return stop


def _play_out(
    tables: OrderTables, hands: list[int], leader: int, played: bytes, key: Key, row: int
) -> list[int]:
    words, spares = key.row_words(ROW_WORDS, row, CODES), key.row_words(SPARE_WORDS, row)
    seats, trick = len(hands), list(played)
    won = [0] * seats
    while trick or hands[leader]:
        for turn in range(len(trick), seats):
            seat = (leader + turn) % seats
            legal = _playable(tables, hands[seat], trick[0]) if trick else hands[seat]
            sides, word = legal.bit_count(), next(words)
            while word * sides % 2**WORD_BITS < 2**WORD_BITS % sides:
                word = next(spares)
            trick.append(hand_get(legal, word * sides >> WORD_BITS))
            hands[seat] ^= 1 << trick[-1]
        leader = (leader + _winner(tables, trick)) % seats
        won[leader] |= held(trick)
        trick.clear()
    return won


def playout(rng: Rng, tables: OrderTables, game: Positions) -> list[int]:
    """The cards that each seat wins in one checked game. docs/stream.md gives the rule."""
    return with_next_row(rng, lambda key, row: _play_out(tables, *game.game(0), key, row))


def playouts(
    rows: Rows, start: int, stop: int, tables: OrderTables, games: Positions, out: Any
) -> None:
    """The same for some of many games, into their rows of `out`."""
    for r in range(start, stop):
        out[r] = _play_out(tables, *games.game(r), rows.key, rows.row + r)
