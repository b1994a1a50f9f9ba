/* The words of a row in turn, made a vector of blocks at a time. */
#include "blocks.h"

enum { BUFFERED = 16 * LANES32 };

typedef struct {
    const fc_rng *rng;
    uint64_t row;
    uint32_t next_block, at;
    uint32_t *buffer; /* as the lanes leave it: word k of block b is at k * LANES32 + b */
} words;

static void make_blocks(const fc_rng *rng, uint64_t row, bool across_rows, uint32_t block,
                        uint32_t buffer[BUFFERED]) {
    u32v x[1][16], lanes = lane_numbers(), none = all32(0);
    start_blocks(rng, block + (across_rows ? none : lanes), row, across_rows ? lanes : none, x[0]);
    finish_blocks(rng, 1, x);
    memcpy(buffer, x, sizeof x);
}

FC_INLINE words words_after(const fc_rng *rng, uint64_t row, uint64_t used, uint32_t *buffer) {
    uint32_t block = (uint32_t)(used / 16);
    make_blocks(rng, row, false, block, buffer);
    return (words){rng, row, block + LANES32, (uint32_t)(used % 16), buffer};
}

/* Starts from a first block that was made across rows, since many rows need no other. */
FC_INLINE words words_from(const fc_rng *rng, uint64_t row, const uint32_t *lane,
                           uint32_t *buffer) {
    for (int k = 0; k < 16; k++)
        buffer[k * LANES32 + LANES32 - 1] = lane[k * LANES32];
    return (words){rng, row, 1, BUFFERED - 16, buffer};
}

FC_INLINE uint64_t words_used(const words *w) {
    return (uint64_t)w->next_block * 16 + w->at - BUFFERED;
}

FC_INLINE uint32_t next_word(words *w) {
    if (FC_UNLIKELY(w->at == BUFFERED)) {
        make_blocks(w->rng, w->row, false, w->next_block, w->buffer);
        w->next_block += LANES32;
        w->at = 0;
    }
    uint32_t at = w->at++;
    return w->buffer[at % 16 * LANES32 + at / 16];
}

/* A step of Floyd's sampling, for a number or a vector: adds the place rolled or, if that is
 * taken, the die's last. */
#define ADD_PLACE(places, die, sides)                                                              \
    ((places) | UINT64_C(1) << (die) | ((places) >> (die) & 1) << ((sides) - 1))
