/* The generator: ChaCha blocks, row numbers, single draws and children. */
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

void fc_first_blocks(const fc_rng *rng, uint64_t row, size_t rows,
                     uint32_t blocks[FC_BATCH][FC_BLOCK_WORDS]) {
    if (rows < FC_BATCH) {
        for (size_t r = 0; r < rows; r++)
            fc_rng_block(rng, 0, FC_ROW_WORDS, row + r, blocks[r]);
        return;
    }
    /* The same word of all the rows lies together, so the loop over rows becomes vector code. */
    uint32_t input[FC_BLOCK_WORDS][FC_BATCH], words[FC_BLOCK_WORDS][FC_BATCH];
    for (int i = 0; i < FC_BLOCK_WORDS; i++)
        for (int r = 0; r < FC_BATCH; r++)
            words[i][r] = input[i][r] = input_word(rng, i, 0, FC_ROW_WORDS, row + r);
    for (int round = 0; round < rng->rounds; round += 2)
        for (int r = 0; r < FC_BATCH; r++) {
            uint32_t x[FC_BLOCK_WORDS];
            for (int i = 0; i < FC_BLOCK_WORDS; i++)
                x[i] = words[i][r];
            FC_COLUMN_ROUND(fc_rotate, x);
            FC_DIAGONAL_ROUND(fc_rotate, x);
            for (int i = 0; i < FC_BLOCK_WORDS; i++)
                words[i][r] = x[i];
        }
    for (int r = 0; r < FC_BATCH; r++)
        for (int i = 0; i < FC_BLOCK_WORDS; i++)
            blocks[r][i] = words[i][r] + input[i][r];
}

int fc_rng_init(fc_rng *rng, const uint8_t key[KEY_BYTES], int rounds) {
    if (rounds != 8 && rounds != 12 && rounds != 20)
        return FC_BAD_ARGUMENT;
    *rng = (fc_rng){.rounds = rounds};
    for (int i = 0; i < KEY_BYTES; i++)
        rng->key[i / 4] |= (uint32_t)key[i] << (8 * (i % 4));
    return FC_OK;
}

/* Makes the block that holds the next single word. */
static void refill_buffer(fc_rng *rng) {
    fc_rng_block(rng, 0, FC_SINGLE_WORDS, rng->drawn / FC_BLOCK_WORDS, rng->buffer);
}

void fc_rng_seek(fc_rng *rng, uint64_t row, uint64_t drawn, uint64_t spawned) {
    rng->row = row;
    rng->drawn = drawn;
    rng->spawned = spawned;
    if (drawn % FC_BLOCK_WORDS != 0)
        refill_buffer(rng);
}

uint64_t fc_rng_reserve(fc_rng *rng, uint64_t rows) {
    uint64_t first = rng->row;
    rng->row += rows;
    return first;
}

uint32_t fc_rng_below(fc_rng *rng, uint64_t bound) {
    uint32_t word;
    do {
        if (rng->drawn % FC_BLOCK_WORDS == 0)
            refill_buffer(rng);
        word = rng->buffer[rng->drawn++ % FC_BLOCK_WORDS];
    } while (!fc_is_fair(word, bound));
    return fc_roll(&word, bound);
}

void fc_rng_spawn(fc_rng *rng, uint8_t key[KEY_BYTES]) {
    uint32_t words[FC_BLOCK_WORDS];
    fc_rng_block(rng, 0, FC_CHILD_KEYS, rng->spawned++, words);
    for (int i = 0; i < KEY_BYTES; i++)
        key[i] = (uint8_t)(words[i / 4] >> (8 * (i % 4)));
}
