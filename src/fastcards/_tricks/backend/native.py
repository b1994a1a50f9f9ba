"""Playing cards in C. The twin documents each function."""

from typing import Any

from ..._core.backend.native.common import codes_in, ffi, lib, masks_in
from .records import OrderTables, Positions

_ORDER = ffi.typeof("fc_order *")


def _order(tables: OrderTables) -> Any:
    return ffi.from_buffer(_ORDER, tables.packed)


def _games(games: Positions) -> Any:
    """It points into the buffers of `games`, and must not outlive them."""
    buffers = masks_in(games.hands), codes_in(games.leaders), codes_in(games.tricks)
    return ffi.new("fc_positions *", (*buffers, games.seats, games.played))


def choices(rng: Any, hands: Any, out: Any) -> None:
    lib.py_choices(rng, masks_in(hands), len(hands), codes_in(out))


def playable_many(tables: OrderTables, hands: Any, led: Any, out: Any) -> Any:
    return lib.fc_playable_many(
        _order(tables), masks_in(hands), codes_in(led), len(out), masks_in(out)
    )


def winner_many(tables: OrderTables, tricks: Any, count: int, out: Any) -> Any:
    return lib.fc_winner_many(_order(tables), codes_in(tricks), len(out), count, codes_in(out))


def check_positions(tables: OrderTables, games: Positions, start: int, stop: int) -> Any:
    return lib.py_check_positions(_order(tables), _games(games), start, stop)


def playout(rng: Any, tables: OrderTables, game: Positions) -> Any:
    won = ffi.new("uint64_t[]", game.seats)
    lib.py_playout(rng, _order(tables), _games(game), won)
    return ffi.unpack(won, game.seats)


def playouts(
    reserved: Any, start: int, stop: int, tables: OrderTables, games: Positions, out: Any
) -> None:
    lib.py_playouts(reserved, start, stop, _order(tables), _games(games), masks_in(out))
