"""Arrays of 16, 256 and 50,000 deals, against NumPy and against the dealing of them."""

from .records import CONVERSION, FEW_ROWS, FEW_ROWS_DRAWN, MEASURE, Call, Floor, Setups, calls

_ARRAYS = """
bulk, bridge, generator = fc.bulk, fc.bridge, np.random.default_rng(1)
masks = bulk.deals(n, rng=1)
codes, hearts = bulk.to_codes(masks), fc.Points({fc.HEARTS: 1, "Qs": 13})
numbers = bulk.to_ints(codes, "eval7")
pack = np.frombuffer(fc.DeckType.STANDARD.cards.codes(), np.uint8)
number_of_code = np.zeros(64, np.int32)
number_of_code[pack] = range(52)
packs, one = np.tile(pack, (n, 1)), np.uint64(1)
card_of_each = bulk.shuffles(n, top=1, rng=2)
uneven = masks & masks[::-1]
padded = bulk.to_codes(uneven, pad=255)
treys = bulk.to_ints(codes, "treys")
code_of_treys = np.zeros(256, np.uint8)
code_of_treys[bulk.to_ints(pack, "treys") >> 8 & 255] = pack
bits, floats = np.empty((n, 4, 64), np.uint8), np.empty((n, 4, 64), np.float32)
hot, features = bulk.one_hot(masks[:, 0]), bulk.one_hot(masks[:, 0], scheme='eval7')
order, tricks = fc.Order(trump="s"), bulk.shuffles(n, top=4, rng=3)
holes, boards = bulk.deals(n, [2, 3], rng=4).T.copy()
sevens = bulk.deals(n, [7], rng=4)[:, 0]
values, north = fc.poker.evaluate_many(sevens), fc.conditions.hand(0)
strength, strong = north.points, north.points >= 15
dealer = fc.Dealer([fc.Seat(13)] * 4, where=strong)
from numpy_spades import choice
follow = lambda hands, following: following | hands * (following == 0)
bits_of = lambda masks: np.unpackbits(masks[..., None].view(np.uint8), -1, bitorder="little")
"""
_DEAL = "bulk.deals(n, threads=1)"
_PERMUTED = "generator.permuted(packs, axis=1)"

