/* The generator: ChaCha blocks, row numbers, single draws and children. */
#include "dice.h"

FC_INLINE uint32_t input_word(const fc_rng *rng, int i, uint32_t block, uint32_t stream,
                              uint64_t row) {
    const uint32_t place[4] = {block, stream, (uint32_t)row, (uint32_t)(row >> 32)};
    return i < 12 ? fc_chacha_input(rng, i) : place[i - 12];
}

void fc_rng_block(const fc_rng *rng, uint32_t block, uint32_t stream, uint64_t row,
                  uint32_t out[16]) {
    uint32_t input[16], x[16];
    for (int i = 0; i < 16; i++)
        x[i] = input[i] = input_word(rng, i, block, stream, row);
    for (int round = 0; round < rng->rounds; round += 2) {
        FC_COLUMN_ROUND(fc_rotate, x);
        FC_DIAGONAL_ROUND(fc_rotate, x);
    }
    for (int i = 0; i < 16; i++)
        out[i] = x[i] + input[i];
}

void fc_first_blocks(const fc_rng *rng, uint64_t row, size_t rows, uint32_t blocks[FC_BATCH][16]) {
    if (rows < FC_BATCH) {
        for (size_t r = 0; r < rows; r++)
            fc_rng_block(rng, 0, FC_ROW_WORDS, row + r, blocks[r]);
        return;
    }
    uint32_t input[16][FC_BATCH], words[16][FC_BATCH];
    for (int i = 0; i < 16; i++)
        for (int r = 0; r < FC_BATCH; r++)
            words[i][r] = input[i][r] = input_word(rng, i, 0, FC_ROW_WORDS, row + r);
    for (int round = 0; round < rng->rounds; round += 2)
        for (int r = 0; r < FC_BATCH; r++) {
            uint32_t x[16];
            for (int i = 0; i < 16; i++)
                x[i] = words[i][r];
            FC_COLUMN_ROUND(fc_rotate, x);
            FC_DIAGONAL_ROUND(fc_rotate, x);
            for (int i = 0; i < 16; i++)
                words[i][r] = x[i];
        }
    for (int r = 0; r < FC_BATCH; r++)
        for (int i = 0; i < 16; i++)
            blocks[r][i] = words[i][r] + input[i][r];
}

int fc_rng_init(fc_rng *rng, const uint8_t key[32], int rounds) {
    if (rounds != 8 && rounds != 12 && rounds != 20)
        return FC_BAD_ARGUMENT;
    *rng = (fc_rng){.rounds = rounds};
    for (int i = 0; i < 32; i++)
        rng->key[i / 4] |= (uint32_t)key[i] << 8 * (i % 4);
    return FC_OK;
}

static void refill(fc_rng *rng) {
    fc_rng_block(rng, 0, FC_SINGLE_WORDS, rng->drawn / 16, rng->buffer);
}

void fc_rng_seek(fc_rng *rng, uint64_t row, uint64_t drawn, uint64_t spawned) {
    rng->row = row;
    rng->drawn = drawn;
    rng->spawned = spawned;
    if (drawn % 16)
        refill(rng);
}

uint64_t fc_rng_reserve(fc_rng *rng, uint64_t rows) {
    uint64_t first = rng->row;
    rng->row += rows;
    return first;
}

uint32_t fc_rng_below(fc_rng *rng, uint64_t bound) {
    uint32_t word;
    do {
        if (rng->drawn % 16 == 0)
            refill(rng);
        word = rng->buffer[rng->drawn++ % 16];
    } while (!fc_is_fair(word, bound));
    return fc_roll(&word, bound);
}

void fc_rng_spawn(fc_rng *rng, uint8_t key[32]) {
    uint32_t words[16];
    fc_rng_block(rng, 0, FC_CHILD_KEYS, rng->spawned++, words);
    for (int i = 0; i < 32; i++)
        key[i] = (uint8_t)(words[i / 4] >> 8 * (i % 4));
}
