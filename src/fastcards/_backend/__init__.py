"""Picks the C core or its pure-Python twin. Both offer the same functions and status codes."""

from __future__ import annotations

import os
import warnings
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

__all__ = ["backend", "backends", "core", "load"]

_C_BACKENDS = ("portable", "avx2", "avx512")  # in the order of C's fc_backend

try:
    from . import native
except Exception as error:  # A broken binary can fail in any way.
    _trouble = f"the C extension cannot be loaded ({type(error).__name__}: {error})"
    _usable = ["python"]
else:
    _trouble = ""
    _usable = [*_C_BACKENDS[native.best_backend() :: -1], "python"]

_forced = os.environ.get("FASTCARDS_BACKEND", "").strip().lower()
_active = _forced or _usable[0]

if _active not in _usable:
    _cause = (
        (_trouble or "this processor cannot run it")
        if _active in _C_BACKENDS
        else "there is no such backend"
    )
    raise ImportError(f"FASTCARDS_BACKEND={_active}: {_cause}; use one of {', '.join(_usable)}")
if _active != "python":
    native.backend = _C_BACKENDS.index(_active)
elif not _forced:
    warnings.warn(
        f"fastcards is using its slower pure-Python core, because {_trouble}. "
        "Set FASTCARDS_BACKEND=python to choose that without this warning.",
        RuntimeWarning,
        stacklevel=1,
    )


def backend() -> str:
    """The active backend: "avx512", "avx2", "portable" or "python"."""
    return _active


def backends() -> list[str]:
    """The backends that can run here, fastest first."""
    return list(_usable)


def load(*game: str) -> ModuleType:
    """The active core, or the named game's part of it."""
    return import_module(".".join([__name__, "twin" if _active == "python" else "native", *game]))


if TYPE_CHECKING:
    from . import twin as core
else:
    core = load()
