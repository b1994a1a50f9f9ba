import json
import re
import runpy

import numpy as np
import pytest
from helpers import ROOT, needs_endplay, python

import fastcards as fc

pytestmark = pytest.mark.once


def run(name, *arguments):
    return python(ROOT / f"examples/{name}.py", *arguments).stdout


def percentages(output):
    return [float(number) for number in re.findall(r"([-+.\d]+)%", output)]


def test_demo():
    deck, *_, rate = run("demo").splitlines()
    assert len(fc.Hand(deck.partition(":")[2])) == 52
    assert re.fullmatch(f"10,000,000 deals in .* a second, on {fc.backend()}", rate)


def test_blackjack_counting(tmp_path):
    """Books on counting give about half a percent for each point of Hi-Lo."""
    at_zero, slope = percentages(run("blackjack_counting", 25, tmp_path / "edges.png"))
    assert -0.6 < at_zero < 0.2 and 0.4 < slope < 0.65
    assert (tmp_path / "edges.png").read_bytes().startswith(b"\x89PNG")


def test_hitting_the_flop(tmp_path):
    printed = run("hitting_the_flop", tmp_path / "flops.png")
    assert (tmp_path / "flops.png").read_bytes().startswith(b"\x89PNG")
    # The same share, from plain deals and with no classes
    holes, boards = fc.bulk.deals(1_000_000, [2, 3], rng=1).T
    opening = fc.poker.Range("55+, A2s+, K9s+, QTs+, JTs, T9s, 98s, ATo+, KJo+")
    holdings = fc.poker.holding_many(holes, boards)[np.isin(holes, opening.masks)]
    share = (holdings >= fc.poker.Holding.TOP_PAIR).mean()
    assert percentages(printed)[0] == pytest.approx(100 * share, abs=0.4)


def test_trick_playout():
    shares = percentages(run("trick_playout", 2000))
    assert sum(shares) == pytest.approx(100, abs=0.1)
    mean_tricks = sum(tricks * share / 100 for tricks, share in enumerate(shares))
    assert mean_tricks == pytest.approx(13 / 4, abs=0.3)


def test_spades_in_bulk():
    shares = percentages(run("spades_in_bulk", 2000))
    assert sum(shares) == pytest.approx(100, abs=0.1)
    mean_tricks = sum(tricks * share / 100 for tricks, share in enumerate(shares))
    assert mean_tricks == pytest.approx(13 / 4, abs=0.3)


def hearts_by_the_rules(hands, passing, moves):
    """Yields the seat and its legal cards before each move of one game, and then the scores."""
    if passing:
        passed = [set() for _ in hands]
        for seat in [0, 1, 2, 3] * 3:
            yield seat, set(hands[seat])
            hands[seat].remove(card := next(moves))
            passed[seat].add(card)
        hands = [hand | passed[seat - passing] for seat, hand in enumerate(hands)]
    cost = dict.fromkeys(fc.Hand(fc.Deck()) & fc.HEARTS, 1) | {fc.Card("Qs"): 13}
    leader = next(seat for seat, hand in enumerate(hands) if fc.Card("2c") in hand)
    taken, is_broken = [0] * 4, False
    for number in range(13):
        trick = []
        for seat in [(leader + turn) % 4 for turn in range(4)]:
            legal = hand = hands[seat]
            if trick:
                legal = {card for card in hand if card.suit == trick[0].suit} or hand
            elif not is_broken:
                legal = {card for card in hand if card.suit != fc.HEARTS} or hand
            if number == 0:
                legal = (legal - set(cost) or legal) if trick else {fc.Card("2c")}
            yield seat, set(legal)
            hand.remove(card := next(moves))
            trick.append(card)
            is_broken |= card.suit == fc.HEARTS
        best = max(card for card in trick if card.suit == trick[0].suit)
        leader = (leader + trick.index(best)) % 4
        taken[leader] += sum(cost.get(card, 0) for card in trick)
    yield [26 - each for each in taken] if 26 in taken else taken


