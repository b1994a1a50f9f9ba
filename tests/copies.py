"""Further copies of the package, so that one process can compare backends."""

import importlib.util
import os
import sys
from functools import cache
from unittest import mock

import fastcards
from fastcards._backend.native import _cffi


@cache
def package_on(backend):
    name = f"fastcards_on_{backend}"
    spec = importlib.util.spec_from_file_location(name, fastcards.__file__)
    package = sys.modules[name] = importlib.util.module_from_spec(spec)
    sys.modules[f"{name}._backend.native._cffi"] = _cffi
    with mock.patch.dict(os.environ, FASTCARDS_BACKEND=backend):
        spec.loader.exec_module(package)
    assert package.backend() == backend
    return package
