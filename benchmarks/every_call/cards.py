"""Cards, hands, orders, combinations and generators."""

from .records import (
    BUILT_IN,
    COLD,
    DEEP_COPY_OF_CARDS,
    HAND_TOTAL,
    ONE_STEP_COPY,
    PICKLE,
    PLAIN,
    PLAIN_TOOLS,
    TEXT,
    TOOLS,
    Setups,
    calls,
)

_DEAL = """
hand, other, rest = fc.deal((13, 13, 26), rng=1)
card, absent, five = hand[6], rest[6], hand[:5]
other |= card
cards, trick, text, mask = list(hand), list(rest[::7]), str(hand), hand.mask
"""
SETUPS = Setups(
    ours=TOOLS
    + _DEAL
    + """
same, suit, rank, low, high = fc.Hand(cards), fc.HEARTS, fc.Rank.TEN, fc.Card("2s"), fc.Card("9s")
Card, Hand, rng, kind = fc.Card, fc.Hand, fc.Rng(1), fc.DeckType.STANDARD
order, equal_order = fc.Order(trump=suit), fc.Order(trump=suit)
hands, equal_hands = fc.combos.Combinations(hand, 5), fc.combos.Combinations(hand, 5)
state, by_card, by_suit, by_hand = rng.to_state(), {card: 1}, {suit: 1}, {hand: 1}
bridge, clubs = fc.bridge, fc.CLUBS
values = {fc.Rank(rank): rank - 10 for rank in range(11, 15)}
points, equal_points, halves = fc.Points(values), fc.Points(values), fc.Points(values | {"T": 0.5})
""",
    plain=PLAIN_TOOLS
    + _DEAL
    + """
hand, other, rest, five = [frozenset(each.codes()) for each in (hand, other, rest, five)]
card, absent, suit, rank, low, high = card.code, absent.code, 2, 10, 50, 57
cards, trick = sorted(hand), [each.code for each in trick]
same, rng, table, record = frozenset(cards), Random(1), Table(), Card(card, rank, suit, "", "", 0)
order, equal_order = places_with_trumps(suit), places_with_trumps(suit)
hands, equal_hands = Choice(hand, 5), Choice(hand, 5)
state, by_card, by_suit, by_hand = rng.getstate(), {card: 1}, {suit: 1}, {hand: 1}
clubs, values = 0, {rank: rank - 10 for rank in range(11, 15)}
points, equal_points = tuple(range(64)), tuple(range(64))
""",
)

CARDS = calls(
    SETUPS,
    PLAIN,
    ("Card", "Card('Th')", "card_named('Th')"),
    ("Card", "Card(rank, suit)", "card_of(rank, suit)"),
    ("Card", "Card('T', 'h')", "card_spelt('T', 'h')"),
    ("Card.low_rank", "card.low_rank", "record.rank"),
    ("Rank.symbol Suit.symbol", "rank.symbol; suit.symbol", "text_of(card); text_of(card)"),
    ("Card.from_code", "Card.from_code(42)", "card_numbered(42)"),
    ("Card.from_int", "Card.from_int(42, 'eval7')", "card_numbered(42)"),
    ("Card.to_int", "card.to_int('eval7')", "number_of(card)"),
    (
        "Card.code Card.rank Card.suit",
        "card.code; card.rank; card.suit",
        "record.code; record.rank; record.suit",
    ),
    (
        "Card.name Card.color Card.is_joker",
        "card.name; card.color; card.is_joker",
        "record.name; record.color; record.is_joker",
    ),
    ("Card.__str__", "str(card)"),
    ("Card.__repr__", "repr(card)"),
    ("Card.__format__", "f'{card}'"),
    ("Card.__format__", "f'{card:symbol}'", "f'{text_of(card):s}'"),
    ("Card.__hash__", "by_card[card]"),
    ("Card.__eq__ Card.__ne__", "card == absent; card != absent"),
    ("Card.__lt__ Card.__le__ Card.__gt__ Card.__ge__", "sorted(trick)"),
    ("Card.__or__ Card.__ror__", "card | absent", "frozenset((card, absent))"),
    ("Rank.__format__", "f'{rank}'"),
    ("Rank.value Suit.value", "rank.value; suit.value", "table.flags; table.flags"),
    ("Suit.__hash__ DeckType.__hash__", "by_suit[suit]"),
    ("Suit.__lt__ Suit.__le__ Suit.__gt__ Suit.__ge__", "clubs < suit", "suit_of(card)"),
    ("Suit.__rmul__", "rank * suit", "card_of(rank, suit)"),
    ("Suit.__str__", "str(suit)"),
    ("Suit.mask", "suit.mask", "cards_in(suit)"),
    ("Rank.mask", "rank.mask", "cards_in(suit)"),
    ("DeckType.cards", "kind.cards", "frozenset(PACK)"),
    ("DeckType.packs", "kind.packs", "table.flags"),
)

