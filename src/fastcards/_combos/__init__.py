"""Numbering combinations and suit classes, in C or in its twin."""

from typing import TYPE_CHECKING

from .._core.backend import PYTHON, backend

__all__ = ["combos_core"]

if TYPE_CHECKING or backend() == PYTHON:
    from . import twin as combos_core
else:
    from . import native as combos_core
