"""Ctrl-C stops any number of threads, and no other error takes its place."""

import sys
import threading

import pytest
from helpers import CAPPED, script

import fastcards as fc
from fastcards._core.support import parallel

SLOW_ROW_NS = 10**9


@pytest.fixture
def two_cores(monkeypatch):
    monkeypatch.setattr(parallel, "usable_cores", lambda: 2)


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on time is Linux's")
def test_ctrl_c_stops_many_threads():
    program = """
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])  # The cap counts every core's time.
dealer = fc.Dealer([fc.Seat(points=10, shape="7222")] * 4, budget=10**8)

def interrupt(*_):
    allow_a_second()
    raise KeyboardInterrupt

signal.signal(signal.SIGALRM, interrupt)
for call in (
    lambda: fc.poker.equity(["TT+,AK,AQ"] * 7, trials=10**9, threads=64),
    lambda: fc.poker.equity(["TT+,AK,AQ"] * 7, trials=10**9, threads=2),
    lambda: dealer.deals(10**5, threads=1024),
    lambda: fc.bulk.shuffles(10**8, packs=1000, top=1, threads=1024),
):
    signal.setitimer(signal.ITIMER_PROF, 0)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        call()
    except KeyboardInterrupt:
        print("stopped")
"""
    assert script(CAPPED + program).stdout == "stopped\n" * 4


def test_no_more_threads_start_than_can_run(two_cores, monkeypatch):
    started, start = [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda self: started.append(start(self)))
    parallel.run(lambda *_: None, 100, SLOW_ROW_NS, threads=1024)
    assert len(started) == (0 if fc.backend() == "python" else 1)


@pytest.mark.native
def test_ctrl_c_comes_before_a_helper_s_earlier_error(two_cores):
    both_working, has_failed = threading.Barrier(2, timeout=60), threading.Event()

    def work(start, stop):
        if threading.current_thread() is not threading.main_thread():
            both_working.wait()
            has_failed.set()
            raise fc.BudgetError("too rare")
        both_working.wait()
        has_failed.wait()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        parallel.run(work, 2, SLOW_ROW_NS, threads=2)


@pytest.mark.native
def test_the_caller_does_the_work_if_no_thread_can_start(two_cores, monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    done = []
    monkeypatch.setattr(threading.Thread, "start", refuse)
    parallel.run(lambda start, _: done.append(start), 3, SLOW_ROW_NS, threads=2)
    assert done == [0, 1, 2]


@pytest.mark.native
def test_work_is_done_as_python_ends():
    program = """
        import atexit, fastcards as fc
        fc.bulk.deals(1)
        atexit.register(lambda: print(len(fc.bulk.deals(500_000, threads=2))))
    """
    assert script(program).stdout == "500000\n"
