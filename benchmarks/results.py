"""What one run of the benchmarks measured."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from cases.records import Case, Key


class Memory(NamedTuple):
    call: str
    result_bytes: int
    extra_bytes: int  # the peak beyond the result


class Wait(NamedTuple):
    name: str
    ms: float
    goal_ms: float


@dataclass
class Results:
    backend: str  # the active one, which names the instruction set
    machine: str
    is_full_run: bool  # every benchmark was tried, for every lap, with the shortcuts on
    times: dict[Key, float] = field(default_factory=dict)  # the best nanoseconds for one job
    missing: dict[Key, str] = field(default_factory=dict)  # what a case needed and did not find
    memory: list[Memory] = field(default_factory=list)
    waits: list[Wait] = field(default_factory=list)
    python: str = ""  # its version, such as 3.11
    on_newer_pythons: list["Results"] = field(default_factory=list)  # runs of some cases

    def speed(self, case: Case) -> float | None:
        """How many times as fast as its yardstick the case was, if both were timed."""
        if case.key in self.times and case.yardstick in self.times:
            return self.times[case.yardstick] / self.times[case.key]
        return None


def load(path: Path) -> Results:
    """Reads what `pytest benchmarks --benchmark-json` wrote, with the notes of conftest.py."""
    data = json.loads(path.read_text("utf-8"))
    notes, info = data["notes"], data["machine_info"]
    machine = (
        f"{info['cpu']['count']} cores of an {info['cpu']['brand_raw']} ({notes['backend']}),"
        f" {info['system']}, CPython {info['python_version']}, {info['python_compiler']}"
    )
    results = Results(notes["backend"], machine, notes["is_full_run"])
    results.python = info["python_version"].rpartition(".")[0]
    for lap in data["benchmarks"]:
        extra = lap["extra_info"]
        if "job" not in extra:
            continue  # from test_costs.py, whose figures are in the notes
        key = Key(extra["job"], extra["who"])
        ns = 1e9 * lap["stats"]["min"] / extra["jobs_per_round"]
        results.times[key] = min(ns, results.times.get(key, ns))
    for job, who, needed in notes["missing"]:
        results.missing[Key(job, who)] = needed
    results.memory = [Memory(*row) for row in notes["memory"]]
    best_waits: dict[str, Wait] = {}
    for wait in map(Wait._make, notes["waits"]):
        if wait.name not in best_waits or wait.ms < best_waits[wait.name].ms:
            best_waits[wait.name] = wait
    results.waits = list(best_waits.values())
    return results
