"""One suite for every backend: `make test` runs it once for each, through FASTCARDS_BACKEND."""

import os
import shlex
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import fastcards as fc
from fastcards._core.backend import shortcuts

os.environ.update(MPLBACKEND="agg", OPENBLAS_NUM_THREADS="1")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--without-once", action="store_true", help="leave out the tests marked once")
    parser.addoption("--claims", type=Path, help="a folder through which runs share out tests")


def pytest_report_header():
    return f"fastcards backend: {fc.backend()}, shortcuts {'on' if shortcuts.ENABLED else 'off'}"


def pytest_collection_modifyitems(config, items):
    unwanted = {
        "once": fc.backend() != fc.backends()[0] or config.getoption("without_once"),
        "native": fc.backend() == "python",
    }
    dropped = {item for item in items if any(unwanted.get(m.name) for m in item.iter_markers())}
    config.hook.pytest_deselected(items=list(dropped))
    items[:] = [item for item in items if item not in dropped]


@cache
def claim(marker):
    """Whether this process was the first to ask. Only one process can make a folder."""
    try:
        marker.mkdir(parents=True)
    except FileExistsError:
        return False
    return True


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item):
    """Of the runs with the same --claims, the first to reach a folder of tests runs all of it.

    That includes its subfolders: pytest keeps a folder set up if the next test is in it too.
    """
    claims = item.config.getoption("claims")
    if claims and not claim(claims / item.path.relative_to(Path(__file__).parent).parts[0]):
        return True  # which tells pytest that the test has been dealt with
    return None


@pytest.fixture(scope="session")
def twin():
    """A second copy of the whole package, on the pure-Python core."""
    from copies import package_on

    return package_on("python")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder, checks its status, and returns what it printed."""
    from fastcards._cli import main

    monkeypatch.chdir(tmp_path)

    def call(line, status=0):
        assert main(shlex.split(line)) == status
        out, err = capsys.readouterr()
        assert not (out if status == 2 else err)
        return out or err

    return call
