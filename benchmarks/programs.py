"""The programs that cases run: our C and C++, the examples, and Debian's `dealer`."""

import ctypes
import os
import runpy
import shutil
import subprocess
from functools import cache
from tempfile import TemporaryDirectory
from typing import Any

from pages import ROOT

__all__ = ["dealer_where", "example", "find", "inside_c", "std_shuffle"]


def find(program: str) -> str:
    """The program's path. One that is absent is reported as missing, as a library would be."""
    if path := shutil.which(program, path=os.environ["PATH"] + os.pathsep + "/usr/games"):
        return path
    raise ModuleNotFoundError(name=program)


def library(compiler: str, *arguments: object) -> ctypes.CDLL:
    """Compiles a shared library, and loads it."""
    with TemporaryDirectory() as folder:
        flags = ["-O3", "-fPIC", "-fno-semantic-interposition", "-shared", "-o", f"{folder}/a.so"]
        subprocess.run([find(compiler), *flags, *map(str, arguments)], cwd=ROOT, check=True)
        return ctypes.CDLL(f"{folder}/a.so")


@cache
def inside_c() -> ctypes.CDLL:
    core = [*ROOT.glob("csrc/*.c"), *ROOT.glob("csrc/lanes/*.c")]
    return library("cc", "-std=c11", "-Icsrc", "benchmarks/inside.c", *core)


def std_shuffle() -> ctypes.CDLL:
    return library("c++", "-march=native", "benchmarks/std_shuffle.cpp")


def example(name: str) -> dict[str, Any]:
    """The names that a program in examples/ defines."""
    return runpy.run_path(str(ROOT / f"examples/{name}.py"))


def dealer_where(condition: str, deals: int) -> None:
    action = 'action average "points" hcp(north)'
    script = f"generate 100000000\nproduce {deals}\ncondition {condition}\n{action}\n"
    done = subprocess.run([find("dealer"), "-s", "1"], input=script, text=True, capture_output=True)
    assert f"Produced {deals} hands" in done.stdout, done
