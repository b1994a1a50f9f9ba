"""Shuffles, deals and poker values inside Numba's `@njit` functions, with the same cards.

Import this before calling a compiled function, and an Rng can be passed to it as it is.
"""

from importlib.util import find_spec as _find_spec

from .. import _c_api as _c_api  # This says so if the C core is missing.
from .._core.support.public import publish as _publish

if _find_spec("numba") is None:
    raise ImportError("fastcards.jit needs Numba: install fastcards[numba]")

from ._functions import below, bit, choice, count, deal, evaluate, shuffle

__all__ = ["below", "bit", "choice", "count", "deal", "evaluate", "shuffle"]

_publish(__name__, below, bit, choice, count, deal, evaluate, shuffle)
