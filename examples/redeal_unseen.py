"""A game AI deals the unseen cards again, given what the play so far has shown."""

import fastcards as fc

mine = fc.Hand("S:KJ4 H:AQ D:T8 C:Q7")
played = fc.Hand("H:T432 D:AK32 C:AK432 S:532")
unseen = fc.DeckType.STANDARD.cards - mine - played

# The player on the left has shown out of hearts.
dealer = fc.Dealer([fc.Seat(9, lacks=fc.HEARTS), fc.Seat(9), fc.Seat(9)], deck=unseen)
worlds = dealer.deals(20_000, rng=1)

print(f"{dealer.count():,} layouts fit. Left, across and right hold:")
for card in "As", "Kh":
    print(card, *(f"{chance:.0%}" for chance in fc.bulk.contains(worlds, card).mean(axis=0)))
