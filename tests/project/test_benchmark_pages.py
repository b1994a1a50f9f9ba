"""Publishing a benchmark run. The times here are made up, and go into a copy of the manual."""

import shutil
import sys

import pytest
from helpers import ROOT

sys.path.append(str(ROOT / "benchmarks"))

import cases
from cases.records import Key
from headlines import headlines
from publish import publish
from report import report
from results import Memory, Results, Wait

pytestmark = pytest.mark.once

NOT_INSTALLED = Key("Shuffle 8 packs", "NumPy permuted")


def made_up_run(backend, ns):
    return Results(
        backend,
        machine=f"a machine with {backend}",
        is_full_run=True,
        times={case.key: ns for case in cases.ALL if case.key != NOT_INSTALLED},
        missing={NOT_INSTALLED: "numpy"},
        memory=[Memory("call()", 2000, 1000)],
        waits=[Wait("Waiting", ms=40, goal_ms=30)],
    )


def contents(root):
    return {path.name: path.read_bytes() for path in root.rglob("*") if path.is_file()}


@pytest.fixture
def root(tmp_path):
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    shutil.copy(ROOT / "README.md", tmp_path)
    return tmp_path


def test_a_run_rewrites_the_page_the_chart_and_the_readme(root):
    before = contents(root)
    publish(made_up_run("avx2", ns=456), root)
    after = contents(root)
    changed = {name for name in after if after[name] != before.get(name)}
    assert changed == {"measurements.md", "every-call.csv", "pop-or-shuffle.png", "README.md"}
    assert "13 tricks | 460 ns | 1× as fast as plain Python |" in after["README.md"].decode()
    assert after["every-call.csv"].count(b",456,456,1\n") == len(cases.surface.TABLE.races)

    page = after["measurements.md"].decode()
    printed = report(made_up_run("avx2", ns=456))
    for developers_word in ("Goal", "missing", "not run", "missed"):
        assert developers_word in printed
        assert developers_word not in page
    assert "| Job | avx512 | avx2 | portable | python | Others |" in page
    assert "| Shuffle 8 packs | 456 ns | 456 ns |" in page, "a job keeps its row without a peer"


def test_the_headlines_say_what_a_rate_leaves_out():
    run = made_up_run("avx2", ns=1000)
    job = cases.conditions.TRANSFER.job
    run.times[Key(job, "Debian's `dealer`")] = 101_000
    run.times[Key(job, "building the Dealer")] = 150_000_000
    run.times[Key("Shuffle a deck", "fastcards, taking turns")] = 2000
    run.times[Key("8 packs, 5 cards, pop-random", "shortcuts")] = 250
    run.times[Key("1 packs, 52 cards, shuffle and deal(k)", "fallback")] = 40_000
    loop = cases.loops.PLAYOUT.job
    times = {Key(loop, "plain Python"): 30, Key(loop, "fastcards"): 10}
    run.on_newer_pythons = [Results("avx2", "a machine", False, times, python="3.14")]

    text = headlines(run)
    assert "100× as fast as the `dealer` program, after 150 ms to get ready" in text
    assert "| Shuffle a deck | 2 µs | 2× as slow as `random.shuffle` |" in text
    assert "40× as fast as our pure Python" in text
    assert "eight packs | 1 µs | 4× as slow as taking each with `pop_random()`" in text

    printed = report(run)
    assert f"| {job} | 101 µs | 1 µs | 101× | 150 ms | 1,500 | 200×, **missed** |" in printed
    assert printed.count("On Python 3.14") == 1


def test_part_of_a_run_is_reported_but_not_published(root):
    times = {Key("`len(a)`", "frozenset"): 20, Key("`len(a)`", "fastcards"): 80}
    part = Results("avx2", "a machine", is_full_run=False, times=times)
    assert report(part).endswith("|  | fastcards | 80 ns | 0.25× | 0.7×, **missed** |")

    quick = made_up_run("avx2", ns=123)
    quick.is_full_run = False
    before = contents(root)
    for results in (part, quick):
        with pytest.raises(ValueError, match="only a full run"):
            publish(results, root)
    assert contents(root) == before


def test_each_case_has_its_own_name_and_a_yardstick():
    keys = [case.key for case in cases.ALL]
    assert len(set(keys)) == len(keys)
    assert {case.yardstick for case in cases.ALL} <= set(keys)
