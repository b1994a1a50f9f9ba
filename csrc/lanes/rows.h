/* One row in each lane: rolling the rows' dice, and writing out their results. */
#include "blocks.h"

FC_INLINE u8v all8(int value) { return (u8v){0} + (uint8_t)value; }

/* The most dice that share a word, and so the most that are rolled beyond those asked for. */
enum { SLACK = 4 };

/* Rolls the first `wanted` dice for `count` cards; lane i has row `row` + i * `stride`.
 * No word is rejected here. The result is zero in each lane whose word might have been, about one
 * in a thousand for 52 cards; the caller does those rows again with the portable kernel. */
static u16v roll16(const fc_rng *rng, uint64_t row, uint32_t stride, int count, int wanted,
                   u16v *dice) {
    u32v words[2][16];
    u16v least = ~(u16v){0};
    int sides = count, rest = count > wanted ? count - wanted : 1;
    for (uint32_t at = 0; sides > rest; at++) {
        if (at % 16 == 0) {
            for (uint32_t odd = 0; odd < 2; odd++)
                start_blocks(rng, all32(at / 16), row, (2 * lane_numbers() + odd) * stride,
                             words[odd]);
            finish_blocks(rng, 2, words);
        }
        /* fc_roll on 16-bit halves, which have twice the lanes and a high multiply. */
        u32v even = words[0][at % 16], odd = words[1][at % 16];
        u16v low = (u16v)((even & 0xffff) | odd << 16),
             high = (u16v)(even >> 16 | (odd & ~0xffffu));
        for (int end = sides - (int)fc_dice_in_word((uint32_t)sides); sides > end; sides--) {
            u16v factor = (u16v){0} + (uint16_t)sides;
            u16v spill = multiply_high16(low, factor), die = multiply_high16(high, factor);
            low *= factor;
            high = high * factor + spill;
            *dice++ = add_carry16(die, high, spill);
        }
        least = min16(least, high);
    }
    *dice = (u16v){0}; /* the last card's die has one side */
    return min16(least / (FC_MAX_PRODUCT >> 16), (u16v){0} + 1);
}

/* The same for up to 64 cards, a byte a row. Returns one bit for each row to do again. */
static uint64_t roll8(const fc_rng *rng, uint64_t row, int count, int wanted, u8v *dice) {
    u16v even[FC_CODES + SLACK], odd[FC_CODES + SLACK];
    u16v even_sure = roll16(rng, row, 2, count, wanted, even);
    u16v odd_sure = roll16(rng, row + 1, 2, count, wanted, odd);
    for (int i = 0; i < wanted; i++)
        dice[i] = (u8v)(even[i] | odd[i] << 8);
    return zero_bytes((u8v)(even_sure | odd_sure << 8));
}

/* Leaves lane 16 * p + i of the sixteen columns in the pth 16 bytes of tile[i]. */
FC_INLINE void transpose(const u8v columns[16], u8v tile[16]) {
    u8v from[16];
    for (int i = 0; i < 16; i++)
        tile[i] = columns[i];
    for (int pass = 0; pass < 4; pass++) {
        for (int i = 0; i < 16; i++)
            from[i] = tile[i];
        for (int i = 0; i < 8; i++) {
            tile[2 * i] = zip_low8(from[i], from[i + 8]);
            tile[2 * i + 1] = zip_high8(from[i], from[i + 8]);
        }
    }
}

/* Writes each lane of `width` columns as a row; `out` has room for `rows` rows. Pieces are 16 bytes
 * long and go right to left, so what one spills into later rows is written over. */
static void store_rows(const u8v *columns, size_t width, size_t rows, uint8_t *out) {
    size_t room = rows * width;
    for (size_t piece = (width + 15) / 16; piece-- > 0;) {
        u8v tile[16];
        transpose(columns + 16 * piece, tile);
        size_t at = 16 * piece;
        if (room >= LANES8 * width + 16) {
            for (size_t part = 0; part < LANES8; part += 16)
                for (size_t i = 0; i < 16; i++, at += width)
                    memcpy(out + at, (uint8_t *)&tile[i] + part, 16);
        } else {
            for (size_t lane = 0; lane < LANES8 && at < room; lane++, at += width)
                memcpy(out + at, (uint8_t *)&tile[lane % 16] + lane / 16 * 16,
                       room - at < 16 ? room - at : 16);
        }
    }
}