_MEASURES = [
    ("bridge.points", "bridge.points(masks)", _DEAL),
    ("bridge.points", "bridge.points(masks, (4.5, 3, 1.5, 0.75, 0.25))", _DEAL),
    ("bridge.points", "bridge.points(masks, range(13, 0, -1))", _DEAL),
    ("Points.total", "hearts.total(masks)", _DEAL),
    ("bridge.losers", "bridge.losers(masks)", _DEAL),
    ("bridge.shape", "bridge.shape(masks)", _DEAL),
    ("poker.evaluate_many", "fc.poker.evaluate_many(sevens)", _DEAL),
    ("poker.holding_many", "fc.poker.holding_many(holes, boards)", _DEAL),
    ("poker.categories", "fc.poker.categories(values)", _DEAL),
]
_CONVERSIONS = [
    ("bulk.count", "bulk.count(masks)", "np.bitwise_count(masks)"),
    ("bulk.count", "bulk.count(masks[:, 0])", "np.bitwise_count(masks[:, 0])"),
    ("bulk.count", "bulk.count(masks[:, :2])", "np.bitwise_count(masks[:, :2])"),
    ("bulk.contains", "bulk.contains(masks, 'As')", "masks & one << 62 != 0"),
    ("bulk.contains", "bulk.contains(masks, card_of_each)", "masks >> card_of_each & one != 0"),
    (
        "bulk.suit_lengths",
        "bulk.suit_lengths(masks)",
        "np.bitwise_count(masks.view(np.uint16))",
    ),
    ("bulk.one_hot", "bulk.one_hot(masks)", "bits_of(masks)"),
    ("bulk.one_hot", "bulk.one_hot(masks, scheme='openspiel')", "bits_of(masks)"),
    ("bulk.one_hot", "bulk.one_hot(masks, dtype=bool)", "bits_of(masks).view(bool)"),
    ("bulk.one_hot", "bulk.one_hot(masks, dtype='f4')", "bits_of(masks).astype('f4')"),
    (
        "bulk.one_hot",
        "bulk.one_hot(masks, scheme='pack', dtype='f4')",
        "bits_of(masks)[..., :52].astype('f4')",
    ),
    ("bulk.one_hot", "bulk.one_hot(masks, out=bits)", "bits[:] = bits_of(masks)"),
    (
        "bulk.one_hot",
        "bulk.one_hot(masks, dtype='f4', out=floats)",
        "floats[:] = bits_of(masks)",
    ),
    (
        "bulk.from_one_hot",
        "bulk.from_one_hot(hot)",
        "np.packbits(hot, -1, bitorder='little').view(np.uint64)",
    ),
    (
        "bulk.from_one_hot",
        "bulk.from_one_hot(features, scheme='eval7')",
        "features.astype(np.uint64) @ (one << pack)",
    ),
    (
        "bulk.to_codes",
        "bulk.to_codes(masks)",
        "bits_of(masks).nonzero()[-1].reshape(-1, 4, 13)",
    ),
    (
        "bulk.to_codes",
        "bulk.to_codes(uneven, pad=255)",
        "np.sort(bits_of(uneven) - 1 | np.arange(64, dtype='u1'))[..., :13]",
    ),
    ("bulk.from_codes", "bulk.from_codes(codes)", "(one << codes).sum(-1)"),
    ("bulk.from_codes", "bulk.from_codes(packs[:, :13])", "(one << packs[:, :13]).sum(-1)"),
    ("bulk.from_codes", "bulk.from_codes(padded, pad=255)", "(one << padded).sum(-1)"),
    ("bulk.to_ints", "bulk.to_ints(codes, 'eval7')", "number_of_code[codes]"),
    ("bulk.to_ints", "bulk.to_ints(codes, 'treys')", "number_of_code[codes]"),
    ("bulk.from_ints", "bulk.from_ints(treys, 'treys')", "code_of_treys[treys >> 8 & 255]"),
    ("bulk.from_ints", "bulk.from_ints(numbers, 'eval7')", "pack[numbers]"),
    ("bulk.bit", "bulk.bit(codes)", "one << codes"),
    (
        "Order.playable_many",
        "order.playable_many(masks, tricks)",
        "follow(masks, masks & np.uint64(0xFFFF) << (tricks & 48))",
    ),
    (
        "Order.winner_many",
        "order.winner_many(tricks)",
        "(tricks * ((tricks ^ tricks[:, :1] < 16) | (tricks >= 48))).argmax(-1)",
    ),
]
_DRAWS_AND_CONDITIONS = [
    ("bulk.choice", "bulk.choice(masks)", "choice(masks.ravel(), generator)"),
    ("bulk.shuffles", "bulk.shuffles(n, threads=1)", _PERMUTED),
    (
        "bulk.shuffles",
        "bulk.shuffles(n // 8, packs=8, threads=1)",
        "generator.permuted(packs.reshape(n // 8, -1), axis=1)",
    ),
    ("bulk.permutations", "bulk.permutations(n, 52, threads=1)", _PERMUTED),
    (
        "bulk.permutations",
        "bulk.permutations(n // 16, 832, threads=1)",
        "generator.permuted(packs.reshape(n // 16, -1), axis=1)",
    ),
    ("bulk.deals", _DEAL, _PERMUTED),
    (
        "bulk.redeals",
        "bulk.redeals(n, fc.DeckType.STANDARD.cards, [13] * 4, threads=1)",
        _PERMUTED,
    ),
    ("Dealer.deals", "dealer.deals(n, threads=1)", _PERMUTED),
    ("conditions.Condition.holds", "strong.holds(masks)", "bridge.points(masks[:, 0]) >= 15"),
    ("conditions.Measure.of", "strength.of(masks)", "bridge.points(masks[:, 0])"),
]


def _setups(n: int) -> Setups:
    setup = f"n = {n}{_ARRAYS}"
    return Setups(setup, setup)


def _against_numpy(n: int, label: str = "") -> list[Call]:
    return [
        *calls(_setups(n), MEASURE, *_MEASURES, label=label),
        *calls(_setups(n), CONVERSION, *_CONVERSIONS, *_DRAWS_AND_CONDITIONS, label=label),
    ]


def _on_few_rows(floor: Floor, rows: list[tuple[str, str, str]]) -> list[Call]:
    """So few rows time what a call spends before it starts."""
    beside_one_operation = [(names, ours, "sevens & sevens") for names, ours, _ in rows]
    return calls(_setups(16), floor, *beside_one_operation, label="16 rows")


CALLS = [
    *_against_numpy(50_000),
    *_against_numpy(256, "256 rows"),
    *_on_few_rows(FEW_ROWS, _MEASURES + _CONVERSIONS),
    *_on_few_rows(FEW_ROWS_DRAWN, _DRAWS_AND_CONDITIONS),
]
