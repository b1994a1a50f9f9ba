"""What is timed. Each statement runs with `fc` on its backend, after its setup."""

from collections.abc import Iterator
from typing import NamedTuple


class Case(NamedTuple):
    job: str
    who: str
    statement: str
    setup: str = ""
    per: int = 1  # how many of the job one statement does
    backend: str = ""  # by default the fastest
    against: tuple[str, str] | None = None  # the job and who of the yardstick
    goal: float = 0
    goal_on: str = ""  # the backend that the goal was set for, if not all


def race(job: str, *entries: Case, against: tuple[str, str] | None = None) -> list[Case]:
    """Entries for one job, each set against the first unless `against` names another."""
    yardstick = against or (job, entries[0].who)
    return [entry._replace(job=job, against=entry.against or yardstick) for entry in entries]


def by(who: str, statement: str, setup: str = "", **options: object) -> Case:
    return Case("", who, statement, setup)._replace(**options)


def ours(statement: str, setup: str = "", **options: object) -> Case:
    return by("fastcards", statement, setup, **options)


def fallback(statement: str, setup: str = "", **options: object) -> Case:
    return by("fastcards, python", statement, setup, backend="python", **options)


# Shuffle-and-pop or pop-random

PACKS = (1, 6, 8)
DEALERS = ("C core", "inside C", "fallback", "plain list")
WAYS = SHUFFLE_AND_POP, POP_RANDOM, ONE_DEAL = (
    "shuffle-and-pop",
    "pop-random",
    "shuffle and deal(k)",
)


def depths(packs: int) -> list[int]:
    return sorted({1, 2, 5, 13, 13 * packs, 26 * packs, 39 * packs, 52 * packs})


def central_job(packs: int, k: int, way: str) -> str:
    return f"{packs} packs, {k} cards, {way}"


def central() -> Iterator[Case]:
    for packs, k in ((n, depth) for n in PACKS for depth in depths(n)):
        shuffling, picking, dealing = (central_job(packs, k, way) for way in WAYS)
        mixed, fresh = (f"d = fc.Deck(packs={packs}, shuffled={on}, rng=1)" for on in (True, False))
        loop, plain = f"\nfor _ in range({k}): ", f"cards = list(range({52 * packs}))"
        for who, backend in ("C core", ""), ("fallback", "python"):
            yield Case(shuffling, who, f"d.reset(){loop}d.pop()", mixed, backend=backend)
            yield Case(picking, who, f"d.reset(){loop}d.pop_random()", fresh, backend=backend)
        yield Case(dealing, "C core", f"d.reset(); d.deal({k})", mixed)
        for job, name in (shuffling, "shuffle_and_pop"), (picking, "pop_random"):
            yield Case(job, "inside C", f"c.{name}(999, {packs}, {k})", "c = inside_c()", 999)
        yield Case(shuffling, "plain list", f"d = cards[:]; shuffle(d){loop}d.pop()", plain)
        yield Case(picking, "plain list", f"d = cards[:]{loop}d.pop(randrange(len(d)))", plain)


# Bulk

ROWS = 200_000
PERMUTED = ("Shuffle 52 cards", "NumPy permuted")


def permuted(cards: int, rows: int) -> Case:
    setup = f"g = np.random.default_rng(1); a = np.tile(np.arange({cards}), ({rows}, 1))"
    return by(PERMUTED[1], "g.permuted(a, axis=1, out=a)", setup, per=rows)


def bulk(call: str, rows: int = ROWS, threads: int = 1, **options: object) -> Case:
    call = "fc.bulk." + call.replace("(", f"({rows}, rng=rng, threads={threads or None}, ", 1)
    return ours(call[:-1] + ", out=out)", f"rng = fc.Rng(1); out = {call}", per=rows, **options)


def on_each_backend(call: str, **goals: float) -> Iterator[Case]:
    for name in "avx512", "avx2", "portable", "python":
        rows = 500 if name == "python" else ROWS
        case = bulk(call, rows, backend=name, goal=goals.get(name, 0))
        yield case._replace(who=f"fastcards, {name}")


