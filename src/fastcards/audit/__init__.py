"""Statistical tests of any shuffle or deal, ours or yours."""

from importlib.util import find_spec as _find_spec

if not (_find_spec("numpy") and _find_spec("scipy")):
    raise ImportError("fastcards.audit needs NumPy and SciPy: install fastcards[audit]")

from .._core.support.public import publish as _publish
from ._deals import deals
from ._report import Finding, Report
from ._shuffles import shuffles

__all__ = ["Finding", "Report", "deals", "shuffles"]

_publish(__name__, *(globals()[name] for name in __all__))
