"""Hands in C. The twin documents each function."""

from typing import Any

from .common import codes_in, ffi, lib, masks_in

hand_get = lib.fc_hand_get


def hand_to_cards(hand: int) -> Any:
    out = ffi.new("char[64]")
    return ffi.unpack(out, lib.py_hand_to_cards(hand, out))


def hands_to_cards(hands: Any, least: int, width: int, out: Any) -> Any:
    return lib.py_hands_to_cards(masks_in(hands), len(hands), least, width, codes_in(out))


def hands_from_cards(cards: Any, width: int, pad: int, out: Any) -> Any:
    return lib.py_hands_from_cards(codes_in(cards), len(out), width, pad, masks_in(out))
