"""Exact analysis: against a peer, against plain recursion in fractions, and against real play."""

import pickle
import random
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import sqrt

import pytest
from helpers import by_backend

import fastcards as fc
from fastcards import blackjack
from fastcards.blackjack import Rules, dealer_odds, expected_values, house_edge, strategy

NAMES = dict(enumerate("A23456789T", 1))
SIX_PACKS = fc.Shoe(6)


def test_the_figures_of_eric_farmers_analyser():
    """From possibly-wrong/blackjack 7.6, to the digits that it prints."""
    less_a_six = Counter(card.rank for card in fc.Deck(packs=6)) - Counter([fc.Rank.SIX])
    assert dealer_odds("6", less_a_six)["bust"] == pytest.approx(0.422841604362, abs=1e-12)
    assert house_edge(SIX_PACKS) == pytest.approx(0.402870e-2, abs=1e-8)
    assert house_edge(SIX_PACKS, Rules(split_hands=2)) == pytest.approx(0.456886e-2, abs=1e-8)
    assert house_edge(fc.Shoe(2), Rules(hit_soft_17=True)) == pytest.approx(0.380445e-2, abs=1e-8)


# Plain recursion. A shoe is a sorted tuple of points, and the hole card is dealt when it really is.


class RanOutError(Exception):
    pass


def draws(shoe):
    """Each card that may come next, with its chance and the cards left."""
    if not shoe:
        raise RanOutError
    for card in set(shoe):
        at = shoe.index(card)
        yield card, Fraction(shoe.count(card), len(shoe)), shoe[:at] + shoe[at + 1 :]


def total(cards):
    return sum(cards) + 10 if 1 in cards and sum(cards) <= 11 else sum(cards)


def plus(cards, *more):
    return tuple(sorted(cards + more))


