"""The central question: is it faster to shuffle and pop, or to pop at random?"""

from collections.abc import Iterator

from .records import Entry, Race, Table

PACKS = (1, 6, 8)

# Who deals
SHORTCUTS = "shortcuts"
PLAIN_CFFI = "plain cffi"
FALLBACK = "fallback"
PLAIN_LIST = "plain list"
INSIDE_C = "inside C"
FASTCARDS_DEALERS = (SHORTCUTS, PLAIN_CFFI, FALLBACK)
DEALERS = (*FASTCARDS_DEALERS, PLAIN_LIST, INSIDE_C)

# The ways to deal
SHUFFLE_AND_POP = "shuffle-and-pop"
POP_RANDOM = "pop-random"
ONE_DEAL = "shuffle and deal(k)"

DEALS_PER_C_CALL = 999  # enough to hide the cost of the call


def depths(packs: int) -> list[int]:
    """The numbers of cards dealt. Five are enough, because each time grows in a straight line."""
    return [1, 5, 13 * packs, 26 * packs, 52 * packs]


def job_name(packs: int, depth: int, way: str) -> str:
    return f"{packs} packs, {depth} cards, {way}"


def fastcards_entries(statement: str, setup: str) -> list[Entry]:
    return [
        Entry(SHORTCUTS, statement, setup),
        Entry(PLAIN_CFFI, statement, setup, shortcuts=False),
        Entry(FALLBACK, statement, setup, backend="python"),
    ]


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
        *fastcards_entries(pops, shuffled_deck),
        inside_c("shuffle_and_pop"),
        Entry(PLAIN_LIST, f"d = cards[:]; shuffle(d){for_each_card}d.pop()", plain_list),
    )
    random_pops = f"d.reset(){for_each_card}d.pop_random()"
    yield Race(
        job_name(packs, depth, POP_RANDOM),
        *fastcards_entries(random_pops, ordered_deck),
        inside_c("pop_random"),
        Entry(PLAIN_LIST, f"d = cards[:]{for_each_card}d.pop(randrange(len(d)))", plain_list),
    )
    yield Race(
        job_name(packs, depth, ONE_DEAL),
        *fastcards_entries(f"d.reset(); d.deal({depth})", shuffled_deck),
    )


TABLE = Table(
    name="central",
    title="Shuffle and pop, or pop at random?",
    method=(
        "Each time is for refilling the deck and then dealing. *Shortcuts* is fastcards as"
        " installed,\n*plain cffi* is the same with `FASTCARDS_SHORTCUTS=0`, and *fallback* is the"
        " pure-Python backend.\n*Plain list* uses `random`, and *inside C* is the same work in a C"
        " program. A crossover is the number\nof cards from which shuffling first is the faster"
        " way. It is interpolated between the numbers that\nwere measured."
    ),
    races=[race for packs in PACKS for depth in depths(packs) for race in races(packs, depth)],
)
