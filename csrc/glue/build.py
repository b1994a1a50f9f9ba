"""Describes the extension module to cffi. Paths are relative to the project's root."""

import os
import re
import sysconfig
from pathlib import Path

from cffi import FFI

CSRC = Path("csrc")
GLUE = CSRC / "glue"
API_HEADER = "src/fastcards/include/fastcards_api.h"
FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))

# No function's stack frame may be larger. tools/test_c.sh has the same limit.
MAX_FRAME_BYTES = 36 * 1024


def paths(pattern: str) -> list[str]:
    return sorted(path.as_posix() for path in CSRC.glob(pattern))


# What cffi is told of: the core's types and functions, and then the rest
DECLARATIONS = [
    (GLUE / "types.cdef").as_posix(),
    (GLUE / "core.h").as_posix(),
    *(path for path in paths("**/*.cdef") if not path.endswith("/types.cdef")),
]


def compiler_flags() -> list[str]:
    """For GCC and Clang; setup.py has MSVC's.

    There are no instruction-set flags. The kernels name their own, so one binary suits any x86-64.
    """
    strict = []
    if os.environ.get("FASTCARDS_WERROR"):
        strict = ["-Wall", "-Wextra", "-Werror", "-Wvla", f"-Wframe-larger-than={MAX_FRAME_BYTES}"]
    if strict and FREE_THREADED:
        strict.remove("-Werror")  # There, cffi's own code defines a macro twice.
    return ["-std=c11", "-O3", "-g0", "-fvisibility=hidden", *strict]


def macros() -> list[tuple[str, str | None]]:
    """One wheel serves CPython 3.11 and later. Each free-threaded version needs its own."""
    defined: list[tuple[str, str | None]] = [("FC_RECORD_KERNELS", None)]
    if not FREE_THREADED:
        defined.append(("Py_LIMITED_API", "0x030B0000"))
    return defined


def fork_guards() -> str:
    """Macros that make cffi call each function of a list or generator as forks.h describes."""
    declared = "".join(Path(name).read_text() for name in DECLARATIONS)
    names = re.findall(r"(\w+)\([^()]*\bpy_(?:list|rng) \*", declared)
    guards = [f"#define {name}(...) BETWEEN_FORKS({name}(__VA_ARGS__))\n" for name in names]
    return '#include "csrc/glue/forks.h"\n' + "".join(guards)


glue_sources = [path for path in paths("**/glue/*.c") if not path.endswith("/shortcuts.c")]

ffi = FFI()
for declarations in DECLARATIONS:
    ffi.cdef(Path(declarations).read_text())
ffi.set_source(
    "fastcards._core.backend.native._cffi",
    # The glue is compiled with cffi's own code, so that it needs no headers for the games.
    "".join(f'#include "{path}"\n' for path in glue_sources) + fork_guards(),
    sources=[path for path in paths("**/*.c") if path not in glue_sources],
    depends=glue_sources + paths("**/*.h") + paths("**/*.cdef") + [API_HEADER],
    include_dirs=["."],
    define_macros=macros(),
    # From 3.15, cffi picks the free-threaded stable ABI, which hides the PyObject in our structs.
    py_limited_api=not FREE_THREADED,
    undef_macros=["Py_TARGET_ABI3T"],
    extra_compile_args=compiler_flags(),
)
