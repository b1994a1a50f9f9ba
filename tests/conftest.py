"""One suite for every backend: `make test` runs it once for each, through FASTCARDS_BACKEND."""

import os

import pytest
from hypothesis import HealthCheck, settings

import fastcards as fc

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


def pytest_report_header():
    return f"fastcards backend: {fc.backend()}"


def pytest_collection_modifyitems(config, items):
    unwanted = {"once": fc.backend() != fc.backends()[0], "native": fc.backend() == "python"}
    dropped = {item for item in items if any(unwanted.get(m.name) for m in item.iter_markers())}
    config.hook.pytest_deselected(items=list(dropped))
    items[:] = [item for item in items if item not in dropped]


@pytest.fixture(scope="session")
def twin():
    """A second copy of the whole package, on the pure-Python core."""
    from copies import package_on

    return package_on("python")
