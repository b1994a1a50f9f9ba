"""The shortcuts change nothing but speed. Two copies of the package differ in them alone."""

import copy
import ctypes
import gc
import inspect
import pickle
import pydoc
import random
import re
import sys
import typing
import weakref
from contextlib import contextmanager, suppress
from functools import cache
from itertools import islice, product
from operator import attrgetter
from pathlib import Path
from unittest import mock

import pytest
from copies import package_on
from helpers import ROOT
from shortcut_calls import CALLS, GENERATORS, PILES, SETUP, fill_in

import fastcards as fc
from fastcards._core.backend import shortcuts

pytestmark = pytest.mark.skipif(not shortcuts.ENABLED, reason="the shortcuts are off")

PACKAGE_FOLDER = str(Path(fc.__file__).parent)
C_FILES = sorted([*ROOT.glob("csrc/glue/shortcuts/*.c"), *ROOT.glob("csrc/*/glue/shortcuts.c")])
STEPS = 700

sequence_item = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.py_object, ctypes.c_ssize_t)(
    ("PySequence_GetItem", ctypes.pythonapi)
)


@pytest.fixture(scope="module")
def on():
    return package_on(fc.backend(), shortcuts=True)


@pytest.fixture(scope="module")
def off():
    return package_on(fc.backend(), shortcuts=False)


@cache
def compiled(source, mode="eval"):
    return compile(source, "<call>", mode)


def without_package_name(text):
    """Or that of the iterator, which is a type of our own only with shortcuts."""
    text = re.sub(r"(fastcards\._shortcuts\.)?CardIterator", "list_iterator", text)
    return re.sub(r"fastcards_on_\w+", "fastcards", text)


class Table:
    """The objects of SETUP, made by one copy of the package."""

    def __init__(self, package, seed=0):
        self.package = package
        self.process_rng = package._core.random.rng.PROCESS_RNG
        self.process_rng.__init__(seed)
        self.names = {"fc": package, "seed": seed, "sequence_item": sequence_item}
        exec(compiled(SETUP, "exec"), self.names)

    def run(self, source):
        return eval(compiled(source), self.names)

    def outcome(self, source):
        try:
            result = self.run(source)
        except Exception as error:
            return "raised", type(error).__name__, without_package_name(str(error))
        return "gave", self.describe(result)

    def describe(self, value):
        if isinstance(value, self.package.CardList):
            return type(value).__name__, value.to_state()
        if isinstance(value, list | tuple):
            return type(value).__name__, [self.describe(item) for item in value]
        return type(value).__name__, repr(value)

    def state(self, names):
        generators = [self.process_rng, *(self.names[name] for name in GENERATORS)]
        piles = [self.names[name] for name in PILES if name in names]
        return [each.to_state() for each in generators + piles], self.names["foreign_rng"].random()


@contextmanager
def wrapper_calls():
    """Yields a list that collects the names of the package's Python functions as they are run."""
    names = []

    def record(frame, event, _):
        if event == "call" and frame.f_code.co_filename.startswith(PACKAGE_FOLDER):
            names.append(frame.f_code.co_qualname)

    previous = sys.getprofile()
    sys.setprofile(record)
    try:
        yield names
    finally:
        sys.setprofile(previous)


def random_calls(seed, count):
    chooser = random.Random(seed)
    for name in chooser.choices(list(CALLS), k=count):
        yield fill_in(chooser.choice(CALLS[name].templates), chooser)


# The same behaviour


@pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")
@pytest.mark.parametrize("seed", range(16))
def test_random_calls_give_the_same_results_errors_and_states(on, off, seed):
    quick, plain = Table(on, seed), Table(off, seed)
    for source in random_calls(seed, STEPS):
        assert quick.outcome(source) == plain.outcome(source), source
        named = set(re.findall(r"\w+", source))
        assert quick.state(named) == plain.state(named), source
    assert quick.state(PILES) == plain.state(PILES)


@pytest.mark.parametrize("sign", ["|", "&", "-", "^", "<", "<=", "==", "!=", ">", ">="])
def test_a_suit_treats_its_low_ace_alike_on_either_side(on, off, sign):
    quick, plain = Table(on), Table(off)
    for lowest_rank in (0, 1, 2, 3):
        for highest_rank in (lowest_rank, 14, 15):
            hand = f"Hand.span(Card({lowest_rank}, fc.HEARTS), Card({highest_rank}, fc.HEARTS))"
            for suit in ("fc.HEARTS", "fc.CLUBS"):
                for source in (f"{hand} {sign} {suit}", f"{suit} {sign} {hand}"):
                    assert quick.outcome(source) == plain.outcome(source), source


