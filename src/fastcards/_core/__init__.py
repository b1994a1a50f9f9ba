"""The core: cards, piles and the generator, over the C core or its twin. It imports no game.

backend   the C core through cffi, its pure-Python twin, and the choice between them
support   errors, argument checks, saved state, files and threads
text      reading and writing cards
random    Rng and `simulate`
cards     Card, Hand, DeckType and Points, and arrays and pictures of them
piles     CardList, Deck, Shoe and Pile, `deal` and `shuffle`
"""
