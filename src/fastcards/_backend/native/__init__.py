"""The C core, through cffi. The twin offers the same functions, and documents them."""

from typing import Any, NamedTuple

from .cardlist import *  # noqa: F403
from .extension import ffi as ffi
from .extension import lib as lib
from .rng import *  # noqa: F403

backend = 0
"""The number of the backend that kernels use."""

hand_get = lib.fc_hand_get


class Backend(NamedTuple):
    """An entry of C's table of backends."""

    number: int
    name: str
    supported: bool


def list_backends() -> list[Backend]:
    """The backends of this build, slowest first."""
    found: list[Backend] = []
    while name := lib.py_backend_name(number := len(found)):
        found.append(Backend(number, ffi.string(name).decode(), lib.py_backend_supported(number)))
    return found


def take_recorded_kernel() -> str | None:
    """The backend of the last kernel that this thread ran, as the kernel itself recorded it."""
    name = lib.py_take_recorded_kernel()
    return ffi.string(name).decode() if name else None


def kernel_result(result: int) -> int:
    """What a kernel's glue returned, unless it is a negative status. That is raised as an error.

    The wrapper checks the backend and the arguments first, so a refusal here is a bug.
    """
    if result < 0:
        raise SystemError(
            f"fastcards' C core refused a call with status {result}: "
            f"backend number {backend} cannot run here, or an argument is out of range"
        )
    return result


def hand_to_cards(hand: int) -> Any:
    out = ffi.new("char[64]")
    return ffi.unpack(out, lib.py_hand_to_cards(hand, out))


def codes_in(array: Any) -> Any:
    return ffi.from_buffer("uint8_t[]", array)


def masks_in(array: Any) -> Any:
    return ffi.from_buffer("uint64_t[]", array)


def shuffles(reserved: Any, start: int, stop: int, cards: bytes, top: int, out: Any) -> None:
    status = lib.py_shuffles(backend, reserved, start, stop, cards, len(cards), top, codes_in(out))
    kernel_result(status)


def deals(reserved: Any, start: int, stop: int, deck: int, sizes: bytes, out: Any) -> None:
    status = lib.py_deals(backend, reserved, start, stop, deck, sizes, len(sizes), masks_in(out))
    kernel_result(status)


def hands_to_cards(hands: Any, width: int, out: Any) -> Any:
    return lib.py_hands_to_cards(masks_in(hands), len(hands), width, codes_in(out))


def hands_from_cards(cards: Any, width: int, out: Any) -> Any:
    return lib.py_hands_from_cards(codes_in(cards), len(out), width, masks_in(out))
