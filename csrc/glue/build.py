"""Describes the extension module to cffi. Paths are relative to the project's root."""

import os
import sys
from pathlib import Path

from cffi import FFI

CSRC = Path("csrc")
GLUE = CSRC / "glue"

# cffi's `...` leaves a layout to the compiler.
TYPES = """
typedef ... py_rng;
typedef ... py_list;
typedef struct { uint32_t key[8]; int rounds; uint64_t row, drawn, spawned; ...; } fc_rng;

typedef struct {
    uint64_t all, pool; uint16_t first_way, ways; uint8_t seat, size, count, checked, last;
} fc_move;
typedef struct { ...; } fc_column;
typedef struct {
    uint64_t lacks; uint32_t least_points, most_points; uint8_t shapes[...];
} fc_check;
typedef struct {
    const fc_column *columns; const fc_move *moves; const fc_check *checks; const uint64_t *known;
    const uint16_t *subsets; int seats; uint64_t budget;
} fc_plan;
typedef struct { size_t row; uint64_t attempts, words; } fc_progress;
typedef struct { int players; uint64_t board, deck; } fc_table;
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
ffi.cdef(TYPES + (GLUE / "core.h").read_text() + (GLUE / "games.h").read_text())
ffi.set_source(
    "fastcards._backend.native._cffi",
    # The glue is compiled with cffi's own code, whose macros it changes.
    "".join(f'#include "{path}"\n' for path in glue_sources),
    sources=[path for path in paths("**/*.c") if path not in glue_sources],
    depends=glue_sources + paths("**/*.h"),
    include_dirs=["."],
    extra_compile_args=compiler_flags(),
)
