/* Shuffles, one row at a time. */
#include "unrolled.h"

#include "dice.h"
#include "backends.h"

#include <stdlib.h>
#include <string.h>

/* A step of Fisher-Yates. The first `sides` cards are those not yet settled. */
FC_INLINE void swap_cards(void *pile, uint32_t sides, uint32_t die) {
    fc_card *cards = pile;
    fc_card chosen = cards[die];
    cards[die] = cards[sides - 1];
    cards[sides - 1] = chosen;
}

FC_INLINE void swap_indices(void *pile, uint32_t sides, uint32_t die) {
    uint32_t *indices = pile;
    uint32_t chosen = indices[die];
    indices[die] = indices[sides - 1];
    indices[sides - 1] = chosen;
}

/* A step of the "draw" shuffle, in which the cards not yet settled keep their order. */
FC_INLINE void pull_card(void *pile, uint32_t sides, uint32_t die) {
    fc_card *cards = pile;
    fc_card chosen = cards[die];
    memmove(cards + die, cards + die + 1, sides - 1 - die);
    cards[sides - 1] = chosen;
}

void fc_reorder_portable(fc_card *cards, int count, const fc_card order[FC_CODES]) {
    fc_card before[FC_CODES];
    memcpy(before, cards, (size_t)count);
    for (int k = 0; k < count; k++)
        cards[count - 1 - k] = before[order[k]];
}

/* Whether a row with so many dice has enough blocks to repay making them in batches. */
static bool is_shoe(const fc_rng *rng, uint32_t dice) {
    enum { MIN_DICE_IN_VECTORS = 90, MIN_DICE_IN_PLAIN_CODE = 160 };
    return dice >= (rng->backend == FC_PORTABLE ? MIN_DICE_IN_PLAIN_CODE : MIN_DICE_IN_VECTORS);
}

/* Shuffles until at most `rest` items are undecided. Some processors move whole words much faster
 * than bytes, so shoes of cards are widened for this too. */
FC_NOINLINE void shuffle_words(const fc_rng *rng, uint64_t row, uint32_t *pile, uint32_t count,
                               uint32_t rest) {
    fc_each_die_of_shoe(rng, row, count, rest, swap_indices, pile);
}

FC_NOINLINE void shuffle_shoe(const fc_rng *rng, uint64_t row, fc_card *cards, uint32_t count) {
    enum { MAX_WIDENED = 128 * FC_PACK };
    if (count > MAX_WIDENED) {
        fc_each_die_of_shoe(rng, row, count, 0, swap_cards, cards);
        return;
    }
    uint32_t pile[MAX_WIDENED];
    for (uint32_t i = 0; i < count; i++)
        pile[i] = cards[i];
    shuffle_words(rng, row, pile, count, 0);
    for (uint32_t i = 0; i < count; i++)
        cards[i] = (fc_card)pile[i];
}

void fc_shuffle(fc_rng *rng, fc_card *cards, int count) {
    uint32_t block[FC_BLOCK_WORDS];
    if (is_shoe(rng, (uint32_t)count))
        shuffle_shoe(rng, rng->row++, cards, (uint32_t)count);
    else if (!fc_shuffle_from_ahead(rng, cards, count))
        fc_each_die(fc_row_take(rng, block), (uint32_t)count, 0, swap_cards, cards);
}

void fc_shuffle_by_draw(fc_rng *rng, fc_card *cards, int count) {
    uint32_t block[FC_BLOCK_WORDS];
    fc_each_die(fc_row_take(rng, block), (uint32_t)count, 0, pull_card, cards);
}

void fc_shuffle_indices(const fc_rng *rng, uint64_t row, uint32_t *out, uint32_t count) {
    uint32_t block[FC_BLOCK_WORDS];
    for (uint32_t i = 0; i < count; i++)
        out[i] = i;
    if (is_shoe(rng, count))
        shuffle_words(rng, row, out, count, 0);
    else
        fc_each_die(fc_row_open(rng, row, block), count, 0, swap_indices, out);
}

