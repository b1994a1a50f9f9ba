"""fastcards.jit gives the wrapper's cards, in compiled code and out of it."""

import gc
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import python, script

import fastcards as fc

pytestmark = [pytest.mark.once, pytest.mark.native]

STANDARD = fc.Hand(fc.Deck()).mask


@pytest.fixture(scope="module")
def njit():
    """Imported here, so that the passes that leave out these tests do not load Numba."""
    import numba

    import fastcards.jit  # noqa: F401

    return numba.njit


@pytest.fixture(scope="module")
def compiled(njit):
    from fastcards import jit

    return SimpleNamespace(
        shuffle=njit(lambda codes, rng: jit.shuffle(codes, rng), nogil=True),
        below=njit(lambda n, rng: jit.below(n, rng=rng)),
        choice=njit(lambda mask, rng: jit.choice(mask, rng)),
        bit=njit(lambda code: jit.bit(code)),
        count=njit(lambda mask: jit.count(mask)),
        evaluate=njit(lambda mask: jit.evaluate(mask)),
        deal=njit(lambda deck, sizes, out, rng: jit.deal(deck, sizes, out, rng)),
    )


@pytest.fixture(params=["compiled", "plain"])
def jit(request, compiled):
    return compiled if request.param == "compiled" else fc.jit


def uint8(*items):
    return np.array(items, np.uint8)


def test_bit(jit):
    assert [int(jit.bit(code)) for code in range(64)] == [1 << code for code in range(64)]
    for code in (-1, 64):
        with pytest.raises(fc.BadValueError, match="from 0 to 63"):
            jit.bit(code)


def test_a_seed_gives_the_same_cards_and_the_rng_keeps_its_place(jit):
    ours, theirs = fc.Rng(1, rounds=12), fc.Rng(1, rounds=12)
    hands = np.zeros(2, np.uint64)
    for length in (0, 1, 5, 52, 52, 52, 65, 312):
        cards = fc.CardList(fc.Deck(packs=6, rng=length)[:length])
        codes = uint8(*cards.codes())
        cards.shuffle(rng=ours)
        jit.shuffle(codes, theirs)
        assert bytes(codes) == cards.codes()

        first, second = fc.deal([7, 13], rng=ours)
        jit.deal(STANDARD, uint8(7, 13), hands, theirs)
        assert list(hands) == [first.mask, second.mask]
        assert jit.choice(second.mask, theirs) == second.choice(ours).code
        assert jit.count(second.mask) == 13
        assert jit.evaluate(first.mask) == int(fc.poker.evaluate(first))
        for n in (1, 52, 2**32):
            assert jit.below(n, theirs) == ours.below(n)
        assert fc.deal(rng=ours) == fc.deal(rng=theirs)


def test_any_bytes_can_be_shuffled(jit):
    rng, twin_rng = fc.Rng(1), fc.Rng(1)
    for _ in range(100):  # enough for the generator to start working ahead
        codes, items = uint8(*range(204, 256)), list(range(204, 256))
        jit.shuffle(codes, rng)
        fc.shuffle(items, rng=twin_rng)
        assert list(codes) == items


def test_a_mask_may_use_its_top_bit(jit):
    assert jit.count(np.uint64(2**64 - 1)) == jit.count(-1) == 64


