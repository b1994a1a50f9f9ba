/* Bit counting, with the differences between compilers hidden. */
#ifndef FC_BITS_H
#define FC_BITS_H

#include <stdint.h>

#ifdef __GNUC__
#define FC_INLINE static inline __attribute__((always_inline))
#define FC_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define FC_INLINE static inline
#define FC_UNLIKELY(condition) (condition)
#endif

static inline int fc_popcount(uint64_t bits) {
    const uint64_t bytes = UINT64_MAX / 255;
    bits -= bits >> 1 & 0x55 * bytes;
    bits = (bits & 0x33 * bytes) + (bits >> 2 & 0x33 * bytes);
    return (int)(((bits + (bits >> 4)) & 0x0f * bytes) * bytes >> 56);
}

/* The position of the lowest set bit; there must be one. */
static inline int fc_lowest(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    return fc_popcount(~bits & (bits - 1));
#endif
}

static inline int fc_min(int a, int b) { return a < b ? a : b; }

#endif
