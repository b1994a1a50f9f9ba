"""Runs Python as a new install would: with cached bytecode, and no .pth files to slow its start."""

import io
import os
import subprocess
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

import cffi
import numpy

import fastcards

_FOLDER = TemporaryDirectory()
_BUILDER = venv.EnvBuilder(symlinks=os.name == "posix")
_BUILDER.create(_FOLDER.name)
_PYTHON = _BUILDER.ensure_directories(_FOLDER.name).env_exe

# Python runs no .pth file in the folders of PYTHONPATH.
_HOMES = [str(Path(package.__file__).parents[1]) for package in (fastcards, cffi, numpy)]
_ENVIRONMENT = os.environ | {
    "PYTHONPATH": os.pathsep.join(_HOMES),
    "PYTHONDONTWRITEBYTECODE": "",
    "PYTHONPYCACHEPREFIX": os.path.join(_FOLDER.name, "bytecode"),
}


def python(program: str, *arguments: str, text: str = "") -> None:
    """`text` is its standard input."""
    command = [_PYTHON, "-c", program, *arguments]
    subprocess.run(command, input=text.encode(), env=_ENVIRONMENT, capture_output=True, check=True)


def fastcards_command(*arguments: str, text: str = "") -> None:
    """Does what the installed `fastcards` script does."""
    python("from fastcards._cli import main; raise SystemExit(main())", *arguments, text=text)


def boards_as_pbn(count: int) -> str:
    """Input for the `boards` command."""
    deals = (fastcards.bridge.Deal(*fastcards.deal()) for _ in range(count))
    fastcards.bridge.write_pbn(file := io.StringIO(), deals)
    return file.getvalue()
