"""The C core against its twin: the same cards, and the same errors, for any calls."""

import pytest
from helpers import masks, outcome
from hypothesis import given, settings
from hypothesis import strategies as st

import fastcards as fc

pytestmark = pytest.mark.native

CALLS = [
    "d.append(card)",
    "d.insert(n, card)",
    "d.replace(n, card)",
    "d.remove(card)",
    "d.extend([card] * n)",
    "d.extend_text(card * n)",
    "d.extend(d)",
    "d.pop(n)",
    "d.pop()",
    "d.pop_random()",
    "d.pop_random(n)",
    "d.deal(n)",
    "d.truncate(n)",
    "d.fill(n, 'euchre')",
    "d.fill_shuffled(fc.Hand(card), n)",
    "d.shuffle(n, method=['fisher-yates', 'draw', 'sort'][n % 3])",
    "d.cut()",
    "d.cut(n)",
    "d.put_top([card] * n)",
    "d.put_bottom(d.deal(n))",
    "d.put_bottom(d.burned)",
    "d.recycle(d, n)",
    "d.recycle(pile := fc.CardList([card, 'Kd', 'Th']), n), pile",
    "(other := fc.Deck('skat', rng=1)).recycle(d, n), other.to_state()",
    "d + d, card + d",
    "d.reverse()",
    "d.sort()",
    "d.reset()",
    "d.__delitem__(slice(n))",
    "d.set_flag(n, ephemeral=n % 2)",
    "setattr(d, 'unique', n % 2)",
    "setattr(d, 'readonly', n % 4 == 1)",
    "d[n], d.count(card), d.content_hash(), d == d[:]",
]
STARTS = [
    "fc.Deck('euchre', rng=1)",
    "fc.Shoe(2, burn=2, rng=1, deck=fc.Hand('As Kd JK'))",
    "fc.Deck.from_state(fc.Deck.stacked('As 2c', rng=1).to_state())",
    "fc.CardList('As Kd', capacity=4)",
]
calls = st.tuples(st.sampled_from(CALLS), st.integers(-3, 30), st.sampled_from(["As", "JK", "9c"]))


@settings(max_examples=200)
@given(st.sampled_from(STARTS), st.lists(calls, min_size=8))
def test_lists_decks_and_shoes(twin, start, script):
    def transcript(package):
        deck = eval(start, {"fc": package})
        for call, n, card in script:
            if call != "d.pop_random()" or "rng" in start:
                yield outcome(eval, call, {"fc": package, "d": deck, "n": n, "card": card})
                yield deck.to_state()

    assert list(transcript(fc)) == list(transcript(twin))


@given(masks, st.integers(-1, 40), st.integers(0, 2**64 - 1), st.sampled_from([8, 12, 20]))
def test_hands_and_bulk(twin, mask, n, row, rounds):
    def transcript(package):
        hand, rng = package.Hand.from_mask(mask), package.Rng(1, rounds=rounds)
        rng.skip(row)
        return [
            outcome(hand.__getitem__, n),
            outcome(hand.sample, n, rng),
            outcome(hand.random_subset, rng),
            outcome(package.deal, (n, 1, n // 2), hand, rng),
            outcome(lambda: package.bulk.shuffles(n, hand, packs=1 + n % 3, top=n, rng=rng)),
            outcome(lambda: package.bulk.deals(n, (1, n, 2), hand, rng=rng)),
            outcome(lambda: package.combos.Combinations(hand, n).random(rng)),
            rng.to_state(),
        ]

    assert transcript(fc) == transcript(twin)
