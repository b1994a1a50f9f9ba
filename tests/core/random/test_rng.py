import random

import numpy as np
import pytest
from helpers import assert_uniform, by_backend, script

import fastcards as fc


def first(seed):
    return fc.Rng(seed).below(2**64)


def test_seeds_repeat_and_differ():
    seeds = [0, 1, -1, 2**256, 2**256 + 1, " ", "0", b"0", "\ud800"]
    assert list(map(first, seeds)) == list(map(first, seeds))
    assert len({*map(first, [*seeds, None, None])}) == len(seeds) + 2
    assert first(np.int8(1)) == first(1)


@pytest.mark.parametrize("seed", ["", b"", False, True])
def test_what_was_hardly_meant_as_a_seed_is_refused(seed):
    for call in fc.Rng, lambda rng: fc.Deck(rng=rng), lambda rng: fc.deal(rng=rng):
        with pytest.raises(fc.CardsError, match="write None"):
            call(seed)


@pytest.mark.parametrize("make", [random.Random, np.random.default_rng, np.random.SeedSequence])
def test_other_generators_give_a_key(make):
    assert fc.deal(rng=make(1)) == fc.deal(rng=make(1)) != fc.deal(rng=make(2))


@pytest.mark.parametrize("make", [random.Random, np.random.default_rng])
def test_another_generator_moves_on_only_if_the_call_succeeds(make):
    source = make(1)
    for refused in (
        lambda: fc.deal((53,), rng=source),
        lambda: fc.bulk.shuffles(-1, rng=source),
        lambda: fc.CardList().pop_random(source),
        lambda: fc.CardList("As", readonly=True).shuffle(source),
        lambda: fc.CardList(capacity=3).fill_shuffled(rng=source),
        lambda: fc.Shoe(burn=999, rng=source),
    ):
        with pytest.raises(fc.CardsError):
            refused()
    assert fc.deal(rng=source) == fc.deal(rng=make(1)) != fc.deal(rng=source)


def test_cards_do_not_depend_on_the_hash_seed():
    program = "import fastcards as fc; print(fc.deal(rng='x'), set(fc.Deck(rng=b'y').deal(9)))"
    assert len({script(program, env={"PYTHONHASHSEED": seed}).stdout for seed in "12"}) == 1


def test_skip_reaches_any_row():
    walked, skipped = fc.Rng(1), fc.Rng(1)
    for _ in range(5):
        fc.deal(rng=walked)
    skipped.skip(5)
    assert fc.deal(rng=skipped) == fc.deal(rng=walked)


def test_single_draws_and_children_leave_the_rows_alone():
    rng = fc.Rng(1)
    rng.below(9), rng.spawn(2)
    assert fc.deal(rng=rng) == fc.deal(rng=1)


def test_children_are_independent_of_each_other_and_of_their_parent():
    parent = fc.Rng(1, rounds=12)
    family = [parent, *parent.spawn(1), *parent.spawn(1)]
    family += family[1].spawn(1)
    assert {rng.rounds for rng in family} == {12}
    joint = [sum(rng.below(3) * 3**i for i, rng in enumerate(family)) for _ in range(4000)]
    assert_uniform(joint, range(81))
    assert_uniform([child.below(8) for child in parent.spawn(by_backend(4000, 800))], range(8))


def test_below_is_even_where_modulo_is_not():
    rng = fc.Rng(1)
    assert_uniform([rng.below(3 * 2**30) % 3 for _ in range(3000)], range(3))
    assert_uniform([rng.below(3 * 2**62) // 2**62 for _ in range(3000)], range(3))


def test_repr_hides_the_key():
    assert repr(fc.Rng(1)) == repr(fc.Rng()) == "<Rng: ChaCha8 at row 0>"


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: fc.Rng(1.5), TypeError, "a seed is"),
        (lambda: fc.Rng(fc.Rng()), TypeError, "spawn"),
        (lambda: fc.Rng(rounds=10), ValueError, "8, 12 or 20"),
        (lambda: fc.Rng().below(0), ValueError, "at least 1"),
        (lambda: fc.Rng().below(2.0), TypeError, "integer"),
        (lambda: fc.Rng().skip(-1), ValueError, "rows"),
        (lambda: fc.Rng().spawn(10**9), ValueError, "1,000,000"),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=words):
        call()
