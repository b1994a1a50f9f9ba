"""Dealing under conditions, in C or in its twin."""

from typing import TYPE_CHECKING

from ..._core.backend import PYTHON, backend

__all__ = ["dealer_core", "redeal_core"]

if TYPE_CHECKING or backend() == PYTHON:
    from . import twin as dealer_core
    from . import twin_redeal as redeal_core
else:
    from . import native as dealer_core
    from . import native_redeal as redeal_core
