"""Bridge: measures of a hand, deals and boards, their files, double dummy and scores."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from .._core.support.public import publish as _publish
from ._board import Board
from ._deal import Deal
from ._measures import losers, points, shape
from ._script.script import Script

if _TYPE_CHECKING:
    from ._contracts import imps, score
    from ._double_dummy import lead_tricks, par, trick_table, tricks
    from ._hand_records import write_html
    from ._lin.files import read_lin, write_lin
    from ._pbn.reader import read_pbn
    from ._pbn.writer import write_pbn

__all__ = [
    "Board",
    "Deal",
    "Script",
    "imps",
    "lead_tricks",
    "losers",
    "par",
    "points",
    "read_lin",
    "read_pbn",
    "score",
    "shape",
    "trick_table",
    "tricks",
    "write_html",
    "write_lin",
    "write_pbn",
]

_publish(__name__, *(globals().get(name) for name in __all__))

# These are loaded on first use, so that a script starts without them.
_HOMES = {
    **dict.fromkeys(["imps", "score"], "_contracts"),
    **dict.fromkeys(["lead_tricks", "par", "trick_table", "tricks"], "_double_dummy"),
    "write_html": "_hand_records",
    "read_lin": "_lin.files",
    "write_lin": "_lin.files",
    "read_pbn": "_pbn.reader",
    "write_pbn": "_pbn.writer",
    # These classes of results are not public, but pickles look for them here.
    **dict.fromkeys(["Par", "ParContract", "TrickTable", "TricksByStrain"], "_double_dummy"),
}

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = getattr(_import_module(f".{_HOMES[name]}", __name__), name)
        _publish(__name__, value)
        globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
