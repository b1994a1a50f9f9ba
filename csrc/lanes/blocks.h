/* ChaCha with a block in each lane: word k of all the blocks is one vector. */

FC_INLINE u32v all32(uint32_t value) { return (u32v){0} + value; }

FC_INLINE u32v lane_numbers(void) {
    static const uint32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    u32v lanes;
    memcpy(&lanes, numbers, sizeof lanes);
    return lanes;
}

/* Starts block `block` of row `row` + `offset` in each lane. */
FC_INLINE void start_blocks(const fc_rng *rng, u32v block, uint64_t row, u32v offset, u32v x[16]) {
    for (int i = 0; i < 12; i++)
        x[i] = all32(fc_chacha_input(rng, i));
    x[12] = block;
    x[13] = all32(FC_ROW_WORDS);
    x[14] = offset + (uint32_t)row;
    /* An offset is small, so the low word has wrapped just when it has lost its top bit. */
    x[15] = (uint32_t)(row >> 32) + (((uint32_t)row & ~x[14]) >> 31);
}

/* Turns `sets` sets of started blocks into random words. Two at once hide each other's latency. */
FC_INLINE void finish_blocks(const fc_rng *rng, int sets, u32v words[][16]) {
    u32v x[2][16];
    for (int set = 0; set < sets; set++)
        for (int i = 0; i < 16; i++)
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
        for (int i = 0; i < 16; i++)
            words[set][i] += x[set][i];
}