def test_any_two_cards_read_alike_with_a_space_or_without(on, off):
    texts = [str(off.Card.from_code(code)) for code in range(64)]
    for first, gap, second in product(texts, ["", " "], texts):
        text = first + gap + second
        assert on.CardList(text).codes() == off.CardList(text).codes(), text


@pytest.mark.parametrize("game", ["holdem", "short_deck", "omaha", "omaha_hi_lo"])
def test_known_hands_have_the_same_equity_at_any_table(on, off, game):
    """Some tables are refused: for their hole cards, their board, or too few cards to come."""
    chooser = random.Random(game)
    deck = [str(card) for card in fc.Deck(shuffled=False) if game != "short_deck" or card.rank > 5]
    quick, plain = Table(on), Table(off)
    outcomes = []
    for _ in range(300):
        cards = iter(chooser.sample(deck, len(deck)))
        held = chooser.choice([3, 4, 4, 5, 6, 7] if "omaha" in game else [1, 2, 2, 2, 2, 4])
        seats, shown = chooser.randint(1, 10), chooser.choice([3, 3, 4, 4, 5, 6])
        left = len(deck) - shown - held * seats
        sizes = [shown, *[held] * seats, chooser.choice([0, 0, max(left - 1, 0)])]
        form = chooser.choice(["{!r}", "Hand({!r})"])
        board, *players, dead = [
            form.format(chooser.choice(["", " "]).join(islice(cards, size))) for size in sizes
        ]
        source = f"poker.equity([{', '.join(players)}], {board}, {dead}, game={game!r})"
        outcomes.append(quick.outcome(source))
        assert outcomes[-1] == plain.outcome(source), source
    assert sum(outcome[0] == "gave" for outcome in outcomes) > 50


def test_every_shortcut_and_slot_in_the_c_has_calls():
    found = set()
    for path in C_FILES:
        source = path.read_text("utf-8")
        for table in re.findall(r"shortcut_entry \w+\[\] = (.*?);", source, re.DOTALL):
            found.update(re.findall(r'"([\w.]+)"', table))
        slots = re.findall(r"\{Py_((?:nb|sq|mp)_\w+|tp_(?:hash|richcompare|iter\w*)),", source)
        found.update(f"{path.name} {slot}" for slot in slots)
    assert found == set(CALLS)


@pytest.mark.parametrize("name", CALLS)
def test_usual_calls_stay_off_the_wrapper(on, off, name):
    quick, plain = Table(on), Table(off)
    for source in CALLS[name].usual:
        if name in ("remembered", "evaluate", "equity"):  # Each keeps what the wrapper works out.
            quick.run(source)
        with wrapper_calls() as called:
            quick.run(source)
        assert not called, (source, called)
    # Without shortcuts the same calls are seen, so the profiler is not simply blind.
    with wrapper_calls() as called:
        for source in CALLS[name].usual:
            plain.run(source)
    assert called


# References


@pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")
def test_no_reference_is_leaked_or_lost(on):
    sources = [source for calls in CALLS.values() for source in calls.usual]
    sources += random_calls("references", 1500)
    cards = [on.Card.from_code(code) for code in range(64)]
    shared = [*cards, *on.Suit, on.Card, on.Hand, on.CardList, on.Deck, on.Shoe, on.Rng]
    shared += [
        on.poker.Value,
        on.poker.Equity,
        on._core.random.rng.PROCESS_RNG,
        type(iter(on.Hand())),
    ]

    def counts_after_a_game():
        table = Table(on)
        for source in sources:
            with suppress(Exception):
                table.run(source)
        del table
        sys._clear_type_cache()  # which keeps the names that were looked up last
        gc.collect()
        gc.collect()  # A class goes only after its instances.
        return [sys.getrefcount(each) for each in shared]

    counts_after_a_game()  # which fills the caches
    first = counts_after_a_game()
    blocks = sys.getallocatedblocks()
    assert counts_after_a_game() == first
    assert sys.getallocatedblocks() - blocks < 100


# What Python's own tools see

METHODS = [name for name in CALLS if name.partition(".")[0] in fc.__all__ and "." in name]
METHODS = [name for name in METHODS if callable(attrgetter(name)(fc))]
FUNCTIONS = [*METHODS, "Card.from_code", "Card.__format__", "deal", "shuffle", "poker.evaluate"]
FUNCTIONS += ["poker.equity"]
FUNCTIONS += ["blackjack.total", "blackjack.running_count", "blackjack.true_count"]
CLASSES = ["Card", "Hand", "CardList", "Deck", "Shoe", "Rng", "poker.Value"]


