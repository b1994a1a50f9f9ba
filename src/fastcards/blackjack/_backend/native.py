"""Blackjack in C. The twin documents each function."""

from typing import Any

from ..._core.backend.native import common
from ..._core.backend.native.common import (
    codes_in,
    ffi,
    kernel_result,
    lib,
    new_uncleared,
    numbers_in,
)
from .records import Formula


def count_dealt(shoe: Any, tags: bytes) -> Any:
    return lib.py_blackjack_count(shoe, tags).running


def prepare(formula: Formula) -> Any:
    """The struct, and the arrays that it points into."""
    counts = len(formula.products), len(formula.groups), formula.groups[:, 2].max()
    types = "fc_dealer_product[]", "fc_dealer_term[]", "fc_dealer_group[]"
    return ffi.new("fc_dealer_formula *", (*map(ffi.from_buffer, types, formula), *counts)), formula


def chances(formula: Any, unseen: Any, draws: Any, out: Any) -> None:
    struct, _ = formula
    scratch = new_uncleared("double[]", (struct.product_count + 2) * lib.FC_SHOES_AT_ONCE)
    given = struct, numbers_in(unseen), codes_in(draws), len(draws)
    kernel_result(
        lib.py_dealer_chances(common.backend, *given, scratch, ffi.from_buffer("double[]", out))
    )