class PlainGame:
    def __init__(self, upcard, rules):
        self.upcard, self.rules = upcard, rules
        for method in "dealer", "values", "after_split":
            setattr(self, method, cache(getattr(self, method)))

    def dealer(self, cards, shoe):
        is_soft_17 = total(cards) == 17 != sum(cards)
        if total(cards) >= 17 and not (is_soft_17 and self.rules.hit_soft_17):
            is_natural = total(cards) == 21 and len(cards) == 2
            return {"natural" if is_natural else "bust" if total(cards) > 21 else total(cards): 1}
        odds = Counter()
        for card, chance, left in draws(shoe):
            for outcome, then in self.dealer(plus(cards, card), left).items():
                odds[outcome] += chance * then
        return odds

    def holes(self, unseen):
        """As `draws`, for the hole cards that the peek leaves possible."""
        peeks = self.rules.peek
        found = [
            each for each in draws(unseen) if not (peeks and {self.upcard, each[0]} == {1, 10})
        ]
        return [(hole, p / sum(each[1] for each in found), left) for hole, p, left in found]

    def settle(self, bets, hole, shoe):
        """`bets` has the total and the stake of each hand."""
        if all(ours > 21 for ours, _ in bets):
            return -sum(stake for _, stake in bets)
        won = 0
        for outcome, chance in self.dealer(plus((self.upcard,), hole), shoe).items():
            theirs = {"natural": 22, "bust": 0}.get(outcome, outcome)
            for ours, stake in bets:
                won += chance * stake * (-1 if ours > 21 else (ours > theirs) - (ours < theirs))
        return won

    def stand(self, hand, unseen):
        return sum(p * self.settle([(total(hand), 1)], *rest) for rest, p in self.worlds(unseen))

    def worlds(self, unseen):
        return [((hole, left), chance) for hole, chance, left in self.holes(unseen)]

    def values(self, hand, unseen):
        """All but a split."""
        values = {"stand": self.stand(hand, unseen), "hit": 0}
        if len(hand) == 2 and total(hand) in (self.rules.double_on or range(21)):
            values["double"] = 0
        for hole, hole_chance, shoe in self.holes(unseen):
            for card, chance, left in draws(shoe):
                after, both = (plus(hand, card), plus(left, hole)), hole_chance * chance
                values["hit"] += both * (
                    -1 if sum(after[0]) > 21 else max(self.values(*after).values())
                )
                if "double" in values:
                    values["double"] += both * 2 * self.stand(*after)
        if len(hand) == 2 and self.rules.surrender:
            values["surrender"] = Fraction(-1, 2)
        return values

    def first_values(self, hand, unseen):
        if total(hand) == 21 and len(hand) == 2:
            unmatched = sum(
                p for hole, p, _ in self.holes(unseen) if {self.upcard, hole} != {1, 10}
            )
            return {"stand": Fraction(self.rules.natural_pays) * unmatched}
        values = dict(self.values(hand, unseen))
        if len(hand) == 2 and hand[0] == hand[1] and self.rules.split_hands > 1:
            whole = plus(unseen, *hand)
            values["split"] = sum(
                chance * self.after_split(whole, hand[0], hand[:1], 1, (), *world)
                for world, chance in self.worlds(unseen)
            )
        return values

    def play_as_if_unsplit(self, hand, whole):
        unseen = tuple(sorted((Counter(whole) - Counter(hand)).elements()))
        values = self.values(hand, unseen)
        plays = ["stand", "hit", "double"][: 2 + self.rules.double_after_split]
        return (
            "stand" if total(hand) == 21 else max((p for p in plays if p in values), key=values.get)
        )

    def after_split(self, whole, pair, hand, waiting, bets, hole, shoe):
        """`hand` is being played, `waiting` more have one card, and `bets` are finished."""

        def finish(cards, stake, left):
            done = plus(bets, (total(cards), stake))
            if not waiting:
                return self.settle(done, hole, left)
            return self.after_split(whole, pair, (pair,), waiting - 1, done, hole, left)

        most = self.rules.split_hands if pair != 1 or self.rules.resplit_aces else 2
        if hand == (pair, pair) and len(bets) + waiting + 1 < most:
            return self.after_split(whole, pair, (pair,), waiting + 1, bets, hole, shoe)
        play = "hit"
        if len(hand) > 1:
            play = "stand" if pair == 1 or sum(hand) > 21 else self.play_as_if_unsplit(hand, whole)
        if play == "stand":
            return finish(hand, 1, shoe)
        if play == "double":
            return sum(p * finish(plus(hand, card), 2, left) for card, p, left in draws(shoe))
        return sum(
            chance * self.after_split(whole, pair, plus(hand, card), waiting, bets, hole, left)
            for card, chance, left in draws(shoe)
        )


def text(points):
    return " ".join(map(NAMES.get, points))


RULES = [
    Rules(),
    Rules(hit_soft_17=True, surrender=True, split_hands=3, resplit_aces=True, natural_pays=1.2),
    Rules(peek=False, double_on=(9, 10, 11), split_hands=2),
    Rules(double_after_split=False, peek=False, split_hands=5, resplit_aces=True),
]


@pytest.mark.parametrize("rules", by_backend(RULES, RULES[1:3]))
def test_values_agree_with_plain_recursion(rules):
    generator, pairs = random.Random(1), [(1, 1), (3, 3), (5, 5), (8, 8), (10, 10)]
    for hand, upcard in zip(
        [*pairs, (1, 6), (4, 7), (1, 10), (2, 4, 9)], [1, 5, 10] * 3, strict=True
    ):
        small = generator.sample([1, 2, 4, 6, 7], 2)
        unseen = plus((1, *[hand[0]] * 4, *small), *[10] * 11, 9, 9)
        game = PlainGame(upcard, rules)
        found = expected_values(text(hand), NAMES[upcard], text(unseen), rules)
        assert found == pytest.approx(game.first_values(hand, unseen), abs=1e-12)
        odds = dealer_odds(upcard, text(unseen), rules)
        assert {k: p for k, p in odds.items() if p} == pytest.approx(game.dealer((upcard,), unseen))


