import random
from collections.abc import MutableSequence

import pytest
from helpers import ALL_CARDS, STANDARD, cards, text
from hypothesis import given, settings
from hypothesis import strategies as st

import fastcards as fc

few = st.sampled_from(ALL_CARDS[29:35])
indices = st.integers(-9, 9)


def step(name, *arguments):
    return st.tuples(st.just(name), st.tuples(*arguments))


steps = st.one_of(
    step("append", cards),
    step("extend", st.lists(few, max_size=4)),
    step("__iadd__", st.lists(few, max_size=2)),
    step("insert", indices, few),
    step("pop"),
    step("pop", indices),
    step("remove", few),
    step("index", few),
    step("index", few, indices, indices),
    step("count", few),
    step("__contains__", few),
    step("__getitem__", indices | st.slices(9)),
    step("__delitem__", indices | st.slices(9)),
    step("__setitem__", indices, few),
    step("__setitem__", st.slices(9), st.lists(few, max_size=3)),
    step("reverse"),
    step("sort"),
    step("copy"),
    step("__add__", st.lists(few, max_size=3)),
    step("clear"),
)


@settings(max_examples=200)
@given(st.lists(few, unique=True), st.lists(steps), st.sampled_from([None, 6]), st.booleans())
def test_it_matches_list_or_refuses_and_changes_nothing(model, script, capacity, unique):
    ours = fc.CardList(model, capacity=capacity, unique=unique)
    for name, arguments in script:
        after, refusal = model.copy(), None
        try:
            expected = getattr(after, name)(*arguments)
        except (IndexError, ValueError) as error:
            refusal = type(error)
        if name == "insert" and abs(arguments[0]) > len(model):
            refusal = fc.BadIndexError
        elif len(after) > (capacity or 99):
            refusal = fc.FullError
        elif unique and len(set(after)) < len(after):
            refusal = fc.DuplicateError
        if refusal:
            with pytest.raises(refusal):
                getattr(ours, name)(*arguments)
        else:
            result, model = getattr(ours, name)(*arguments), after
            assert (list(result) if isinstance(result, fc.CardList) else result) == expected
        assert list(ours) == model
        assert len(ours) == len(model)


def random_move(chooser, piles):
    """A statement that moves cards within or between the piles `a` and `b`."""
    size = len(piles["a"])

    def index():
        return chooser.randint(-size - 2, size + 2)

    def where(steps=("", "", ":2", ":-1", ":-3")):
        start, stop = (chooser.choice(["", index()]) for _ in range(2))
        return f"{start}:{stop}{chooser.choice(steps)}"

    part = where()
    return chooser.choice(
        [
            f"a[{where([''])}] = b[{where()}]",
            f"a[{part}] = a[{part}][::-1]",
            f"a[{part}] = b",
            f"b.extend(a[{part}]); del a[{part}]",
            f"a[{index()}], b[-1] = b[-1], a[{index()}]",
            f"b.insert(len(b) // 2, a.pop({index()}))",
            f"b = a[{part}] + b[:99]",
            f"a += b[{where()}]",
            f"a[{where([''])}] = a[:99]",
            f"seen = a.index(b[0], {index()}, {index()}), a.count(b[0])",
            "seen = a == b, a != a[:], b[0] in a, list(reversed(a))",
            "a.remove(b[0])",
            "a.sort(); b.sort(reverse=True)",
            "a.sort(key=lambda card: card.suit); b.reverse()",
            "a, b = b.copy(), a",
        ]
    )


@pytest.mark.parametrize("seed", range(12))
def test_random_moves_between_two_piles_match_those_between_lists(seed):
    """The piles grow and shrink past the 64 cards that a list keeps inside itself."""
    chooser = random.Random(seed)
    model = {name: chooser.choices(ALL_CARDS, k=5 * seed + 10) for name in "ab"}
    ours = {name: fc.CardList(cards) for name, cards in model.items()}
    for _ in range(400):
        move, failures = random_move(chooser, model), []
        for piles in (model, ours):
            try:
                exec(move, {}, piles)
            except (IndexError, ValueError) as error:
                failures.append(isinstance(error, IndexError))
            del piles["a"][200:], piles["b"][200:]
        assert failures in ([], [True, True], [False, False]), move
        assert {name: list(value) for name, value in ours.items()} == {
            name: list(value) for name, value in model.items()
        }, move


