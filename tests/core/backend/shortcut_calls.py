"""Calls of every shortcut and slot, as source text that any copy of the package can run.

A template such as "{hand} | {operand}" is filled in from ARGUMENTS, whose entries may be templates
too. The names in them are those that SETUP defines.
"""

import re
from typing import NamedTuple

SETUP = """
from array import array
import numpy as np
import copy, operator, pickle, random
from fractions import Fraction

Card, Hand, CardList, Deck, Shoe, Rng = fc.Card, fc.Hand, fc.CardList, fc.Deck, fc.Shoe, fc.Rng
blackjack, poker, redeal = fc.blackjack, fc.poker, fc.redeal
CARDS = [Card.from_code(code) for code in range(64)]
ace, king, two = Card("As"), Card("Kd"), Card("2c")

class Index:
    def __index__(self): return 2
    def __repr__(self): return "Index()"

class PlainHand(Hand): pass
class OddHand(Hand):
    def codes(self): return super().codes()[::-1]
    def __len__(self): return 3
    def __ror__(self, other): return "reflected"
    def __sub__(self, other): return NotImplemented
    def __le__(self, other): return True
class OddList(CardList):
    def codes(self): return super().codes()[:2]
    def __len__(self): return 1
class OddDeck(Deck):
    def pop(self, index=0): return super().pop(index)
    def reset(self): super().reset(); self.reverse()
    def __iter__(self): return iter([ace])
class OddShoe(Shoe):
    dealt = (two,)
    def __len__(self): return 26
class OddValue(poker.Value):
    def __lt__(self, other): return True
class OddRng(Rng):
    def below(self, n): return 0
class Text(str):
    def split(self): return ["2c"]
class Backwards(list):
    def __iter__(self): return reversed(self)

inner, write, masks = fc._core.cards, fc._core.text.notation.write, array("Q", [6, 9])
code_of, mask_of = inner.card.code_of, inner.hand.mask_of
hand_of, hands_of = inner.hand.hand_of, inner.hand.hands_of
codes_of, cards_of = inner.collection.codes_of, inner.collection.cards_of

rng, odd_rng, foreign_rng = Rng(seed), OddRng(seed), random.Random(seed)
hand, other, seven = fc.deal([13, 13, 7], rng=rng)
pile, deck, shoe = CardList(hand), Deck(rng=rng), Shoe(2, rng=rng)
unseeded, short = Deck("euchre"), Shoe(1, 0.5, 2, rng=seed, deck=Hand("As Ks Qs Js Ts 9s"))
frozen, unique = CardList(hand, readonly=True), CardList(other, unique=True)
full, empty, long = CardList(seven, capacity=7), CardList(), Deck(packs=20, rng=rng)
frozen_deck, odd_list, odd_deck = Deck(rng=rng), OddList(hand), OddDeck(rng=odd_rng)
odd_shoe = OddShoe(1, rng=rng, deck='two_jokers')
frozen_deck.readonly = True
trumps = fc.Order(trump='s', high_trumps='JK Jc')
grand = fc.Order('789QKTA', high_trumps='Jc Js Jh Jd')
hearts = fc.Points({fc.HEARTS: 1, 'Qs': 13, 'Jd': -10})
tenths = fc.Points({card: card.code % 7 / 10 for card in CARDS})
value, other_value = poker.evaluate(seven), poker.evaluate(hand[:5])
six_and_up = Hand([card for card in CARDS if 6 <= card.code % 16 <= 14])
*holes, flop, turn, river = fc.deal([2, 2, 2, 4, 4, 3, 1, 1], six_and_up, rng)
"""

DECKS = ["deck", "shoe", "unseeded", "short", "long", "frozen_deck", "odd_deck", "odd_shoe"]
PILES = [*DECKS, "pile", "frozen", "unique", "full", "empty", "odd_list"]
GENERATORS = ["rng", "odd_rng"]


class Choices(NamedTuple):
    usual: list[str]
    odd: list[str]


SUITS = ["fc.CLUBS", "fc.DIAMONDS", "fc.HEARTS", "fc.SPADES"]
BIG_NUMBERS = ["64", "-65", "1024", "1025", "2**31", "2**32", "2**32 + 1", "2**64", "-2**63"]

