"""Poker questions in the form that the cores take."""

import fastcards as fc
from fastcards.poker._backend.records import GAMES, Player, Table
from fastcards.poker._equity import sample_showdowns

GAME_NAMED = {game.name: game for game in GAMES}


def mask(text):
    return fc.Hand(text).mask


def weighted(**weights):
    hands = sorted((mask(text), weight) for text, weight in weights.items())
    return Player([hand for hand, _ in hands], weights=[weight for _, weight in hands])


def table_for(players, board, game="holdem", hole_cards=2, live=None):
    rules = GAME_NAMED[game]
    deck = mask(live) if live else rules.deck & ~mask(board)
    return Table(len(players), mask(board), deck, rules.number, hole_cards)


def sampled(table, players, trials=3000, threads=1):
    showdowns = sample_showdowns(table, players, trials, fc.Rng(15), threads)
    return showdowns.result("abcdefghi"[: len(players)], exact=False)


def seated(hands):
    return [Player(is_random=True) if hand == "random" else Player([mask(hand)]) for hand in hands]


THREE_RANGES = [
    weighted(AhKh=10**9, AsKs=333_333_333, QcQd=100_000_007),
    weighted(AhQh=999_999_937, JcJd=250_000_001),
    weighted(AsKd=7, QcJc=2),
]