@pytest.mark.parametrize("move", ["a.append(b[0])", "a.insert(0, b[0])", "a += b", "a[9:10] = b"])
def test_a_list_keeps_its_cards_as_it_outgrows_the_64_inside_it(move):
    """Random moves seldom start from a list that is exactly full."""
    for size in range(62, 65):
        model = {"a": ALL_CARDS[:size], "b": ALL_CARDS[20:23]}
        ours = {name: fc.CardList(cards) for name, cards in model.items()}
        for _ in range(50):
            exec(move, {}, model), exec(move, {}, ours)
            assert list(ours["a"]) == model["a"]


CHANGES = {
    "append": lambda c: c.append("2c"),
    "insert": lambda c: c.insert(0, "2c"),
    "replace": lambda c: c.replace(0, "2c"),
    "set slice": lambda c: c.__setitem__(slice(1), "2c"),
    "del": lambda c: c.__delitem__(0),
    "del slice": lambda c: c.__delitem__(slice(1)),
    "extend": lambda c: c.extend("2c"),
    "extend_text": lambda c: c.extend_text("2c"),
    "pop": lambda c: c.pop(),
    "pop_random": lambda c: c.pop_random(),
    "remove": lambda c: c.remove("As"),
    "truncate": lambda c: c.truncate(1),
    "clear": lambda c: c.clear(),
    "copy_from": lambda c: c.copy_from("2c"),
    "fill": lambda c: c.fill(),
    "fill_shuffled": lambda c: c.fill_shuffled(),
    "shuffle": lambda c: c.shuffle(),
    "shuffle by sort": lambda c: c.shuffle(method="sort"),
    "reverse": lambda c: c.reverse(),
    "sort by key": lambda c: c.sort(key=str),
    "sort in reverse": lambda c: c.sort(reverse=True),
    "draw": lambda c: c.draw(),
    "deal": lambda c: c.deal(1),
    "deal_hands": lambda c: c.deal_hands(2, 1),
    "reset": lambda c: c.reset(),
    "sealed": lambda c: c.sealed(),
}
SETTINGS = {
    "sort": lambda c: c.sort(),
    "unique": lambda c: setattr(c, "unique", True),
    "set_flag": lambda c: c.set_flag(1),
    "clear_flag": lambda c: c.clear_flag(1),
}


@pytest.mark.parametrize("name", CHANGES | SETTINGS)
def test_read_only_refuses_every_change(name):
    deck = fc.Deck.stacked("As Kd 7h", rng=1)
    deck.readonly = True
    before = deck.to_state()
    with pytest.raises(fc.ReadOnlyError, match="readonly = False"):
        (CHANGES | SETTINGS)[name](deck)
    assert deck.to_state() == before
    deck.readonly = False
    (CHANGES | SETTINGS)[name](deck)


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_clears_sorted_and_the_ephemeral_flags(name):
    deck = fc.Deck.stacked("As Kd 7h", rng=1)
    deck.sort()
    deck.set_flag(2**31 | 1)
    deck.set_flag(2, ephemeral=True)
    assert deck.is_sorted and deck.has_flag(2, ephemeral=True) and not deck.has_flag(2)
    CHANGES[name](deck)
    assert deck.has_flag(2**31 | 1)
    assert not (deck.is_sorted or deck.has_flag(2, ephemeral=True) or deck.readonly)
    deck.clear_flag(1)
    assert deck.has_flag(2**31) and not deck.has_flag(2**31 | 1)


@pytest.mark.parametrize(
    "change",
    [
        lambda c: c.extend("2c 2c"),
        lambda c: c.extend_text("2c As"),
        lambda c: c.copy_from("2c 2c"),
        lambda c: c.replace(1, "As"),
        lambda c: c.fill(53),
        lambda c: c.fill_shuffled("pinochle"),
        lambda c: fc.CardList("2c 2c", unique=True),
        lambda c: setattr(fc.CardList("2c 2c"), "unique", True),
    ],
)
def test_unique_refuses_a_second_copy(change):
    ours = fc.CardList("As Kd", unique=True)
    with pytest.raises(fc.DuplicateError, match=r"^[2A9][cs] would be"):
        change(ours)
    assert str(ours) == "As Kd"


