/* The kernels that play cards at random. Each backend compiles them, for its ways with bits. */
#include "../dice.h"

/* The code of a hand's card number `index`, counting from its lowest. */
FC_INLINE fc_card card_at(fc_hand hand, uint32_t index) {
#if defined(FC_X86) && defined(LANES8)
    if (!FC_UNLIKELY(!fc_x86_pdep_is_quick()))
        return (fc_card)fc_lowest(deposit(UINT64_C(1) << index, hand));
#endif
    return (fc_card)fc_hand_get(hand, (int)index);
}

void KERNEL(fc_choices)(fc_rng *rng, const fc_hand *hands, size_t count, fc_card *out) {
    fc_record_kernel(BACKEND_NAME);
    for (size_t i = 0; i < count; i++) {
        fc_hand hand = hands[i]; /* read once, since another thread may be writing to the array */
        out[i] = hand ? card_at(hand, fc_rng_below(rng, (uint64_t)popcount(hand))) : FC_NO_CARD;
    }
}

/* Playouts ------------------------------------------------------------------------------------- */

/* Each trick waits for the winner of the last. So a batch of games is played a trick at a time,
 * which gives the processor other games to get on with. */

enum { MAX_BLOCKS = FC_CODES / FC_BLOCK_WORDS };

typedef struct {
    fc_hand hands[FC_MAX_HANDS];
    fc_hand *won;
    fc_row row; /* for its spare words */
    unsigned leader;
    int tricks_left;
} game;

/* Writes the first `count` words of each of `rows` rows, a row to a column. */
static void make_words(const fc_rng *rng, uint64_t row, size_t rows, int count,
                       uint32_t words[FC_CODES][FC_BATCH]) {
    fc_batch batch;
    if (rows == 1) {
        fc_make_batch(rng, 0, FC_ROW_WORDS, row, FC_ALONG_ROW, &batch);
        for (int block = 0; block < MAX_BLOCKS; block++)
            for (int i = 0; i < FC_BLOCK_WORDS; i++)
                words[block * FC_BLOCK_WORDS + i][0] = batch.words[i][block];
        return;
    }
    for (int at = 0; at < count; at += FC_BLOCK_WORDS) {
        fc_make_batch(rng, (uint32_t)at / FC_BLOCK_WORDS, FC_ROW_WORDS, row, FC_ACROSS_ROWS,
                      &batch);
        memcpy(words + at, batch.words, sizeof batch.words);
    }
}

/* Plays the rest of a trick that has `played` cards. `words` has a line for each card to come. */
FC_INLINE void finish_trick(const fc_order *order, game *g, unsigned seats, fc_card *trick,
                            unsigned played, uint32_t (*words)[FC_BATCH], size_t column) {
    unsigned leader = g->leader;
    fc_hand taken = 0;
    for (unsigned turn = 0; turn < played; turn++)
        taken |= fc_hand_of(trick[turn]);
    FC_UNROLL
    for (unsigned turn = played; turn < seats; turn++) {
        fc_hand *hand = &g->hands[(leader + turn) % seats];
        fc_hand legal = turn ? fc_playable(order, *hand, trick[0]) : *hand;
        uint32_t sides = (uint32_t)popcount(legal);
        uint32_t word = fc_fair_word(&g->row, words[turn - played][column], sides);
        trick[turn] = card_at(legal, fc_roll(&word, sides));
        *hand ^= fc_hand_of(trick[turn]);
        taken |= fc_hand_of(trick[turn]);
    }
    g->leader = (leader + (unsigned)fc_winner(order, trick, (int)seats)) % seats;
    g->won[g->leader] |= taken;
}

/* Plays out `rows` games from `start` on, which are at most FC_BATCH. */
FC_INLINE void play_batch(const fc_order *order, const fc_positions *games, int seats, size_t start,
                          size_t rows, const fc_rng *rng, uint64_t first_row, fc_hand *won) {
    game batch[FC_BATCH];
    int played = games->played, most_tricks = 0;
    for (size_t r = 0; r < rows; r++) {
        game *g = &batch[r];
        size_t number = start + r;
        g->won = won + number * seats;
        for (int seat = 0; seat < seats; seat++) {
            g->hands[seat] = games->hands[number * seats + seat];
            g->won[seat] = 0;
        }
        g->row = (fc_row){.rng = rng, .number = first_row + number};
        g->leader = games->leaders[number];
        g->tricks_left = popcount(g->hands[g->leader]); /* not counting one that has begun */
        most_tricks = fc_max(most_tricks, g->tricks_left);
    }

    uint32_t words[FC_CODES][FC_BATCH];
    int to_follow = played ? seats - played : 0;
    make_words(rng, first_row + start, rows, to_follow + most_tricks * seats, words);
    for (size_t r = 0; played && r < rows; r++) {
        fc_card trick[FC_MAX_HANDS];
        memcpy(trick, games->tricks + (start + r) * played, (size_t)played);
        finish_trick(order, &batch[r], (unsigned)seats, trick, (unsigned)played, words, r);
    }
    for (int t = 0; t < most_tricks; t++)
        for (size_t r = 0; r < rows; r++) {
            fc_card trick[FC_MAX_HANDS];
            if (t < batch[r].tricks_left)
                finish_trick(order, &batch[r], (unsigned)seats, trick, 0,
                             words + to_follow + t * seats, r);
        }
}

void KERNEL(fc_playouts)(const fc_order *order, const fc_positions *games, size_t start,
                         size_t stop, const fc_rng *rng, uint64_t first_row, fc_hand *won) {
    for (; start < stop; start += FC_BATCH) {
        size_t rows = stop - start < FC_BATCH ? stop - start : FC_BATCH;
        if (games->seats == FC_USUAL_SEATS)
            play_batch(order, games, FC_USUAL_SEATS, start, rows, rng, first_row, won);
        else
            play_batch(order, games, games->seats, start, rows, rng, first_row, won);
    }
    fc_record_kernel(BACKEND_NAME);
}
