/* Reads the random words of one row in turn, making a vector of ChaCha blocks at a time. */
#include "blocks.h"

enum { BLOCK_WORDS = 16, BUFFERED = BLOCK_WORDS * LANES32 };

typedef struct {
    const fc_rng *rng;
    uint64_t row;
    uint32_t next_block; /* the first block that has not been made */
    uint32_t at;         /* the buffered words already read; BUFFERED when none is left */
    uint32_t *buffer;    /* as the lanes leave it: word k of block b is at k * LANES32 + b */
} words;

/* Makes a block in each lane: the row's blocks from `block` on. */
static void make_blocks(const fc_rng *rng, uint64_t row, uint32_t block,
                        uint32_t buffer[BUFFERED]) {
    u32v blocks[1][BLOCK_WORDS];
    start_blocks(rng, block + lane_numbers(), row, all32(0), blocks[0]);
    finish_blocks(rng, 1, blocks);
    memcpy(buffer, blocks, sizeof blocks);
}

/* A reader that skips the first `used` words of the row. */
FC_INLINE words words_after(const fc_rng *rng, uint64_t row, uint64_t used, uint32_t *buffer) {
    uint32_t block = (uint32_t)(used / BLOCK_WORDS);
    make_blocks(rng, row, block, buffer);
    return (words){.rng = rng,
                   .row = row,
                   .next_block = block + LANES32,
                   .at = (uint32_t)(used % BLOCK_WORDS),
                   .buffer = buffer};
}

/* How many of the row's words have been read. */
FC_INLINE uint64_t words_used(const words *w) {
    return (uint64_t)w->next_block * BLOCK_WORDS + w->at - BUFFERED;
}

FC_INLINE uint32_t next_word(words *w) {
    if (FC_UNLIKELY(w->at == BUFFERED)) {
        make_blocks(w->rng, w->row, w->next_block, w->buffer);
        w->next_block += LANES32;
        w->at = 0;
    }
    uint32_t block = w->at / BLOCK_WORDS, word = w->at % BLOCK_WORDS;
    w->at++;
    return w->buffer[word * LANES32 + block];
}

/* A step of Floyd's sampling, for a number or a vector: adds the place rolled or, if that is
 * taken, the die's highest. */
#define ADD_PLACE(places, die, sides)                                                              \
    ((places) | (UINT64_C(1) << (die)) | ((((places) >> (die)) & 1) << ((sides) - 1)))
