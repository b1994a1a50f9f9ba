"""Saved state and pickles, as this release writes them."""

import copy
import json
import pickle
import pickletools

import pytest
from helpers import DATA, script
from samples import KINDS, future, in_play, values

import fastcards as fc
from fastcards._core.support.saved_state import checksum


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


def test_values_pickle_copy_and_hash_alike():
    for protocol in range(6):
        assert pickle.loads(pickle.dumps(values(), protocol)) == values()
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
    assert fc._core.backend.core.rng_get(
        deck._rng._generator
    ).key.hex().encode() not in pickle.dumps(deck)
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


# Pickles


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("is_format_2", [False, True])
def test_damage_to_any_byte_of_the_state_in_a_pickle_is_noticed(kind, is_format_2):
    old = (DATA / f"format-2/{kind}.pickle").read_bytes()
    whole = old if is_format_2 else pickle.dumps(in_play(fc, kind))
    expected, refusals = pickle.loads(whole).to_state(), 0
    for opcode, argument, start in pickletools.genops(whole):
        is_data = isinstance(argument, bytes) or len(str(argument)) > 20 or " " in str(argument)
        if not is_data or opcode.name.endswith("GLOBAL"):
            continue
        data = argument if is_format_2 else argument.encode()
        first = whole.index(data, start)
        for at in range(first, first + len(data)):
            damaged = whole[:at] + bytes([whole[at] ^ 1 << at % 7]) + whole[at + 1 :]
            with pytest.raises(fc.StateError, match="damaged"):
                pickle.loads(damaged)
            refusals += 1
    assert refusals >= 5 and pickle.loads(whole).to_state() == expected


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("packed", [b"", bytes(11), bytes(200)])
def test_bytes_of_the_wrong_length_are_damage(kind, packed):
    cls = getattr(fc, kind)
    with pytest.raises(fc.StateError, match="damaged"):
        cls.__new__(cls).__setstate__((packed, {}, None))


@pytest.mark.parametrize("kind", KINDS)
def test_a_pickle_holds_the_saved_state(kind):
    value = in_play(fc, kind)
    assert value.__getstate__()[0] == value.to_state()


def test_the_largest_shoe_pickles():
    shoe = fc.Shoe(1024, deck=fc.Hand.from_mask(2**64 - 1), rng=1)
    shoe.extend(shoe.deal(65_535))
    assert pickle.loads(pickle.dumps(shoe)).to_state() == shoe.to_state()


def test_deep_copies_of_decks_that_share_a_generator_share_its_copy():
    rng = fc.Rng(1)
    first, second, copied_rng = copy.deepcopy([fc.Deck(rng=rng), fc.Shoe(rng=rng), rng])
    assert first.rng is second.rng is copied_rng is not rng
    assert copied_rng.to_state() == rng.to_state()


@pytest.mark.parametrize("base", [fc.Rng, fc.CardList, fc.Shoe])
def test_a_subclass_that_pickles_in_its_own_way_is_deep_copied_in_that_way(base):
    class Counted(base):
        copies = 0

        def __setstate__(self, saved):
            super().__setstate__(saved)
            self.copies += 1

    assert copy.deepcopy(Counted()).copies == 1


class RngWithADeck(fc.Rng):
    pass


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_generator_that_holds_its_own_deck_is_copied(clone):
    rng = RngWithADeck(1)
    rng.deck = fc.Deck(rng=rng)
    other = clone(rng)
    assert other.deck.rng is other
    rng.deck.reset()
    other.deck.reset()
    assert other.deck == rng.deck