SETS = calls(
    SETUPS,
    BUILT_IN,
    ("Hand", "Hand(cards)", "frozenset(cards)"),
    ("Hand.__or__ Hand.__ror__", "hand | other"),
    ("Hand.__and__ Hand.__rand__", "hand & other"),
    ("Hand.__sub__ Hand.__rsub__", "hand - other"),
    ("Hand.__xor__ Hand.__rxor__", "hand ^ other"),
    ("Hand.__sub__", "hand - card", "hand - {card}"),
    ("Hand.__sub__", "hand - {card}"),
    ("Hand.__and__", "hand & suit", "hand & IN_SUIT[suit]"),
    ("Hand.__and__", "hand & rank", "hand & IN_RANK[rank]"),
    ("Hand.__and__", "hand & [rank, suit]", "hand & (IN_RANK[rank] | IN_SUIT[suit])"),
    ("Hand.__or__", "hand | trick", "hand.union(trick)"),
    ("Hand.__le__ Hand.__ge__", "five <= hand"),
    ("Hand.__lt__ Hand.__gt__", "hand < other"),
    ("Hand.__eq__", "hand == same"),
    ("Hand.__ne__", "hand != other"),
    ("Hand.__hash__", "by_hand[hand]"),
    ("Hand.__contains__", "card in hand"),
    ("Hand.__len__", "len(hand)"),
    ("Hand.__bool__", "not hand"),
    ("Hand.__iter__", "for _ in hand: pass"),
    ("Hand.__iter__", "max(hand)"),
    ("Hand.__reversed__", "for _ in reversed(hand): pass", "for _ in reversed(cards): pass"),
    ("Hand.__getitem__", "hand[6]", "cards[6]"),
    ("Hand.__getitem__", "hand[3:8]", "cards[3:8]"),
    ("Hand.isdisjoint", "hand.isdisjoint(other)"),
    ("Hand.isdisjoint", "hand.isdisjoint(trick)"),
    ("Hand.__repr__", "repr(hand)"),
    ("Hand.__copy__", "copy(hand)"),
    ("Hand.__deepcopy__", "deepcopy(hand)"),
)

HANDS = [
    *calls(
        SETUPS,
        TEXT,
        ("Hand", "Hand(text)", "frozenset([CODE[word] for word in text.split()])"),
        ("Hand", "Hand('As Kd')", "frozenset([CODE[word] for word in 'As Kd'.split()])"),
        ("Hand.__str__", "str(hand)", "' '.join([TEXT[card] for card in cards])"),
        ("Hand.__format__", "f'{hand}'", "' '.join([TEXT[card] for card in cards])"),
    ),
    *calls(
        SETUPS,
        PLAIN,
        ("Hand.__format__", "f'{hand:symbol}'", "' '.join([TEXT[card] for card in cards])"),
        ("Hand.from_mask", "Hand.from_mask(mask)", "frozenset([c for c in PACK if mask >> c & 1])"),
        ("Hand.mask", "hand.mask", "table.flags"),
        ("Hand.span", "Hand.span(low, high)", "frozenset(range(low, high + 1))"),
        ("Hand.codes", "hand.codes()", "bytes(cards)"),
        ("Hand.suit_lengths", "hand.suit_lengths()", "lengths(hand)"),
        ("Hand.rank_counts", "hand.rank_counts()", "rank_counts(cards)"),
        ("Hand.compact", "hand.compact()", "compact(hand)"),
        ("Hand.choice", "hand.choice(rng)", "rng.choice(cards)"),
        ("Hand.sample", "hand.sample(5, rng)", "rng.sample(cards, 5)"),
        (
            "Hand.random_subset",
            "hand.random_subset(rng)",
            "[c for c in cards if rng.random() < 0.5]",
        ),
        ("bridge.points", "bridge.points(hand)", "sum([POINTS[card] for card in cards])"),
        ("bridge.score", "bridge.score('4S', 11)", "major_game_score(11)"),
        ("bridge.imps", "bridge.imps(-450)", "imps(-450)"),
        ("bridge.shape", "bridge.shape(hand)", "lengths(hand)"),
        ("bridge.losers", "bridge.losers(hand)", "losers(hand)"),
    ),
    *calls(SETUPS, ONE_STEP_COPY, ("Hand.__iter__", "list(hand)")),
    *calls(SETUPS, DEEP_COPY_OF_CARDS, ("Card.__deepcopy__", "deepcopy(cards)")),
    *calls(SETUPS, PLAIN, ("Card.__copy__", "copy(card)")),
    *calls(
        SETUPS,
        PICKLE,
        ("Hand", "loads(dumps(hand))", "loads(dumps(PACK))"),
        ("Card", "loads(dumps(card))", "loads(dumps(PACK))"),
    ),
]

