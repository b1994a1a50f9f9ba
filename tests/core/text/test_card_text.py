import re

import pytest
from helpers import ALL_CARDS, cards, masks, text
from hypothesis import given, settings
from hypothesis import strategies as st

import fastcards as fc

READ = {
    "": "",
    "qD 9S tc": "Qd 9s Tc",
    "10c": "Tc",
    "DK h10 c2": "Kd Th 2c",
    "QcJc10s": "Qc Jc Ts",
    "Qc,Jd; 2h|3s/4c": "Qc Jd 2h 3s 4c",
    "[Kh 9s 2c] [4d] [ 5h, 6h ]": "Kh 9s 2c 4d 5h 6h",
    "(Qc Jd)": "Qc Jd",
    "Q♣ 10♦ 2♥ 3♠": "Qc Td 2h 3s",
    "2♧ 3♢ 4♡ 5♤": "2c 3d 4h 5s",
    "Q♣\ufe0f J❤\ufe0f": "Qc Jh",
    "\U0001f0b1 \U0001f0cb \U0001f0dd \U0001f0ae": "Ah Jd Qc Ks",
    "King of Clubs, 10 of diamonds and trey of hearts.": "Kc Td 3h",
    "deuce of spades": "2s",
    "queen_of_hearts": "Qh",
    "10 Heart": "Th",
    "9 C": "9c",
    "JR JK": "JR JK",
    "JOKER, Red Joker, black joker": "JK JR JK",
    "\ufeffQc\u00a0Jd\u00a0": "Qc Jd",
    "Qc\r\nJd\r\n\t2h\n": "Qc Jd 2h",
    "['Qc', \"Jd\"]": "Qc Jd",
    "“Qc”, ‘Jd’": "Qc Jd",
    "[Card('Qc'), Card('Jd')]": "Qc Jd",
    "Ｑｃ，Ｊｄ": "Qc Jd",
    "♠AK ♥- ♦109": "As Ks Td 9d",
    "Qc-Jd-2h": "Qc Jd 2h",
    "Lh Yd Zc Zs Zh": "Lh Yd Zc JK JR",
}

NEARLY_CARDS = "AKT102sShHdc♠ -:,x\n"

REFUSED = [
    ("Qc Zz Jd", "Zz", 3, "column 4"),
    ("Qc\nJd oops", "oops", 6, "line 2, column 4"),
    ("QcJ", "QcJ", 0, "without its suit"),
    ("KQs", "KQs", 0, "poker range"),
    ("Qc 1d", "1d", 3, "A for an ace, L for a low ace, and T or 10"),
    ("Xs", "Xs", 0, "a ten, a joker or any small card"),
    ("AS,0D", "0D", 3, "ten as T or 10"),
    ("AS,X1", "X1", 3, "black joker as JK, and the red as JR"),
    ("X2", "X2", 0, "black joker as JK, and the red as JR"),
    ("Qc ??", "??", 3, "unknown card"),
    ("\U0001f0bc", "\U0001f0bc", 0, "knight"),
    ("12c", "12c", 0, "no such rank"),
    ("2c-6c", "2c-6c", 0, "two cards or a run"),
]


@pytest.mark.parametrize(("typed", "meant"), READ.items())
def test_text_as_people_type_it(typed, meant):
    assert str(fc.CardList(typed)) == text(fc.Deck.stacked(typed).peek(len(meant.split()))) == meant


@pytest.mark.parametrize(("typed", "token", "position", "words"), REFUSED)
def test_a_refusal_names_the_token_and_its_place(typed, token, position, words):
    for read in fc.Card, fc.Hand, fc.CardList, fc.poker.evaluate, fc.blackjack.total:
        with pytest.raises(fc.ParseError, match=words) as caught:
            read(typed)
        assert (caught.value.token, caught.value.position) == (token, position)
        assert repr(token) in str(caught.value)


@pytest.mark.parametrize("style", ["", "ascii", "symbol", "unicode", "name"])
def test_every_card_reads_back_in_every_style(style):
    assert [fc.Card(format(card, style)) for card in ALL_CARDS] == ALL_CARDS
    written = format(fc.CardList(ALL_CARDS), style)
    assert list(fc.CardList(written)) == list(fc.CardList(written.upper())) == ALL_CARDS


@given(
    st.lists(cards) | st.permutations(ALL_CARDS),
    st.sampled_from(["", " ", ",", ", ", "\r\n", "' '"]),
    st.data(),
)
def test_any_separator_and_letter_case(held, separator, data):
    case = data.draw(st.sampled_from([str, str.lower, str.upper]))
    for written in separator.join(map(str, held)), str(held), str(list(map(str, held))):
        assert list(fc.CardList(case(written))) == held


@given(masks, st.booleans())
def test_compact_reads_back(mask, symbols):
    hand = fc.Hand.from_mask(mask)
    assert fc.Hand(hand.compact(symbols=symbols)) == hand


@given(st.lists(st.text("AKQJT98765432", max_size=14) | st.just("-"), min_size=4, max_size=4))
def test_a_hand_as_we_print_it_is_read_as_the_scanner_reads_it(holdings):
    for form in "S:{} H:{} D:{} C:{}", "♠{} ♥{} ♦{} ♣{}", "{}.{}.{}.{}":
        printed = form.format(*holdings)
        assert fc.CardList(printed) == fc.CardList(f" {printed} ")


@settings(max_examples=300)
@given(st.text(NEARLY_CARDS, max_size=9) | st.text(max_size=5))
def test_any_text_is_read_or_refused_with_its_place(typed):
    try:
        found = fc.CardList(typed)
    except fc.ParseError as error:
        assert error.token and typed[error.position :].startswith(error.token)
    else:
        assert len(found) >= len(re.findall("[AT2]", typed)) or set(typed) - set(NEARLY_CARDS)


def test_output():
    card, hand = fc.Card("As"), fc.Hand("As Ks Th 2c JK")
    assert f"{card} {card:symbol} {card:unicode} {card:name} {card:>4}" == (
        "As A♠ \U0001f0a1 ace of spades   As"
    )
    assert hand.compact() == "S:AK H:T D:- C:2 JK"
    assert hand.compact(symbols=True) == "♠AK ♥T ♦- ♣2 JK"
    with pytest.raises(ValueError, match="the styles are"):
        format(hand, "fancy")


def test_notebooks_show_red_and_black():
    assert re.findall(r"color:(#\w+).*?>(.*?)<", fc.CardList("Th As")._repr_html_()) == [
        ("#c00", "10♥"),
        ("#000", "A♠"),
    ]
    assert fc.Card("Th")._repr_html_() == fc.Hand("Th")._repr_html_()


def test_bytes_are_neither_text_nor_codes():
    with pytest.raises(TypeError, match="decode"):
        fc.Hand(b"As")


@pytest.mark.parametrize("dash", "\u2010\u2011\u2012\u2013\u2014\u2015\u2212")
def test_every_reader_takes_every_dash(dash):
    assert fc.Hand(f"♠AK ♥{dash} ♦2") == fc.Hand("As Ks 2d")
    assert fc.Seat(shape=dash.join("5431")) == fc.Seat(shape="5431")
    assert fc.bridge.Deal.from_pbn(f"N:A.{dash}.. {dash} - -").north == fc.Hand("As")
    board = "2c 7d 9h Js Kd"
    assert fc.poker.equity([f"33{dash}55", "AA"], board).trials == 18 * 6
