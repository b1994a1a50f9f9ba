"""Which compiler and flags a build takes. Windows' compilers are stood in for by mocks."""

import runpy
import sysconfig
from unittest import mock

import pytest
from helpers import ROOT

pytestmark = pytest.mark.once

GCC_FLAGS = ["-std=c11", "-O3"]


def build_with(compiler_type, platform, clang_cl=None):
    """The compiler and the extension, as setup.py leaves them for setuptools."""
    import setuptools
    from setuptools.command.build_ext import build_ext

    with (
        mock.patch.dict("os.environ", FASTCARDS_REQUIRE_C="1"),
        mock.patch("setuptools.setup") as setup,
        mock.patch("shutil.which", {"clang-cl": clang_cl}.get),
        mock.patch.object(build_ext, "build_extension") as build_extension,
    ):
        runpy.run_path(str(ROOT / "setup.py"))
        command = setup.call_args.kwargs["cmdclass"]["build_ext"](setuptools.Distribution())
        compiler = mock.Mock(compiler_type=compiler_type, initialized=False, cc="default")
        compiler.initialize.side_effect = lambda platform: setattr(compiler, "cc", "default")
        command.compiler, command.plat_name = compiler, platform
        command.build_extension(setuptools.Extension("core", [], extra_compile_args=GCC_FLAGS))
    [extension] = build_extension.call_args.args
    return compiler, extension


@pytest.mark.parametrize(
    ("platform", "clang_cl", "expected"),
    [
        ("win-amd64", "clang-cl.exe", "clang-cl.exe"),
        ("win-amd64", None, "default"),
        ("win32", "clang-cl.exe", "default"),
    ],
)
def test_msvc_gives_way_to_clang_where_that_has_kernels_to_build(platform, clang_cl, expected):
    compiler, extension = build_with("msvc", platform, clang_cl)
    assert compiler.cc == expected
    assert extension.extra_compile_args == ["/std:c11", "/O2"]


def test_mingw_gets_the_flags_of_gcc():
    _, extension = build_with("mingw32", "win-amd64")
    assert extension.extra_compile_args == GCC_FLAGS
    assert ("MS_WIN64", None) in extension.define_macros


def test_other_builds_are_left_as_they_are():
    _, extension = build_with("unix", "linux-x86_64")
    assert (extension.extra_compile_args, extension.define_macros) == (GCC_FLAGS, [])


@pytest.mark.parametrize("free_threaded", [False, True])
def test_only_a_build_with_a_gil_takes_a_stable_abi(monkeypatch, free_threaded):
    """On 3.15, cffi would otherwise pick one for a free-threaded build too."""
    import setuptools
    from cffi.setuptools_ext import cffi_modules

    monkeypatch.chdir(ROOT)
    monkeypatch.setitem(sysconfig.get_config_vars(), "Py_GIL_DISABLED", free_threaded)
    project = setuptools.Distribution()
    with mock.patch("sys.version_info", (3, 15)):
        cffi_modules(project, "cffi_modules", ["csrc/glue/build.py:ffi"])
    [extension] = project.ext_modules
    defined = dict(extension.define_macros).keys() - extension.undef_macros
    chosen = defined & {"Py_LIMITED_API", "Py_TARGET_ABI3T", "_CFFI_NO_LIMITED_API"}
    assert chosen == {"_CFFI_NO_LIMITED_API" if free_threaded else "Py_LIMITED_API"}
    assert extension.py_limited_api != free_threaded
