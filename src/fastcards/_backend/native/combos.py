"""Combinations in C."""

from typing import Any

from . import lib, masks_in

get = lib.fc_combos_get
index = lib.fc_combos_index


def fill(cards: int, k: int, index: int, count: int, out: Any) -> None:
    lib.fc_combos_fill(cards, k, index, count, masks_in(out))
