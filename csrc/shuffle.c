/* Shuffles, one row at a time. */
#include "dice.h"
#include "backends.h"

#include <stdlib.h>
#include <string.h>

FC_INLINE void swap_cards(void *pile, uint32_t sides, uint32_t die) {
    fc_card *cards = pile, chosen = cards[die];
    cards[die] = cards[sides - 1];
    cards[sides - 1] = chosen;
}

FC_INLINE void swap_indices(void *pile, uint32_t sides, uint32_t die) {
    uint32_t *indices = pile, chosen = indices[die];
    indices[die] = indices[sides - 1];
    indices[sides - 1] = chosen;
}

FC_INLINE void pull_card(void *pile, uint32_t sides, uint32_t die) {
    fc_card *cards = pile, chosen = cards[die];
    memmove(cards + die, cards + die + 1, sides - 1 - die);
    cards[sides - 1] = chosen;
}

void fc_shuffle(fc_rng *rng, fc_card *cards, int count) {
    uint32_t block[16];
    fc_each_die(fc_row_open(rng, rng->row++, block), (uint32_t)count, 0, swap_cards, cards);
}

void fc_shuffle_by_draw(fc_rng *rng, fc_card *cards, int count) {
    uint32_t block[16];
    fc_each_die(fc_row_open(rng, rng->row++, block), (uint32_t)count, 0, pull_card, cards);
}

void fc_shuffle_indices(const fc_rng *rng, uint64_t row, uint32_t *out, uint32_t count) {
    uint32_t block[16];
    for (uint32_t i = 0; i < count; i++)
        out[i] = i;
    fc_each_die(fc_row_open(rng, row, block), count, 0, swap_indices, out);
}

static int compare_keys(const void *a, const void *b) {
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

static void sort_by_keys(fc_row *row, fc_card *cards, int count, uint64_t *keys) {
    if (count < 2)
        return;
    for (int i = 0; i < count; i++)
        keys[i] = (uint64_t)fc_row_word(row) << 8 | cards[i];
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    for (int start = 0, end = 0; start < count; start = end) {
        for (; end < count && keys[end] >> 8 == keys[start] >> 8; end++)
            cards[end] = (fc_card)keys[end];
        sort_by_keys(row, cards + start, end - start, keys + start);
    }
}

void fc_shuffle_by_sort(fc_rng *rng, fc_card *cards, int count, uint64_t *keys) {
    uint32_t block[16];
    fc_row row = fc_row_open(rng, rng->row++, block);
    sort_by_keys(&row, cards, count, keys);
}

typedef struct {
    fc_card *pile, *next;
} dealing;

FC_INLINE void deal_card(void *context, uint32_t sides, uint32_t die) {
    dealing *d = context;
    *d->next++ = d->pile[die];
    d->pile[die] = d->pile[sides - 1];
}

void fc_shuffles_portable(const fc_rng *rng, uint64_t first, size_t rows, const fc_card *cards,
                          int count, int top, fc_card *out) {
    fc_record_kernel("portable");
    fc_card pile[FC_MAX_CARDS];
    uint32_t blocks[FC_BATCH][16];
    for (size_t r = 0; r < rows; r++, out += top) {
        fc_row row = fc_row_of_batch(rng, first, r, rows, blocks);
        memcpy(pile, cards, (size_t)count);
        if (top == count) {
            fc_each_die(row, (uint32_t)count, 0, deal_card, &(dealing){pile, out});
            out[top - 1] = pile[0];
        } else {
            /* The last word may settle more cards than `out` has room for. */
            fc_each_die(row, (uint32_t)count, (uint32_t)(count - top), swap_cards, pile);
            for (int i = 0; i < top; i++)
                out[i] = pile[count - 1 - i];
        }
    }
}
