"""Double-dummy tricks, against the batch call of endplay that they rest on."""

from .records import Entry, Race, Table

DEALS = 48
ENDPLAY = f"""
from endplay.dds.solve import SolveMode, solve_all_boards
from endplay.types import Deal, Denom, Player
batches = np.split(fc.bulk.deals({DEALS}, rng=1), 2)
texts = [[fc.bridge.Deal.from_masks(row).to_pbn() for row in masks] for masks in batches]
boards = [[Deal(text, Player.west, Denom.nt) for text in batch] for batch in texts]
"""
THEIRS = "for deals in boards: solve_all_boards(deals, SolveMode.OptimalOne)"
OURS = "for masks in batches: fc.bridge.tricks(masks, 'S', 'NT')"

TABLE = Table(
    name="solver",
    title="Double dummy",
    method=(
        f"Both solve the same {DEALS} deals with DDS, on all cores. endplay's deals are made"
        " beforehand, while our time\nincludes checking and converting them. Two batches take"
        " turns, since DDS would reuse its search of a deal that repeats.\nOther deals can take"
        " two or three times as long, so trust the ratio."
    ),
    races=[
        Race(
            "South's tricks in notrump",
            Entry("endplay", THEIRS, ENDPLAY, jobs=DEALS),
            Entry("fastcards", OURS, ENDPLAY, jobs=DEALS, goal=0.91),
        )
    ],
)
