"""What the modules of this core share: the extension, the backend in use, and buffers.

The extension's one file holds two modules: cffi's, and `_shortcuts`.
"""

from functools import partial
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from types import MethodType
from typing import Any, NamedTuple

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

backend = 0
"""The number of the backend that kernels use."""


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


codes_in = partial(ffi.from_buffer, ffi.typeof("uint8_t[]"))
masks_in = partial(ffi.from_buffer, ffi.typeof("uint64_t[]"))
numbers_in = partial(ffi.from_buffer, ffi.typeof("int64_t[]"))

new_uncleared = ffi.new_allocator(should_clear_after_alloc=False)
