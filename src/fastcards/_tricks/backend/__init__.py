"""Playing cards, in C or in its twin."""

from typing import TYPE_CHECKING

from ..._core.backend import PYTHON, backend

__all__ = ["tricks_core"]

if TYPE_CHECKING or backend() == PYTHON:
    from . import twin as tricks_core
else:
    from . import native as tricks_core
