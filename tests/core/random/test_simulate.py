import os
from collections import Counter
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np
import pytest

import fastcards as fc

pytestmark = pytest.mark.once


def job(rng, count):
    """Sums of floats and of lists come out differently in another order."""
    tops = fc.bulk.shuffles(count, top=1, rng=rng)[:, 0]
    return float((1 / tops).sum()), [int(tops[0])], Counter(tops.tolist())


run = partial(fc.simulate, n=4_050, rng=1, chunk=100)


def test_the_answer_is_the_same_on_threads_and_processes():
    serial = run(job)
    assert (len(serial[1]), serial[2].total()) == (41, 4_050)
    assert len(set(serial[1])) > 20 and serial != run(job, rng=2)
    for pool in ThreadPoolExecutor(3), ProcessPoolExecutor(2, get_context("spawn")):
        with pool:
            assert run(job, executor=pool) == serial


@pytest.mark.filterwarnings("ignore")
@pytest.mark.slow
def test_the_answer_is_the_same_on_dask_with_a_worker_lost(tmp_path):
    from distributed import Client, LocalCluster

    def fatal_once(rng, count):
        result = job(rng, count)
        if result[1] == serial[1][20:21] and not (tmp_path / "lost").exists():
            (tmp_path / "lost").touch()
            os._exit(1)
        return result

    serial = run(job)
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as c,
    ):
        assert run(job, executor=c.get_executor()) == serial
        assert run(fatal_once, executor=c.get_executor()) == serial
        check_that_runs_share_nothing(c, tmp_path / "stake")
        # A lambda makes Dask use cloudpickle, for all that the lambda holds too.
        make, ace = fc.Hand.from_mask, fc.Hand("As")
        assert c.submit(lambda: make(ace.mask)).result() == ace
    assert (tmp_path / "lost").exists()


def check_that_runs_share_nothing(client, stake):
    def winnings(rng, count):
        return count * int(stake.read_text())

    # Holding Dask's futures keeps the first run's tasks alive, as a run in another thread would.
    held, submit = [], client.submit
    client.submit = lambda *arguments: held.append(submit(*arguments)) or held[-1]
    for amount in 1, 2:
        stake.write_text(str(amount))
        assert run(winnings, n=200, executor=client.get_executor()) == 200 * amount
    client.cancel(held[:2])
    assert [future.result() for future in held[2:]] == [(200, 100)] * 2


def test_ctrl_c_cancels_every_chunk_of_its_run():
    futures = []

    class Interrupted(Future):
        def result(self):
            raise KeyboardInterrupt

    class Never(Executor):
        def submit(self, *_):
            futures.append(Interrupted())
            return futures[-1]

    with pytest.raises(KeyboardInterrupt):
        run(job, n=300, executor=Never())
    assert [future.cancelled() for future in futures] == [True] * 3


def test_only_so_many_chunks_are_held_at_once():
    waiting, most = set(), []

    class Lazy(Future):
        def result(self):
            waiting.remove(self)
            return 1, 1

    class Never(Executor):
        def submit(self, *_):
            waiting.add(future := Lazy())
            most.append(len(waiting))
            return future

    assert fc.simulate(job, 2000, chunk=1, executor=Never()) == 2000
    assert max(most) == 256


def test_a_later_call_on_one_generator_gives_another_answer():
    rng = fc.Rng(1)
    assert run(job, rng=rng) == run(job) != run(job, rng=rng)


def test_how_results_add():
    assert run(lambda rng, count: Counter(loss=-count)) == {"loss": -4_050}
    assert run(lambda rng, count: np.array([count, 1])).tolist() == [4_050, 41]
    assert fc.simulate(lambda rng, count: count, 0) == 0


def test_progress(capsys):
    run(job, progress=True)
    assert "100%" in capsys.readouterr().err


def test_failures_reach_the_caller():
    with ThreadPoolExecutor(2) as pool, pytest.raises(ZeroDivisionError):
        run(lambda rng, count: 1 / (count - 50), executor=pool)
    with pytest.raises(TypeError, match="returned None"):
        run(lambda rng, count: None)
    with pytest.raises(TypeError, match="get_executor"):
        run(job, executor=4)
    with pytest.raises(ValueError, match="chunk"):
        run(job, chunk=0)


def add_up(*results):
    remaining = iter(results)
    return fc.simulate(lambda rng, count: next(remaining), len(results), chunk=1)


@pytest.mark.parametrize("nest", [lambda x: x, lambda x: (1, x), lambda x: {"a": (x,)}])
@pytest.mark.parametrize(
    ("later", "shape"),
    [
        (np.ones(1), "(1,)"),
        (np.ones(2), "(2,)"),
        (np.ones((3, 1)), "(3, 1)"),
        ([1], "(1,)"),
        (1, "()"),
    ],
)
def test_arrays_of_different_shapes_are_refused(nest, later, shape):
    with pytest.raises(fc.BadValueError) as caught:
        add_up(nest(np.ones(3)), nest(later))
    assert f"shape (3,), and then one of shape {shape}" in str(caught.value)


def test_arrays_add_to_zero_and_to_lists_of_their_shape():
    assert add_up(0, np.ones(2), [1, 2], 0).tolist() == [2, 3]
    assert add_up(np.float64(1), 2) == 3


@pytest.mark.parametrize(
    ("part", "total"),
    [
        (np.int8([65]), 260),
        (np.uint8(65), 260),
        (np.array([True]), 4),
        (np.float16([2**15]), 2**17),
    ],
)
def test_narrow_arrays_add_up_in_full(part, total):
    plain, nested = fc.simulate(lambda rng, count: (part, {"key": part}), 4, chunk=1)
    assert plain.item() == nested["key"].item() == total