@pytest.mark.parametrize("passing", range(4))
def test_hearts_environment_follows_the_rules(passing):
    names, rng = runpy.run_path(ROOT / "examples/hearts_environment.py"), fc.Rng(passing)
    deals = fc.bulk.deals(150, rng=rng)
    hearts, steps = names["Hearts"](deals, passing), []
    while not hearts.is_over:
        _, legal = hearts.observe()
        actions = names["random_actions"](legal, rng)
        steps.append((hearts.seat, fc.bulk.from_one_hot(legal), fc.bulk.from_one_hot(actions)))
        with pytest.raises(ValueError, match="one legal card"):
            hearts.step(1 - actions)
        hearts.step(actions)

    def cards(mask):
        return set(fc.Hand.from_mask(int(mask)))

    for game, deal in enumerate(deals):
        moves = (cards(actions[game]).pop() for *_, actions in steps)
        *turns, scores = hearts_by_the_rules(list(map(cards, deal)), passing, moves)
        assert turns == [(seats[game], cards(legal[game])) for seats, legal, _ in steps]
        assert scores == hearts.scores()[game].tolist()


def test_hearts_environment():
    clean, moon = percentages(run("hearts_environment", 2000))
    assert 0 < moon < 3 < clean < 50


def test_crazy_eights():
    reshuffled, *wins = percentages(run("crazy_eights", 2000))
    assert 0 < reshuffled < 100
    assert wins == pytest.approx([25] * 4, abs=5)


def test_klondike():
    assert 15 < percentages(run("klondike", 500))[0] < 35


def test_draw_and_discard_resumes_as_if_it_had_never_stopped(tmp_path):
    whole, in_parts = tmp_path / "whole.json", tmp_path / "parts.json"
    run("draw_and_discard", whole, 0)
    in_parts.write_bytes(whole.read_bytes())
    played = run("draw_and_discard", whole, 120)
    assert played == run("draw_and_discard", in_parts, 45) + run("draw_and_discard", in_parts, 75)
    assert whole.read_text() == in_parts.read_text()
    assert "The discards are shuffled" in played
    saved = json.loads(whole.read_text())
    cards = fc.Deck.from_state(saved["stock"]) + saved["discards"] + " ".join(saved["hands"])
    assert sorted(cards) == sorted(fc.Deck(packs=2))


def test_pinochle_deal():
    cards = fc.CardList(re.findall(r"\b[9TJQKA][cdhs]\b", run("pinochle_deal")))
    assert sorted(cards) == sorted(fc.Deck("pinochle"))


def test_bridge_practice(tmp_path):
    assert 25 < percentages(run("bridge_practice", tmp_path / "a.pbn"))[0] < 55
    deals = list(fc.bridge.read_pbn(tmp_path / "a.pbn"))
    assert len(deals) == 16
    assert all(
        15 <= fc.bridge.points(d.north) <= 17 and len(d.south & fc.SPADES) >= 5 for d in deals
    )


@needs_endplay
@pytest.mark.slow
def test_opening_lead():
    leads = [line.split() for line in run("opening_lead", 3).splitlines()[1:]]
    assert fc.Hand([lead for lead, _, _ in leads]) == fc.Hand("S:QT74 H:J3 D:K9642 C:85")
    imps = [float(mean) for _, mean, _ in leads]
    assert imps == sorted(imps, reverse=True)
    assert 0 >= imps[0] > imps[-1]


def test_the_euchre_bot_beats_random_play():
    # Random play wins 50%. A deal's share has a deviation near 0.27, so 53% is 3.5 errors above.
    assert percentages(run("euchre_bot", 1000))[0] > 53


@pytest.mark.native
@pytest.mark.slow
def test_blackjack_edge():
    # Published calculators, such as the Wizard of Odds', give 0.43% for these rules and a cut card.
    edge, error, _ = percentages(run("blackjack_edge", 30_000_000))
    assert error == pytest.approx(115 / 30_000_000**0.5, abs=0.001)  # a round's deviation is 1.15
    assert edge == pytest.approx(0.43, abs=3 * error)
