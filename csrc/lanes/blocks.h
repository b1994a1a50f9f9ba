/* ChaCha with a block in each lane: word k of all the blocks is one vector. */

/* A vector with `value` in every lane. */
FC_INLINE u32v all32(uint32_t value) { return (u32v){0} + value; }

/* A vector with i in lane i, for up to 16 lanes. */
FC_INLINE u32v lane_numbers(void) {
    static const uint32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    u32v lanes;
    memcpy(&lanes, numbers, sizeof lanes);
    return lanes;
}

/* Sets `input` to ChaCha's input for the row words of block `block` of row `row` + `offset`. */
FC_INLINE void start_blocks(const fc_rng *rng, u32v block, uint64_t row, u32v offset,
                            u32v input[FC_BLOCK_WORDS]) {
    for (int i = 0; i < FC_INPUT_BLOCK; i++)
        input[i] = all32(fc_chacha_input(rng, i));
    input[FC_INPUT_BLOCK] = block;
    input[FC_INPUT_CHANNEL] = all32(FC_ROW_WORDS);
    input[FC_INPUT_ROW_LOW] = offset + (uint32_t)row;
    /* An offset is small, so the low word has overflowed exactly if it has lost its top bit. */
    u32v carry = ((uint32_t)row & ~input[FC_INPUT_ROW_LOW]) >> 31;
    input[FC_INPUT_ROW_HIGH] = (uint32_t)(row >> 32) + carry;
}

/* Turns one or two sets of inputs from start_blocks into random words, in place. Two sets are
 * faster together than apart: the processor works on one while it waits for the other. */
FC_INLINE void finish_blocks(const fc_rng *rng, int sets, u32v words[][FC_BLOCK_WORDS]) {
    u32v x[2][FC_BLOCK_WORDS];
    for (int set = 0; set < sets; set++)
        for (int i = 0; i < FC_BLOCK_WORDS; i++)
            x[set][i] = words[set][i];
    for (int round = 0; round < rng->rounds; round += 2) {
        FC_COLUMN_ROUND(rotate, x[0]);
        if (sets > 1)
            FC_COLUMN_ROUND(rotate, x[1]);
        FC_DIAGONAL_ROUND(rotate, x[0]);
        if (sets > 1)
            FC_DIAGONAL_ROUND(rotate, x[1]);
    }
    for (int set = 0; set < sets; set++)
        for (int i = 0; i < FC_BLOCK_WORDS; i++)
            words[set][i] += x[set][i];
}