@pytest.mark.parametrize("rules", RULES[:3])
def test_the_edge_agrees_with_plain_recursion(rules):
    shoe, won = plus((1, 1, 1, 5, 8, 8, 8), *[10] * 12), 0
    for upcard, chance, rest in draws(shoe):
        game = PlainGame(upcard, rules)
        for first, first_chance, left in draws(rest):
            for second, second_chance, unseen in draws(left):
                hand = plus((first,), second)
                peeked = (
                    sum(p for hole, p, _ in draws(unseen) if {upcard, hole} == {1, 10}) * rules.peek
                )
                best = max(game.first_values(hand, unseen).values())
                value = (1 - peeked) * best - peeked * (total(hand) != 21)
                won += chance * first_chance * second_chance * value
    assert house_edge(text(shoe), rules) == pytest.approx(-won, abs=1e-12)


def test_a_short_shoe_is_refused_if_it_could_run_out_and_is_otherwise_right():
    generator, outcomes = random.Random(2), Counter()
    for _ in range(by_backend(200, 120)):
        hand = generator.choice([(6, 10), (2, 10), (1, 7), (8, 8), (9, 9), (1, 1)])
        upcard, rules = generator.randint(2, 9), generator.choice(RULES)
        unseen = plus((), *generator.choices([1, 3, 6, 8, 9, 10, 10], k=generator.randint(0, 11)))
        try:
            expected = PlainGame(upcard, rules).first_values(hand, unseen)
        except RanOutError:
            expected = None
        try:
            assert expected_values(text(hand), upcard, text(unseen), rules) == pytest.approx(
                expected
            )
            outcomes["right"] += 1
        except fc.OutOfCardsError:
            assert expected is None or hand[0] == hand[1]  # A split is judged by a bound.
            outcomes["refused"] += 1
    assert min(outcomes["right"], outcomes["refused"]) > 25


def test_a_dealer_who_is_sure_to_stand_needs_no_more_cards():
    assert dealer_odds(6, {"A": 6})[17] == 1


def test_the_longest_draws_stay_within_the_kernel():
    shoe, rules = {"A": 10**6, 2: 10**6}, Rules(split_hands=8, resplit_aces=True, hit_soft_17=1.0)
    assert -16 < house_edge(shoe, rules) < 1


# The chart

# Basic strategy for four to eight decks, as the Wizard of Odds publishes it: the dealer stands on
# soft 17, with late surrender and doubling after a split. The upcards run from two to ace.
PUBLISHED = {
    **dict.fromkeys(["2 3", "2 4", "3 4", "3 5"], "HHHHHHHHHH"),
    "4 5": "HDDDDHHHHH",
    **dict.fromkeys(["4 6", "5 5"], "DDDDDDDDHH"),
    "5 6": "DDDDDDDDDH",
    "T 2": "HHSSSHHHHH",
    **dict.fromkeys(["T 3", "T 4"], "SSSSSHHHHH"),
    "T 5": "SSSSSHHHRH",
    "T 6": "SSSSSHHRRR",
    **dict.fromkeys(["T 7", "T 8", "T 9", "T T", "A 8", "A 9", "A T"], "SSSSSSSSSS"),
    **dict.fromkeys(["A 2", "A 3"], "HHHDDHHHHH"),
    **dict.fromkeys(["A 4", "A 5"], "HHDDDHHHHH"),
    "A 6": "HDDDDHHHHH",
    "A 7": "SDDDDSSHHH",
    **dict.fromkeys(["2 2", "3 3", "7 7"], "PPPPPPHHHH"),
    "4 4": "HHHPPHHHHH",
    "6 6": "PPPPPHHHHH",
    "9 9": "PPPPPSPPSS",
    **dict.fromkeys(["8 8", "A A"], "PPPPPPPPPP"),
}
LETTERS = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R"}


