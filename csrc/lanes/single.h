/* The kernels behind the calls that take one row or one word at a time. */

void KERNEL(fc_blocks)(const fc_rng *rng, uint32_t block, uint32_t channel, uint64_t row,
                       enum fc_direction direction, fc_batch *out) {
    _Static_assert(FC_BATCH % LANES32 == 0, "a whole number of vectors fills the batch");
    for (int done = 0; done < FC_BATCH; done += LANES32) {
        u32v words[1][FC_BLOCK_WORDS], offsets = lane_numbers() + (uint32_t)done;
        u32v block_offsets = direction == FC_ALONG_ROW ? offsets : all32(0);
        u32v row_offsets = direction == FC_ACROSS_ROWS ? offsets : all32(0);
        start_blocks(rng, block + block_offsets, row, row_offsets, words[0]);
        words[0][FC_INPUT_CHANNEL] = all32(channel);
        finish_blocks(rng, 1, words);
        for (int i = 0; i < FC_BLOCK_WORDS; i++)
            memcpy(&out->words[i][done], &words[0][i], sizeof(u32v));
    }
    fc_record_kernel(BACKEND_NAME);
}

/* Each lane takes half a block: the even lanes the first half, and the odd lanes the second. */
bool KERNEL(fc_dice)(const fc_batch *words, uint32_t first_sides, fc_batch *out) {
    enum { HALF = FC_BLOCK_WORDS / 2 };
    u16v least_high_half = all16(UINT16_MAX);
    u16v words_of_one_die = all16(fc_max((int)first_sides - FC_TWO_DICE, 0));
    for (uint32_t block = 0; block < FC_BATCH; block += LANES32) {
        u32v block_starts = (block + lane_numbers()) * FC_BLOCK_WORDS;
        u16v words_before = split_and_interleave(block_starts, block_starts + HALF).low;
        u16v dice_before = 2 * words_before - min16(words_before, words_of_one_die);
        /* Lanes past the last word of two dice roll dice that nobody reads. */
        u16v sides = all16(first_sides) - min16(dice_before, all16(first_sides - FC_THREE_DICE));
        for (int i = 0; i < HALF; i++) {
            u32v even, odd;
            memcpy(&even, &words->words[i][block], sizeof even);
            memcpy(&odd, &words->words[HALF + i][block], sizeof odd);
            split_words word = split_and_interleave(even, odd);
            u16v has_two = (u16v)(sides <= FC_TWO_DICE); /* all ones, or 0 */
            u16v first = roll_die16(&word, sides);
            /* A die with one side leaves its word as it was. */
            u16v second = roll_die16(&word, 1 + (has_two & (sides - 2)));
            sides -= 1 + (has_two & 1);
            least_high_half = min16(least_high_half, word.high);
            /* To interleave again joins each lane's two dice, and parts the even lanes from the
             * odd. */
            split_words dice = split_and_interleave((u32v)first, (u32v)second);
            memcpy(&out->words[i][block], &dice.low, sizeof dice.low);
            memcpy(&out->words[HALF + i][block], &dice.high, sizeof dice.high);
        }
    }
    /* The product copies each lane's 0 or 1 to both of its bytes. */
    return !zero_bytes((u8v)(surely_fair16(least_high_half) * 0x0101));
}

/* lookup64 for a table of `count` entries, at least 16. It reads nothing past them, because a
 * quarter that would run over the end is moved back. */
FC_INLINE u8v lookup_within(const uint8_t *table, int count, u8v index) {
    u8v quarter_of_index = index & 0x30;
    u8v found = lookup16(table, index);
    for (int quarter = 16; quarter < 64; quarter += 16) {
        int start = fc_min(quarter, count - 16);
        u8v in_quarter = lookup16(table + start, index - all8(start));
        found = if_equal8(quarter_of_index, all8(quarter), in_quarter, found);
    }
    return found;
}

/* Copies the eight bytes at `from` to `to`, last first. */
FC_INLINE void copy_reversed(uint8_t *to, const uint8_t *from) {
    uint64_t bytes;
    memcpy(&bytes, from, sizeof bytes);
    bytes = __builtin_bswap64(bytes);
    memcpy(to, &bytes, sizeof bytes);
}

void KERNEL(fc_reorder)(fc_card *cards, int count, const fc_card order[FC_CODES]) {
    fc_card top_first[FC_CODES];
    for (int first = 0; first < FC_CODES; first += LANES8) {
        u8v positions;
        memcpy(&positions, order + first, sizeof positions);
        u8v found = lookup_within(cards, count, positions);
        memcpy(top_first + first, &found, sizeof found);
    }
    /* The top of a pile is its end. The last piece may overlap the one before it. */
    enum { PIECE = sizeof(uint64_t) };
    for (int depth = 0; depth < count - PIECE; depth += PIECE)
        copy_reversed(cards + count - PIECE - depth, top_first + depth);
    copy_reversed(cards, top_first + count - PIECE);
}
