"""Combinations and suit classes in C. The twin documents each function."""

from typing import Any

from .._core.backend.native.common import ffi, lib, masks_in, numbers_in
from .layouts import Plan

combos_get = lib.fc_combos_get
combos_index = lib.fc_combos_index


def combos_fill(cards: int, k: int, index: int, count: int, out: Any) -> None:
    lib.fc_combos_fill(cards, k, index, count, masks_in(out))


class Numbering:
    def __init__(self, plan: Plan) -> None:
        self._classes, self._count = ffi.new("fc_suit_classes *"), plan.classes
        self._layouts = ffi.new("fc_layout[]", plan.layouts)  # C keeps a pointer to these.
        sizes, layouts = (plan.sizes, len(plan.sizes)), (self._layouts, len(plan.layouts))
        lib.fc_suit_classes_init(self._classes, *sizes, *layouts)

    def index(self, deals: Any, out: Any) -> Any:
        return lib.fc_suit_classes_index(self._classes, masks_in(deals), len(out), numbers_in(out))

    def deals(self, indices: Any, out: Any) -> None:
        given = self._classes, self._count, numbers_in(indices), len(indices)
        lib.fc_suit_classes_get(*given, masks_in(out), ffi.NULL)

    def weights(self, indices: Any, out: Any) -> None:
        given = self._classes, self._count, numbers_in(indices), len(indices)
        lib.fc_suit_classes_get(*given, ffi.NULL, numbers_in(out))