@pytest.fixture(scope="module")
def chart():
    return strategy(SIX_PACKS, Rules(surrender=True))


def test_six_packs_give_the_published_chart(chart):
    found = {
        hand: "".join(LETTERS[chart.play(hand, up)] for up in "23456789TA") for hand in PUBLISHED
    }
    assert found == PUBLISHED


@pytest.mark.parametrize(
    ("hand", "upcard", "hands", "play"),
    [
        ("2 4 5", "6", 1, "hit"),
        ("A 3 4", "6", 1, "stand"),
        ("A A 4", "6", 1, "hit"),
        ("4 6 6", "T", 1, "hit"),
        ("7 7 7", "T", 1, "stand"),
        ("A 5 5", "T", 1, "stand"),
        ("9 7", "T", 2, "hit"),
        ("8 3", "6", 2, "double"),
        ("8 8", "6", 3, "split"),
        ("8 8", "6", 4, "stand"),
        ("A 5", "6", 2, "stand"),
        ("A A", "6", 2, "stand"),
        ("5 A", "6", 2, "double"),
    ],
)
def test_a_play_is_always_legal(chart, hand, upcard, hands, play):
    assert chart.play(hand, upcard, hands=hands) == play


@pytest.mark.once
def test_the_chart_prints_shows_plots_and_pickles(chart):
    from matplotlib.figure import Figure

    lines = [line.split() for line in str(chart).splitlines()]
    assert ["16", "S", "S", "S", "S", "S", "H", "H", "Rh", "Rh", "Rh"] in lines
    assert ["18", "S", "Ds", "Ds", "Ds", "Ds", "S", "S", "H", "H", "H"] in lines
    cells = [cell for line in lines[:-2] for cell in line]
    assert re.findall(r">([^<]+)</t[dh]>", chart._repr_html_()) == cells
    axes = Figure().subplots()
    chart.plot(axes=axes)
    assert [cell.get_text().get_text() for cell in axes.tables[0].get_celld().values()] == cells
    assert pickle.loads(pickle.dumps(chart)) == chart != strategy(SIX_PACKS)


def test_a_shoe_that_lacks_ranks_still_has_a_play_for_every_hand():
    chart = strategy({"T": 40, "7": 10})
    for first, second, upcard in product(NAMES.values(), repeat=3):
        assert chart.play([first, second], upcard) in LETTERS
    values = expected_values("7 7", "T", {"T": 39, "7": 8})
    assert chart.play("7 7", "T") == max(values, key=values.get)


def test_a_chart_still_advises_on_cards_that_have_run_out():
    chart = strategy(fc.Deck(without=fc.Rank.ACE))
    assert (chart.play("A 6", "6"), chart.play("A A", "6")) == ("double", "split")


# Real play


def play_round(shoe, chart, rules):
    """The winnings from a real Shoe."""
    first, upcard, second, hole = shoe.deal(4)
    dealer, waiting, bets = [upcard, hole], [[first, second]], []
    if blackjack.is_natural(waiting[0]):
        return 0 if blackjack.is_natural(dealer) else rules.natural_pays
    if blackjack.is_natural(dealer):
        return -1
    while waiting:
        hand, play = waiting.pop(), "hit"
        while play in ("hit", "split") and not blackjack.total(hand).bust:
            play = chart.play(hand, upcard, hands=len(bets) + len(waiting) + 1)
            if play == "split":
                waiting.append([hand.pop(), shoe.draw()])
            if play in ("hit", "double", "split"):
                hand.append(shoe.draw())
        bets.append((blackjack.total(hand).value, 2 if play == "double" else 1))
    while blackjack.total(dealer) < 17:
        dealer.append(shoe.draw())
    theirs = 0 if blackjack.total(dealer).bust else blackjack.total(dealer).value
    return sum(
        stake * (-1 if ours > 21 else (ours > theirs) - (ours < theirs)) for ours, stake in bets
    )


