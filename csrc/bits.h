/* Bit counting, with the differences between compilers hidden. */
#ifndef FC_BITS_H
#define FC_BITS_H

#include <stdint.h>

#if defined(__GNUC__) || defined(__clang__)
#define FC_INLINE static inline __attribute__((always_inline))
#define FC_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define FC_UNROLL _Pragma("GCC unroll 16")
#define FC_NOINLINE static __attribute__((noinline))
#else
#define FC_INLINE static inline
#define FC_UNLIKELY(condition) (condition)
#define FC_UNROLL
#define FC_NOINLINE static
#endif

/* Times a byte, this gives that byte eight times over. */
#define FC_EACH_BYTE UINT64_C(0x0101010101010101)

enum { FC_MASK_BYTES = 8 };

/* Byte number `byte` of a mask, counting from the lowest. */
static inline unsigned fc_byte_of(uint64_t mask, int byte) { return (mask >> (8 * byte)) & 0xff; }

/* In byte i, the number of set bits in bytes 0 to i. They are counted within ever wider fields. */
static inline uint64_t fc_running_counts(uint64_t bits) {
    uint64_t in_pairs = bits - ((bits >> 1) & (0x55 * FC_EACH_BYTE));
    uint64_t in_nibbles =
        (in_pairs & (0x33 * FC_EACH_BYTE)) + ((in_pairs >> 2) & (0x33 * FC_EACH_BYTE));
    uint64_t in_bytes = (in_nibbles + (in_nibbles >> 4)) & (0x0f * FC_EACH_BYTE);
    return in_bytes * FC_EACH_BYTE; /* adds each byte to all those above it */
}

/* The number of set bits. */
static inline int fc_popcount(uint64_t bits) {
    return (int)fc_byte_of(fc_running_counts(bits), FC_MASK_BYTES - 1);
}

/* Clears the lowest set bit. */
static inline uint64_t fc_without_lowest(uint64_t bits) { return bits & (bits - 1); }

/* The position of the lowest set bit; there must be one. */
static inline int fc_lowest(uint64_t bits) {
#if defined(__GNUC__) || defined(__clang__)
    return __builtin_ctzll(bits);
#else
    return fc_popcount(~bits & (bits - 1));
#endif
}

static inline int fc_min(int a, int b) { return a < b ? a : b; }
static inline int fc_max(int a, int b) { return a > b ? a : b; }

/* Keeps the nth lowest set bit of `places` if bit n of `bits` is set, as x86's PDEP does. */
static inline uint64_t fc_deposit(uint64_t bits, uint64_t places) {
    uint64_t kept = 0;
    for (; bits && places; bits >>= 1, places = fc_without_lowest(places)) {
        uint64_t lowest_place = places & (0 - places);
        uint64_t all_ones_if_kept = 0 - (bits & 1);
        kept |= lowest_place & all_ones_if_kept;
    }
    return kept;
}

#endif
