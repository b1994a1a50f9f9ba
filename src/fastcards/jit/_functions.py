"""The functions of `fastcards.jit`. Python runs these bodies, and Numba compiles them."""

from __future__ import annotations

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from .._core.backend.constants import CODES, MAX_HANDS
from .._core.random.rng import Rng
from .._core.support.errors import BadValueError, OutOfCardsError
from . import _binding
from ._binding import REFUSED, address_of, as_uint64, generator_of


@register_jitable
def shuffle(codes: NDArray[np.uint8], rng: Rng) -> None:
    """Shuffles an array of uint8 in place, into the order that `CardList.shuffle` gives."""
    address = address_of(codes, "codes", "uint8", True)
    if _binding.shuffle(address, len(codes), generator_of(rng)) == REFUSED:
        raise BadValueError("a shuffle takes at most 65,536 cards")


@register_jitable
def below(n: int, rng: Rng) -> int:
    """A uniform integer from 0 to `n` - 1, as `Rng.below` gives. `n` is from 1 to 2**32."""
    number = _binding.below(as_uint64(n, "n"), generator_of(rng))
    if number == REFUSED:
        raise BadValueError("n must be from 1 to 2**32")
    return number


@register_jitable
def choice(mask: int, rng: Rng) -> int:
    """The code of a random card of the mask, as `Hand.choice` gives."""
    code = _binding.choice(as_uint64(mask, "mask"), generator_of(rng))
    if code == REFUSED:
        raise OutOfCardsError("cannot choose a card from an empty mask")
    return code


@register_jitable
def bit(code: int) -> np.uint64:
    """The mask of one card. It is unsigned, so it combines with other masks."""
    shift = as_uint64(code, "code")
    if shift >= CODES:
        raise BadValueError("a code is from 0 to 63")
    return np.uint64(1) << np.uint64(shift)


@register_jitable
def count(mask: int) -> int:
    """The number of cards in the mask."""
    return _binding.count(as_uint64(mask, "mask"))


@register_jitable
def evaluate(mask: int) -> int:
    """The hold'em value of five to seven cards, as `int(poker.evaluate(cards))`."""
    value = _binding.evaluate(as_uint64(mask, "mask"))
    if value == REFUSED:
        raise BadValueError("a poker hand needs five to seven cards of the standard deck")
    return value


@register_jitable
def deal(deck_mask: int, sizes: NDArray[np.uint8], out: NDArray[np.uint64], rng: Rng) -> None:
    """Writes to `out` the masks of hands of these sizes, as `fastcards.deal` gives."""
    deck = as_uint64(deck_mask, "deck_mask")
    sizes_address = address_of(sizes, "sizes", "uint8", False)
    out_address = address_of(out, "out", "uint64", True)
    if len(out) != len(sizes):
        raise BadValueError("out must have one item for each of the sizes")
    if len(sizes) > MAX_HANDS:
        raise BadValueError("a deal has at most 64 hands")
    if _binding.deal(deck, sizes_address, len(sizes), out_address, generator_of(rng)) == REFUSED:
        raise OutOfCardsError("the sizes add up to more cards than the deck has")
