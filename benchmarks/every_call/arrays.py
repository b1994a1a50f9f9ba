"""Arrays of 50,000 deals, against NumPy and against the dealing of them."""

from .records import CONVERSION, MEASURE, Setups, calls

_ARRAYS = """
bulk, bridge, generator = fc.bulk, fc.bridge, np.random.default_rng(1)
masks = bulk.deals(50_000, rng=1)
codes = bulk.to_codes(masks)
numbers = bulk.to_ints(codes, "eval7")
pack = np.frombuffer(fc.DeckType.STANDARD.cards.codes(), np.uint8)
number_of_code = np.zeros(64, np.int32)
number_of_code[pack] = range(52)
packs, one = np.tile(pack, (50_000, 1)), np.uint64(1)
bits_of = lambda masks: np.unpackbits(masks[..., None].view(np.uint8), -1, bitorder="little")
"""
SETUPS = Setups(_ARRAYS, _ARRAYS)
_DEAL = "bulk.deals(50_000, threads=1)"
_PERMUTED = "generator.permuted(packs, axis=1)"

CALLS = [
    *calls(
        SETUPS,
        MEASURE,
        ("bridge.points", "bridge.points(masks)", _DEAL),
        ("bridge.losers", "bridge.losers(masks)", _DEAL),
        ("bridge.shape", "bridge.shape(masks)", _DEAL),
    ),
    *calls(
        SETUPS,
        CONVERSION,
        ("bulk.count", "bulk.count(masks)", "np.bitwise_count(masks)"),
        ("bulk.contains", "bulk.contains(masks, 'As')", "masks & one << 62 != 0"),
        (
            "bulk.suit_lengths",
            "bulk.suit_lengths(masks)",
            "np.bitwise_count(masks.view(np.uint16))",
        ),
        ("bulk.one_hot", "bulk.one_hot(masks)", "bits_of(masks)"),
        ("bulk.one_hot", "bulk.one_hot(masks, scheme='openspiel')", "bits_of(masks)"),
        (
            "bulk.to_codes",
            "bulk.to_codes(masks)",
            "bits_of(masks).nonzero()[-1].reshape(-1, 4, 13)",
        ),
        ("bulk.from_codes", "bulk.from_codes(codes)", "(one << codes).sum(-1)"),
        ("bulk.to_ints", "bulk.to_ints(codes, 'eval7')", "number_of_code[codes]"),
        ("bulk.from_ints", "bulk.from_ints(numbers, 'eval7')", "pack[numbers]"),
        ("bulk.shuffles", "bulk.shuffles(50_000, threads=1)", _PERMUTED),
        ("bulk.deals", _DEAL, _PERMUTED),
        (
            "bulk.redeals",
            "bulk.redeals(50_000, fc.DeckType.STANDARD.cards, [13] * 4, threads=1)",
            _PERMUTED,
        ),
    ),
]
