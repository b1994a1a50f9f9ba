"""Poker's kernels, in C or in its twin."""

from typing import TYPE_CHECKING

from ..._core.backend import PYTHON, backend

__all__ = ["poker_core"]

if TYPE_CHECKING or backend() == PYTHON:
    from . import twin as poker_core
else:
    from . import native as poker_core
