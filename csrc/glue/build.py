"""Describes the extension module to cffi. Paths are relative to the project's root."""

import os
import sys
from pathlib import Path

from cffi import FFI

CSRC = Path("csrc")
GLUE = CSRC / "glue"

# cffi's `...` leaves a layout to the compiler.
OPAQUE_TYPES = """
typedef ... py_rng;
typedef ... py_list;
typedef struct { uint32_t key[8]; int rounds; uint64_t row, drawn, spawned; ...; } fc_rng;
"""


def paths(pattern: str) -> list[str]:
    return sorted(path.as_posix() for path in CSRC.glob(pattern))


def compiler_flags() -> list[str]:
    """No instruction-set flags: the kernels name their own, so one binary runs on any x86-64."""
    if sys.platform == "win32":
        return ["/std:c11", "/O2"]
    strict = ["-Wall", "-Wextra", "-Werror"] if os.environ.get("FASTCARDS_WERROR") else []
    return ["-std=c11", "-O3", "-g0", "-fvisibility=hidden", *strict]


glue_sources = paths("glue/*.c")

ffi = FFI()
ffi.cdef(OPAQUE_TYPES + (GLUE / "core.h").read_text())
ffi.set_source(
    "fastcards._backend.native._cffi",
    # The glue is compiled with cffi's own code, whose macros it changes.
    "".join(f'#include "{path}"\n' for path in glue_sources),
    sources=[path for path in paths("**/*.c") if path not in glue_sources],
    depends=glue_sources + paths("**/*.h"),
    include_dirs=["."],
    extra_compile_args=compiler_flags(),
)
