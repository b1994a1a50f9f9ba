"""Picks the C core or its pure-Python twin. Both offer the same functions and status codes."""

from __future__ import annotations

import os
import warnings
from typing import TYPE_CHECKING

__all__ = ["PYTHON", "backend", "backends", "core", "masks_core", "why_no_c_core"]

PYTHON = "python"

try:
    from .native import common
except Exception as error:  # A broken binary can fail in any way.
    _load_failure = f"the C extension cannot be loaded ({type(error).__name__}: {error})"
    _c_backends = {}
else:
    _load_failure = ""
    _c_backends = {entry.name: entry for entry in common.list_backends()}


def backends() -> list[str]:
    """The backends that can run here, fastest first."""
    supported = [name for name, entry in _c_backends.items() if entry.supported]
    return [*reversed(supported), PYTHON]


def _choose_backend() -> str:
    """The backend that FASTCARDS_BACKEND names, or else the fastest."""
    forced = os.environ.get("FASTCARDS_BACKEND", "").strip().lower()
    if not forced:
        if _load_failure:
            warnings.warn(
                f"fastcards is using its slower pure-Python core, because {_load_failure}. "
                "Set FASTCARDS_BACKEND=python to choose that without this warning.",
                RuntimeWarning,
                stacklevel=1,
            )
        return backends()[0]
    if forced in backends():
        return forced
    if forced in _c_backends:
        cause = "this processor cannot run it"
    else:
        cause = _load_failure or "there is no such backend in this build"
    raise ImportError(f"FASTCARDS_BACKEND={forced}: {cause}; use one of {', '.join(backends())}")


_active = _choose_backend()
if _active != PYTHON:
    common.backend = _c_backends[_active].number
    common.shortcuts.provide("backend", (common.backend,))


def backend() -> str:
    """The name of the active backend, such as "avx2", "portable" or "python"."""
    return _active


def why_no_c_core() -> str:
    """Why the twin is active, or "" if the C core is."""
    if _active != PYTHON:
        return ""
    return _load_failure or "FASTCARDS_BACKEND=python has turned it off"


# Type checkers see the twin, which has the annotations and the docstrings.
if TYPE_CHECKING or _active == PYTHON:
    from . import twin as core
    from .twin import masks as masks_core
else:
    from . import native as core
    from .native import masks as masks_core
