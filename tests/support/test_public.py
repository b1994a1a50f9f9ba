"""Everything public is known by its public path, to pickle and to `inspect`."""

import inspect
import pickle
import pickletools
from importlib import import_module

import pytest

import fastcards as fc

pytestmark = pytest.mark.once

# The twin's pass collects this file too, and there fastcards.jit refuses to load.
NAMES = [name for name in fc._MODULES if name != "jit" or fc.backend() != "python"]
MODULES = [fc, *(import_module(f"fastcards.{name}") for name in NAMES)]
PUBLIC = [getattr(module, name) for module in MODULES for name in module.__all__]
CLASSES = [value for value in PUBLIC if isinstance(value, type)]


def methods_of(cls):
    found = (getattr(cls, name) for name in dir(cls) if not name.startswith("_"))
    return [method for method in found if inspect.isfunction(inspect.unwrap(method))]


@pytest.mark.parametrize("protocol", [2, pickle.HIGHEST_PROTOCOL])
def test_no_pickle_names_a_private_module(protocol):
    for value in PUBLIC + [method for cls in CLASSES for method in methods_of(cls)]:
        saved = pickle.dumps(value, protocol)
        texts = [text for _, text, _ in pickletools.genops(saved) if isinstance(text, str)]
        assert not [text for text in texts if text.startswith("fastcards.") and "._" in text]
        assert pickle.loads(saved) == value


@pytest.mark.parametrize("cls", CLASSES)
def test_inspect_finds_the_source_of_each_class(cls):
    assert f"class {cls.__name__}" in inspect.getsource(cls)
    assert cls.__module__ in [module.__name__ for module in MODULES]
    assert "._" not in repr(cls)
