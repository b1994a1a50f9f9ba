/* The functions that work by looking parts of a mask up. They are the same for every backend. */
#include "masks.h"

#include "../bits.h"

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

enum { BYTE_VALUES = 256, BITS_PER_BYTE = 8 };

/* table[byte] becomes the union of of_bit[i], for each bit i that is set in the byte. */
static void tabulate_bytes(const uint64_t of_bit[BITS_PER_BYTE], uint64_t table[BYTE_VALUES]) {
    table[0] = 0;
    for (int bit = 0; bit < BITS_PER_BYTE; bit++)
        for (int lower = 0; lower < 1 << bit; lower++)
            table[(1 << bit) + lower] = table[lower] | of_bit[bit];
}

void fc_one_hot(const fc_hand *hands, size_t count, const fc_card *columns, int width,
                uint8_t *out) {
    /* These tables move each card's bit to the place of its column. */
    uint64_t column_of_card[FC_CODES] = {0}, columns_of_byte[FC_MASK_BYTES][BYTE_VALUES];
    for (int column = 0; column < width; column++)
        column_of_card[columns[column]] |= UINT64_C(1) << column;
    for (int byte = 0; byte < FC_MASK_BYTES; byte++)
        tabulate_bytes(column_of_card + BITS_PER_BYTE * byte, columns_of_byte[byte]);

    /* This one makes eight bytes of eight bits. */
    uint64_t only_byte[BITS_PER_BYTE] = {0}, unpacked[BYTE_VALUES];
    for (int bit = 0; bit < BITS_PER_BYTE; bit++)
        ((uint8_t *)&only_byte[bit])[bit] = 1;
    tabulate_bytes(only_byte, unpacked);

    int last = width - BITS_PER_BYTE; /* The last eight columns may overlap those before them. */
    for (size_t i = 0; i < count; i++, out += width) {
        fc_hand hand = hands[i];
        uint64_t row = 0;
        FC_UNROLL
        for (int byte = 0; byte < FC_MASK_BYTES; byte++)
            row |= columns_of_byte[byte][fc_byte_of(hand, byte)];
        FC_UNROLL
        for (int first = 0; first < FC_CODES - BITS_PER_BYTE; first += BITS_PER_BYTE)
            if (first < last)
                memcpy(out + first, &unpacked[(uint8_t)(row >> first)], BITS_PER_BYTE);
        memcpy(out + last, &unpacked[(uint8_t)(row >> last)], BITS_PER_BYTE);
    }
}
