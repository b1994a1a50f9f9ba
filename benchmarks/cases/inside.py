"""One shuffle or one deal at a time, from a C program."""

from .records import Entry, Race, Table

CALLS = 9_999  # enough to hide the cost of the call from Python


def in_c(who: str, call: str, goal: float = 0) -> Entry:
    """The goals count on vectors, which make the next rows ahead."""
    goal_backend = "avx2" if goal else ""
    setup = "c = inside_c()"
    return Entry(who, f"c.{call}", setup, jobs=CALLS, goal=goal, goal_backend=goal_backend)


TABLE = Table(
    name="inside",
    title="One deck at a time in C",
    method=(
        "Each time is for one call in a loop, with one generator. `std::shuffle` uses"
        " `mt19937_64`.\nA call that repeats is served from rows made ahead; calls that take"
        " turns are not."
    ),
    races=[
        Race(
            "Shuffle or deal 52 cards in C",
            Entry("std::shuffle", f"c.shuffle_often({CALLS}, 52)", "c = std_shuffle()", jobs=CALLS),
            in_c("fc_shuffle", f"shuffle_often({CALLS}, 52)", goal=1.5),
            in_c("fc_deal, four hands", f"deal_four_hands_often({CALLS})", goal=1),
            in_c("both, taking turns", f"shuffle_and_deal_often({CALLS})"),
        ),
        Race("Shuffle six packs in C", in_c("fc_shuffle", f"shuffle_often({CALLS}, 6 * 52)")),
    ],
)
