"""The suite runs every case once a lap, so that a slow spell of the machine hits all alike."""

from typing import Any

import pytest

LAPS = 7
NOTES = pytest.StashKey[dict[str, dict[str, Any]]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--quick", action="store_true", help="only see that each benchmark runs")


def pytest_configure(config: pytest.Config) -> None:
    config.stash[NOTES] = {"missing": {}, "costs": {}}


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "lap" in metafunc.fixturenames:
        metafunc.parametrize("lap", range(1 if metafunc.config.option.quick else LAPS))


def pytest_collection_modifyitems(items: list[Any]) -> None:
    items.sort(key=lambda item: item.callspec.params.get("lap", LAPS))


@pytest.fixture
def notes(pytestconfig: pytest.Config) -> dict[str, dict[str, Any]]:
    """What goes into the results beside the timings."""
    return pytestconfig.stash[NOTES]


def pytest_benchmark_update_json(config: pytest.Config, output_json: dict[str, Any]) -> None:
    output_json.update(config.stash[NOTES])
