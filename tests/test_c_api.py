"""The table of C functions, as other people's extensions use it."""

import sys

import pytest
from helpers import ROOT, python

pytestmark = [pytest.mark.once, pytest.mark.native]


@pytest.mark.skipif(sys.platform == "win32", reason="the build uses a Unix compiler's flags")
@pytest.mark.slow
def test_extensions_in_c_and_cython_give_the_same_cards_as_python():
    assert "same cards" in python(ROOT / "tests/extensions/build_and_check.py").stdout
