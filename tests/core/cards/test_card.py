import pytest
from helpers import ALL_CARDS

import fastcards as fc


def test_cards_are_interned():
    ace = fc.Card("As")
    assert ace is fc.Card(14, fc.SPADES) is fc.Rank.ACE * fc.SPADES is fc.Card.from_code(62)
    assert ace is fc.Card(ace)
    assert (ace.rank, ace.suit, ace.code) == (fc.Rank.ACE, fc.SPADES, 62)
    assert ace.name == "ace of spades"
    assert 5 * fc.CLUBS is fc.Card("5c")
    assert fc.CLUBS


def test_cards_order_by_rank_and_then_suit():
    assert fc.Card("2s") < fc.Card("Ac") < fc.Card("As") >= fc.Card("As") > fc.Card("Ah")
    assert sorted(ALL_CARDS) == sorted(ALL_CARDS, key=lambda card: (card.rank, card.suit.value))


def test_a_card_is_no_number_or_string():
    ace = fc.Card("As")
    assert ace not in (62, "As")
    with pytest.raises(TypeError, match=r"from_code.*from_int"):
        fc.Card(62)
    with pytest.raises(TypeError):
        sorted([ace, 3])


def test_a_card_cannot_be_changed():
    with pytest.raises(AttributeError):
        fc.Card("As").code = 0


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: fc.Card.from_code(64), "0 to 63"),
        (lambda: fc.Card.from_code(-1), "0 to 63"),
        (lambda: fc.Card(16, fc.CLUBS), "0 to 15"),
        (lambda: fc.Card(2, 0), "must be a Suit"),
        (lambda: fc.Card("As Kd"), "has 2"),
        (lambda: fc.Card(""), "has 0"),
        (lambda: fc.Card(None), "a Card or its text"),
    ],
)
def test_bad_cards(call, words):
    with pytest.raises(fc.CardsError, match=words):
        call()


def test_errors_are_the_built_ins_that_one_would_catch():
    assert issubclass(fc.OutOfCardsError, fc.BadIndexError)
    assert issubclass(fc.BadIndexError, IndexError)
    for error in fc.NotFoundError, fc.DuplicateError, fc.ParseError, fc.ImpossibleDealError:
        assert issubclass(error, ValueError)
    errors = [getattr(fc, name) for name in fc.__all__ if name.endswith("Error")]
    assert all(issubclass(error, fc.CardsError) for error in errors)


def test_jokers_and_colors():
    jokers = fc.Hand(card for card in ALL_CARDS if card.is_joker)
    assert jokers == fc.Hand("JK JR Zc Zd Yc Yd Yh Ys")
    colors = [card.color for card in fc.CardList("2c 2d Ah As JK JR")]
    assert colors == ["black", "red", "red", "black", "black", "red"]


def test_suits_sort_and_have_masks():
    assert sorted(map(fc.Suit, "hscd")) == [fc.CLUBS, fc.DIAMONDS, fc.HEARTS, fc.SPADES]
    assert fc.CLUBS < fc.SPADES >= fc.SPADES > fc.HEARTS
    assert fc.HEARTS.mask == fc.Hand.span("2h", "Ah").mask
    assert fc.Hand("2h") < fc.HEARTS > fc.Hand("3h")
    with pytest.raises(TypeError):
        sorted([fc.CLUBS, 1])


@pytest.mark.parametrize("text", ["H", "h", " Hearts\n", "heart", "♥", "♡", "❤\ufe0f", "Ｈ"])
def test_a_suit_from_text(text):
    assert fc.Suit(text) is fc.Suit(2) is fc.HEARTS


def test_a_rank_from_text():
    texts = ["K", "k", "King", "T", "10", "2", "deuce", "A", "low ace", "LOW_ACE"]
    assert list(map(fc.Rank, texts)) == [13, 13, 13, 10, 10, 2, 2, 14, 1, 1]


@pytest.mark.parametrize("value", ["", "1", "11", "-2", "1 0", "Kh", "HS", "X", 16, None])
def test_no_such_rank_or_suit(value):
    with pytest.raises(fc.BadValueError, match="not a rank"):
        fc.Rank(value)
    with pytest.raises(fc.BadValueError, match="not a suit"):
        fc.Suit(value)


@pytest.mark.parametrize("code", range(64))
def test_a_card_is_made_from_the_symbols_of_its_rank_and_suit(code):
    card = fc.Card.from_code(code)
    assert fc.Card(card.rank.symbol, card.suit.symbol) is card
    assert fc.Card(card.rank, str(card.suit).upper()) is fc.Card(card.rank.name, card.suit) is card
    assert card.is_joker or card.rank.symbol + card.suit.symbol == f"{card:symbol}"


def test_symbols():
    assert [fc.Rank.KING.symbol, fc.Rank.TEN.symbol, fc.HEARTS.symbol] == ["K", "10", "♥"]


@pytest.mark.parametrize(
    ("rank", "suit", "message"),
    [
        ("1", "s", "not a rank"),
        ("As", "s", "not a rank"),
        ("A", "x", "not a suit"),
        ("A", 3, "Suit"),
    ],
)
def test_a_bad_rank_or_suit_is_named(rank, suit, message):
    with pytest.raises(fc.CardsError, match=message):
        fc.Card(rank, suit)


def test_only_an_ace_has_a_low_rank_of_its_own():
    low_ranks = [card.low_rank for card in fc.CardList("As Ls 2c Kd JK")]
    assert [rank.name for rank in low_ranks] == ["LOW_ACE", "LOW_ACE", "TWO", "KING", "HIGH_JOKER"]


@pytest.mark.parametrize("whole", [fc.Rank.ACE, fc.HEARTS])
def test_a_rank_or_suit_is_not_taken_for_a_card(whole):
    with pytest.raises(fc.BadTypeError, match=rf"cards & \w+\.{whole.name}"):
        whole in fc.Hand("As")  # noqa: B015
