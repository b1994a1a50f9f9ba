"""The benchmark of the whole surface leaves no public call out without a reason."""

import sys
from fnmatch import fnmatchcase

import pytest
from helpers import ROOT

sys.path += [str(ROOT / "benchmarks"), str(ROOT / "tests/compat")]

import surface
from every_call import CALLS, EXEMPT

pytestmark = pytest.mark.once

TIMED = {name for call in CALLS for name in call.names}


def public_calls():
    """Each class, function, method, operator and attribute. What is inherited counts once."""
    api = surface.describe_api()
    for path, entry in api.items():
        owner, _, member = path.rpartition(".")
        bases = [*api.get(owner, entry).get("bases", [])]
        if entry["kind"] == "constant" or "fc.CardsError" in [path, *bases]:
            continue
        inherited = [getattr(surface.evaluate(base), member, None) for base in bases if base in api]
        if not inherited or surface.evaluate(path) not in inherited:
            yield path.removeprefix("fc.")


def test_each_public_call_is_timed_or_exempt():
    untimed = [name for name in public_calls() if name not in TIMED]
    assert [name for name in untimed if not any(fnmatchcase(name, each) for each in EXEMPT)] == []


def test_each_exemption_is_of_something_public():
    names = list(public_calls())
    assert [each for each in EXEMPT if not any(fnmatchcase(name, each) for name in names)] == []


def test_each_statement_makes_the_calls_that_it_claims():
    for call in CALLS:
        for name in call.names:
            owner, _, member = name.rpartition(".")
            assert not owner or member.startswith("__") or f".{member}" in call.ours, call.job


def test_each_job_has_a_name_of_its_own():
    assert len({call.job for call in CALLS}) == len(CALLS)