def test_equality_and_content_hash():
    a, b = fc.CardList("As Kd"), fc.CardList("Kd As")
    assert a == a.copy() != b
    assert a.content_hash() != b.content_hash()
    a.unique = True
    assert a != fc.CardList("As Kd")
    b.unique = True
    assert a == b != fc.CardList("As", unique=True)
    assert a.content_hash() == b.content_hash()
    assert a != list(a)
    # FNV-1a of the byte 0x3e, worked from its published offset and prime
    assert fc.CardList("As").content_hash() == (2166136261 ^ 62) * 16777619 % 2**32
    with pytest.raises(TypeError):
        hash(a)


def test_extend_with_a_count():
    ours = fc.CardList(capacity=4)
    ours.extend("As Kd", 0)
    ours.extend(iter(ALL_CARDS[2:]), 2)
    with pytest.raises(fc.FullError, match="at most 4"):
        ours.extend("As Kd 7h")
    with pytest.raises(fc.FullError):
        ours.extend_text("As Kd 7h", 3)
    with pytest.raises(fc.ParseError):
        ours.extend_text("As Kd 7h oops")
    assert ours.extend_text("As Kd", 1) == 1
    assert ours.extend_text("Kd 7h 6h") == 1
    assert str(ours) == "2c 3c As Kd"


def test_replace_and_truncate():
    ours = fc.CardList("As Kd 7h")
    assert ours.replace(-1, "2c") is fc.Card("7h")
    with pytest.raises(fc.BadIndexError):
        ours.truncate(4)
    ours.truncate(2)
    assert str(ours) == "As Kd"


def test_copies():
    ours = fc.CardList("As Kd", capacity=5, unique=True)
    ours.set_flag(4)
    copy = ours.copy()
    copy.copy_from(fc.CardList("2c"))
    assert (str(ours), str(copy)) == ("As Kd", "2c")
    assert (copy.capacity, copy.unique, copy.has_flag(4)) == (5, True, True)


def test_fill():
    ours = fc.CardList("As")
    ours.fill()
    assert list(ours) == list(STANDARD)
    ours.fill(5, fc.Hand("As 2c"))
    assert str(ours) == "2c As 2c As 2c"
    ours.fill_shuffled("pinochle", rng=1)
    assert list(ours) == list(fc.Deck("pinochle", rng=1))
    with pytest.raises(ValueError, match="no cards"):
        ours.fill(1, fc.Hand())


def test_the_longest_list():
    ours = fc.CardList()
    ours.fill(65_536)
    for change in CHANGES["append"], CHANGES["insert"], CHANGES["extend"], lambda c: c.fill(65_537):
        with pytest.raises(fc.FullError, match="65,536"):
            change(ours)
    ours.shuffle(1)
    assert (len(ours), ours.count("2c"), ours.count("As")) == (65_536, 1261, 1260)


@given(st.lists(cards), st.booleans())
def test_sort_matches_list(model, reverse):
    for key in None, lambda card: card.suit.value:
        ours = fc.CardList(model)
        ours.sort(key=key, reverse=reverse)
        assert list(ours) == sorted(model, key=key, reverse=reverse)


def test_text_and_repr():
    ours = fc.CardList("As Kd 7h", capacity=9, unique=True, readonly=True)
    assert isinstance(ours, MutableSequence)
    assert [ours.text(w) for w in (None, 8, 7, 3, 0)] == [
        text(ours),
        "As Kd 7h",
        "As ...",
        "...",
        "",
    ]
    assert ours.codes() == bytes([62, 29, 39])
    assert eval(repr(ours), vars(fc)).to_state() == ours.to_state()


def test_a_read_only_list_says_so_whatever_else_is_wrong():
    with pytest.raises(fc.ReadOnlyError):
        fc.CardList("As Kd 7h", readonly=True)[::2] = "3c"


def test_a_list_is_joined_from_either_side():
    assert fc.CardList("As").__radd__(fc.CardList("3c")) == fc.CardList("3c As")


def test_an_error_in_a_bound_of_a_slice_is_not_lost():
    class FailsOnce:
        errors = [ZeroDivisionError]  # noqa: RUF012

        def __index__(self):
            if self.errors:
                raise self.errors.pop()
            return 1

    with pytest.raises(ZeroDivisionError):
        fc.CardList("As Kd")[FailsOnce() :]
