"""Lists, decks and shoes. A statement that changes one leaves it as long as it was."""

from .records import (
    BUILT_IN,
    COLD,
    DEEP_COPY,
    ONE_STEP_COPY,
    PICKLED_STATE,
    PILE,
    PLAIN,
    PLAIN_TOOLS,
    SHUFFLE,
    TEXT,
    TOOLS,
    Setups,
    calls,
)

_DEAL = """
cards = fc.Deck(rng=1).deal(17)
cards, three, absent, card = cards[:13], cards[13:16], cards[16], cards[6]
text, row = " ".join(map(str, cards)), fc.bulk.shuffles(1, rng=1)[0]
items, few_items, many_items = list(range(52)), list(range(13)), list(range(10_000))
"""
SETUPS = Setups(
    ours=TOOLS
    + _DEAL
    + """
CardList, Deck, Shoe, rng = fc.CardList, fc.Deck, fc.Shoe, fc.Rng(1)
a, same, b, discards = CardList(cards), CardList(cards), CardList(three), CardList()
deck, unseeded, shoe = Deck(rng=1), Deck(), Shoe(rng=1)
shoe.deal(13)
deck_state, hearts = unseeded.to_state(), fc.HEARTS
key = lambda card: card.suit is hearts
""",
    plain=PLAIN_TOOLS
    + _DEAL
    + """
cards, three = [card.code for card in cards], [card.code for card in three]
absent, card, rng, table = absent.code, card.code, Random(1), Table()
a, same, b, discards = cards[:], cards[:], three[:], []
deck, unseeded, shoe, dealt, burned = shuffled(PACK), PACK[:], shuffled(PACK * 6), cards[:], [card]
deck_state = saved(deck, PACK)
key = lambda card: card >> 4 == 2
""",
)

LISTS = calls(
    SETUPS,
    BUILT_IN,
    ("CardList.__len__", "len(a)"),
    ("CardList.__len__", "not a"),
    ("CardList.__getitem__", "a[6]"),
    ("CardList.__getitem__", "a[-1]"),
    ("CardList.__getitem__", "a[3:8]"),
    ("CardList.__getitem__", "a[::-1]"),
    ("CardList.__setitem__", "a[6] = card"),
    ("CardList.__setitem__", "a[2], a[9] = a[9], a[2]"),
    ("CardList.__setitem__", "a[3:6] = b"),
    ("CardList.__setitem__", "a[::5] = three"),
    ("CardList.__delitem__", "a.append(card); del a[0]"),
    ("CardList.__delitem__ CardList.extend", "a.extend(b); del a[13:]"),
    ("CardList.__iadd__", "c = a; c += three; del c[-3:]"),
    ("CardList.__add__", "a + b"),
    ("CardList.__add__", "a + three"),
    ("CardList.__radd__", "card + a", "[card] + a"),
    ("CardList.__eq__", "a == same"),
    ("CardList.__ne__", "a != b"),
    ("CardList.__contains__", "card in a"),
    ("CardList.__contains__", "absent in a"),
    ("CardList.__iter__", "for _ in a: pass"),
    ("CardList.__iter__", "sorted(a)"),
    ("CardList.__reversed__", "for _ in reversed(a): pass"),
    ("CardList.count", "a.count(card)"),
    ("CardList.index", "a.index(card)"),
    ("CardList.append CardList.pop", "a.append(card); a.pop()"),
    ("CardList.insert CardList.pop", "a.insert(0, card); a.pop(0)"),
    ("CardList.remove", "a.append(absent); a.remove(absent)"),
    ("CardList.extend", "a.extend(reversed(b)); del a[13:]"),
    ("CardList.extend", "a.extend(card for card in b); del a[13:]"),
    ("CardList.clear", "a.clear(); a.extend(cards)"),
    ("CardList.reverse", "a.reverse()"),
    ("CardList.sort", "a[:] = same; a.sort()"),
    ("CardList.sort", "a[:] = same; a.sort(reverse=True)"),
    ("CardList.sort", "a[:] = same; a.sort(key=key)"),
    ("CardList.copy", "a.copy()"),
    ("CardList.__copy__", "copy(a)"),
    ("CardList.__repr__", "repr(a)"),
)