/* A sort key is a random word with the card's code below it, in this many bits. */
enum { CODE_BITS = 8 };

static int compare_keys(const void *a, const void *b) {
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

/* Sorts by random words. Each run of cards whose words tie is sorted again, with new words. */
static void sort_by_keys(fc_row *row, fc_card *cards, int count, uint64_t *keys) {
    if (count < 2)
        return;
    for (int i = 0; i < count; i++)
        keys[i] = (uint64_t)fc_row_word(row) << CODE_BITS | cards[i];
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    for (int start = 0, end = 0; start < count; start = end) {
        uint64_t word = keys[start] >> CODE_BITS;
        for (; end < count && keys[end] >> CODE_BITS == word; end++)
            cards[end] = (fc_card)keys[end];
        sort_by_keys(row, cards + start, end - start, keys + start);
    }
}

void fc_shuffle_by_sort(fc_rng *rng, fc_card *cards, int count, uint64_t *keys) {
    uint32_t block[FC_BLOCK_WORDS];
    fc_row row = fc_row_take(rng, block);
    sort_by_keys(&row, cards, count, keys);
}

typedef struct {
    fc_card *pile;     /* the cards not yet dealt */
    fc_card *next_out; /* where the next card dealt goes */
} dealing;

/* A step of Fisher-Yates that writes the settled card straight to the output. */
FC_INLINE void deal_card(void *context, uint32_t sides, uint32_t die) {
    dealing *state = context;
    *state->next_out++ = state->pile[die];
    state->pile[die] = state->pile[sides - 1];
}

enum { WINDOW = FC_MAX_CARDS_ON_STACK };

/* One pass over the dice of a pile that is too long for the stack. */
typedef struct {
    uint32_t count;
    uint32_t undealt;   /* the positions below this are not dealt */
    fc_card *top_first; /* the cards at the other positions */
    fc_card *window;    /* the cards at positions window_start to window_end - 1 */
    uint32_t window_start, window_end;
    bool is_first;
} window_pass;

/* A step of Fisher-Yates, if the die's position belongs to this pass. */
FC_INLINE void swap_in_pass(void *context, uint32_t sides, uint32_t die) {
    const window_pass *pass = context;
    if (sides <= pass->undealt)
        return; /* the last word may have more dice than are wanted */
    fc_card *end = &pass->top_first[pass->count - sides];
    /* Dice are random, so branches would be mispredicted. A table picks the place instead. */
    fc_card *const areas[3] = {end, pass->window, pass->top_first};
    size_t in_window = die - pass->window_start < pass->window_end - pass->window_start;
    size_t in_top = pass->is_first & (die >= pass->undealt);
    size_t offset = in_window * (die - pass->window_start) + in_top * (pass->count - 1 - die);
    fc_card *place = areas[in_window + 2 * in_top] + offset;
    fc_card chosen = *place;
    *place = *end;
    *end = chosen;
}

/* Shuffles a pile of any length. The positions to be dealt are kept in `out`, and the rest pass
 * through `window`, highest first, with the same dice each time. This gives the cards of a plain
 * shuffle, because a step needs only the cards at its die's position and above. */
FC_NOINLINE void shuffle_in_passes(const fc_rng *rng, uint64_t row_number, const fc_card *cards,
                                   int count, int top, fc_card window[WINDOW], fc_card *out) {
    memmove(out, cards + count - top, (size_t)top); /* a whole pile may be shuffled in place */
    for (int k = 0; k < top / 2; k++)
        swap_cards(out + k, (uint32_t)(top - 2 * k), 0); /* reverses them */
    window_pass pass = {.count = (uint32_t)count,
                        .undealt = (uint32_t)(count - top),
                        .top_first = out,
                        .window = window,
                        .window_end = (uint32_t)(count - top),
                        .is_first = true};
    do {
        pass.window_start = pass.window_end > WINDOW ? pass.window_end - WINDOW : 0;
        memcpy(window, cards + pass.window_start, pass.window_end - pass.window_start);
        fc_each_die_of_shoe(rng, row_number, pass.count, pass.undealt, swap_in_pass, &pass);
        pass.window_end = pass.window_start;
        pass.is_first = false;
    } while (pass.window_end > 0);
}

FC_NOINLINE void shuffle_long_piles(const fc_rng *rng, uint64_t first, size_t rows,
                                    const fc_card *cards, int count, int top, fc_card *out) {
    fc_card window[WINDOW];
    for (size_t r = 0; r < rows; r++, out += top)
        shuffle_in_passes(rng, first + r, cards, count, top, window, out);
}

/* Runs `step` for the dice of the `top` cards of row `first` + `r`, as fc_row_of_batch reads it. */
FC_INLINE void each_die_in_bulk(const fc_rng *rng, uint64_t first, size_t r, size_t rows,
                                uint32_t blocks[FC_BATCH][FC_BLOCK_WORDS], uint32_t count,
                                uint32_t top, fc_step *step, void *context) {
    if (is_shoe(rng, top))
        fc_each_die_of_shoe(rng, first + r, count, count - top, step, context);
    else
        fc_each_die(fc_row_of_batch(rng, first, r, rows, blocks), count, count - top, step,
                    context);
}

void fc_shuffles_on_pile(const fc_rng *rng, uint64_t first, size_t rows, const fc_card *cards,
                         int count, int top, fc_card *restrict pile, fc_card *out) {
    uint32_t blocks[FC_BATCH][FC_BLOCK_WORDS];
    for (size_t r = 0; r < rows; r++, out += top) {
        memcpy(pile, cards, (size_t)count);
        if (top == count) {
            each_die_in_bulk(rng, first, r, rows, blocks, count, count, deal_card,
                             &(dealing){.pile = pile, .next_out = out});
            out[top - 1] = pile[0];
        } else {
            /* The last word may settle more cards than `out` has room for. */
            each_die_in_bulk(rng, first, r, rows, blocks, count, top, swap_cards, pile);
            for (int i = 0; i < top; i++)
                out[i] = pile[count - 1 - i];
        }
    }
}

FC_NOINLINE void shuffle_short_piles(const fc_rng *rng, uint64_t first, size_t rows,
                                     const fc_card *cards, int count, int top, fc_card *out) {
    fc_card pile[WINDOW];
    fc_shuffles_on_pile(rng, first, rows, cards, count, top, pile, out);
}

void fc_shuffles_portable(const fc_rng *rng, uint64_t first, size_t rows, const fc_card *cards,
                          int count, int top, fc_card *out) {
    if (count <= WINDOW)
        shuffle_short_piles(rng, first, rows, cards, count, top, out);
    else
        shuffle_long_piles(rng, first, rows, cards, count, top, out);
    fc_record_kernel("portable"); /* last, because the kernel that makes blocks records itself */
}

void fc_permutations(const fc_rng *rng, uint64_t first, size_t rows, uint32_t size, uint32_t top,
                     uint32_t *restrict pile, uint16_t *out) {
    uint32_t blocks[FC_BATCH][FC_BLOCK_WORDS];
    /* The last word may settle more numbers than are wanted, but none below this place. */
    uint32_t unsettled = (uint32_t)fc_max((int)(size - top) - FC_MAX_DICE_PER_WORD, 0);
    for (uint32_t place = 0; place < size; place++)
        pile[place] = place;
    for (size_t r = 0; r < rows; r++, out += top) {
        if (is_shoe(rng, top))
            shuffle_words(rng, first + r, pile, size, size - top);
        else
            fc_each_die(fc_row_of_batch(rng, first, r, rows, blocks), size, size - top,
                        swap_indices, pile);
        for (size_t k = 0; k < top; k++)
            out[k] = (uint16_t)pile[size - 1 - k];
        /* A lower place has changed only if its own number was settled. So the pile is put back in
         * order in about `top` steps, however large it is. */
        for (uint32_t place = unsettled; unsettled > 0 && place < size; place++) {
            uint32_t home = pile[place] < unsettled ? pile[place] : place;
            pile[home] = home;
        }
        for (uint32_t place = unsettled; place < size; place++)
            pile[place] = place;
    }
}
