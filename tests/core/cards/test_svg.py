"""Pictures of cards."""

import copy
import pickle
import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest
from helpers import ROOT, STANDARD, script

import fastcards as fc
from fastcards._core.cards.svg import RANK_STROKES, SUIT_SHAPES

EVERY_CARD = [fc.Card.from_code(code) for code in range(64)]
BACK = "face-down card"


def drawings(picture):
    return ElementTree.fromstring(picture).findall(".//*[@role='img']")


def names(picture):
    return [drawing.get("aria-label") for drawing in drawings(picture)]


def paths(picture):
    return [path.attrib for path in ElementTree.fromstring(picture).findall(".//{*}path")]


def count_of(shape, picture):
    return [path["d"] for path in paths(picture)].count(shape)


def test_each_card_has_its_name_in_order():
    picture = fc.svg([*EVERY_CARD, None])
    expected = [card.name for card in EVERY_CARD] + [BACK]
    assert names(picture) == expected
    assert [drawing.findtext("{*}title") for drawing in drawings(picture)] == expected


@pytest.mark.parametrize(
    "cards",
    ["Kd As", "K♦, ace of spades", ("Kd", fc.Card("As")), fc.Hand("As Kd"), fc.CardList("Kd As")],
)
def test_any_cards_are_drawn(cards):
    assert names(fc.svg(cards)) == ["king of diamonds", "ace of spades"]


def test_one_card_no_cards_repeats_and_an_iterator():
    assert names(fc.svg(fc.Card("JR"))) == ["red joker"]
    assert names(fc.svg(None)) == [BACK]
    assert names(fc.svg([])) == names(fc.svg("")) == []
    assert names(fc.svg(iter(["2c", None, "2c"]))) == ["two of clubs", BACK, "two of clubs"]


def test_a_deck_is_drawn_as_it_prints_and_is_not_changed():
    deck = fc.Deck(rng=1)
    before = deck.to_state()
    assert fc.svg(deck) == fc.svg(str(deck))
    assert deck.to_state() == before


def test_a_face_has_its_rank_and_suit_in_two_corners_and_its_pips():
    for card in STANDARD:
        picture = fc.svg(card)
        pips = {"J": 2, "Q": 2, "K": 2, "A": 1}.get(str(card)[0], card.rank)
        assert count_of(RANK_STROKES[card.rank], picture) == 2, card
        assert count_of(SUIT_SHAPES[card.suit], picture) == 2 + pips, card


def test_a_suit_is_drawn_in_its_color():
    for suit, shape in SUIT_SHAPES.items():
        (fill,) = {path["fill"] for path in paths(fc.svg(5 * suit)) if path["d"] == shape}
        red, green, _ = bytes.fromhex(fill[1:])
        assert (red > 2 * green) == (suit in (fc.HEARTS, fc.DIAMONDS))


def test_no_two_cards_look_alike():
    looks = {fc.svg(card).replace(card.name, "") for card in EVERY_CARD}
    assert len(looks) == len(EVERY_CARD)


def test_a_back_is_the_same_beside_any_card():
    backs = {ElementTree.tostring(drawings(fc.svg([card, None]))[1]) for card in EVERY_CARD}
    assert backs == {ElementTree.tostring(drawings(fc.svg(None))[0])}
    assert not any(count_of(shape, fc.svg(None)) for shape in SUIT_SHAPES.values())


def test_nothing_depends_on_a_font_a_file_or_the_page():
    picture = fc.svg([*EVERY_CARD, None])
    elements = list(ElementTree.fromstring(picture).iter())
    assert {element.tag for element in elements} == {
        "{http://www.w3.org/2000/svg}" + tag for tag in ("svg", "g", "title", "path")
    }
    assert not re.search(r"\b(id|class|href)=|url\(", picture)
    assert all("fill" in path for path in paths(picture))
    assert picture.isascii()


def test_cards_lie_side_by_side_in_a_box_that_shrinks():
    root = ElementTree.fromstring(fc.svg("As Kd 2c"))
    places = [cell.get("transform") for cell in root]
    assert places == ["translate(53 73)", "translate(159 73)", "translate(265 73)"]
    assert root.get("viewBox") == "0 0 318 146"
    assert float(root.get("width")) / 318 == float(root.get("height")) / 146
    assert root.get("style") == "max-width:100%;height:auto"


def test_a_card_takes_at_most_3_kb():
    assert max(len(fc.svg([card] * 100)) for card in [*EVERY_CARD, None]) <= 100 * 3000


def test_notebooks_and_templates_are_given_the_picture():
    picture = fc.svg(["As", None])
    assert isinstance(picture, str)
    assert picture._repr_svg_() == picture.__html__() == picture
    alt, source = re.fullmatch(r'<img alt="(.*?)" .*src="(.*)">', picture._repr_html_()).groups()
    assert alt == f"ace of spades, {BACK}"
    assert b64decode(source.removeprefix("data:image/svg+xml;base64,")).decode() == picture


def test_a_picture_pickles_and_copies_by_a_public_path():
    cards = ["As", None]
    picture = fc.svg(cards)
    cards.clear()
    saved = pickle.dumps(picture)
    assert b"fastcards._" not in saved
    for same in (pickle.loads(saved), copy.copy(picture), copy.deepcopy(picture)):
        assert same == picture
        assert same._repr_html_() == picture._repr_html_()


@pytest.mark.parametrize(
    ("cards", "error", "cause"),
    [
        (5, fc.BadTypeError, "bare number"),
        ([None, 5], fc.BadTypeError, "bare number"),
        (b"As", fc.BadTypeError, "bytes"),
        ([fc.Hand("As Kd")], fc.BadTypeError, "a Card or its text"),
        ("As <b>", fc.ParseError, "<"),
        ([None, "As Kd"], fc.ParseError, "one card"),
        ([None] * 65_537, fc.FullError, "65,536"),
    ],
)
def test_bad_cards_are_refused(cards, error, cause):
    with pytest.raises(error, match=cause):
        fc.svg(cards)


@pytest.mark.once
def test_the_drawings_load_on_first_use():
    program = """
    import sys, fastcards as fc
    print("fastcards._core.cards.svg" in sys.modules)
    fc.svg
    print("fastcards._core.cards.svg" in sys.modules)
    """
    assert script(program).stdout.split() == ["False", "True"]


def test_the_picture_in_the_readme_is_what_its_call_gives():
    (call,) = re.findall(r"`(fc\.svg\(.*?\))`", (ROOT / "README.md").read_text("utf-8"))
    saved = (ROOT / "docs/cards.svg").read_text("utf-8")
    assert saved == eval(call), f"write {call} to docs/cards.svg"