def seen_by_tools(function):
    facts = [
        function.__name__,
        function.__qualname__,
        function.__module__,
        function.__annotations__,
        inspect.getdoc(function),
        inspect.signature(function),
        typing.get_type_hints(function),
        inspect.getsource(function),
        inspect.isroutine(function),
        pydoc.plaintext.document(function),
    ]
    return [without_package_name(str(fact)) for fact in facts]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_shortcut_has_its_functions_help_signature_and_hints(on, off, name):
    find = attrgetter(name)
    assert seen_by_tools(find(on)) == seen_by_tools(find(off))


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_has_the_same_help_signature_and_names(on, off, name):
    def facts(package):
        cls = attrgetter(name)(package)
        public = [name for name in dir(cls) if not name.startswith("_")]
        help_lines = pydoc.plaintext.document(cls).splitlines()
        methods = sorted(line for line in help_lines if re.match(r" \|  [a-z]\w*\(", line))
        found = [cls, cls.__doc__, inspect.signature(cls), public, methods]
        return [without_package_name(str(fact)) for fact in found]

    assert facts(on) == facts(off)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_shortcut_pickles_and_copies_as_a_function_does(name):
    function = attrgetter(name)(fc)
    assert pickle.loads(pickle.dumps(function)) == function
    assert copy.deepcopy(function) == function


OBJECTS = ["ace", "hand", "value", "rng", "pile", "deck", "shoe", "frozen", "unique", "full"]


@pytest.mark.parametrize("name", OBJECTS)
def test_objects_pickle_copy_and_take_attributes_alike(on, off, name):
    quick, plain = Table(on), Table(off)
    pickles = [f"pickle.loads(pickle.dumps({name}, {protocol}))" for protocol in range(6)]
    for source in [*pickles, f"copy.copy({name})", f"copy.deepcopy({name})"]:
        assert quick.outcome(source) == plain.outcome(source), source
        assert quick.outcome(source)[0] == "gave"
    for source in [f"weakref.ref({name})() is {name}", f"setattr({name}, 'label', 1)"]:
        quick.names["weakref"] = plain.names["weakref"] = weakref
        assert quick.outcome(source) == plain.outcome(source), source


class Mixin:
    pass


class LabelledHand(Mixin, fc.Hand):
    pass


class LabelledDeck(Mixin, fc.Deck):
    pass


class LabelledRng(Mixin, fc.Rng):
    pass


@pytest.mark.parametrize("cls", [LabelledHand, LabelledDeck, LabelledRng])
def test_a_subclass_keeps_its_type_and_attributes_and_is_collected(cls):
    original = cls()
    original.label = "north"
    for made in (copy.copy(original), pickle.loads(pickle.dumps(original))):
        assert (type(made), made.label, repr(made)) == (cls, "north", repr(original))
    original.cycle, reference = original, weakref.ref(original)
    del original
    gc.collect()
    assert reference() is None


def test_bound_methods_work_as_callbacks():
    deck = fc.Deck.stacked("As Kd Qh")
    assert deck.draw == deck.draw
    assert pickle.loads(pickle.dumps(deck.draw))() == fc.Card("As")
    assert weakref.WeakMethod(deck.draw)()() == fc.Card("As")
    assert list(inspect.signature(deck.deal).parameters) == ["count"]


@pytest.mark.parametrize(
    ("owner", "method", "source"),
    [
        ("Deck", "draw", "deck.draw()"),
        ("Deck", "__len__", "len(deck)"),
        ("CardList", "__len__", "len(deck)"),
        ("CardList", "__getitem__", "deck[0]"),
        ("Hand", "choice", "hand.choice(rng)"),
        ("Hand", "__len__", "len(hand)"),
        ("Hand", "__or__", "hand | other"),
        ("Rng", "below", "rng.below(5)"),
    ],
)
def test_a_method_can_be_patched_and_put_back(on, off, owner, method, source):
    quick, plain = Table(on), Table(off)
    with mock.patch.object(getattr(on, owner), method, return_value=99):
        assert quick.run(source) == 99
    assert quick.outcome(source) == plain.outcome(source)


def test_autospec_sees_methods():
    deck = fc.Deck()
    with mock.patch.object(fc.Deck, "deal", autospec=True) as deal:
        deck.deal(5)
    deal.assert_called_once_with(deck, 5)

    stand_in = mock.create_autospec(fc.Deck, instance=True)
    stand_in.deal(5)
    with pytest.raises(TypeError, match="count"):
        stand_in.deal()
