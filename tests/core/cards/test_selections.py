"""Ranks serve wherever suits do, and any cards are an operand. Plain sets are the oracle."""

import operator
import pickle
from collections import Counter, deque
from itertools import count, repeat

import pytest

import fastcards as fc
from fastcards import conditions

CARDS = [fc.Card.from_code(code) for code in range(64)]
HAND = fc.Hand("As Ah Ls Kd 7h 2c JK")
ACES = fc.Hand("Ac Ad Ah As")
SET_OPERATORS = [operator.or_, operator.and_, operator.sub, operator.xor]
COMPARISONS = [operator.le, operator.lt, operator.ge, operator.gt]


def cards_of_rank(rank):
    return {card for card in CARDS if card.rank is rank}


# Operands -----------------------------------------------------------------------------------------


@pytest.mark.parametrize("apply", SET_OPERATORS + COMPARISONS)
def test_a_rank_is_its_four_cards(apply):
    for rank in fc.Rank:
        for hand in (HAND, ACES, ACES - "As", ACES | "2c"):
            as_hand = fc.Hand(cards_of_rank(rank))
            assert apply(hand, rank) == apply(hand, as_hand)
            assert apply(rank, hand) == apply(as_hand, hand)


@pytest.mark.parametrize("apply", SET_OPERATORS + COMPARISONS)
@pytest.mark.parametrize("kind", [list, tuple, iter, deque, fc.CardList, fc.Deck.stacked])
@pytest.mark.parametrize("text", ["As 3d", "As Ah", "", f"{HAND} 3d", str(HAND)])
def test_any_cards_are_an_operand(apply, kind, text):
    cards = list(fc.CardList(text))
    expected, result = apply(set(HAND), set(cards)), apply(HAND, kind(cards))
    assert result == (expected if apply in COMPARISONS else fc.Hand(expected))


@pytest.mark.parametrize("kind", [list, set, iter])
def test_an_operand_may_list_ranks_and_suits(kind):
    several = [fc.Rank.KING, fc.SPADES, fc.Card("2c")]
    assert HAND & kind(several) == fc.Hand("As Ls Kd 2c")
    assert fc.Hand() | kind(several) == fc.Hand("2c") | fc.Rank.KING | fc.SPADES


def test_a_list_may_be_on_the_left():
    assert (["3d"] | HAND, fc.CardList("3d As") - HAND) == (HAND | "3d", fc.Hand("3d"))


def test_repeats_matter_only_where_a_card_would_be_lost():
    twice = fc.CardList("As 3d As")
    assert (HAND - twice, HAND & twice) == (HAND - "As", fc.Hand("As"))
    assert fc.Hand("As") < twice
    for apply in (operator.or_, operator.xor, lambda hand, cards: cards - hand):
        with pytest.raises(fc.DuplicateError, match="As"):
            apply(HAND, twice)


@pytest.mark.parametrize("number", [14, [14], True])
def test_a_bare_number_is_still_refused(number):
    for cards in (HAND, fc.CardList(HAND)):
        with pytest.raises(fc.BadTypeError, match="bare number"):
            cards & number
    with pytest.raises(fc.BadTypeError):
        fc.CardList(HAND).count(number)
    with pytest.raises(fc.BadTypeError, match="bare number"):
        fc.Deck(without=number)


def test_an_endless_operand_is_refused():
    with pytest.raises(fc.FullError):
        HAND - repeat(CARDS[2])


def test_an_iterable_with_operators_of_its_own_keeps_them():
    class Meld:
        def __iter__(self):
            return iter(ACES)

        def __ror__(self, other):
            return "its own"

    assert HAND | Meld() == "its own"


# Lists --------------------------------------------------------------------------------------------


