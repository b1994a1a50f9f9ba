"""Runs every benchmark once in each lap, so that a slow spell of the machine hits all alike."""

from collections.abc import Generator
from dataclasses import asdict, dataclass, field
from typing import Any

import pytest
from results import Memory, Wait

import fastcards as fc
from fastcards._core.backend import shortcuts

LAPS = 7


@dataclass
class Notes:
    """What goes into the results beside the timings of pytest-benchmark."""

    backend: str
    is_full_run: bool = False
    missing: list[tuple[str, str, str]] = field(default_factory=list)  # job, who, what it needs
    memory: list[Memory] = field(default_factory=list)
    waits: list[Wait] = field(default_factory=list)


NOTES = pytest.StashKey[Notes]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--quick", action="store_true", help="only see that each benchmark runs")


def pytest_configure(config: pytest.Config) -> None:
    config.stash[NOTES] = Notes(fc.backend())


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "lap" in metafunc.fixturenames:
        metafunc.parametrize("lap", range(1 if metafunc.config.option.quick else LAPS))


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(
    config: pytest.Config, items: list[Any]
) -> Generator[None, None, None]:
    """Puts back the yardsticks of the cases that `-k` chose, and orders everything by lap."""
    collected = list(items)
    yield
    chosen = set(items)
    case_of = {item: item.callspec.params.get("case") for item in collected}
    yardsticks = {case_of[item].yardstick for item in chosen if case_of[item]}
    chosen |= {item for item, case in case_of.items() if case and case.key in yardsticks}
    items[:] = [item for item in collected if item in chosen]
    items.sort(key=lambda item: item.callspec.params.get("lap", LAPS))
    has_every_lap = len(items) == len(collected) and not config.option.quick
    config.stash[NOTES].is_full_run = has_every_lap and shortcuts.ENABLED


@pytest.fixture
def notes(pytestconfig: pytest.Config) -> Notes:
    return pytestconfig.stash[NOTES]


def pytest_benchmark_update_json(config: pytest.Config, output_json: dict[str, Any]) -> None:
    output_json["notes"] = asdict(config.stash[NOTES])
