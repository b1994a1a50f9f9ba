"""Re-deals of hidden hands, as a bot makes them."""

from .records import Entry, Race, Table

SUITS = "C, D, H, S = fc.Suit"
EARLY = f"{SUITS}; unseen = fc.deal([27], rng=1)[0]"
LATE = f"{SUITS}; unseen = fc.Hand('S:KJ4 H:AQ95 D:T873 C:Q762')"
CANASTA = f"{SUITS}; unseen = fc.Deck('two_jokers', packs=2, rng=1)"
VOID = "unseen, (9, 9, 9), (H, None, None)"

RACES = [
    Race(
        "One re-deal, set-up included",
        Entry("`random.shuffle` of 52", "shuffle(cards)", "cards = list(range(52))"),
        Entry("27 cards, one void", f"fc.redeal({VOID})", EARLY, goal=1),
        Entry(
            "15 cards, five voids",
            "fc.redeal(unseen, (5, 5, 5), ((C, S), (D, S), H))",
            LATE,
            goal=1,
        ),
        Entry("108 cards, two voids", "fc.redeal(unseen, (11, 11, 11), (H, S, None))", CANASTA),
        Entry(
            "27 cards, in bulk", f"fc.bulk.redeals(10_000, {VOID}, threads=1)", EARLY, jobs=10_000
        ),
    ),
]

TABLE = Table(
    name="redeals",
    title="Re-deals",
    method="Each deals three hands from the unseen cards.",
    races=RACES,
)
