"""Decks and deals, one call at a time from Python."""

from .records import Entry, Race, Table

DECK = "d = fc.Deck(rng=1)"
TWO_DECKS = f"{DECK}; other = fc.Deck('one_joker', rng=d.rng)"
TAKING_TURNS = "fastcards, taking turns"
ORDERED_DECK = "d = fc.Deck(shuffled=False, rng=1)"
LIST = "cards = list(range(52))"
FOUR_SLICES = "cards[:13], cards[13:26], cards[26:39], cards[39:]"
POP_ALL = "for _ in range(52): d.pop()"
DRAW_ALL = "for _ in range(52): d.draw()"
POP_FIVE_AT_RANDOM = "for _ in range(5): d.pop_random()"


def shuffle_by(library: str) -> Entry:
    return Entry(library, "d.shuffle()", f"import {library}; d = {library}.Deck()")


RACES = [
    Race(
        "Shuffle a deck",
        Entry("`random.shuffle`", "shuffle(cards)", LIST),
        Entry("fastcards", "d.shuffle()", DECK, goal=25),
        Entry(TAKING_TURNS, "d.shuffle(); other.shuffle()", TWO_DECKS, jobs=2),
        Entry("fastcards, draw", "d.shuffle(method='draw')", DECK),
        Entry("fastcards, sort", "d.shuffle(method='sort')", DECK),
        Entry("fastcards, python", "d.shuffle()", DECK, backend="python", goal=0.5),
        Entry("`fc.shuffle` of a list", "fc.shuffle(cards)", LIST),
        Entry("NumPy", "g.shuffle(a)", "g = np.random.default_rng(1); a = np.arange(52)"),
        shuffle_by("eval7"),
        shuffle_by("treys"),
        shuffle_by("pkrbot"),
        shuffle_by("pydealer"),
    ),
    Race(
        "Reset, shuffle, take 52",
        Entry("list, `random.shuffle`, pops", f"d = cards[:]; shuffle(d)\n{POP_ALL}", LIST),
        Entry("fastcards, `deal(52)`", "d.reset(); d.deal(52)", DECK, goal=6),
        Entry("fastcards, pops", f"d.reset()\n{POP_ALL}", DECK, goal=1.8),
        Entry("fastcards, draws", f"d.reset()\n{DRAW_ALL}", DECK, goal=4.5),
    ),
    Race(
        "Refill, take 5 at random",
        Entry(
            "list, `randrange`",
            "d = cards[:]\nfor n in range(52, 47, -1): d.pop(randrange(n))",
            LIST,
        ),
        Entry("fastcards, `reset()`", f"d.reset()\n{POP_FIVE_AT_RANDOM}", ORDERED_DECK, goal=4),
        Entry("fastcards, `fill()`", f"d.fill()\n{POP_FIVE_AT_RANDOM}", ORDERED_DECK, goal=1.5),
    ),
    Race(
        "Make a shuffled deck, take 5",
        Entry("list, `random.sample`", "sample(cards, 5)", LIST),
        Entry("treys", "Deck().draw(5)", "from treys import Deck"),
        Entry("eval7", "d = Deck(); d.shuffle(); d.deal(5)", "from eval7 import Deck"),
        Entry("fastcards", "fc.Deck().deal(5)", goal=4),
    ),
    Race(
        "Reset 100 objects, take 7",
        Entry(
            "list, `random.shuffle`",
            "d = items[:]; shuffle(d); hand = d[-7:]; del d[-7:]",
            "items = list(range(100))",
        ),
        Entry(
            "fastcards, `Pile`", "d.reset(); d.deal(7)", "d = fc.Pile(range(100), rng=1)", goal=5
        ),
    ),
    Race(
        "One bridge deal",
        Entry("list, `random.shuffle`", f"shuffle(cards); {FOUR_SLICES}", LIST),
        Entry("fastcards", "fc.deal()", goal=15),
        Entry(TAKING_TURNS, "fc.deal(); fc.deal(deck='one_joker')", jobs=2),
    ),
    Race(
        "Append and pop",
        Entry("list", "cards.append(7); cards.pop()", LIST),
        Entry("fastcards", "d.append(card); d.pop()", f"{DECK}; card = d[0]", goal=0.35),
    ),
]

TABLE = Table(
    name="calls",
    title="One call at a time",
    method=(
        "Each time includes the cost of calling from Python. A shuffle or deal that repeats is"
        " served from rows made ahead.\nIn *taking turns*, decks of 52 and 53 cards alternate on"
        " one generator, so that none is."
    ),
    races=RACES,
)
