"""Four pinochle hands. The deck has two of each card, so the hands are lists and not Hands."""

import fastcards as fc

STRENGTH = "9JQKTA"

for seat, hand in enumerate(fc.Deck("pinochle").deal_hands(4, 12), 1):
    cards = fc.CardList(hand)
    cards.sort(key=lambda card: (card.suit.value, STRENGTH.index(str(card)[0])), reverse=True)
    pinochles = min(cards.count("Qs"), cards.count("Jd"))
    print(f"Seat {seat}: {cards}" + "  Pinochle!" * pinochles)