@pytest.mark.parametrize("packs", [2, 20])
def test_a_list_selects_and_counts_by_suit_and_rank(packs):
    pile = fc.Deck(fc.Hand(CARDS), packs, rng=1)
    pile.deal(30)
    for whole in [*fc.Rank, *fc.Suit]:
        if isinstance(whole, fc.Rank):
            wanted = [card for card in pile if card.rank is whole]
        else:
            wanted = [card for card in pile if card.suit is whole and not card.is_joker]
        assert pile & whole == whole & pile == fc.CardList(wanted)
        assert pile.count(whole) == pile.count(whole.symbol) == len(wanted)
    assert type(pile & ACES) is fc.CardList
    assert pile & ACES == pile & fc.Rank.ACE


@pytest.mark.parametrize("cards", [HAND, fc.Hand(), fc.CardList("As As Ls JK"), fc.Shoe(20, rng=1)])
def test_rank_counts(cards):
    counts = Counter(card.rank for card in cards)
    assert cards.rank_counts() == tuple(counts[rank] for rank in fc.Rank)


def test_from_codes():
    np = pytest.importorskip("numpy")
    row = fc.bulk.shuffles(1, rng=1)[0]
    dealt = fc.CardList(fc.Deck(rng=1).deal(52))
    for codes in (
        row,
        row.astype(">i8"),
        row.tolist(),
        bytes(row),
        iter(row),
        np.repeat(row, 2)[::2],
    ):
        assert fc.CardList.from_codes(codes) == dealt
    with pytest.raises(fc.BadValueError, match="one row"):
        fc.CardList.from_codes(row.reshape(4, 13))


@pytest.mark.parametrize(
    ("codes", "error", "message"),
    [
        ([2, 64], fc.BadValueError, "position 1"),
        (b"\xff", fc.BadValueError, "position 0"),
        ([2, 3, -1], fc.BadValueError, "position 2"),
        ([2.0], fc.BadTypeError, "position 0"),
        ("As", fc.BadTypeError, "integers"),
        (5, fc.BadTypeError, "integers"),
        (count(), fc.BadValueError, "position 64"),
        (repeat(2), fc.FullError, "limit"),
    ],
)
def test_from_codes_names_the_fault(codes, error, message):
    with pytest.raises(error, match=message):
        fc.CardList.from_codes(codes)


# Decks and dealers --------------------------------------------------------------------------------


@pytest.mark.parametrize("tens", [fc.Rank.TEN, "10", ["ten"], ["Ts", fc.Rank.TEN]])
def test_without_a_rank_takes_out_every_copy(tens):
    spanish_21 = fc.Shoe(6, burn=0, without=tens)
    assert (len(spanish_21), spanish_21.count(fc.Rank.TEN)) == (6 * 48, 0)


def test_without_takes_suits_and_cards_together():
    deck = fc.Deck("euchre", 2, [fc.CLUBS, "diamonds", fc.Rank.NINE, fc.Rank.TWO, "As"], False)
    assert str(deck) == "Th Jh Qh Kh Ah Ts Js Qs Ks Th Jh Qh Kh Ah Ts Js Qs Ks As"


@pytest.mark.parametrize("kind", [str, list, tuple, iter, lambda cards: list(map(str, cards))])
def test_any_cards_serve_as_a_deck(kind):
    cards = fc.CardList("Kd 2c As 7h 3d")
    assert fc.Deck(kind(cards), 2, rng=1) == fc.Deck(cards, 2, rng=1)
    assert fc.deal([2, 2], kind(cards), 1) == fc.deal([2, 2], cards, 1)
    assert fc.Dealer([fc.Seat(2)], kind(cards)).count() == 10
    filled = fc.CardList()
    filled.fill(7, kind(cards))
    assert filled == cards + cards[:2]


def test_a_set_as_a_deck_is_in_code_order():
    assert str(fc.Deck({"Kd", "2c", "As"}, shuffled=False)) == "2c Kd As"


@pytest.mark.parametrize("name", ["", "joker", "poker", "standrd"])
def test_a_wrong_name_is_not_taken_for_cards(name):
    with pytest.raises(fc.BadValueError, match="'standard'"):
        fc.Deck(name)


def test_a_fault_in_the_text_of_a_deck_is_placed():
    with pytest.raises(fc.ParseError, match="column 7"):
        fc.Deck("As Kd 1h")


