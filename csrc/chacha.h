/* ChaCha (RFC 8439, section 2.3), for words or for vectors of them. */
#ifndef FC_CHACHA_H
#define FC_CHACHA_H

#include "fastcards.h"

enum { FC_BLOCK_WORDS = 16 };

/* The blocks in a batch. The portable kernels also take this many rows together, which lets the
 * compiler use vectors. */
enum { FC_BATCH = 8, FC_BATCH_WORDS = FC_BATCH * FC_BLOCK_WORDS };

typedef struct fc_batch fc_batch;
_Static_assert(sizeof(fc_batch) == sizeof(uint32_t[FC_BLOCK_WORDS][FC_BATCH]), "a batch's size");

/* A batch holds the same block of successive rows, or successive blocks of one row. */
enum fc_direction { FC_ACROSS_ROWS, FC_ALONG_ROW };

/* FROZEN, like _core/backend/frozen.py: the next two enums shape seeded output. */

/* Where each part of ChaCha's input starts. ChaCha's own four constants come first. */
enum {
    FC_INPUT_KEY = 4,
    FC_INPUT_BLOCK = 12,
    FC_INPUT_CHANNEL = 13,
    FC_INPUT_ROW_LOW = 14,
    FC_INPUT_ROW_HIGH = 15
};

/* The channel keeps the four uses of a key apart; see docs/stream.md. */
enum fc_channel { FC_ROW_WORDS, FC_SPARE_WORDS, FC_SINGLE_WORDS, FC_CHILD_KEYS };

/* Input word `i`, for i below FC_INPUT_BLOCK: the words that all blocks of a key share. */
static inline uint32_t fc_chacha_input(const fc_rng *rng, int i) {
    /* The text "expand 32-byte k" */
    const uint32_t constants[FC_INPUT_KEY] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};
    return i < FC_INPUT_KEY ? constants[i] : rng->key[i - FC_INPUT_KEY];
}

/* The rounds are macros so that they serve both types. `rotate` is the type's left rotation. */
#define FC_MIX(rotate, a, b, c, bits) (a += b, c = rotate(c ^ a, bits))

#define FC_QUARTER_ROUND(rotate, a, b, c, d)                                                       \
    (FC_MIX(rotate, a, b, d, 16), FC_MIX(rotate, c, d, b, 12), FC_MIX(rotate, a, b, d, 8),         \
     FC_MIX(rotate, c, d, b, 7))

#define FC_COLUMN_ROUND(rotate, x)                                                                 \
    (FC_QUARTER_ROUND(rotate, x[0], x[4], x[8], x[12]),                                            \
     FC_QUARTER_ROUND(rotate, x[1], x[5], x[9], x[13]),                                            \
     FC_QUARTER_ROUND(rotate, x[2], x[6], x[10], x[14]),                                           \
     FC_QUARTER_ROUND(rotate, x[3], x[7], x[11], x[15]))

#define FC_DIAGONAL_ROUND(rotate, x)                                                               \
    (FC_QUARTER_ROUND(rotate, x[0], x[5], x[10], x[15]),                                           \
     FC_QUARTER_ROUND(rotate, x[1], x[6], x[11], x[12]),                                           \
     FC_QUARTER_ROUND(rotate, x[2], x[7], x[8], x[13]),                                            \
     FC_QUARTER_ROUND(rotate, x[3], x[4], x[9], x[14]))

static inline uint32_t fc_rotate(uint32_t word, int bits) {
    return word << bits | word >> (32 - bits);
}

#endif
