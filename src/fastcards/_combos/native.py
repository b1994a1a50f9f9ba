"""Combinations in C. The twin documents each function."""

from typing import Any

from .._core.backend.native.common import lib, masks_in

combos_get = lib.fc_combos_get
combos_index = lib.fc_combos_index


def combos_fill(cards: int, k: int, index: int, count: int, out: Any) -> None:
    lib.fc_combos_fill(cards, k, index, count, masks_in(out))
