"""Everything public is known by its public path, to pickle, `typing` and `help()`."""

import inspect
import io
import pickle
import pickletools
import pydoc
import re
import typing
from importlib import import_module

import pytest
from helpers import sample_expressions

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


@pytest.mark.parametrize("protocol", [2, pickle.HIGHEST_PROTOCOL])
def test_no_pickle_of_a_value_names_a_built_in(protocol):
    """So a restricted unpickler need not allow `getattr`, which would reach anything."""

    class OursAlone(pickle.Unpickler):
        def find_class(self, module, name):
            assert module not in ("builtins", "__builtin__"), name
            return super().find_class(module, name)

    for expression in sample_expressions():
        if not expression.startswith("fc.audit.shuffles"):  # Its report holds NumPy's arrays.
            value = eval(expression)
            loaded = OursAlone(io.BytesIO(pickle.dumps(value, protocol))).load()
            assert type(loaded) is type(value)


@pytest.mark.parametrize("cls", CLASSES)
def test_a_class_has_a_plain_public_module_and_readable_hints(cls):
    assert type(cls.__module__) is str
    assert cls.__module__ in [module.__name__ for module in MODULES]
    hints = typing.get_type_hints(cls)
    assert not [hint for hint in hints.values() if isinstance(hint, str | typing.ForwardRef)]


def test_the_hints_of_a_card():
    assert typing.get_type_hints(fc.Card)["rank"] is fc.Rank


@pytest.mark.parametrize("cls", [fc.Card, fc.Hand, fc.CardList, fc.Deck, fc.Shoe, fc.Rng])
def test_help_shows_no_private_names(cls):
    shown = pydoc.render_doc(cls, renderer=pydoc.plaintext)
    assert re.findall(r"fastcards\._\w+|^ \|  _[a-z]\w*", shown, re.MULTILINE) == []
