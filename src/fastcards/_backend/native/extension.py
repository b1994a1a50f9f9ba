"""Loads the C extension, whose one file holds two modules: cffi's, and `_shortcuts`."""

from functools import partial
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from types import MethodType
from typing import Any

from . import _cffi  # type: ignore[attr-defined]

ffi: Any = _cffi.ffi
lib: Any = _cffi.lib


def _load_shortcuts() -> Any:
    """The import system finds one module in a file, and PEP 489 gives this way to load others."""
    loader = ExtensionFileLoader(__name__.rpartition(".")[0] + "._shortcuts", _cffi.__file__)
    module = loader.create_module(ModuleSpec(loader.name, loader, origin=loader.path))
    loader.exec_module(module)
    return module


shortcuts: Any = _load_shortcuts()
shortcuts.provide("list_pointer", (partial(ffi.from_buffer, ffi.typeof("py_list[]")),))
shortcuts.provide("rng_pointer", (partial(ffi.from_buffer, ffi.typeof("py_rng[]")),))
shortcuts.provide("bind_method", (MethodType,))