SHUFFLES, DEALS = "shuffles(packs=1)", "deals(sizes=[13] * 4)"
BULK = [
    *race(
        PERMUTED[0],
        permuted(52, ROWS),
        by("std::shuffle", "c.shuffle_often(99_999)", "c = std_shuffle()", per=99_999),
        *on_each_backend(SHUFFLES, avx512=30, avx2=12, portable=4),
    ),
    *race(
        "Deal four hands",
        *on_each_backend(DEALS, avx512=50, avx2=20, portable=4),
        by(
            "endplay",
            "list(deals(produce=500))",
            "from endplay.dealer import generate_deals as deals",
            per=500,
        ),
        against=PERMUTED,
    ),
    *race("The top 7 cards", *on_each_backend("shuffles(top=7)", avx512=70), against=PERMUTED),
    *race(
        "Shuffle 8 packs", permuted(416, 20_000), *on_each_backend("shuffles(packs=8)", avx512=8)
    ),
]
SCALE = [
    case
    for name, call in (("shuffles", SHUFFLES), ("deals", DEALS))
    for case in race(
        f"4 million {name}",
        bulk(call, 4_000_000)._replace(who="one thread"),
        bulk(call, 4_000_000, threads=2, goal=1.7)._replace(who="two threads"),
        bulk(call, 4_000_000, threads=0)._replace(who="all cores"),
        bulk(call, 400_000)._replace(who="one thread, a tenth of the rows"),
    )
] + race(
    "`deck.shuffle()`, for each card",
    *(
        by(f"{52 * n:,} cards", "d.shuffle()", f"d = fc.Deck(packs={n})", per=52 * n)
        for n in (1, 10, 100, 1000)
    ),
)

# One call at a time

DECK, FRESH = "d = fc.Deck(rng=1)", "d = fc.Deck(shuffled=False, rng=1)"
LIST = "cards = list(range(52))"
DEAL_ALL = ("Reset, shuffle, take 52", "list, `random.shuffle`, pops")
CALLS = [
    *race(
        "Shuffle a deck",
        by("`random.shuffle`", "shuffle(cards)", LIST),
        ours("d.shuffle()", DECK, goal=25),
        by("fastcards, draw", "d.shuffle(method='draw')", DECK),
        by("fastcards, sort", "d.shuffle(method='sort')", DECK),
        fallback("d.shuffle()", DECK, goal=0.5),
        by("`fc.shuffle` of a list", "fc.shuffle(cards)", LIST),
        by("NumPy", "g.shuffle(a)", "g = np.random.default_rng(1); a = np.arange(52)"),
        *(
            by(peer, "d.shuffle()", f"import {peer}; d = {peer}.Deck()")
            for peer in ("eval7", "treys", "pkrbot", "pydealer")
        ),
    ),
    *race(
        DEAL_ALL[0],
        by(DEAL_ALL[1], "d = cards[:]; shuffle(d)\nfor _ in range(52): d.pop()", LIST),
        by("fastcards, `deal(52)`", "d.reset(); d.deal(52)", DECK, goal=6),
        by("fastcards, pops", "d.reset()\nfor _ in range(52): d.pop()", DECK, goal=1.8),
    ),
    *race(
        "Refill, take 5 at random",
        by(
            "list, `randrange`",
            "d = cards[:]\nfor n in range(52, 47, -1): d.pop(randrange(n))",
            LIST,
        ),
        by("fastcards, `reset()`", "d.reset()\nfor _ in range(5): d.pop_random()", FRESH, goal=1.5),
        by("fastcards, `fill()`", "d.fill()\nfor _ in range(5): d.pop_random()", FRESH, goal=1.5),
    ),
    *race(
        "Make a shuffled deck, take 5",
        by("treys", "Deck().draw(5)", "from treys import Deck"),
        by("eval7", "d = Deck(); d.shuffle(); d.deal(5)", "from eval7 import Deck"),
        by("list, `random.sample`", "sample(range(52), 5)"),
        ours("fc.Deck().deal(5)"),
    ),
    *race(
        "One bridge deal",
        by("list, `random.shuffle`", "shuffle(cards); [cards[i::4] for i in range(4)]", LIST),
        ours("fc.deal()"),
    ),
    *race(
        "Append and pop",
        by("list", "cards.append(7); cards.pop()", LIST),
        ours("d.append(card); d.pop()", DECK + "; card = d[0]"),
    ),
]

