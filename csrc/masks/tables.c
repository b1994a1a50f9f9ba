/* The functions that work by looking parts of a mask up. They are the same for every backend. */
#include "masks.h"

#include <string.h>

void fc_look_up_suits(const fc_hand *hands, size_t count, const uint8_t table[FC_HOLDINGS],
                      const uint32_t factors[4], uint32_t *out) {
    uint32_t clubs = factors[0], diamonds = factors[1], hearts = factors[2], spades = factors[3];
    for (size_t i = 0; i < count; i++) {
        fc_hand hand = hands[i];
        out[i] = clubs * table[(uint16_t)hand] + diamonds * table[(uint16_t)(hand >> 16)] +
                 hearts * table[(uint16_t)(hand >> 32)] + spades * table[hand >> 48];
    }
}

/* One-hot rows -------------------------------------------------------------------------------- */

enum { BITS_PER_BYTE = 8 };

/* table[byte] becomes the union of of_bit[i], for each bit i that is set in the byte. */
static void tabulate_bytes(const uint64_t of_bit[BITS_PER_BYTE], uint64_t table[FC_BYTE_VALUES]) {
    table[0] = 0;
    for (int bit = 0; bit < BITS_PER_BYTE; bit++)
        for (int lower = 0; lower < 1 << bit; lower++)
            table[(1 << bit) + lower] = table[lower] | of_bit[bit];
}

void fc_tabulate_columns(const fc_card *codes, int width, fc_columns *columns) {
    uint64_t column_of_card[FC_CODES] = {0}, card_of_column[FC_CODES] = {0};
    for (int column = 0; column < width; column++) {
        column_of_card[codes[column]] = UINT64_C(1) << column;
        card_of_column[column] = fc_hand_of(codes[column]);
    }
    for (int byte = 0; byte < FC_MASK_BYTES; byte++) {
        tabulate_bytes(column_of_card + BITS_PER_BYTE * byte, columns->of_cards[byte]);
        tabulate_bytes(card_of_column + BITS_PER_BYTE * byte, columns->cards[byte]);
    }
    uint64_t only_byte[BITS_PER_BYTE] = {0};
    for (int bit = 0; bit < BITS_PER_BYTE; bit++)
        ((uint8_t *)&only_byte[bit])[bit] = 1;
    tabulate_bytes(only_byte, columns->unpacked);
    columns->width = width;
}

FC_INLINE uint64_t move_bits(const uint64_t table[FC_MASK_BYTES][FC_BYTE_VALUES], uint64_t bits) {
    uint64_t moved = 0;
    FC_UNROLL
    for (int byte = 0; byte < FC_MASK_BYTES; byte++)
        moved |= table[byte][fc_byte_of(bits, byte)];
    return moved;
}

/* Both ways take eight columns at a time. The last eight may overlap those before them. */

void fc_one_hot(const fc_columns *columns, const fc_hand *hands, size_t count, uint8_t *out) {
    int width = columns->width, last = width - BITS_PER_BYTE;
    for (size_t i = 0; i < count; i++, out += width) {
        uint64_t row = move_bits(columns->of_cards, hands[i]);
        FC_UNROLL
        for (int first = 0; first < FC_CODES - BITS_PER_BYTE; first += BITS_PER_BYTE)
            if (first < last)
                memcpy(out + first, &columns->unpacked[(uint8_t)(row >> first)], BITS_PER_BYTE);
        memcpy(out + last, &columns->unpacked[(uint8_t)(row >> last)], BITS_PER_BYTE);
    }
}

/* Makes eight bits of eight bytes that are 0 or 1. Adds the bits that they have to `seen`. */
FC_INLINE uint64_t pack(const uint8_t *bytes, uint64_t *seen) {
    /* The product's top byte is the sum of each byte times its weight, in either byte order. */
    static const uint8_t weights_reversed[BITS_PER_BYTE] = {128, 64, 32, 16, 8, 4, 2, 1};
    uint64_t word, factor;
    memcpy(&word, bytes, sizeof word);
    memcpy(&factor, weights_reversed, sizeof factor);
    *seen |= word;
    return fc_byte_of(word * factor, FC_MASK_BYTES - 1);
}

size_t fc_from_one_hot(const fc_columns *columns, const uint8_t *rows, size_t count, fc_hand *out) {
    int width = columns->width, last = width - BITS_PER_BYTE;
    for (size_t i = 0; i < count; i++, rows += width) {
        uint64_t seen = 0, row = pack(rows + last, &seen) << last;
        FC_UNROLL
        for (int first = 0; first < FC_CODES - BITS_PER_BYTE; first += BITS_PER_BYTE)
            if (first < last)
                row |= pack(rows + first, &seen) << first;
        if (seen & ~FC_EACH_BYTE)
            return i;
        out[i] = move_bits(columns->cards, row);
    }
    return count;
}
