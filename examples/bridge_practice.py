"""Boards for practising transfers: North opens 1NT, and South has five or more spades."""

import sys

import fastcards as fc
from fastcards import bridge

north = fc.Seat(13, points=(15, 17), shape="balanced")
south = fc.Seat(13, lengths={fc.SPADES: (5, 13)})
dealer = fc.Dealer([north, fc.Seat(13), south, fc.Seat(13)])

boards = [bridge.Deal(*dealer.deal()) for _ in range(16)]
print(boards[0])
if sys.argv[1:]:
    bridge.write_pbn(sys.argv[1], boards, event="Transfers")

hands = dealer.deals(10_000, rng=1)
game = (bridge.points(hands[:, 0]) + bridge.points(hands[:, 2]) >= 25).mean()
print(f"North and South have 25 points or more in {game:.0%} of such deals.")
