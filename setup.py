"""Builds the C core, or the pure-Python package alone where there is no working compiler."""

import os
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.errors import BaseError, CCompilerError


def compiler_trouble() -> str | None:
    """Why an empty extension cannot be built, if so. An error in our own C is never excused."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        probe = Distribution({"ext_modules": [Extension("probe", [str(source)])]})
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
        cffi_modules=["csrc/glue/build.py:ffi"],
        options={} if free_threaded else {"bdist_wheel": {"py_limited_api": "cp311"}},
    )
else:
    print(f"fastcards: installing the pure-Python core alone: {trouble}", file=sys.stderr)
    setup()
