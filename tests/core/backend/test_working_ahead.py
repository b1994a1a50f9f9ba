"""Single calls make later rows ahead, in C. tests/c/test_core.c tries that much harder."""

import pytest

import fastcards as fc
from fastcards._core.backend.native.common import take_recorded_kernel

CALLS = {
    "shuffle": lambda rng: list(fc.Deck(rng=rng)),
    "shoe": lambda rng: list(fc.Deck(packs=6, rng=rng)),
    "deal": lambda rng: fc.deal(rng=rng),
    "below": lambda rng: [rng.below(52) for _ in range(5)],
    "playout": lambda rng: fc.Order().playout(fc.deal(rng=1), rng=rng),
}
ENOUGH_TO_WORK_AHEAD = 70


@pytest.mark.parametrize("name", CALLS)
def test_a_run_of_calls_gives_what_restored_generators_give(name):
    rng = fc.Rng(1)
    for _ in range(ENOUGH_TO_WORK_AHEAD):
        restored = fc.Rng.from_state(rng.to_state())
        assert CALLS[name](rng) == CALLS[name](restored)


@pytest.mark.parametrize("name", CALLS)
def test_single_calls_use_narrow_vectors_unless_the_backend_forbids_it(name):
    rng, kernels = fc.Rng(1), set()
    take_recorded_kernel()
    for _ in range(ENOUGH_TO_WORK_AHEAD):
        CALLS[name](rng)
        kernels.add(take_recorded_kernel())
    narrow = "avx2" if fc.backend() == "avx512" else fc.backend()
    assert kernels - {None, "portable"} == {narrow} - {"portable", "python"}


def test_generators_that_take_turns_keep_their_own_cards(twin):
    """They share one room for working ahead at first, and each gets its own part-way through."""

    def play(package):
        # The first two have the same key, and differ only in their places.
        rngs = [package.Rng(1), package.Rng(1), package.Rng(2), package.Rng(1, rounds=12)]
        rngs[1].skip(3)
        results = []
        for turn in (1, 40, 3, 40):
            for rng in rngs:
                results += [str(package.deal([5], rng=rng)[0]) for _ in range(turn)]
                results += [rng.below(1000) for _ in range(turn // 3)]
        return results

    assert play(fc) == play(twin)
