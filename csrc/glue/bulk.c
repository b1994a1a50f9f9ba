/* The core's calls on arrays, for Python. Rows count from those that `reserved` begins at. */
#include "types.h"
#include "../backends.h"

#include <stdlib.h>

void py_shuffle_indices(const fc_rng *reserved, uint32_t *out, uint32_t count) {
    fc_shuffle_indices(reserved, reserved->row, out, count);
}

int py_shuffles(int backend, const fc_rng *reserved, size_t start, size_t stop, const char *cards,
                int count, int top, uint8_t *out) {
    uint64_t row = reserved->row + start;
    const fc_card *codes = (const fc_card *)cards;
    out += start * top;
    /* A long pile is quicker with scratch space. fc_shuffles takes all else, and all refusals. */
    bool is_long = count > FC_MAX_CARDS_ON_STACK && count <= FC_MAX_CARDS;
    bool is_valid = py_backend_supported(backend) && top > 0 && top <= count;
    fc_card *pile = is_long && is_valid ? malloc((size_t)count) : NULL;
    if (!pile)
        return fc_shuffles((fc_backend)backend, reserved, row, stop - start, codes, count, top,
                           out);
    fc_shuffles_on_pile(reserved, row, stop - start, codes, count, top, pile, out);
    free(pile);
    return FC_OK;
}

void py_permutations(const fc_rng *reserved, size_t start, size_t stop, uint32_t size, uint32_t top,
                     uint32_t *pile, uint16_t *out) {
    fc_permutations(reserved, reserved->row + start, stop - start, size, top, pile,
                    out + start * top);
}

int py_deals(int backend, const fc_rng *reserved, size_t start, size_t stop, uint64_t deck,
             const char *sizes, int hands, uint64_t *out) {
    return fc_deals((fc_backend)backend, reserved, reserved->row + start, stop - start, deck,
                    (const uint8_t *)sizes, hands, out + start * hands);
}

/* Each of these two returns the number of rows before the first bad one. */

size_t py_hands_to_cards(const uint64_t *hands, size_t rows, int least, int width, uint8_t *out) {
    for (size_t r = 0; r < rows; r++) {
        fc_hand hand = hands[r]; /* read once, since another thread may be writing to the array */
        if (fc_hand_count(hand) < least || fc_hand_count(hand) > width)
            return r;
        fc_hand_to_cards(hand, out + r * width);
    }
    return rows;
}

size_t py_hands_from_cards(const uint8_t *cards, size_t rows, int width, int pad, uint64_t *out) {
    fc_hand card_of[UINT8_MAX + 1] = {0};
    for (int code = 0; code < FC_CODES; code++)
        card_of[code] = fc_hand_of((fc_card)code);
    for (size_t r = 0; r < rows; r++, cards += width) {
        fc_hand hand = 0;
        int given = 0;
        for (int i = 0; i < width; i++) {
            hand |= card_of[cards[i]];
            given += cards[i] != pad;
        }
        if (fc_hand_count(hand) != given) /* A repeat, or a bad code, adds no card. */
            return r;
        out[r] = hand;
    }
    return rows;
}
