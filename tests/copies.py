"""Further copies of the package, so that one process can compare backends."""

import importlib.util
import os
import sys
from functools import cache
from unittest import mock

import fastcards
from fastcards._core.backend.native import _cffi


def package_on(backend, shortcuts=True):
    return _load(backend, bool(shortcuts))


@cache
def _load(backend, shortcuts):
    name = f"fastcards_on_{backend}" + ("" if shortcuts else "_without_shortcuts")
    spec = importlib.util.spec_from_file_location(name, fastcards.__file__)
    package = sys.modules[name] = importlib.util.module_from_spec(spec)
    sys.modules[f"{name}._core.backend.native._cffi"] = _cffi
    with mock.patch.dict(
        os.environ, FASTCARDS_BACKEND=backend, FASTCARDS_SHORTCUTS=str(int(shortcuts))
    ):
        spec.loader.exec_module(package)
    assert package.backend() == backend
    return package
