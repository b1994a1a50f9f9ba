"""The central question: is it faster to shuffle and pop, or to pop at random?"""

from collections.abc import Iterator

from .records import Entry, Race, Table

PACKS = (1, 6, 8)

# Who deals
C_CORE = "C core"
INSIDE_C = "inside C"
FALLBACK = "fallback"
PLAIN_LIST = "plain list"
DEALERS = (C_CORE, INSIDE_C, FALLBACK, PLAIN_LIST)

# The ways to deal
SHUFFLE_AND_POP = "shuffle-and-pop"
POP_RANDOM = "pop-random"
ONE_DEAL = "shuffle and deal(k)"

DEALS_PER_C_CALL = 999  # enough to hide the cost of the call


def depths(packs: int) -> list[int]:
    """The numbers of cards dealt: a few, and then each quarter of the shoe."""
    return sorted({1, 2, 5, 13, 13 * packs, 26 * packs, 39 * packs, 52 * packs})


def job_name(packs: int, depth: int, way: str) -> str:
    return f"{packs} packs, {depth} cards, {way}"


def races(packs: int, depth: int) -> Iterator[Race]:
    """A race for each way of refilling the deck and dealing `depth` cards."""
    shuffled_deck = f"d = fc.Deck(packs={packs}, shuffled=True, rng=1)"
    ordered_deck = f"d = fc.Deck(packs={packs}, shuffled=False, rng=1)"
    plain_list = f"cards = list(range({52 * packs}))"
    for_each_card = f"\nfor _ in range({depth}): "

    def inside_c(function: str) -> Entry:
        statement = f"c.{function}({DEALS_PER_C_CALL}, {packs}, {depth})"
        return Entry(INSIDE_C, statement, "c = inside_c()", jobs=DEALS_PER_C_CALL)

    pops = f"d.reset(){for_each_card}d.pop()"
    yield Race(
        job_name(packs, depth, SHUFFLE_AND_POP),
        Entry(C_CORE, pops, shuffled_deck),
        inside_c("shuffle_and_pop"),
        Entry(FALLBACK, pops, shuffled_deck, backend="python"),
        Entry(PLAIN_LIST, f"d = cards[:]; shuffle(d){for_each_card}d.pop()", plain_list),
    )
    random_pops = f"d.reset(){for_each_card}d.pop_random()"
    yield Race(
        job_name(packs, depth, POP_RANDOM),
        Entry(C_CORE, random_pops, ordered_deck),
        inside_c("pop_random"),
        Entry(FALLBACK, random_pops, ordered_deck, backend="python"),
        Entry(PLAIN_LIST, f"d = cards[:]{for_each_card}d.pop(randrange(len(d)))", plain_list),
    )
    yield Race(
        job_name(packs, depth, ONE_DEAL),
        Entry(C_CORE, f"d.reset(); d.deal({depth})", shuffled_deck),
    )


TABLE = Table(
    name="central",
    title="Shuffle and pop, or pop at random?",
    method=(
        "Each time is for refilling the deck and then dealing. *C core* is fastcards called from"
        " Python,\n*inside C* is the same work in a C program, and *fallback* is the pure-Python"
        " backend. A crossover\nis the number of cards from which shuffling first is the faster"
        " way. It is interpolated between\nthe numbers that were measured."
    ),
    races=[race for packs in PACKS for depth in depths(packs) for race in races(packs, depth)],
)