@pytest.mark.native
@pytest.mark.once
@pytest.mark.parametrize("without", [(), [fc.Rank.FOUR, fc.Rank.FIVE, fc.Rank.SIX], fc.Rank.ACE])
def test_play_from_a_real_shoe_wins_what_is_expected(without):
    """The chart gives up a few hundredths of a percent, which is far below the standard error."""
    shoe, rules, rounds = fc.Shoe(4, without=without, rng=1), Rules(), 150_000
    edge, chart, won = house_edge(shoe, rules), strategy(shoe, rules), 0
    for _ in range(rounds):
        shoe.reset()
        won += play_round(shoe, chart, rules)
    assert -won / rounds == pytest.approx(edge, abs=3.5 * 1.2 / sqrt(rounds))


# Input


def test_every_way_to_give_the_unseen_cards():
    shoe = fc.Shoe(1, burn=5, rng=1)
    shoe.deal(7)
    cards = [*shoe, *shoe.burned]
    expected = dealer_odds(fc.Card("6h"), shoe)
    assert list(expected) == [17, 18, 19, 20, 21, "natural", "bust"]
    for unseen in (
        cards,
        iter(cards),
        fc.Hand(cards),
        Counter(cards),
        Counter(c.rank for c in cards),
    ):
        assert dealer_odds("6", unseen) == expected
    by_points = Counter(
        1 if card.rank == fc.Rank.ACE else min(int(card.rank), 10) for card in cards
    )
    assert (
        dealer_odds(6, by_points)
        == dealer_odds(fc.Rank.SIX, text(by_points.elements()))
        == expected
    )


def test_rules_are_a_value():
    rules = Rules(double_on=range(9, 12), natural_pays=Fraction(6, 5))
    assert {rules: 1}[Rules(double_on={11, 10, 9}, natural_pays=1.2)]
    assert pickle.loads(pickle.dumps(rules)) == eval(repr(rules)) == rules


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("house_edge(fc.Deck('one_joker'))", "no jokers: JK"),
        ("dealer_odds('JR', SIX_PACKS)", "no jokers: JR"),
        ("expected_values('JK 5c', '6', SIX_PACKS)", "no jokers"),
        ("expected_values('T 6 9', '6', SIX_PACKS)", "has bust, with 25"),
        ("expected_values('T', '6', SIX_PACKS)", "two cards or more"),
        ("expected_values('T 5', 'T 6', SIX_PACKS)", "one card or rank"),
        ("expected_values('T 5', 'A', {'T': 20})", "gives the dealer a natural"),
        ("dealer_odds(11, SIX_PACKS)", "ace or the jack"),
        ("house_edge({10: 96, 11: 24})", "ace or the jack"),
        ("house_edge({'T': -1})", "at least 0"),
        ("house_edge({'T': 10**9})", "at most 10,000,000"),
        ("strategy(SIX_PACKS).play(fc.Hand('5s Ac'), '6', hands=2)", "which card was split"),
        ("expected_values('88', 'T', SIX_PACKS)", "may be a total"),
        ("house_edge(6)", r"Shoe\(packs\)"),
        ("house_edge('')", "could run out"),
        ("strategy('')", "could run out"),
        ("house_edge('2 3 4 5 6 7')", "could run out"),
        ("dealer_odds('2', '2 3 4')", "could run out"),
        ("house_edge(SIX_PACKS, {'peek': False})", "rules are such as"),
        ("Rules(resplit_aces=True, split_hands=2)", "needs split_hands of 3"),
        ("Rules(surrender=True, peek=False)", "needs peek=True"),
        ("Rules(split_hands=0)", "from 1 to 8"),
        ("Rules(double_on=11)", "totals such as"),
        ("Rules(double_on=[25])", "from 2 to 21"),
        ("Rules(peek='no')", "True or False"),
        ("Rules(natural_pays='3:2')", "is a number"),
        ("Rules(natural_pays=float('nan'))", "from 1 to"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(fc.CardsError, match=words):
        eval(call)
