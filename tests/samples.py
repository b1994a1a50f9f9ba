"""Objects to save. Release 1.0.0 saved the same ones in compat/data/format-1."""

from helpers import text

import fastcards as fc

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
