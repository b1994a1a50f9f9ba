"""Builds both extensions against this interpreter's fastcards, and compares them with Python.

It needs only Cython and a compiler, so `make check-dist` can run it beside the installed wheel.
"""

import os
import shlex
import subprocess
import sys
import sysconfig
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import fastcards as fc

HERE = Path(__file__).parent
REFUSED = -1


def build(source, folder, *flags):
    compiler = shlex.split(sysconfig.get_config_var("LDSHARED"))
    includes = [f"-I{fc.get_include()}", f"-I{sysconfig.get_path('include')}"]
    target = folder / f"{source.stem}.so"
    subprocess.run([*compiler, "-fPIC", *flags, *includes, source, "-o", target], check=True)


def check_same_cards(module):
    ours, theirs = fc.Rng(1), fc.Rng(1)
    cards = fc.CardList(fc.Deck(rng=2))
    codes = bytearray(cards.codes())
    for _ in range(3):
        played = module.play(theirs, codes, fc.Hand(cards).mask)
        cards.shuffle(rng=ours)
        first, second = fc.deal([7, 5], rng=ours)
        number, card = ours.below(1000), second.choice(ours)
        value = int(fc.poker.evaluate(first))
        assert played == (0, 0, first.mask, second.mask, number, card.code, 7, value)
        assert codes == cards.codes()
    assert ours.to_state() == theirs.to_state()


def check_refusals(module):
    rng = fc.Rng(1)
    shuffled, dealt, _, _, _, code, _, value = module.play(rng, bytearray(65_537), 0b1100)
    assert shuffled == dealt == code == value == REFUSED
    assert fc.deal(rng=rng) == fc.deal(rng=1)
    for wrong in (None, 1, fc.Deck(), fc.Rng.__new__(fc.Rng)):
        try:
            module.play(wrong, bytearray(1), 0)
        except TypeError as error:
            assert "fastcards.Rng" in str(error)
        else:
            raise AssertionError(f"{type(wrong)} was taken for an Rng")


def check_without_c_core(name, folder):
    env = os.environ | {"FASTCARDS_BACKEND": "python"}
    command = [sys.executable, "-c", f"import {name}"]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert "ImportError: compiled code needs the C core" in done.stderr, done.stderr


def main(folder):
    build(HERE / "in_c.c", folder, "-Wall", "-Wextra", "-Werror", "-DPy_LIMITED_API=0x030B0000")
    translated = folder / "in_cython.c"
    cython = [sys.executable, "-m", "cython", "-3", "-I", fc.get_include()]
    subprocess.run([*cython, HERE / "in_cython.pyx", "-o", translated], check=True)
    build(translated, folder)
    sys.path.insert(0, str(folder))
    for name in ("in_c", "in_cython"):
        check_same_cards(import_module(name))
        check_refusals(import_module(name))
        check_without_c_core(name, folder)
    print("C and Cython give the same cards as Python")


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(scratch))
