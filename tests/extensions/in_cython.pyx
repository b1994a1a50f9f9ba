"""A Cython module that does what in_c.c does."""

from libc.stdint cimport uint8_t, uint64_t

from fastcards_api cimport fastcards_api, fastcards_import, fastcards_rng

cdef const fastcards_api *fastcards = fastcards_import()


def play(rng, bytearray codes, uint64_t deck):
    cdef fastcards_rng *generator = fastcards.rng_of(rng)
    cdef uint8_t *cards = codes
    cdef size_t length = len(codes)
    cdef uint8_t[2] sizes = [7, 5]
    cdef uint64_t[2] hands = [0, 0]
    with nogil:
        shuffled = fastcards.shuffle(cards, length, generator)
        dealt = fastcards.deal(deck, sizes, 2, hands, generator)
        number = fastcards.below(1000, generator)
        code = fastcards.choice(hands[1], generator)
        count = fastcards.count(hands[0])
        value = fastcards.evaluate(hands[0])
    return shuffled, dealt, hands[0], hands[1], number, code, count, value
