import os
import re

import pytest
from helpers import DIGEST, ROOT, script

import fastcards as fc
from fastcards._core.backend.native.common import take_recorded_kernel

WITHOUT_CFFI = "import sys; sys.modules['cffi'] = sys.modules['_cffi_backend'] = None\n"


def test_the_extension_was_built():
    assert fc.backends()[-2:] == ["portable", "python"]


def test_the_backend_is_the_one_forced_or_else_the_fastest():
    assert fc.backend() == (os.environ.get("FASTCARDS_BACKEND") or fc.backends()[0])


KERNEL_CALLS = {
    "shuffles": lambda: fc.bulk.shuffles(99),
    "deals": lambda: fc.bulk.deals(99),
    "dealer": lambda: fc.Dealer([fc.Seat(5)]).deals(9),
    "totals": lambda: fc.bridge.points([fc.Hand("As")]),
    "poker values": lambda: fc.poker.evaluate_many([fc.Hand("As Ks Qs Js Ts")]),
    "exact equity": lambda: fc.poker.equity(["AhKh", "QsQd", "2c2d"], "3c 4d 9s"),
    "sampled equity": lambda: fc.poker.equity(["AhKh", "QsQd"], trials=9),
}


@pytest.mark.parametrize("name", KERNEL_CALLS)
def test_the_kernel_that_ran_belongs_to_the_active_backend(name):
    take_recorded_kernel()
    KERNEL_CALLS[name]()
    assert take_recorded_kernel() == (None if fc.backend() == "python" else fc.backend())


@pytest.mark.once
def test_an_unknown_backend_is_an_import_error():
    error = script("import fastcards", env={"FASTCARDS_BACKEND": "sse9"}, status=1).stderr
    assert "ImportError: FASTCARDS_BACKEND=sse9: there is no such backend" in error


@pytest.mark.once
def test_without_cffi_it_warns_once_and_deals_the_same_cards():
    program = WITHOUT_CFFI + "from fastcards._cli import main; main(['info'])"
    done = script(program, env={"FASTCARDS_BACKEND": ""})
    assert "backends: python\n" in done.stdout
    assert DIGEST in done.stdout
    assert len(re.findall("RuntimeWarning.*pure-Python.*_cffi_backend", done.stderr)) == 1


@pytest.mark.once
def test_without_cffi_a_forced_backend_neither_warns_nor_falls_back():
    program = WITHOUT_CFFI + "import fastcards"
    assert script(program, env={"FASTCARDS_BACKEND": "python"}).stderr == ""
    error = script(program, env={"FASTCARDS_BACKEND": "portable"}, status=1).stderr
    assert "the C extension cannot be loaded" in error


def test_import_and_single_deals_load_no_extra():
    script("""
        import sys, fastcards as fc
        fc.Deck().deal(5), fc.poker.equity(["AA", "random"], "2c 3d 4h 9s Ts", trials=9)
        fc.Dealer([fc.Seat(5)]).deal(), fc.bridge.points("As"), fc.combos.Combinations("As", 1)[0]
        assert not {"numpy", "scipy", "matplotlib", "numba", "tqdm"} & set(sys.modules)
    """)


@pytest.mark.once
@pytest.mark.parametrize(
    ("missing", "use", "extra"),
    [
        ("numpy", "fc.bulk", "numpy"),
        ("numpy", "fc.bridge.points([fc.Hand('As')])", "numpy"),
        ("scipy", "fc.audit", "audit"),
    ],
)
def test_a_missing_extra_is_named(missing, use, extra):
    program = f"import sys; sys.modules[{missing!r}] = None; import fastcards as fc; {use}"
    assert f"install fastcards[{extra}]" in script(program, status=1).stderr


@pytest.mark.once
def test_only_the_backend_package_touches_cffi():
    users = {
        path.parent.name if path.parent.name == "native" else path.stem.partition("_")[0]
        for path in (ROOT / "src").rglob("*.py")
        if re.search(r"\b(ffi|lib)\.[a-z]+[_(]", path.read_text("utf-8"))
    }
    assert users == {"native"}