TWO_HANDS = "a, b = fc.deal((13, 13), rng=1); card = a[0]; b |= card"
HANDS = [
    case
    for operation in ("a | b", "a & b", "a - b", "a <= b", "card in a", "len(a)", "list(a)")
    for case in race(
        f"`{operation}`",
        by("frozenset", operation, TWO_HANDS + "; a, b = frozenset(a), frozenset(b)"),
        ours(operation, TWO_HANDS),
    )
]

# Games


def dealing(seats: str, deck: str = "'standard'", **options: object) -> Case:
    setup = f"S = fc.Seat; d = fc.Dealer([{seats}], {deck}); out = d.deals(50_000)"
    return ours("d.deals(50_000, threads=1, out=out)", setup, per=50_000, **options)


def exact_equity(job: str, players: list[str]) -> list[Case]:
    return race(
        job,
        by("pokerfast", f"equity({players}, threads=1)", "from pokerfast.equity import equity"),
        ours(f"fc.poker.equity({players}, threads=1)", goal=2),
    )


SEVENS = "masks = fc.bulk.deals(200_000, [7], rng=1)[:, 0]"
SOME_SEVENS = SEVENS + "; hands = [fc.Hand.from_mask(mask) for mask in masks[:5000]]"
GAMES = [
    *race(
        "North 15-17 balanced, South 5+ spades",
        by("Debian's `dealer`", "dealer(1000)", "dealer(1)", per=1000),
        dealing(
            "S(points=(15, 17), shape='balanced'), S(), S(lengths={'s': (5, 13)}), S()", goal=200
        ),
    ),
    *race(
        "25+ points and 7+ spades, against NumPy's row",
        dealing("S(points=(25, 37), lengths={'s': (7, 13)}), S(), S(), S()", goal=0.5),
        against=PERMUTED,
    ),
    *race(
        "Re-deal 27 cards with a void, against NumPy's row",
        dealing("S(9, lacks='h'), S(9), S(9)", "fc.DeckType.STANDARD.cards[6:33]", goal=5),
        against=PERMUTED,
    ),
    *race(
        "The value of seven cards",
        by(
            "pkrbot",
            "for hand in hands: evaluate(hand)",
            f"from pkrbot import Card, evaluate; {SOME_SEVENS}\n"
            "hands = [[Card(str(card)) for card in hand] for hand in hands]",
            per=5000,
        ),
        by(
            "`evaluate_many`",
            "fc.poker.evaluate_many(masks)",
            SEVENS,
            per=200_000,
            goal=40,
            goal_on="avx512",
        ),
        by("`evaluate`", "for hand in hands: fc.poker.evaluate(hand)", SOME_SEVENS, per=5000),
    ),
    *race(
        "A sampled trial, AhKh v QQ+",
        by(
            "eval7",
            "eval7.py_hand_vs_range_monte_carlo(hand, others, [], 200_000)",
            "import eval7; hand = [*map(eval7.Card, ['Ah', 'Kh'])]\n"
            "others = eval7.HandRange('QQ+')",
            per=200_000,
        ),
        ours(
            "fc.poker.equity(['AhKh', 'QQ+'], trials=10**6, threads=1)",
            per=10**6,
            goal=8,
            goal_on="avx512",
        ),
    ),
    *exact_equity("Exact, AhKh v QsQd", ["AhKh", "QsQd"]),
    *exact_equity("Exact, `QQ+,AKs` v `22+,A2s+,KQo`", ["QQ+,AKs", "22+,A2s+,KQo"]),
    *race(
        "Walk seven-card hands",
        by(
            "itertools",
            "for _ in combinations(range(27), 7): pass",
            "from itertools import combinations",
            per=888_030,
        ),
        ours(
            "for i in range(0, len(hands), 2**16): hands.masks(i, i + 2**16)",
            "hands = fc.combos.Combinations('standard', 7)",
            per=133_784_560,
            goal=15,
        ),
    ),
    *race(
        "A round of counted blackjack",
        by("list, `random.shuffle`", "play(9999, 1)", "from plain_blackjack import play", per=9999),
        ours("play(9999, 1)", "play = example('blackjack_counting')['play']", per=9999, goal=1),
    ),
]

TABLES = {"bulk": BULK, "scale": SCALE, "calls": CALLS, "hands": HANDS, "games": GAMES}
ALL = [*central(), *(case for table in TABLES.values() for case in table)]