_JOINED = "' '.join([TEXT[card] for card in a])"
_SPLIT = "[CODE[word] for word in text.split()]"
OTHER_LIST_CALLS = [
    *calls(
        SETUPS,
        ONE_STEP_COPY,
        ("CardList", "CardList(cards)", "list(cards)"),
        ("CardList.__iter__", "list(a)"),
        ("CardList.__iter__", "x, y, z = b"),
    ),
    *calls(
        SETUPS,
        TEXT,
        ("CardList", "CardList(text)", _SPLIT),
        ("CardList.__str__", "str(a)", _JOINED),
        ("CardList.__format__", "f'{a}'", _JOINED),
    ),
    *calls(
        SETUPS,
        PLAIN,
        ("CardList", "CardList(cards, capacity=20, unique=True)", "len(set(cards)); list(cards)"),
        ("CardList.text", "a.text(20)", f"{_JOINED}[:20]"),
        (
            "CardList.extend_text",
            "a.clear(); a.extend_text(text)",
            f"a.clear(); a.extend({_SPLIT})",
        ),
        ("CardList.rank_counts", "a.rank_counts()", "rank_counts(a)"),
        ("CardList.count", "a.count(hearts)", "sum([card >> 4 == 2 for card in a])"),
        (
            "CardList.__and__ CardList.__rand__",
            "a & hearts",
            "[card for card in a if card >> 4 == 2]",
        ),
        (
            "CardList.from_codes",
            "CardList.from_codes(row)",
            "[TEXT[code] for code in row.tolist()]",
        ),
        ("Deck", "Deck(cards)", "shuffled(cards)"),
        ("Deck", "Deck(without=hearts)", "shuffled([card for card in PACK if card >> 4 != 2])"),
        ("CardList.codes", "a.codes()", "bytes(a)"),
        ("CardList.content_hash", "a.content_hash()", "hash(tuple(a))"),
        ("CardList.replace", "a.replace(6, card)", "old, a[6] = a[6], card"),
        ("CardList.truncate", "a.extend(b); a.truncate(13)", "a.extend(b); del a[13:]"),
        ("CardList.copy_from", "a.copy_from(same)", "a[:] = same"),
        ("CardList.fill", "a.fill()", "a[:] = PACK"),
        ("CardList.fill", "a.fill(70)", "a[:] = islice(cycle(PACK), 70)"),
        ("CardList.fill_shuffled", "a.fill_shuffled()", "a[:] = PACK; shuffle(a)"),
        ("CardList.shuffle", "a.shuffle()", "shuffle(a)"),
        ("CardList.pop_random", "a.append(a.pop_random())", "a.append(a.pop(randrange(len(a))))"),
        ("CardList.to_state", "unseeded.to_state()", "saved(unseeded, PACK)"),
        (
            "CardList.from_state Deck.from_state Shoe.from_state",
            "Deck.from_state(deck_state)",
            "restored(deck_state)",
        ),
    ),
]

FLAGS = calls(
    SETUPS,
    COLD,
    ("CardList.capacity", "a.capacity", "table.flags"),
    ("CardList.is_sorted", "a.is_sorted", "table.flags"),
    ("CardList.readonly", "a.readonly = a.readonly", "table.flags = table.flags"),
    ("CardList.unique", "a.unique = a.unique", "table.flags = table.flags"),
    ("CardList.set_flag", "a.set_flag(4)", "table.set_flag(4)"),
    ("CardList.clear_flag", "a.clear_flag(4)", "table.clear_flag(4)"),
    ("CardList.has_flag", "a.has_flag(4)", "table.has_flag(4)"),
)

DECKS = calls(
    SETUPS,
    PLAIN,
    ("Deck", "Deck()", "shuffled(PACK)"),
    (
        "Deck",
        "Deck(shuffled=False)",
        "[16 * suit + rank for suit in range(4) for rank in range(2, 15)]",
    ),
    ("Deck", "Deck(without=three)", "shuffled([card for card in PACK if card not in three])"),
    ("Deck.stacked Shoe.stacked", "Deck.stacked(cards)", "built = cards[::-1]; built[:]"),
    ("Deck.draw Deck.put_top", "deck.put_top(deck.draw())", "deck.append(deck.pop())"),
    (
        "Deck.deal Deck.put_bottom",
        "deck.put_bottom(deck.deal(5))",
        "d = deck[-5:]; del deck[-5:]; deck[:0] = d",
    ),
    (
        "Deck.deal_hands",
        "deck.fill(); deck.deal_hands(4, 13)",
        "deck[:] = PACK; [deck[seat::4] for seat in range(4)]; deck.clear()",
    ),
    ("Deck.peek", "deck.peek(3)", "deck[:-4:-1]"),
    ("Deck.cut", "deck.cut(20)", "deck[:] = deck[-20:] + deck[:-20]"),
    (
        "Deck.recycle",
        "discards.extend(deck.deal(9)); deck.recycle(discards)",
        "discards.extend(deck[-9:]); del deck[-9:]; "
        "shuffle(discards); deck[:0] = discards; discards.clear()",
    ),
    ("Deck.reset", "deck.reset()", "deck[:] = PACK; shuffle(deck)"),
    (
        "Deck.sealed",
        "deck.fill(); deck.sealed()()",
        "deck[:] = PACK; deque(reversed(deck)).popleft(); deck.clear()",
    ),
    (
        "Shoe.sealed",
        "shoe.fill(); shoe.sealed()()",
        "shoe[:] = PACK * 6; dealt.append(deque(reversed(shoe)).popleft()); shoe.clear()",
    ),
    ("Deck.fill", "deck.fill()", "deck[:] = PACK"),
    ("Deck.fill_shuffled", "deck.fill_shuffled()", "deck[:] = PACK; shuffle(deck)"),
    ("Deck.rng", "deck.rng", "table.flags"),
    ("Deck", "deck.copy()"),
    ("Shoe", "Shoe()", "shuffled(PACK * 6)"),
    ("Shoe", "shoe.put_top(shoe.draw())", "dealt.append(shoe.pop()); shoe.append(dealt.pop())"),
    ("Shoe.cut_card_reached", "shoe.cut_card_reached", "table.flags"),
    ("Shoe.dealt", "shoe.dealt", "dealt[:]"),
    ("Shoe.burned", "shoe.burned", "burned[:]"),
)

