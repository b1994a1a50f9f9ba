/* The generator: ChaCha blocks, row numbers, single draws and children. */
#include "unrolled.h"

#include "dice.h"

enum { KEY_BYTES = 32 };

/* Word `i` of ChaCha's input. */
FC_INLINE uint32_t input_word(const fc_rng *rng, int i, uint32_t block, uint32_t channel,
                              uint64_t row) {
    const uint32_t last_words[4] = {block, channel, (uint32_t)row, (uint32_t)(row >> 32)};
    return i < FC_INPUT_BLOCK ? fc_chacha_input(rng, i) : last_words[i - FC_INPUT_BLOCK];
}

void fc_rng_block(const fc_rng *rng, uint32_t block, uint32_t channel, uint64_t row,
                  uint32_t out[FC_BLOCK_WORDS]) {
    uint32_t input[FC_BLOCK_WORDS], x[FC_BLOCK_WORDS];
    for (int i = 0; i < FC_BLOCK_WORDS; i++)
        x[i] = input[i] = input_word(rng, i, block, channel, row);
    for (int round = 0; round < rng->rounds; round += 2) {
        FC_COLUMN_ROUND(fc_rotate, x);
        FC_DIAGONAL_ROUND(fc_rotate, x);
    }
    for (int i = 0; i < FC_BLOCK_WORDS; i++)
        out[i] = x[i] + input[i];
}

/* Runs ChaCha's rounds for a batch. Each block is then the sum of its `words` and its `input`.
 * The same word of all the blocks lies together, so each loop over blocks becomes vector code. */
FC_INLINE void run_rounds(const fc_rng *rng, uint32_t block, uint32_t channel, uint64_t row,
                          enum fc_direction direction, uint32_t input[FC_BLOCK_WORDS][FC_BATCH],
                          uint32_t words[FC_BLOCK_WORDS][FC_BATCH]) {
    uint32_t block_step = direction == FC_ALONG_ROW, row_step = direction == FC_ACROSS_ROWS;
    for (int i = 0; i < FC_BLOCK_WORDS; i++)
        for (uint32_t b = 0; b < FC_BATCH; b++)
            words[i][b] = input[i][b] =
                input_word(rng, i, block + b * block_step, channel, row + b * row_step);
    for (int round = 0; round < rng->rounds; round += 2)
        for (int b = 0; b < FC_BATCH; b++) {
            uint32_t x[FC_BLOCK_WORDS];
            FC_UNROLL
            for (int i = 0; i < FC_BLOCK_WORDS; i++)
                x[i] = words[i][b];
            FC_COLUMN_ROUND(fc_rotate, x);
            FC_DIAGONAL_ROUND(fc_rotate, x);
            FC_UNROLL
            for (int i = 0; i < FC_BLOCK_WORDS; i++)
                words[i][b] = x[i];
        }
}

void fc_blocks_portable(const fc_rng *rng, uint32_t block, uint32_t channel, uint64_t row,
                        enum fc_direction direction, fc_batch *out) {
    fc_record_kernel("portable");
    uint32_t input[FC_BLOCK_WORDS][FC_BATCH], words[FC_BLOCK_WORDS][FC_BATCH];
    run_rounds(rng, block, channel, row, direction, input, words);
    for (int i = 0; i < FC_BLOCK_WORDS; i++)
        for (int b = 0; b < FC_BATCH; b++)
            out->words[i][b] = words[i][b] + input[i][b];
}

void fc_first_blocks(const fc_rng *rng, uint64_t row, size_t rows,
                     uint32_t blocks[FC_BATCH][FC_BLOCK_WORDS]) {
    if (rows < FC_BATCH) {
        for (size_t r = 0; r < rows; r++)
            fc_rng_block(rng, 0, FC_ROW_WORDS, row + r, blocks[r]);
        return;
    }
    uint32_t input[FC_BLOCK_WORDS][FC_BATCH], words[FC_BLOCK_WORDS][FC_BATCH];
    run_rounds(rng, 0, FC_ROW_WORDS, row, FC_ACROSS_ROWS, input, words);
    for (int r = 0; r < FC_BATCH; r++)
        for (int i = 0; i < FC_BLOCK_WORDS; i++)
            blocks[r][i] = words[i][r] + input[i][r];
}

int fc_rng_init(fc_rng *rng, const uint8_t key[KEY_BYTES], int rounds) {
    if (rounds != 8 && rounds != 12 && rounds != 20)
        return FC_BAD_ARGUMENT;
    /* Clearing the room for work done ahead would slow the making of every generator. */
    memset(rng->buffer, 0, sizeof rng->buffer);
    rng->row = rng->drawn = rng->spawned = 0;
    rng->singles_ahead = rng->blocks_ahead = rng->results_ahead = (struct fc_ahead){0};
    rng->job = (struct fc_job){0};
    rng->rounds = rounds;
    rng->backend = (int)fc_best_backend();
    for (int i = 0; i < KEY_BYTES / 4; i++, key += 4)
        rng->key[i] = key[0] | key[1] << 8 | key[2] << 16 | (uint32_t)key[3] << 24;
    return FC_OK;
}

void fc_rng_seek(fc_rng *rng, uint64_t row, uint64_t drawn, uint64_t spawned) {
    rng->row = row;
    rng->drawn = drawn;
    rng->spawned = spawned;
    if (drawn % FC_BLOCK_WORDS != 0)
        fc_refill_buffer(rng);
}

uint64_t fc_rng_reserve(fc_rng *rng, uint64_t rows) {
    uint64_t first = rng->row;
    rng->row += rows;
    return first;
}

FC_NOINLINE uint32_t below_in_any_case(fc_rng *rng, uint64_t bound) {
    uint32_t word;
    do {
        if (rng->drawn % FC_BLOCK_WORDS == 0)
            fc_refill_buffer(rng);
        word = rng->buffer[rng->drawn++ % FC_BLOCK_WORDS];
    } while (!fc_is_fair(word, bound));
    return fc_roll(&word, bound);
}

/* The usual case, a fair word in the buffer, makes no call and so saves no registers. */
uint32_t fc_rng_below(fc_rng *rng, uint64_t bound) {
    size_t at = rng->drawn % FC_BLOCK_WORDS;
    uint32_t word = rng->buffer[at];
    if (FC_UNLIKELY(at == 0 || !fc_is_fair(word, bound)))
        return below_in_any_case(rng, bound);
    rng->drawn++;
    return fc_roll(&word, bound);
}

void fc_rng_spawn(fc_rng *rng, uint8_t key[KEY_BYTES]) {
    uint32_t words[FC_BLOCK_WORDS];
    fc_rng_block(rng, 0, FC_CHILD_KEYS, rng->spawned++, words);
    for (int i = 0; i < KEY_BYTES; i++)
        key[i] = (uint8_t)(words[i / 4] >> (8 * (i % 4)));
}
