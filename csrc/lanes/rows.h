/* What the vector shuffle and deal share: rolling the dice of one row in each lane, and writing
 * each lane's results out as a row of an array. */
#include "blocks.h"

/* A vector with `value` in every lane. */
FC_INLINE u8v all8(int value) { return (u8v){0} + (uint8_t)value; }
FC_INLINE u16v all16(int value) { return (u16v){0} + (uint16_t)value; }

/* Rolling dice --------------------------------------------------------------------------------- */

/* roll_dice16 may write this many dice more than are wanted, since it uses up its last word. */
enum { EXTRA_DICE = FC_MAX_DICE_PER_WORD };

/* A word in each lane, kept as 16-bit halves. That gives twice as many lanes as whole words do,
 * and instruction sets have a multiplication for the top half of a 16-bit product. */
typedef struct {
    u16v low, high;
} split_words;

/* Lane i of `even` becomes lane 2 * i, and lane i of `odd` becomes lane 2 * i + 1. */
FC_INLINE split_words split_and_interleave(u32v even, u32v odd) {
    return (split_words){.low = (u16v)((even & 0xffff) | (odd << 16)),
                         .high = (u16v)((even >> 16) | (odd & 0xffff0000))};
}

/* fc_roll in each lane, by long multiplication. The product has 48 bits: the top 16 are the die,
 * and the other 32 stay in `word`. */
FC_INLINE u16v roll_die16(split_words *word, u16v sides) {
    u16v carried = multiply_high16(word->low, sides);
    u16v die = multiply_high16(word->high, sides);
    word->low *= sides;
    word->high = word->high * sides + carried;
    return add_carry16(die, word->high, carried);
}

/* Gives lane i of ChaCha's input the row listed[i * stride], in place of the one it has. */
FC_INLINE void set_rows(u32v input[FC_BLOCK_WORDS], const uint64_t *listed, uint32_t stride) {
    u32v low = {0}, high = {0};
    for (uint32_t lane = 0; lane < LANES32; lane++) {
        low[lane] = (uint32_t)listed[lane * stride];
        high[lane] = (uint32_t)(listed[lane * stride] >> 32);
    }
    input[FC_INPUT_ROW_LOW] = low;
    input[FC_INPUT_ROW_HIGH] = high;
}

/* Rolls the first `wanted` dice for `count` cards. Lane i has row `row` + i * `stride` or, unless
 * `listed` is NULL, row listed[i * stride].
 *
 * A biased word is not replaced here. What is left of a word after its dice is what fc_is_fair
 * tests, and it is surely fair if that is at least FC_MAX_PRODUCT. The result is 1 in each lane
 * where that held for every word, and otherwise 0: about one row in a thousand, for 52 cards.
 * The caller does those rows again in plain code. */
static u16v roll_dice16(const fc_rng *rng, uint64_t row, const uint64_t *listed, uint32_t stride,
                        int count, int wanted, u16v *dice) {
    u32v blocks[2][FC_BLOCK_WORDS]; /* for the even lanes, and for the odd */
    u16v least_high_half = all16(UINT16_MAX);
    int sides = count;
    int cards_left = count > wanted ? count - wanted : 1;
    for (uint32_t used = 0; sides > cards_left; used++) {
        uint32_t in_block = used % FC_BLOCK_WORDS;
        if (in_block == 0) {
            for (uint32_t odd = 0; odd < 2; odd++) {
                u32v row_offsets = (2 * lane_numbers() + odd) * stride;
                start_blocks(rng, all32(used / FC_BLOCK_WORDS), row, row_offsets, blocks[odd]);
                if (listed)
                    set_rows(blocks[odd], listed + odd * stride, 2 * stride);
            }
            finish_blocks(rng, 2, blocks);
        }
        split_words word = split_and_interleave(blocks[0][in_block], blocks[1][in_block]);
        int sides_after_word = sides - (int)fc_dice_in_word((uint32_t)sides);
        for (; sides > sides_after_word; sides--)
            *dice++ = roll_die16(&word, all16(sides));
        least_high_half = min16(least_high_half, word.high);
    }
    *dice = all16(0); /* the last card's die has one side */

    enum { LEAST_FAIR_HIGH_HALF = FC_MAX_PRODUCT >> 16 };
    u16v zero_if_doubtful = least_high_half / LEAST_FAIR_HIGH_HALF;
    return min16(zero_if_doubtful, all16(1));
}