ORDERS = calls(
    SETUPS,
    PLAIN,
    ("Order", "fc.Order(trump=suit)", "places_with_trumps(suit)"),
    ("Order.suit_of", "order.suit_of(card)", "suit_of(card)"),
    ("Order.cards_of", "order.cards_of(suit)", "cards_in(suit)"),
    ("Order.playable", "order.playable(hand, absent)", "hand & IN_SUIT[absent >> 4] or hand"),
    ("Order.winner", "order.winner(trick)", "winner(trick)"),
    ("Order.by_rank", "order.by_rank(card)", "place_of(card)"),
    ("Order.by_suit", "sorted(hand, key=order.by_suit)", "sorted(hand, key=order.get)"),
    ("Order.__eq__", "order == equal_order"),
    ("Order.__hash__", "hash(order)", "hash(hands)"),
)

_SUM = "sum([POINTS[card] for card in cards])"
POINTS = [
    *calls(SETUPS, HAND_TOTAL, ("Points.total", "points.total(hand)", _SUM)),
    *calls(
        SETUPS,
        PLAIN,
        ("Points", "fc.Points(values)", "{code: values.get(code & 15, 0) for code in PACK}"),
        ("Points.total", "points.total(cards)", _SUM),
        ("Points.total", "halves.total(hand)", _SUM),
        ("Points.__getitem__", "points[card]", "number_of(card)"),
        ("Points.table", "points.table", "cards_in(suit)"),
        ("Points.__eq__", "points == equal_points"),
        ("Points.__hash__", "hash(points)"),
    ),
]

_CLASS = "combos.Combinations"
COMBINATIONS = calls(
    SETUPS,
    PLAIN,
    (_CLASS, "fc.combos.Combinations(hand, 5)", "Choice(hand, 5)"),
    (f"{_CLASS}.__iter__", "for _ in hands: pass", "for _ in combinations(cards, 5): pass"),
    (
        f"{_CLASS}.__reversed__",
        "for _ in reversed(hands): pass",
        "for _ in reversed(list(combinations(cards, 5))): pass",
    ),
    (f"{_CLASS}.__len__", "len(hands)", "comb(len(cards), 5)"),
    (f"{_CLASS}.__getitem__", "hands[700]", "nth_combination(cards, 5, 700)"),
    (f"{_CLASS}.__getitem__", "hands[100:700]", "list(islice(combinations(cards, 5), 100, 700))"),
    (f"{_CLASS}.__contains__", "five in hands", "len(five) == 5 and five <= hand"),
    (f"{_CLASS}.count", "hands.count(five)", "int(len(five) == 5 and five <= hand)"),
    (f"{_CLASS}.index", "hands.index(five)", "index_of_combination(five)"),
    (f"{_CLASS}.random", "hands.random(rng)", "rng.sample(cards, 5)"),
    (f"{_CLASS}.masks", "hands.masks()", "np.array(list(combinations(cards, 5)))"),
    (f"{_CLASS}.cards", "hands.cards", "table.flags"),
    (f"{_CLASS}.k", "hands.k", "table.flags"),
    (f"{_CLASS}.__eq__", "hands == equal_hands"),
    (f"{_CLASS}.__hash__", "hash(hands)"),
)

GENERATORS = calls(
    SETUPS,
    PLAIN,
    ("Rng", "fc.Rng(1)", "Random(1)"),
    ("Rng", "fc.Rng()", "Random()"),
    ("Rng.below", "rng.below(52)", "rng.randrange(52)"),
    ("Rng.spawn", "rng.spawn(4)", "[Random(rng.getrandbits(256)) for _ in range(4)]"),
    ("Rng.to_state", "rng.to_state()", "rng.getstate()"),
    ("Rng.from_state", "fc.Rng.from_state(state)", "Random(0).setstate(state)"),
    ("Rng.__copy__", "copy(rng)"),
    ("Rng.__deepcopy__", "deepcopy(rng)"),
    ("deal", "fc.deal(rng=rng)", "d = shuffled(PACK); d[:13], d[13:26], d[26:39], d[39:]"),
    ("redeal", "fc.redeal(rest, [13, 13], rng=rng)", "d = shuffled(list(rest)); d[:13], d[13:]"),
)

GENERATORS += calls(
    SETUPS,
    COLD,
    ("Rng.below", "rng.below(10**30)", "rng.randrange(10**30)"),
    ("Rng.rounds", "rng.rounds", "table.flags"),
    ("Rng", "loads(dumps(rng))", "loads(dumps(PACK))"),
)

CALLS = [*CARDS, *SETS, *HANDS, *ORDERS, *POINTS, *COMBINATIONS, *GENERATORS]
