"""Saved state. The samples in data/format-1 were written by release 1.0.0: never edit them."""

import copy
import json
import pickle

import pytest
from helpers import DATA, script, text

import fastcards as fc
from fastcards._support.saved_state import checksum

KINDS = ["Rng", "CardList", "Deck", "Shoe"]


def in_play(package, kind):
    rng = package.Rng("saved", rounds=12)
    rng.below(9), rng.spawn(2), rng.skip(2**60)
    if kind == "Rng":
        return rng
    if kind == "CardList":
        cards = package.CardList("JK As Ls 2c", capacity=9, unique=True)
        cards.sort()
        cards.set_flag(5), cards.set_flag(2, ephemeral=True)
        cards.readonly = True
        return cards
    options = {"deck": "two_jokers", "packs": 2, "without": "As", "rng": rng}
    deck = package.Deck(**options) if kind == "Deck" else package.Shoe(burn=3, **options)
    deck.deal(7), deck.pop_random()
    return deck


def future(value):
    """All that a program could see of it next."""
    if hasattr(value, "below"):
        return [value.below(10**6), value.spawn(1)[0].below(10**6), repr(value)]
    if not hasattr(value, "deal"):
        return [repr(value), value.is_sorted, value.has_flag(5), value.has_flag(2, ephemeral=True)]
    seen = [text(getattr(value, name, "")) for name in ("dealt", "burned")]
    seen += [text(value.deal(70)), str(value.pop_random()), getattr(value, "cut_card_reached", 0)]
    value.reset()
    return [*seen, text(value)]


@pytest.mark.parametrize("kind", KINDS)
def test_every_route_resumes_with_the_same_future(kind):
    value = in_play(fc, kind)
    restored = [type(value).from_state(json.loads(json.dumps(value.to_state())))]
    restored += [pickle.loads(pickle.dumps(value, protocol)) for protocol in range(6)]
    restored += [copy.deepcopy(value)]
    assert [future(each) for each in restored] == [future(value)] * len(restored)


@pytest.mark.parametrize("kind", KINDS)
def test_state_moves_between_backends(twin, kind):
    for saver, loader in (fc, twin), (twin, fc):
        value = in_play(saver, kind)
        assert future(getattr(loader, kind).from_state(value.to_state())) == future(value)


@pytest.mark.parametrize("kind", KINDS)
def test_format_1_keeps_opening(kind):
    sample = json.loads((DATA / f"format-1/{kind}.json").read_text())
    assert (sample["state"]["format"], sample["state"]["stream"]) == (1, 1)
    assert future(getattr(fc, kind).from_state(sample["state"])) == sample["future"]
    assert future(pickle.loads((DATA / f"format-1/{kind}.pickle").read_bytes())) == sample["future"]


def values():
    seat = fc.Seat(13, has="As", lacks=fc.HEARTS, points=(9, 20), shape="5=0=4=4")
    return [
        fc.Card("As"),
        fc.Rank.ACE,
        fc.SPADES,
        fc.DeckType.SKAT,
        fc.Hand("As JK"),
        seat,
        fc.Seat(20, has=fc.CLUBS, lengths={fc.SPADES: (2, None)}),
        fc.combos.Combinations("skat", 3),
        fc.blackjack.total("As 2c"),
        fc.bridge.Deal(*fc.deal(rng=1)),
        fc.poker.evaluate("As Ks Qs Js Ts"),
        fc.poker.Category.FLUSH,
        fc.poker.equity(["AA", "KK"], "2c 3d 7h 8s"),
    ]


def test_values_pickle_copy_and_hash_alike():
    for protocol in range(6):
        assert pickle.loads(pickle.dumps(values(), protocol)) == values()
    assert pickle.loads((DATA / "format-1/values.pickle").read_bytes()) == values()
    assert list(map(copy.copy, values())) == copy.deepcopy(values()) == values()
    assert list(map(hash, copy.deepcopy(values()))) == list(map(hash, values()))
    assert copy.deepcopy(fc.Card("As")) is fc.Card("As")


def test_dealers_and_errors_pickle():
    dealer = fc.Dealer([fc.Seat(5, points=(9, 12)), fc.Seat(3, lacks="As")], "skat", budget=9)
    assert pickle.loads(pickle.dumps(dealer)).deal(1) == copy.copy(dealer).deal(1) == dealer.deal(1)
    error = pickle.loads(pickle.dumps(fc.ParseError("message", "token", 3)))
    assert (str(error), error.token, error.position) == ("message", "token", 3)


def test_a_pickle_opens_under_the_other_core(tmp_path):
    deck, other = in_play(fc, "Shoe"), "portable" if fc.backend() == "python" else "python"
    (tmp_path / "shoe").write_bytes(pickle.dumps(deck))
    program = "import pickle, sys; s = pickle.load(open(sys.argv[1], 'rb')); s.reset(); print(s)"
    deck.reset()
    assert (
        script(program, tmp_path / "shoe", env={"FASTCARDS_BACKEND": other}).stdout == f"{deck}\n"
    )


def test_decks_that_share_a_generator_go_on_sharing_it():
    rng = fc.Rng(1)
    first, second = pickle.loads(pickle.dumps([fc.Deck(rng=rng), fc.Deck(rng=rng)]))
    first.reset(), second.reset()
    assert first.rng is second.rng
    assert first != second


def test_the_key_of_the_process_is_never_saved():
    deck = fc.Deck()
    assert deck.to_state()["rng"] is None
    assert b"key" not in pickle.dumps(deck)
    assert pickle.loads(pickle.dumps(deck)) == deck


@pytest.mark.parametrize("kind", KINDS)
def test_damage_to_any_field_is_a_clear_error(kind):
    state, load = in_play(fc, kind).to_state(), getattr(fc, kind).from_state
    for name, value in state.items():
        with pytest.raises(fc.StateError, match="damaged"):
            load({key: state[key] for key in state if key != name})
        with pytest.raises(fc.StateError):
            load(state | {name: value + value if isinstance(value, str) else 99})
        for junk in [], 1.5, "oops" if name != "checksum" else 0:
            damaged = state | {name: junk}
            with pytest.raises(fc.StateError):
                load(damaged if name == "checksum" else damaged | {"checksum": checksum(damaged)})


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (fc.Deck().to_state() | {"format": 2}, "format version 2.*upgrade"),
        (fc.Deck().to_state() | {"stream": 2}, "stream version 2.*upgrade"),
        (fc.Shoe().to_state(), "of a 'Shoe', not a Deck"),
        (json.dumps(fc.Deck().to_state()), "json.loads"),
    ],
    ids=["format", "stream", "type", "text"],
)
def test_newer_or_foreign_state(state, words):
    with pytest.raises(fc.StateError, match=words):
        fc.Deck.from_state(state)
