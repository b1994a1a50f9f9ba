"""Every public call, as every_call/ lists them."""

from every_call import CALLS
from every_call.records import Call

from .records import Entry, Race, Table


def race(call: Call) -> Race:
    return Race(
        call.job,
        Entry("the plain way", call.plain, call.setups.plain),
        Entry("the call", call.ours, call.setups.ours, goal=call.floor.speed),
    )


TABLE = Table(
    name="surface",
    title="Every call",
    method=(
        "Each call is timed beside the built-in that does the same, on ints, or else beside the"
        " plain-Python\nor NumPy way. `a`, `hand` and `cards` have 13"
        " cards, and an array has 50,000 deals unless its row says otherwise.\nOn 16 rows, the"
        " plain way is one operation of NumPy, `a & a`.\n"
        "[benchmarks/every_call/](../benchmarks/every_call) has the plain statements, and the"
        " calls that are left out, with the reasons."
    ),
    races=list(map(race, CALLS)),
)
