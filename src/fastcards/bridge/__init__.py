"""Bridge: measures of a hand, deals with named seats, and PBN files."""

from ._deal import Deal
from ._measures import losers, points, shape
from ._pbn import read_pbn, write_pbn

__all__ = ["Deal", "losers", "points", "read_pbn", "shape", "write_pbn"]

Deal.__module__ = __name__
