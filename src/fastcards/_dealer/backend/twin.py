"""Walks graphs and runs programs. This defines how a deal spends its random words."""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from struct import unpack
from typing import Any

from ..._core.backend.constants import ROWS_PER_GENERATOR, WORD_BITS
from ..._core.backend.records import RngState
from ..._core.backend.twin.dealing import deal_row
from ..._core.backend.twin.hands import masks_in
from ..._core.backend.twin.rng import ROW_WORDS, SPARE_WORDS, Key, Rows, chacha_blocks, state_of
from .frozen import CANDIDATE_KEYS, CANDIDATES_PER_ROW, DIE_BITS
from .records import Graph, Node, Program

_Evaluator = Callable[[Sequence[int]], list[Any]]

# Programs -----------------------------------------------------------------------------------------


def prepare_program(program: Program) -> _Evaluator:
    """The program in the form that `evaluate` and `search` take."""
    return program.make_evaluator()


def evaluate(program: _Evaluator, deals: Any, seats: int, out: "array[int]") -> None:
    """Fills `out` with a column for each of the program's results. A float is kept as its bits."""
    masks = masks_in(deals).tolist()
    rows = len(masks) // seats
    as_floats = memoryview(out).cast("B").cast("d")
    for row in range(rows):
        for column, value in enumerate(program(masks[row * seats : (row + 1) * seats])):
            if isinstance(value, float):
                as_floats[column * rows + row] = value
            else:
                out[column * rows + row] = value


def total(column: Iterable[int]) -> int:
    """The sum, which the caller knows to fit in 64 bits."""
    return sum(column)


def tally(column: Iterable[int], counts: "array[int]") -> None:
    """Adds 1 to `counts[value]` for each value, all of which the caller knows to be indexes."""
    for value in column:
        counts[value] += 1


# Searches -----------------------------------------------------------------------------------------


def prepare_graph(graph: Graph) -> Graph:
    """The graph in the form that `search` takes."""
    return graph


def search(
    graph: Graph,
    test: _Evaluator,
    reserved: Rows,
    rows: range,
    budget: int,
    out: Any,
    attempts: "array[int] | None" = None,
) -> Generator[None, None, int]:
    """Gives each of some reserved rows of `out` the first of its candidates that passes the test.

    Returns the first row that has none among its first `budget`, or else `rows.stop`. It yields now
    and then, so that the caller can stop. `attempts` gets the number that each row has tried.
    """
    masks, state = masks_in(out), state_of(reserved)
    for row in rows:
        for tried, hands in enumerate(candidates(graph, state, row), start=1):
            if all(test(hands)):
                break
            if tried == budget:
                return row
            yield
        masks[row * graph.seats : (row + 1) * graph.seats] = array("Q", hands)
        if attempts is not None:
            attempts[row] = tried
        yield
    return rows.stop


def candidates(graph: Graph, reserved: RngState, row: int) -> Iterator[list[int]]:
    """The endless candidates of one of the reserved rows."""
    (walk_key, *team_keys), first = _keys(reserved, row, 1 + len(graph.teams))
    for number in count(first):
        words = walk_key.row_words(ROW_WORDS, number)
        takes = _walk(graph, words, walk_key.row_words(SPARE_WORDS, number))
        if (held := _deal_pools(graph, takes, words)) is None:
            continue
        hands = [0] * graph.seats
        for team, cards, key in zip(graph.teams, held, team_keys, strict=True):
            if team.cards in team.sizes:
                hands[team.seats[team.sizes.index(team.cards)]] = cards
            elif team.seats:
                parted = deal_row(key, number, _single_cards(cards), team.sizes)
                for seat, hand in zip(team.seats, parted, strict=True):
                    hands[seat] = hand
        yield hands


def takes_of(graph: Graph, reserved: RngState, row: int, candidate: int) -> list[int]:
    """The walk of one candidate, for when the first 32 bits of a node's shares cannot decide it."""
    [key], first = _keys(reserved, row, 1)
    number = first + candidate
    return _walk(graph, key.row_words(ROW_WORDS, number), key.row_words(SPARE_WORDS, number))


def _keys(reserved: RngState, row: int, wanted: int) -> tuple[list[Key], int]:
    """The keys of a row's candidates, and the row that the first of them has under those keys."""
    upper_bits, place = divmod((reserved.row + row) % ROWS_PER_GENERATOR, CANDIDATES_PER_ROW)
    keys = _keys_of_rows(reserved.key, reserved.rounds, upper_bits, wanted)
    return keys, place * CANDIDATES_PER_ROW


@lru_cache(maxsize=1)
def _keys_of_rows(key: bytes, rounds: int, upper_bits: int, wanted: int) -> list[Key]:
    words = unpack("<8I", key)
    blocks = chacha_blocks(words, rounds, CANDIDATE_KEYS, range(wanted), [upper_bits] * wanted)
    return [Key(block[: len(words)], rounds) for block in blocks]


def _walk(graph: Graph, words: Iterator[int], spare_words: Iterator[int]) -> list[int]:
    """How many cards each step takes. A step with no choice at any of its nodes takes no word."""
    takes, place = [], 0
    for nodes, width in zip(graph.steps, graph.widths, strict=True):
        node = nodes[place]
        way = _way(node, next(words), spare_words) if width > 1 else 0
        takes.append(node.fewest + way)
        place = node.targets[way]
    return takes


def _way(node: Node, word: int, spare_words: Iterator[int]) -> int:
    """The words are the digits of a fraction of the node's deals. One nearly always decides."""
    deals = node.deals[-1]
    digits, bits = word, WORD_BITS
    while True:
        way = bisect_right(node.deals, digits * deals >> bits)
        if (digits + 1) * deals <= node.deals[way] << bits:
            return way
        digits, bits = digits << WORD_BITS | next(spare_words), bits + WORD_BITS


def _deal_pools(graph: Graph, takes: list[int], words: Iterator[int]) -> list[int] | None:
    """Each team's cards, or None if a die is biased. That is as likely for one deal as another."""
    held = [team.known for team in graph.teams]
    for pool in graph.pools:
        places = []
        for taker, step in zip(pool.takers, pool.steps, strict=True):
            places += [taker] * takes[step]
        places += [pool.rest] * (pool.cards.bit_count() - len(places))
        halves = (half for word in words for half in divmod(word, 2**DIE_BITS)[::-1])
        for card in _single_cards(pool.cards):
            die = 0
            if len(places) > 1:
                die, remainder = divmod(next(halves) * len(places), 2**DIE_BITS)
                if remainder < 2**DIE_BITS % len(places):
                    return None
            held[places.pop(die)] |= card
    return held


def _single_cards(cards: int) -> list[int]:
    return [1 << place for place in range(cards.bit_length()) if cards >> place & 1]