def test_seats_and_redeals_take_ranks():
    seats = [fc.Seat(5, has=[fc.Rank.ACE, "2c"]), fc.Seat(30, lacks=[fc.Rank.KING, "Q"])]
    first, second = fc.Dealer(seats).deal(rng=1)
    assert first == ACES | "2c"
    assert not second & fc.Rank.KING | second & fc.Rank.QUEEN
    assert [pickle.loads(pickle.dumps(seat)) for seat in seats] == seats
    assert fc.redeal(ACES | "2c 3c", [2, 4], [fc.Rank.ACE, None])[1] == ACES


def test_a_seat_does_not_take_a_card_without_its_suit_for_a_rank():
    with pytest.raises(fc.ParseError):
        fc.Seat(has="A")
    with pytest.raises(fc.BadTypeError, match="for a rank"):
        conditions.hand(0).has("A")


def test_a_rank_has_a_mask_and_a_plural_as_a_suit_has():
    assert fc.Rank.ACE.mask == fc.Hand(ACES).mask
    assert [fc.Rank(name) for name in ("aces", "Sixes", "deuces")] == [14, 6, 2]
    assert fc.Shoe(2, burn=0).count("kings") == 8


@pytest.mark.parametrize(
    "call",
    [
        lambda ranks: fc.CardList.from_codes(ranks),
        lambda ranks: fc.bulk.contains([fc.Hand("Ac"), fc.Hand("As")], ranks),
        lambda ranks: fc.bulk.from_codes([ranks]),
        lambda ranks: fc.bulk.from_codes([[255, *ranks]], pad=255),
        lambda ranks: fc.bulk.to_ints(ranks, "treys"),
        lambda ranks: fc.bulk.bit([2, *ranks]),
    ],
)
def test_a_rank_is_no_code(call):
    with pytest.raises(fc.BadTypeError, match="Rank is no code"):
        call([fc.Rank.ACE, fc.Rank.KING])


@pytest.mark.parametrize("without", [["T", "6", "T"], [fc.HEARTS, "hearts"], ["joker"] * 2])
def test_a_rank_or_suit_that_is_left_out_twice_is_refused(without):
    with pytest.raises(fc.DuplicateError, match="give their suits"):
        fc.Shoe(6, without=without)


@pytest.mark.parametrize("kind", [dict, Counter])
def test_a_mapping_gives_each_card_as_often_as_it_says(kind):
    counts = kind({"As": 24, fc.Card("Ks"): 36, "Qs": 0})
    expected = fc.CardList("As " * 24 + "Ks " * 36)
    assert fc.CardList(counts) == fc.Deck(counts, shuffled=False) == expected
    assert len(fc.Shoe(2, burn=0, deck=counts)) == 120
    assert fc.bulk.shuffles(1, counts).shape == (1, 60)
    assert len(fc.Deck(packs=40, without=counts)) == 40 * 52 - 60
    assert fc.svg(kind({"As": 2, None: 1})) == fc.svg(["As", "As", None])
    with pytest.raises(fc.BadTypeError, match="the count of 'As'"):
        fc.CardList({"As": "north"})


def test_codes_do_not_say_where_the_top_of_a_deck_is():
    with pytest.raises(fc.BadTypeError, match=r"Deck\.stacked"):
        fc.Deck.from_codes([2, 3])


def test_the_joker_that_a_list_holds_is_found_and_removed():
    cards = fc.CardList("As JR JK JR")
    assert (cards.index("joker"), cards.index("joker", 2), cards.index("JK")) == (1, 2, 2)
    cards.remove("joker")
    assert cards == fc.CardList("As JK JR")


@pytest.mark.parametrize("held", ["JK", "JR", "JK JR", "As"])
def test_either_joker_is_a_joker(held):
    expected = held != "As"
    assert ("joker" in fc.Hand(held)) is ("Joker" in fc.CardList(held)) is expected
    assert fc.bulk.contains([fc.Hand(held)], "joker").view("u1").tolist() == [expected]
    assert ("JK" in fc.Hand(held)) is ("JK" in fc.CardList(held)) is ("JK" in held)
