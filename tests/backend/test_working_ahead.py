"""Single calls make later rows ahead, in C. tests/c/test_core.c tries that much harder."""

import pytest

import fastcards as fc
from fastcards._backend.native.common import take_recorded_kernel

CALLS = {
    "shuffle": lambda rng: list(fc.Deck(rng=rng)),
    "shoe": lambda rng: list(fc.Deck(packs=6, rng=rng)),
    "deal": lambda rng: fc.deal(rng=rng),
    "below": lambda rng: [rng.below(52) for _ in range(5)],
}
ENOUGH_TO_WORK_AHEAD = 70


@pytest.mark.parametrize("name", CALLS)
def test_a_run_of_calls_gives_what_restored_generators_give(name):
    rng = fc.Rng(1)
    for _ in range(ENOUGH_TO_WORK_AHEAD):
        restored = fc.Rng.from_state(rng.to_state())
        assert CALLS[name](rng) == CALLS[name](restored)


@pytest.mark.parametrize("name", CALLS)
def test_single_calls_use_vectors_unless_the_backend_forbids_it(name):
    rng, kernels = fc.Rng(1), set()
    take_recorded_kernel()
    for _ in range(ENOUGH_TO_WORK_AHEAD):
        CALLS[name](rng)
        kernels.add(take_recorded_kernel())
    used_vectors = bool(kernels - {None, "portable"})
    assert used_vectors == (fc.backend() not in ("portable", "python"))