/* The same for up to 64 cards, with a byte for each die. Lane i has row `row` + i or listed[i].
 * Bit i of the result is set if lane i must be done again. */
FC_NOINLINE uint64_t roll_dice8(const fc_rng *rng, uint64_t row, const uint64_t *listed, int count,
                                int wanted, u8v *dice) {
    u16v even[FC_CODES + EXTRA_DICE], odd[FC_CODES + EXTRA_DICE];
    u16v even_fair = roll_dice16(rng, row, listed, 2, count, wanted, even);
    u16v odd_fair = roll_dice16(rng, row + 1, listed ? listed + 1 : NULL, 2, count, wanted, odd);
    for (int i = 0; i < wanted; i++)
        dice[i] = (u8v)(even[i] | (odd[i] << 8));
    return zero_bytes((u8v)(even_fair | (odd_fair << 8)));
}

/* Writing rows --------------------------------------------------------------------------------- */

/* Bytes are transposed in squares with this side, the span within which zip_low8 works. */
enum { TILE = 16, LOG2_TILE = 4 };

/* Afterwards, the pth 16 bytes of tile[i] hold lane 16 * p + i of each of the columns. */
FC_INLINE void transpose(const u8v columns[TILE], u8v tile[TILE]) {
    u8v from[TILE];
    for (int i = 0; i < TILE; i++)
        tile[i] = columns[i];
    /* Each pass moves one bit of a byte's column number into its lane number, and one back. */
    for (int pass = 0; pass < LOG2_TILE; pass++) {
        for (int i = 0; i < TILE; i++)
            from[i] = tile[i];
        for (int i = 0; i < TILE / 2; i++) {
            tile[2 * i] = zip_low8(from[i], from[i + TILE / 2]);
            tile[2 * i + 1] = zip_high8(from[i], from[i + TILE / 2]);
        }
    }
}

/* Sets out[lane * width + c] to that lane of columns[c]. `out` has room for `rows` rows, and any
 * further lanes are dropped. `columns` must be readable up to the next multiple of TILE.
 *
 * A row is copied in pieces of TILE bytes, so its last piece may overrun into the rows after it.
 * The last pieces are therefore written first, and the right bytes later replace the overrun. */
FC_NOINLINE void store_rows(const u8v *columns, size_t width, size_t rows, uint8_t *out) {
    size_t room = rows * width;
    for (size_t piece_number = (width + TILE - 1) / TILE; piece_number-- > 0;) {
        size_t first_column = TILE * piece_number;
        u8v tile[TILE];
        transpose(columns + first_column, tile);
        size_t at = first_column;
        bool room_to_overrun = room >= LANES8 * width + TILE;
        if (room_to_overrun) {
            for (size_t first_lane = 0; first_lane < LANES8; first_lane += TILE)
                for (size_t i = 0; i < TILE; i++, at += width)
                    memcpy(out + at, (uint8_t *)&tile[i] + first_lane, TILE);
        } else {
            for (size_t lane = 0; lane < LANES8 && at < room; lane++, at += width) {
                const uint8_t *piece = (uint8_t *)&tile[lane % TILE] + lane / TILE * TILE;
                if (room - at >= TILE) /* a copy of constant size is one instruction */
                    memcpy(out + at, piece, TILE);
                else
                    memcpy(out + at, piece, room - at);
            }
        }
    }
}
