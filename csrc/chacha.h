/* ChaCha (RFC 8439, section 2.3), for words or for vectors of them. */
#ifndef FC_CHACHA_H
#define FC_CHACHA_H

#include "fastcards.h"

/* The thirteenth input word numbers blocks; the fourteenth keeps these streams apart. */
enum fc_stream { FC_ROW_WORDS, FC_SPARE_WORDS, FC_SINGLE_WORDS, FC_CHILD_KEYS };

/* Input word `i` of the first twelve: the constants, then the key. */
static inline uint32_t fc_chacha_input(const fc_rng *rng, int i) {
    const uint32_t constants[4] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};
    return i < 4 ? constants[i] : rng->key[i - 4];
}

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