ARGUMENTS = {
    "junk": Choices(["None", "1.0", "7", "'nonsense'", "b'As'", "[None]", "Ellipsis"], []),
    "card": Choices(
        ["CARDS[{code}]", "ace", "hand[0]", "other[-1]", "Card(1, {suit})"],
        ["'As'", "'JK'", "'as'", "'AsKd'", "''", "Text('As')", "{junk}"],
    ),
    "code": Choices([str(code) for code in range(64)], []),
    "suit": Choices(SUITS, []),
    "rank": Choices([f"fc.Rank({rank})" for rank in range(16)], []),
    "mask": Choices(
        ["0", "hand.mask", "1 << {code}", "2**64 - 2", "2**61 - 1", "0x0002000200020002"],
        ["2**64 - 1", "2**64", "-1", "True", "Index()", "{junk}"],
    ),
    "hand": Choices(
        [
            *["hand", "other", "seven", "Hand()", "Hand.from_mask(2**64 - 1)"],
            *["Hand.span(Card(1, fc.SPADES), ace)", "Hand.span(Card(2, fc.SPADES), ace)"],
            *["Hand([Card(1, {suit})])", "(hand & {suit})"],
        ],
        ["PlainHand(hand)", "OddHand(seven)", "PlainHand()"],
    ),
    "operand": Choices(
        ["{hand}", "{card}", "{suit}", "{rank}", "[{rank}, {suit}, {card}]", "({rank}, {rank})"],
        ["'As Kd'", "set(seven)", "[ace]", "[ace, {suit}, ace]", "{cards}", "{junk}"],
    ),
    "cards": Choices(
        ["{hand}", "[{card}, {card}]", "({card},)", "[]", "list(seven)", "{pile}", "hand[:5]"],
        [
            "{text}",
            "{text}",
            "ace",
            "set(seven)",
            "['As', king]",
            "[ace, ace]",
            "iter(seven)",
            "(card for card in [ace, {card}])",
            "map(Card, ['As', 'nonsense'])",
            "Backwards(seven)",
            "CARDS * 17",
            "{junk}",
        ],
    ),
    "text": Choices(
        ["'As Kd'", "str(seven)", "'AsKd2c'", "''", "'JK JR Ls Yc Zd'", "'As As'", "'As '"],
        ["' As'", "'As  Kd'", "'AsK'", "'A♠'", "'As\\0'", "'\\udc80'", "'Zs'", "'As ' * 1025"],
    ),
    "slice": Choices(
        ["slice({bound}, {bound})", "slice({bound}, {bound}, {step})", "slice(None, None, {step})"],
        ["slice({number}, {number}, {number})"],
    ),
    "bound": Choices(["None", "0", "1", "3", "7", "13", "70", "-1", "-3", "-14"], []),
    "step": Choices(["1", "2", "5", "-1", "-2", "2**40"], []),
    "scheme": Choices(["'eval7'", "'onejoker'"], ["'Treys'", "Text('eval7')", "{junk}"]),
    "spec": Choices(["''", "'symbol'", "'>5'", "'d'"], ["'>9name'", "'>' + '0' * 40 + '3'"]),
    "length": Choices(["0", "1", "2", "13", "52", "64", "65", "256", "257", "700"], []),
    "big": Choices(
        [
            "2**32 + 1",
            "2**63 + 1",
            "2**64",
            "2**64 + 1",
            "2**95 + 1",
            "2**96",
            "10**30",
            "2**127 + 1",
        ],
        ["2**128 - 1", "2**128", "2**128 + 1", "3**99", "-2**64", "-2**200"],
    ),
    "poker_cards": Choices(["seven", "hand[:5]", "list(seven)", "tuple(other[:6])"], ["{cards}"]),
    "player": Choices(
        ["holes[2]", "str(holes[2])", "list(holes[2])[::-1]", "'2h3h'"],
        ["holes[0]", "holes[3]", "'QQ'", "' 2h  3h'", "'2h 3h '", "'2h2h'", "'2h3'", "{cards}"],
    ),
    "board": Choices(
        ["flop", "flop | turn", "str(flop | turn | river)", "'4c5c2d'", "[*flop, *river]"],
        ["flop | holes[0]", "flop | holes[3]", "'4c5cJK'", "'4c 5c \\udc80'", "{junk}"],
    ),
    "dead": Choices(["''", "Hand()", "holes[4]", "'2s'"], ["flop", "'Ls'", "{cards}"]),
    "game": Choices(["'holdem'", "'short_deck'"], ["'omaha'", "'razz'", "'Holdem'", "{junk}"]),
    "value": Choices(
        ["value", "other_value", "poker.evaluate(other[:6])"], ["OddValue(seven)", "{junk}"]
    ),
    "shoe": Choices(["shoe", "short", "odd_shoe"], ["{pile}", "Shoe(deck=Hand(), burn=0)"]),
    "tags": Choices(["blackjack.HI_LO"], ["dict.fromkeys(range(2, 15), 0.5)", "hearts", "{junk}"]),
    "number": Choices(
        ["0", "1", "2", "5", "7", "13", "-1", "-7", "-8"],
        [
            *BIG_NUMBERS,
            "52",
            "53",
            "True",
            "fc.Rank.TWO",
            "np.uint8(3)",
            "np.array([1])",
            "Index()",
            "{junk}",
        ],
    ),
    "index": Choices(["{number}", "{slice}"], []),
    "flag": Choices(["False", "False", "True"], ["0", "1", "None"]),
    "rng": Choices(["rng", "None"], ["odd_rng", "5", "'seed'", "foreign_rng", "1.5", "deck"]),
    "pile": Choices(PILES, []),
    "deck": Choices(DECKS, []),
    "kind": Choices(
        ["'standard'", "'pinochle'", "'two_jokers'", "fc.DeckType.SKAT", "{hand}"],
        ["'Standard'", "fc.DeckType.PAN", "pile", "{cards}", "{junk}"],
    ),
    "packs": Choices(["None", "1", "2", "6"], ["0", "19", "20", "True", "-1", "2**40", "1.0"]),
    "without": Choices(["()", "[]", "Hand()"], ["[ace]", "'As'", "''", "empty", "None", "{rank}"]),
    "penetration": Choices(
        ["0.75", "0.5", "1.0", "0.125", "0.375", "1e-9"],
        ["1", "0.0", "1.5", "float('nan')", "Fraction(1, 3)", "'0.5'"],
    ),
    "sizes": Choices(
        ["[5, 5]", "(13, 13, 13, 13)", "[]", "({number}, {number})", "[1] * 52"],
        ["[0] * 64", "[0] * 65", "range(4)", "Backwards([1, 2])", "{junk}"],
    ),
    "lack": Choices(
        ["None", "{suit}", "{rank}", "{card}", "{hand}", "[{suit}, {card}]", "set(seven)", "()"],
        ["'hearts'", "[ace, 'd']", "pile", "iter(seven)", "{junk}"],
    ),
    "lacks": Choices(["None", "[{lack}, {lack}]"], ["[{lack}]", "{lack}", "[ace] * 52"]),
    "method": Choices(["'fisher-yates'"], ["'draw'", "'sort'", "'Fisher-Yates'", "{junk}"]),
    "ranking": Choices(["trumps", "trumps", "grand"], ["object.__new__(fc.Order)"]),
    "points": Choices(
        ["hearts", "tenths"], ["fc.Points(dict(A=0.0))", "object.__new__(fc.Points)"]
    ),
    "order": Choices(["<", "<=", "==", "!=", ">", ">="], []),
}


