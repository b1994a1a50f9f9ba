"""Dask and joblib send work with cloudpickle, and pathos with dill. Each of the two copies the
code of whatever it cannot find by name, and a copy of ours is large, or fails to load."""

import inspect
import pickle

import cloudpickle
import dill
import joblib
import pytest
from compat.surface import evaluate, public_members, public_objects
from helpers import sample_expressions, script

import fastcards as fc

pytestmark = pytest.mark.once

each_pickler = pytest.mark.parametrize("pickler", [pickle, cloudpickle, dill])

# A name, with the calls that look it up, takes less than this. No function's code does.
MAX_REFERENCE_BYTES = 200


def is_written_by_python(cls, name):
    """Generic classes, dataclasses and named tuples are given methods that have no path."""
    is_named_tuple = issubclass(cls, tuple)
    return name in ("__class_getitem__", "__replace__") or (name == "__repr__" and is_named_tuple)


def public_callables():
    """The path of each public function, class, method and operator."""
    for path, value in public_objects().items():
        if callable(value):
            yield path
        if isinstance(value, type):
            for name in public_members(value):
                if not is_written_by_python(value, name) and inspect.isroutine(
                    getattr(value, name, None)
                ):
                    yield f"{path}.{name}"


@each_pickler
def test_every_function_class_and_method_goes_by_reference(pickler):
    for path in public_callables():
        saved = pickler.dumps(evaluate(path))
        assert len(saved) < MAX_REFERENCE_BYTES, path
        assert pickler.loads(saved) == evaluate(path), path


@each_pickler
def test_no_value_takes_code_with_it(pickler):
    constants = [path for path, value in public_objects().items() if not callable(value)]
    bound_methods = ["fc.Deck(rng=1).draw", "fc.Hand('As').choice", "fc.conditions.hand(0).shape"]
    for expression in [*sample_expressions(), *constants, *bound_methods]:
        value = evaluate(expression)
        saved = pickler.dumps(value)
        assert len(saved) < len(pickle.dumps(value)) + MAX_REFERENCE_BYTES, expression
        assert type(pickler.loads(saved)) is type(value), expression


@pytest.mark.parametrize("pickler", [cloudpickle, dill])
def test_the_twin_finds_the_same_methods(pickler, tmp_path):
    paths = [path for path in public_callables() if not path.startswith("fc.jit.")]
    (tmp_path / "saved").write_bytes(pickler.dumps({path: evaluate(path) for path in paths}))
    loader = """
        import pickle, sys, fastcards as fc
        for path, loaded in pickle.load(open(sys.argv[1], "rb")).items():
            assert loaded == eval(path), path
    """
    script(loader, tmp_path / "saved", env={"FASTCARDS_BACKEND": "python"})


def test_joblib_sends_values_and_methods_to_its_processes():
    hand = fc.Hand("As Kd")

    def calls():
        return [
            joblib.delayed(fc.Hand.from_mask)(hand.mask),
            joblib.delayed(fc.Deck.deal)(fc.Deck(rng=1), 5),
            joblib.delayed(fc.Deck.__len__)(fc.Deck()),
            joblib.delayed(lambda rng: hand.choice(rng))(fc.Rng(1)),
        ]

    assert joblib.Parallel(n_jobs=2)(calls()) == joblib.Parallel(n_jobs=1)(calls())
