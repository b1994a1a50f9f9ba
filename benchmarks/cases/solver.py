"""Double-dummy tricks, against the batch call of endplay that they rest on."""

from .records import Entry, Race, Table

DEALS = 8
MASKS = f"masks = fc.bulk.deals({DEALS}, rng=1)"
ENDPLAY = f"""
{MASKS}
from endplay.dds.solve import SolveMode, solve_all_boards
from endplay.types import Deal, Denom, Player
deals = [Deal(fc.bridge.Deal.from_masks(row).to_pbn(), Player.west, Denom.nt) for row in masks]
"""

TABLE = Table(
    name="solver",
    title="Double dummy",
    method=(
        f"Both solve the same {DEALS} deals with DDS, on all cores. endplay's deals are made"
        " beforehand, while our time\nincludes checking and converting them."
    ),
    races=[
        Race(
            "South's tricks in notrump",
            Entry("endplay", "solve_all_boards(deals, SolveMode.OptimalOne)", ENDPLAY, jobs=DEALS),
            Entry(
                "fastcards", "fc.bridge.tricks(masks, 'S', 'NT')", ENDPLAY, jobs=DEALS, goal=0.91
            ),
        )
    ],
)
