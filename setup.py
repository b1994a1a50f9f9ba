"""Builds the C core, or the pure-Python package alone where there is no working compiler."""

import os
import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

MSVC_FLAGS = ["/std:c11", "/O2"]


class BuildCore(build_ext):
    """Suits the build to the compiler, which is not known when csrc/glue/build.py runs."""

    def build_extension(self, extension: Extension) -> None:
        is_x86_64 = self.plat_name == "win-amd64"
        if self.compiler.compiler_type == "msvc":
            extension.extra_compile_args = MSVC_FLAGS
            # MSVC cannot compile the vector kernels. Clang can, and takes its flags and its linker.
            if is_x86_64 and (clang := shutil.which("clang-cl")):
                if not self.compiler.initialized:
                    self.compiler.initialize(self.plat_name)
                self.compiler.cc = clang
        elif is_x86_64:
            # This is MinGW, for which Python's own headers do not always define it.
            extension.define_macros.append(("MS_WIN64", None))
        super().build_extension(extension)


def compiler_trouble() -> str | None:
    """Why an empty extension cannot be built, if so. An error in our own C is never excused."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        probe = Distribution({"ext_modules": [Extension("probe", [str(source)])]})
        probe.cmdclass["build_ext"] = BuildCore
        build = probe.get_command_obj("build_ext")
        build.build_lib = build.build_temp = folder
        try:
            probe.run_command("build_ext")
        except (BaseError, CCompilerError, OSError) as error:
            return str(error)
    return None


if os.environ.get("FASTCARDS_REQUIRE_C") or not (trouble := compiler_trouble()):
    free_threaded = sysconfig.get_config_var("Py_GIL_DISABLED")
    setup(
        cmdclass={"build_ext": BuildCore},
        cffi_modules=["csrc/glue/build.py:ffi"],
        options={} if free_threaded else {"bdist_wheel": {"py_limited_api": "cp311"}},
    )
else:
    print(f"fastcards: installing the pure-Python core alone: {trouble}", file=sys.stderr)
    setup()