def test_wrong_sizes_and_bounds_are_errors_that_change_nothing(jit):
    rng, out = fc.Rng(1), np.zeros(2, np.uint64)
    before = rng.to_state()
    many = np.zeros(65, np.uint8), np.zeros(65, np.uint64)
    for call, error, cause in [
        (lambda: jit.shuffle(np.zeros(65_537, np.uint8), rng), fc.BadValueError, "65,536"),
        (lambda: jit.shuffle(uint8(1, 2, 3, 4)[::2], rng), fc.BadValueError, "side by side"),
        (lambda: jit.below(0, rng), fc.BadValueError, "from 1 to"),
        (lambda: jit.below(-1, rng), fc.BadValueError, "from 1 to"),
        (lambda: jit.below(2**32 + 1, rng), fc.BadValueError, "from 1 to"),
        (lambda: jit.choice(0, rng), fc.OutOfCardsError, "empty"),
        (lambda: jit.evaluate(STANDARD), fc.BadValueError, "five to seven"),
        (lambda: jit.evaluate(0b11111), fc.BadValueError, "standard deck"),
        (lambda: jit.deal(STANDARD, uint8(5), out, rng), fc.BadValueError, "one item for each"),
        (lambda: jit.deal(STANDARD, uint8(255, 2), out, rng), fc.OutOfCardsError, "more cards"),
        (lambda: jit.deal(STANDARD, *many, rng), fc.BadValueError, "64 hands"),
    ]:
        with pytest.raises(error, match=cause):
            call()
    assert rng.to_state() == before
    assert not out.any()


def test_wrong_types_are_errors(jit):
    from numba.core.errors import TypingError

    rng, read_only = fc.Rng(1), np.frombuffer(bytes(52), np.uint8)
    for call, cause in [
        (lambda: jit.shuffle(np.arange(52), rng), "codes must be a writable .* of uint8"),
        (lambda: jit.shuffle(np.zeros((2, 2), np.uint8), rng), "one-dimensional"),
        (lambda: jit.shuffle(read_only, rng), "writable"),
        (lambda: jit.deal(STANDARD, uint8(5), uint8(0), rng), "out must be .* of uint64"),
        (lambda: jit.below(5, 1), "rng must be a fastcards.Rng"),
        (lambda: jit.count(1.5), "mask must be an integer"),
    ]:
        with pytest.raises(fc.BadTypeError if jit is fc.jit else TypingError, match=cause):
            call()


def test_an_rng_that_was_never_initialized_is_refused(jit):
    with pytest.raises(TypeError, match="initialized"):
        jit.below(5, fc.Rng.__new__(fc.Rng))


def test_an_rng_comes_back_as_itself_and_is_not_leaked(njit):
    rng = fc.Rng(1)
    same = njit(lambda rng: rng)
    assert same(rng) is rng
    gc.collect()
    references = sys.getrefcount(rng)
    for _ in range(10):
        same(rng)
    assert sys.getrefcount(rng) == references


def test_compiled_code_keeps_an_rng_alive(njit):
    from fastcards import jit

    @njit
    def numbers(rng):
        while True:
            yield jit.below(1000, rng)

    stream, expected = numbers(fc.Rng(1)), fc.Rng(1)
    others = [fc.Rng(2) for _ in range(10)]  # These would take its memory if it had been freed.
    assert [next(stream) for _ in others] == [expected.below(1000) for _ in others]


def test_threads_without_the_gil_share_an_rng(njit):
    from fastcards import jit

    @njit(nogil=True)
    def total(rng, draws):
        return sum([jit.below(2**32, rng) for _ in range(draws)])

    expected, shared = total(fc.Rng(1), 2_000_000), fc.Rng(1)
    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(total, [shared] * 4, [500_000] * 4)) == expected


@pytest.mark.slow
def test_compiled_code_can_be_cached_between_processes(tmp_path):
    program = tmp_path / "cached.py"
    program.write_text(
        "import numba, fastcards as fc\n"
        "from fastcards import jit\n"
        "@numba.njit(cache=True)\n"
        "def draw(rng): return jit.below(1000, rng)\n"
        "print(draw(fc.Rng(1)), len(draw.stats.cache_hits))\n"
    )
    number = fc.Rng(1).below(1000)
    assert [python(program).stdout for _ in range(2)] == [f"{number} 0\n", f"{number} 1\n"]


def test_it_says_what_is_missing():
    no_core = script("from fastcards import jit", env={"FASTCARDS_BACKEND": "python"}, status=1)
    assert "needs the C core of fastcards, but FASTCARDS_BACKEND=python" in no_core.stderr
    no_numba = script("import sys; sys.modules['numba'] = None; import fastcards.jit", status=1)
    assert "install fastcards[numba]" in no_numba.stderr
