"""Checks the fastcards of this interpreter.

The argument is the core to expect: python, c, or vectors for a C core with its vector kernels.
"""

import sys
import sysconfig
import warnings
from importlib.metadata import files
from pathlib import Path

DIGEST = "9467f1aa684c9b0b"

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    import fastcards as fc
    from fastcards._cli.commands import digest

fallback = sys.argv[1] == "python"
assert Path(fc.__file__).is_relative_to(sysconfig.get_path("platlib")), fc.__file__
assert {"py.typed", "LICENSE"} <= {path.name for path in files("fastcards") or ()}
assert (fc.backend() == "python") == fallback, fc.backend()
assert ["pure-Python" in str(warning.message) for warning in caught] == [True] * fallback, caught
if sys.argv[1] == "vectors":
    from fastcards._core.backend.native.common import list_backends

    assert len(list_backends()) > 1, "the build has only the portable kernels"
assert digest() == DIGEST
print(f"{fc.backend()} on Python {sys.version.split()[0]}, digest {DIGEST}")
