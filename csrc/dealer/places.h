/* Dice and random subsets from a row's words. A place is a card's position among those left in a
 * pool, from 0 for the lowest. The twin's rng.py and dealer.py do the same. */

/* The next word that favours no result below `bound`. Others are skipped. */
FC_INLINE uint32_t fair_word(words *w, uint32_t bound) {
    uint32_t word;
    do
        word = next_word(w);
    while (!fc_is_fair(word, bound));
    return word;
}

/* A number from 0 to `bound` - 1. It spends a word even if `bound` is 1. */
FC_INLINE uint32_t below(words *w, uint32_t bound) {
    uint32_t word = fair_word(w, bound);
    return fc_roll(&word, bound);
}

/* Adds a place for each of `dice` dice, of `sides`, `sides` + 1, ... sides, from one word. */
FC_INLINE uint64_t add_places(words *w, uint64_t places, uint32_t sides, uint32_t dice) {
    uint32_t word = fair_word(w, fc_product(sides + dice - 1, dice));
    for (uint32_t i = 0; i < dice; i++) {
        uint32_t die = fc_roll(&word, sides + i);
        places = ADD_PLACE(places, die, sides + i);
    }
    return places;
}

/* A bit for each of `taken` places among `left`. Bits from `left` up mean nothing. */
FC_INLINE uint64_t choose_places(words *w, uint32_t left, uint32_t taken) {
    /* FROZEN: to take more than half, choose the places to leave out. */
    bool inverted = 2 * taken > left;
    uint32_t dice = inverted ? left - taken : taken;
    uint64_t places = 0;
    for (; dice >= FC_PLACES_PER_WORD; dice -= FC_PLACES_PER_WORD)
        places = add_places(w, places, left - dice + 1, FC_PLACES_PER_WORD);
    if (dice > 0)
        places = add_places(w, places, left - dice + 1, dice);
    return inverted ? ~places : places;
}
