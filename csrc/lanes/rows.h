/* What the vector shuffle and deal share: rolling the dice of one row in each lane, and writing
 * each lane's results out as a row of an array. */
#include "blocks.h"

/* A vector with `value` in every lane. */
FC_INLINE u8v all8(int value) { return (u8v){0} + (uint8_t)value; }
FC_INLINE u16v all16(int value) { return (u16v){0} + (uint16_t)value; }

/* Rolling dice --------------------------------------------------------------------------------- */

/* roll_dice16 may write this many dice more than are wanted, since it uses up its last word. */
enum { EXTRA_DICE = FC_MAX_DICE_PER_WORD };

/* On x86-64 two sets of blocks together are quicker than one. NEON's 32 registers hold one set with
 * room to work, but not two. */
enum { BLOCK_SETS_AT_ONCE = LANES8 > 16 ? 2 : 1 };

/* Rolls `count` dice from a word, from `sides` sides down, and returns `count`. */
FC_INLINE int roll_word16(split_words *word, int sides, int count, u16v *dice) {
    for (int i = 0; i < count; i++)
        dice[i] = roll_die16(word, all16(sides) - (uint16_t)i);
    return count;
}

/* What is left of a word after its dice is what fc_is_fair tests, and it is surely fair if that is
 * at least FC_MAX_PRODUCT. Given its high half, this is 1 in each lane where that holds, or 0. */
FC_INLINE u16v surely_fair16(u16v high_half) {
    enum { LEAST_FAIR_HIGH_HALF = FC_MAX_PRODUCT >> 16 };
    return min16(high_half / LEAST_FAIR_HIGH_HALF, all16(1));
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
 * A biased word is not replaced here. The result is 1 in each lane where every word was surely
 * fair, and otherwise 0: about one row in a thousand, for 52 cards.
 * The caller does those rows again in plain code. */
FC_INLINE u16v roll_rows16(const fc_rng *rng, uint64_t row, const uint64_t *listed, uint32_t stride,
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
            for (int set = 0; set < 2; set += BLOCK_SETS_AT_ONCE)
                finish_blocks(rng, BLOCK_SETS_AT_ONCE, blocks + set);
        }
        split_words word = split_and_interleave(blocks[0][in_block], blocks[1][in_block]);
        /* Most words have three dice or four. A constant count lets the compiler unroll. */
        int in_word;
        if (sides > FC_FOUR_DICE && sides <= FC_THREE_DICE)
            in_word = roll_word16(&word, sides, 3, dice);
        else if (sides > FC_MAX_DICE_PER_WORD && sides <= FC_FOUR_DICE)
            in_word = roll_word16(&word, sides, 4, dice);
        else
            in_word = roll_word16(&word, sides, (int)fc_dice_in_word((uint32_t)sides), dice);
        sides -= in_word;
        dice += in_word;
        least_high_half = min16(least_high_half, word.high);
    }
    *dice = all16(0); /* the last card's die has one side */
    return surely_fair16(least_high_half);
}

/* roll_rows16 is compiled once for each way of naming rows. To share one copy slows shuffles. */
FC_NOINLINE u16v roll_in_sequence(const fc_rng *rng, uint64_t row, uint32_t stride, int count,
                                  int wanted, u16v *dice) {
    return roll_rows16(rng, row, NULL, stride, count, wanted, dice);
}

FC_NOINLINE u16v roll_listed(const fc_rng *rng, const uint64_t *listed, uint32_t stride, int count,
                             int wanted, u16v *dice) {
    return roll_rows16(rng, 0, listed, stride, count, wanted, dice);
}

FC_INLINE u16v roll_dice16(const fc_rng *rng, uint64_t row, const uint64_t *listed, uint32_t stride,
                           int count, int wanted, u16v *dice) {
    return listed ? roll_listed(rng, listed, stride, count, wanted, dice)
                  : roll_in_sequence(rng, row, stride, count, wanted, dice);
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
