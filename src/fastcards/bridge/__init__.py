"""Bridge: measures of a hand, deals with named seats, and PBN and LIN files."""

from .._support.public import publish as _publish
from ._board import Board
from ._deal import Deal
from ._lin_files import read_lin, write_lin
from ._measures import losers, points, shape
from ._pbn_reader import read_pbn
from ._pbn_writer import write_pbn
from ._script.script import Script

__all__ = [
    "Board",
    "Deal",
    "Script",
    "losers",
    "points",
    "read_lin",
    "read_pbn",
    "shape",
    "write_lin",
    "write_pbn",
]

_publish(__name__, *(globals()[name] for name in __all__))