_ITEMS = "items = [f'item {number}' for number in range(100)]\nitem, discards = items[50], []\n"
PILES = calls(
    Setups(
        ours=TOOLS + _ITEMS + "Pile = fc.Pile; pile, same = Pile(items, rng=1), Pile(items, rng=1)",
        plain=PLAIN_TOOLS + _ITEMS + "pile, same, table = items[:], items[:], Table()",
    ),
    PILE,
    ("Pile", "Pile(items)", "shuffled(items)"),
    ("Pile.stacked", "Pile.stacked(items)", "built = items[::-1]; built[:]"),
    ("Pile.draw Pile.put_top", "pile.put_top(pile.draw())", "pile.append(pile.pop())"),
    (
        "Pile.deal Pile.put_bottom",
        "pile.put_bottom(pile.deal(5))",
        "d = pile[-5:]; del pile[-5:]; pile[:0] = d",
    ),
    (
        "Pile.deal_hands",
        "for hand in pile.deal_hands(4, 7): pile.put_top(hand)",
        "d = pile[:-29:-1]; del pile[-28:]\n"
        "for hand in [d[seat::4] for seat in range(4)]: pile.extend(hand[::-1])",
    ),
    ("Pile.append Pile.pop", "pile.append(pile.pop())"),
    ("Pile.insert", "pile.insert(-2, pile.pop())"),
    ("Pile.count", "pile.count(item)"),
    ("Pile.index", "pile.index(item)"),
    ("Pile.peek", "pile.peek(3)", "pile[:-4:-1]"),
    ("Pile.cut", "pile.cut(20)", "pile[:] = pile[-20:] + pile[:-20]"),
    (
        "Pile.pop_random",
        "pile.put_top(pile.pop_random())",
        "pile.append(pile.pop(randrange(len(pile))))",
    ),
    (
        "Pile.remove",
        "pile.remove(item); pile.put_top(item)",
        "pile.remove(item); pile.append(item)",
    ),
    (
        "Pile.recycle",
        "discards.extend(pile.deal(9)); pile.recycle(discards)",
        "discards.extend(pile[-9:]); del pile[-9:]; "
        "shuffle(discards); pile[:0] = discards; discards.clear()",
    ),
    ("Pile.reset", "pile.reset()", "pile[:] = items; shuffle(pile)"),
    ("Pile.shuffle", "pile.shuffle()", "shuffle(pile)"),
    ("Pile.rng", "pile.rng", "table.flags"),
    ("Pile.__len__", "len(pile)"),
    ("Pile.__getitem__", "pile[-1]"),
    ("Pile.__contains__", "item in pile"),
    ("Pile.__iter__", "for _ in pile: pass"),
    ("Pile.__reversed__", "for _ in reversed(pile): pass"),
    ("Pile.__eq__ Pile.__ne__", "pile == same"),
    ("Pile.copy", "pile.copy()"),
    ("Pile.__copy__", "copy(pile)"),
    ("Pile", "deepcopy(pile)", "deepcopy([pile, items])"),
    ("Pile", "loads(dumps(pile))", "loads(dumps([pile, items]))"),
)

COPIES = [
    *calls(
        SETUPS,
        DEEP_COPY,
        ("CardList.__deepcopy__", "deepcopy(a)"),
        ("Deck.__deepcopy__", "deepcopy(deck)"),
        ("Shoe", "deepcopy(shoe)"),
    ),
    *calls(
        SETUPS,
        PICKLED_STATE,
        ("CardList", "loads(dumps(a))", "loads(dumps(PACK))"),
        ("Deck", "loads(dumps(unseeded))", "loads(dumps(PACK))"),
        ("Deck", "loads(dumps(deck))", "loads(dumps(PACK))"),
        ("Shoe", "loads(dumps(shoe))", "loads(dumps(PACK))"),
    ),
]

SHUFFLES = calls(
    SETUPS,
    SHUFFLE,
    ("shuffle", "fc.shuffle(few_items)", "shuffle(few_items)"),
    ("shuffle", "fc.shuffle(items)", "shuffle(items)"),
    ("shuffle", "fc.shuffle(many_items)", "shuffle(many_items)"),
)

CALLS = [*LISTS, *OTHER_LIST_CALLS, *FLAGS, *DECKS, *PILES, *COPIES, *SHUFFLES]