class Calls(NamedTuple):
    usual: list[str]
    """Expressions that must not reach the wrapper."""
    templates: list[str]


def operator_calls(sign):
    return Calls(
        [f"hand {sign} {operand}" for operand in ("other", "ace", "{ace}", "'As'", "[ace]", "pile")]
        + [f"hand {sign} {whole}" for whole in ("fc.SPADES", "fc.Rank.ACE")]
        + [f"{operand} {sign} hand" for operand in ("ace", "fc.SPADES", "fc.Rank.ACE")],
        [f"{{hand}} {sign} {{operand}}", f"{{operand}} {sign} {{hand}}"],
    )


# A slot's key is its C file and its name there. A shortcut's key is its name in the C tables.
CALLS = {
    "card.c tp_hash": Calls(
        ["hash(ace)"], ["hash(CARDS[{code}])", "hash({suit}), hash(fc.DeckType.PAN)"]
    ),
    "card.c tp_richcompare": Calls(
        ["ace < king", "ace == king", "sorted(CARDS)"], ["{card} {order} {operand}"]
    ),
    "card.c nb_or": Calls(["ace | king"], ["{card} | {card}", "{card} | {operand}"]),
    "hand.c nb_or": operator_calls("|"),
    "hand.c nb_and": operator_calls("&"),
    "hand.c nb_subtract": operator_calls("-"),
    "hand.c nb_xor": operator_calls("^"),
    "hand.c nb_bool": Calls(["bool(hand)"], ["bool({hand})"]),
    "hand.c tp_richcompare": Calls(
        ["hand <= other", "hand == other", "hand != other", "hand > ace", "hand < fc.SPADES"],
        ["{hand} {order} {operand}", "{operand} {order} {hand}", "{hand} {order} {suit}"],
    ),
    "hand.c tp_hash": Calls(["hash(hand)"], ["hash({hand})", "hash(Hand.from_mask({mask}))"]),
    "hand.c tp_iter": Calls(["iter(hand)"], ["list({hand})"]),
    "hand.c sq_length": Calls(["len(hand)"], ["len({hand})"]),
    "hand.c sq_contains": Calls(["ace in hand"], ["{card} in {hand}"]),
    "hand.c sq_item": Calls(["sequence_item(hand, 1)"], ["sequence_item({hand}, {code} - 32)"]),
    "hand.c mp_subscript": Calls(["hand[0]", "hand[-1]", "hand[3::2]"], ["{hand}[{index}]"]),
    "iterator.c tp_iter": Calls(["iter(iter(hand))"], ["list(copy.copy(iter({hand})))"]),
    "iterator.c tp_iternext": Calls(
        ["list(hand)"],
        ["(next(rest := iter({cards})), operator.length_hint(rest), list(copy.copy(rest)))"],
    ),
    "cardlist.c sq_length": Calls(["len(deck)", "bool(pile)"], ["len({pile})", "bool({pile})"]),
    "cardlist.c sq_contains": Calls(["ace in deck", "'As' in pile"], ["{card} in {pile}"]),
    "cardlist.c mp_subscript": Calls(["deck[-1]", "shoe[::-2]"], ["{pile}[{index}]"]),
    "cardlist.c mp_ass_subscript": Calls(
        ["pile.__setitem__(0, ace)", "pile.__delitem__(slice(13, None))"],
        [
            "operator.setitem({pile}, {number}, {card})",
            "operator.setitem({pile}, {slice}, {cards})",
            "operator.setitem({pile}, slice(0, 13, 2), seven)",
            "operator.delitem({pile}, {index})",
        ],
    ),
    "cardlist.c tp_iter": Calls(["list(deck)"], ["list({pile})"]),
    "cardlist.c tp_richcompare": Calls(
        ["pile == deck", "pile != frozen"], ["{pile} {order} {pile}", "{cards} {order} {pile}"]
    ),
    "cardlist.c nb_add": Calls(
        ["pile + deck", "pile + [ace]", "ace + pile"], ["{pile} + {cards}", "{cards} + {pile}"]
    ),
    "cardlist.c nb_inplace_add": Calls(
        ["operator.iadd(pile, seven)"],
        ["operator.iadd({pile}, {cards})", "operator.iadd([ace], {pile})"],
    ),
    "Card.__new__": Calls(
        ["Card('As')", "Card(ace)", "Card(fc.Rank.TEN, fc.CLUBS)"],
        ["Card({card})", "Card({number}, {suit})", "Card({card}, {suit})", "Card(2, suit={junk})"],
    ),
    "remembered": Calls(
        [
            "Card.from_code(5)",
            "Card('A', 's')",
            "f'{ace:name} {fc.CLUBS} {fc.Rank.TWO}'",
            "fc.DeckType.SKAT.cards",
        ],
        [
            "Card.from_code({number})",
            "Card.from_int({number}, {scheme})",
            "CARDS[{code}].to_int({scheme})",
            "str(CARDS[{code}]), repr(CARDS[{code}]), format(CARDS[{code}], {spec})",
            "format(fc.Rank(2), {spec}), str({suit}), {suit}.mask",
            "{rank}.symbol, {suit}.symbol",
            "{number} * {suit}",
            "{suit} {order} {suit}",
            "{suit} {order} {operand}",
            "fc.DeckType.PAN.cards, fc.DeckType.PAN.packs",
        ],
    ),
    "hand_of": Calls(["hand_of(6)"], ["hand_of(1 << {code})"]),
    "hands_of": Calls(["hands_of(masks)"], ["fc.combos.Combinations(seven, 3)[{slice}]"]),
    "Hand.isdisjoint": Calls(
        ["hand.isdisjoint(other)", "hand.isdisjoint([ace])", "hand.isdisjoint(fc.CLUBS)"],
        ["{hand}.isdisjoint({operand})", "{hand}.isdisjoint({cards})"],
    ),
    "Order.cards_of": Calls(
        ["trumps.cards_of(fc.SPADES)", "trumps.cards_of(fc.CLUBS)", "grand.cards_of(None)"],
        ["{ranking}.cards_of({suit})", "{ranking}.cards_of({junk})"],
    ),
    "Points.total": Calls(
        ["hearts.total(hand)", "tenths.total(shoe)"],
        ["{points}.total({hand})", "{points}.total({cards})"],
    ),
    "Points.__getitem__": Calls(["hearts[ace]", "tenths['As']"], ["{points}[{card}]"]),
    "shuffle": Calls(
        ["fc.shuffle([1, 2, 3])", "fc.shuffle([0] * 300, rng)"],
        [
            "fc.shuffle(items := list(range({length})), {rng}), items",
            "fc.shuffle(items := {cards}, rng=rng), list(items)",
        ],
    ),
    "Deck.fill": Calls(["Deck('euchre').fill()"], ["{deck}.fill()", "{deck}.fill({packs})"]),
    "code_of": Calls(["code_of(ace)", "code_of('As')"], ["code_of({card})"]),
    "codes_of": Calls(["codes_of(hand)"], ["codes_of({cards})", "codes_of({cards}, {code})"]),
    "mask_of": Calls(["mask_of('As Kd')"], ["mask_of({cards})"]),
    "cards_of": Calls(["cards_of(b'>')"], ["cards_of({pile}.codes())", "cards_of(b'@')"]),
    "write": Calls(["write(b'>')"], ["str({pile})", "format({hand})", "write(b'@')"]),
    "Hand.codes": Calls(["hand.codes()"], ["{hand}.codes()"]),
    "Collection.__reversed__": Calls(
        ["reversed(hand)", "reversed(deck)"], ["list(reversed({hand}))", "list(reversed({pile}))"]
    ),
    "Hand.__new__": Calls(
        ["Hand()", "Hand([ace, king])", "Hand(pile)"],
        ["Hand({cards})", "Hand(cards={cards})", "PlainHand({cards})"],
    ),
    "Hand.from_mask": Calls(
        ["Hand.from_mask(6)"], ["Hand.from_mask({mask})", "PlainHand.from_mask(mask={mask})"]
    ),
    "Hand.choice": Calls(
        ["hand.choice()", "hand.choice(rng)", "hand.choice(rng=rng)"],
        ["{hand}.choice()", "{hand}.choice({rng})", "{hand}.choice(rng={rng})"],
    ),
    "Hand.sample": Calls(
        ["hand.sample(2)", "hand.sample(2, rng=rng)"],
        [
            "{hand}.sample({number}, {rng})",
            "{hand}.sample(rng={rng}, count={number})",
            "{hand}.sample({number}, count=1)",
            "{hand}.sample(rng={rng})",
        ],
    ),
    "CardList.__init__": Calls(
        ["CardList()", "CardList(hand)", "CardList([ace, ace])"],
        [
            "CardList({cards})",
            "CardList({cards}, unique={flag}, readonly={flag})",
            "CardList({cards}, capacity={number})",
            "CardList({cards}, None)",
            "pile.__init__({cards})",
        ],
    ),
    "CardList.__copy__": Calls(["copy.copy(deck)"], ["copy.copy({pile})"]),
    "CardList.codes": Calls(["pile.codes()"], ["{pile}.codes()"]),
    "CardList.count": Calls(
        ["pile.count(ace)", "shoe.count(fc.Rank.FIVE)", "pile.count(fc.CLUBS)"],
        ["{pile}.count({card})", "{pile}.count({operand})"],
    ),
    "Collection.rank_counts": Calls(
        ["hand.rank_counts()", "shoe.rank_counts()"],
        ["{hand}.rank_counts()", "{pile}.rank_counts()"],
    ),
    "cardlist.c nb_and": Calls(
        ["pile & fc.CLUBS", "fc.Rank.ACE & shoe", "deck & hand"],
        ["{pile} & {operand}", "{operand} & {pile}"],
    ),
    "CardList.index": Calls(
        ["deck.index(ace)"], ["{pile}.index({card})", "{deck}.index({card}, {number}, {number})"]
    ),
    "CardList.insert": Calls(["pile.insert(0, ace)"], ["{pile}.insert({number}, {card})"]),
    "CardList.replace": Calls(["pile.replace(0, ace)"], ["{pile}.replace({number}, {card})"]),
    "CardList.truncate": Calls(["pile.truncate(13)"], ["{pile}.truncate({number})"]),
    "CardList.clear": Calls(["empty.clear()"], ["{pile}.copy().clear()", "short.clear()"]),
    "CardList.copy_from": Calls(["pile.copy_from(hand)"], ["{pile}.copy_from({cards})"]),
    "CardList.reverse": Calls(["pile.reverse()"], ["{pile}.reverse()"]),
    "Deck.stacked": Calls(
        ["Deck.stacked(hand)", "Shoe.stacked([ace], rng)"],
        ["type({deck}).stacked({cards}, {rng})"],
    ),
    "Deck.peek": Calls(["deck.peek()"], ["{deck}.peek({number})"]),
    "Shoe.dealt": Calls(["shoe.dealt"], ["shoe.dealt", "short.dealt"]),
    "Shoe.burned": Calls(["shoe.burned"], ["shoe.burned", "short.burned"]),
    "CardList.append": Calls(
        ["pile.append(ace)"],
        ["{pile}.append({card})", "{pile}.append(card={card})", "CardList.append({junk}, ace)"],
    ),
    "CardList.copy": Calls(["pile.copy()", "deck.copy()", "shoe.copy()"], ["{pile}.copy()"]),
    "CardList.extend": Calls(
        ["pile.extend(hand)", "pile.extend([ace])", "pile.extend(reversed(hand))"],
        ["{pile}.extend({cards})", "{pile}.extend({cards}, {number})"],
    ),
    "CardList.fill": Calls(
        ["pile.fill()", "pile.fill(deck='skat')"],
        ["{pile}.fill()", "{pile}.fill(deck={kind})", "{pile}.fill({packs}, {kind})"],
    ),
    "CardList.pop": Calls(
        ["pile.append(pile.pop())", "pile.append(pile.pop(0))"],
        ["{pile}.pop()", "{pile}.pop({number})", "{pile}.pop(index={number})"],
    ),
    "CardList.pop_random": Calls(
        ["deck.append(deck.pop_random())", "pile.append(pile.pop_random(rng=rng))"],
        ["{pile}.pop_random()", "{pile}.pop_random({rng})"],
    ),
    "CardList.remove": Calls(["deck.remove(ace), deck.append(ace)"], ["{pile}.remove({card})"]),
    "CardList.shuffle": Calls(
        ["deck.shuffle()", "pile.shuffle()", "pile.shuffle(rng)", "pile.shuffle(rng=rng)"],
        [
            "{pile}.shuffle({rng})",
            "{pile}.shuffle(method={method}, rng={rng})",
            "{pile}.shuffle({rng}, 'sort')",
            "{pile}.shuffle(generator=rng)",
        ],
    ),
    "CardList.sort": Calls(
        ["pile.sort()", "pile.sort(reverse=True)"],
        ["{pile}.sort()", "{pile}.sort(reverse={flag})", "{pile}.sort(key=str)"],
    ),
    "Deck.__init__": Calls(
        ["Deck()", "Deck(rng=rng)", "Deck('skat', 2)", "Deck(fc.DeckType.EUCHRE, shuffled=False)"],
        [
            "Deck({kind}, {packs}, {without}, {flag}, {rng})",
            "Deck({kind}, rng={rng})",
            "unseeded.__init__({kind}, {packs})",
        ],
    ),
    "Deck.deal": Calls(
        ["deck.extend(deck.deal(5))"], ["{deck}.deal({number})", "{deck}.deal(count={number})"]
    ),
    "Deck.draw": Calls(["deck.append(deck.draw())"], ["{deck}.draw()", "{deck}.draw({number})"]),
    "Deck.cut": Calls(
        ["deck.cut()", "deck.cut(5)", "deck.cut(rng=rng)"],
        [
            "{deck}.cut()",
            "{deck}.cut({number})",
            "{deck}.cut(rng={rng})",
            "{deck}.cut({number}, {rng})",
        ],
    ),
    "Deck.put_top": Calls(
        ["deck.put_top(deck.draw())", "shoe.put_top(shoe.deal(3))"],
        ["{deck}.put_top({cards})", "{deck}.put_top({card})", "short.put_top(short.burned)"],
    ),
    "Deck.put_bottom": Calls(
        ["deck.put_bottom(deck.draw())", "shoe.put_bottom(shoe.deal(3))"],
        ["{deck}.put_bottom({cards})", "{deck}.put_bottom(cards={card})"],
    ),
    "Deck.recycle": Calls(
        ["deck.recycle(empty)", "deck.recycle(pile, keep=13)", "deck.recycle(empty, rng=rng)"],
        [
            "{deck}.recycle({pile}, {number})",
            "{deck}.recycle({pile})",
            "{deck}.recycle({junk})",
            "{deck}.recycle({pile}, rng={rng})",
        ],
    ),
    "Deck.reset": Calls(["deck.reset()", "shoe.reset()"], ["{deck}.reset()"]),
    "Shoe.cut_card_reached": Calls(
        ["shoe.cut_card_reached"], ["shoe.cut_card_reached", "short.cut_card_reached"]
    ),
    "deal": Calls(
        ["fc.deal()", "fc.deal(rng=rng)", "fc.deal([5, 5], hand, rng)"],
        ["fc.deal(rng={rng})", "fc.deal({sizes}, {kind}, {rng})", "fc.deal(deck={kind})"],
    ),
    "redeal": Calls(
        ["redeal(hand, [5, 5])", "redeal(shoe, (9, 9), [fc.HEARTS, None], rng)"],
        [
            "redeal({cards}, {sizes}, {lacks}, {rng})",
            "redeal({hand}, [2, 3], [{lack}, {lack}], {rng})",
            "redeal({pile}, [3, 4], [{lack}, {lack}], {rng})",
        ],
    ),
    "Order.suit_of": Calls(["trumps.suit_of(ace)"], ["{ranking}.suit_of({card})"]),
    "Order.by_rank": Calls(["trumps.by_rank(ace)"], ["{ranking}.by_rank({card})"]),
    "Order.by_suit": Calls(["sorted(hand, key=trumps.by_suit)"], ["{ranking}.by_suit({card})"]),
    "Order.playable": Calls(
        ["trumps.playable(hand, ace)", "trumps.playable(pile, None)"],
        ["{ranking}.playable({cards}, {card})", "{ranking}.playable({hand}, led={junk})"],
    ),
    "Order.playout": Calls(
        [
            "trumps.playout([hand, other], 1, rng=rng)",
            "trumps.playout(['2c', 'As Kd'], 0, '3c')[2:]",
        ],
        [
            "{ranking}.playout([hand, other], {junk}, rng=rng)",
            "{ranking}.playout([{hand}, {cards}], rng={rng})[2:]",
            "{ranking}.playout((hand[1:], other), 0, [{card}], rng=rng)",
            "{ranking}.playout(['Ks', 'Ah'], 1, {cards}, rng=rng)",
            "{ranking}.playout({junk}, rng=rng)",
        ],
    ),
    "Order.winner": Calls(["trumps.winner([king, ace])"], ["{ranking}.winner({cards})"]),
    "Rng.below": Calls(
        ["rng.below(52)"],
        [
            "rng.below({big})",
            "[rng.below({big}) for _ in range(9)]",
            "rng.below({number})",
            "Rng.below({rng}, n={number})",
            "odd_rng.below({number})",
        ],
    ),
    "total": Calls(
        ["blackjack.total([ace, king])", "blackjack.total(CardList([ace, two]))"],
        ["blackjack.total({cards})", "blackjack.total(cards=[{card}, {card}, {card}])"],
    ),
    "running_count": Calls(
        ["blackjack.running_count(shoe)"],
        ["blackjack.running_count({shoe})", "blackjack.running_count({cards}, {tags})"],
    ),
    "true_count": Calls(
        ["blackjack.true_count(shoe)"],
        ["blackjack.true_count({shoe})", "blackjack.true_count({shoe}, tags={tags})"],
    ),
    "shortcuts.c tp_hash": Calls(["hash(value)"], ["hash(poker.evaluate({poker_cards}))"]),
    "shortcuts.c nb_int": Calls(["int(value)"], ["int({value})"]),
    "shortcuts.c tp_richcompare": Calls(
        ["value < other_value", "value >= other_value", "value == value"],
        ["{value} {order} {value}"],
    ),
    "evaluate": Calls(
        [
            "poker.evaluate(seven)",
            "poker.evaluate([seven[0]], board=seven - seven[0])",
            "poker.evaluate(seven, wild=seven[0].rank)",
            "poker.evaluate(flop, game='short_deck', wild='JK JR', partial=True)",
        ],
        [
            "poker.evaluate({poker_cards})",
            "poker.evaluate({cards}, board={poker_cards})",
            "poker.evaluate({poker_cards}, wild={operand})",
            "poker.evaluate(flop, turn | river, game={game}, wild={operand})",
            "poker.evaluate(seven, wild={rank}.symbol)",
            "poker.evaluate(seven, wild=['deuces', {rank}.symbol, {card}])",
            "poker.evaluate({cards}, game={game}, partial=True)",
            "poker.evaluate(flop, partial={junk})",
            "poker.evaluate({poker_cards}, wild=None, partial=False)",
        ],
    ),
    "equity": Calls(
        [
            "poker.equity(holes[:3], flop | turn, game='short_deck', exact=True, threads=1)",
            "poker.equity(('AhKh', 'Qs Qd'), 'Jh9h4c', '2c', rng=rng)",
            "poker.equity(holes[3:], flop, game='omaha_hi_lo')",
        ],
        [
            "poker.equity([*holes[:2], {player}], {board}, {dead}, game={game})",
            "poker.equity((holes[0], {player}), {board}, rng={rng}, threads={number})",
            "poker.equity(holes[:{number}], flop | turn, exact={junk})",
            "poker.equity(holes[:2], flop, trials={code})",
            "poker.equity(holes[3:], {board}, {dead}, game='omaha_hi_lo')",
        ],
    ),
}

ODD_SHARE = 0.25


def fill_in(template, chooser):
    """The template with random arguments, of which about ODD_SHARE are odd ones."""

    def choose(match):
        usual, odd = ARGUMENTS[match[1]]
        is_odd = odd and chooser.random() < ODD_SHARE
        return fill_in(chooser.choice(odd if is_odd else usual), chooser)

    return re.sub(r"\{(\w+)\}", choose, template)
