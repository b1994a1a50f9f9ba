"""Re-deals in C. The twin documents each function."""

from typing import Any

from ..._core.backend.native.common import ffi, lib, masks_in
from .records import RedealRequest


def redeal(rng: Any, request: RedealRequest) -> Any:
    cards, sizes, lacks = request
    owners = ffi.new("char[]", len(cards))
    found = lib.py_redeal(rng, cards, len(cards), sizes, lacks, len(sizes), owners)
    return ffi.unpack(owners, len(cards)) if found else None


def redeal_row(reserved: Any, request: RedealRequest) -> Any:
    cards, sizes, lacks = request
    owners = ffi.new("char[]", len(cards))
    found = lib.py_redeal_row(reserved, cards, len(cards), sizes, lacks, len(sizes), owners)
    return ffi.unpack(owners, len(cards)) if found else None


def redeals(
    reserved: Any, start: int, stop: int, request: RedealRequest, out: Any, skips_failures: bool
) -> Any:
    cards, sizes, lacks = request
    given = cards, len(cards), sizes, lacks, len(sizes)
    return lib.py_redeals(reserved, start, stop, *given, skips_failures, masks_in(out))
