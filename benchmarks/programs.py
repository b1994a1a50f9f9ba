"""The benchmarks' C and C++ programs, and Debian's `dealer`."""

import ctypes
import os
import shutil
import subprocess
from functools import cache
from tempfile import TemporaryDirectory

from pages import ROOT

TRANSFERS = """
generate 100000000
produce {}
condition shape(north, any 4333 + any 4432 + any 5332) and hcp(north) >= 15 and hcp(north) <= 17
    and spades(south) >= 5
action average "points" hcp(north)
"""


def find(program: str) -> str:
    if path := shutil.which(program, path=os.environ["PATH"] + os.pathsep + "/usr/games"):
        return path
    raise ModuleNotFoundError(name=program)


def library(compiler: str, *arguments: object) -> ctypes.CDLL:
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


def dealer(deals: int) -> None:
    script = TRANSFERS.format(deals)
    done = subprocess.run([find("dealer"), "-s", "1"], input=script, text=True, capture_output=True)
    assert f"Produced {deals} hands" in done.stdout, done
