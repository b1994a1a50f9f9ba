"""Work: the allowance of one exact count, which is the same on every machine."""

from .._support.errors import CannotCountError

MAX_WORK = 3_000_000
"""In units of about one addition to a table of counts."""


class Allowance:
    """What is left of the allowance."""

    def __init__(self) -> None:
        self._left = MAX_WORK

    def spend(self, units: int) -> None:
        self._left -= units
        if self._left < 0:
            raise CannotCountError(
                "cannot count these deals: the condition follows too many things at once, such as "
                "both the points and the shapes of several hands, and would pass the limit of "
                f"{MAX_WORK:,} units of work. Estimate it by sampling instead: deal without the "
                "condition, and take where.holds(deals).mean()"
            )
