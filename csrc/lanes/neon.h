/* The lane vocabulary in NEON. It is part of the base instruction set, so no target is named. */
#define KERNEL(name) name##_neon
#define LANES8 16
#define BACKEND_NAME "neon"
#include "target.h"

#include <arm_neon.h>

#include "vocabulary.h"

/* A vector as the types that the intrinsics take. */
#define RAW8(vector) ((uint8x16_t)(vector))
#define RAW16(vector) ((uint16x8_t)(vector))
#define RAW32(vector) ((uint32x4_t)(vector))

FC_INLINE u32v rotate(u32v x, int bits) {
    const u32v byte_numbers = 0x03020100 + 0x04040404 * (u32v){0, 1, 2, 3};
    /* The instruction that shifts and inserts needs its count as a literal. */
    switch (bits) {
    case 7:
        return (u32v)vsriq_n_u32(RAW32(x << 7), RAW32(x), 32 - 7);
    case 8:
        return (u32v)vqtbl1q_u8(RAW8(x), RAW8(byte_numbers << 8 | byte_numbers >> 24));
    case 12:
        return (u32v)vsriq_n_u32(RAW32(x << 12), RAW32(x), 32 - 12);
    case 16:
        return (u32v)vrev32q_u16(RAW16(x));
    default:
        return x << bits | x >> (32 - bits);
    }
}

FC_INLINE u8v if_equal8(u8v a, u8v b, u8v yes, u8v no) {
    return (u8v)vbslq_u8(RAW8(a == b), RAW8(yes), RAW8(no));
}
FC_INLINE u8v add_if_less8(u8v a, u8v b, u8v sum, u8v step) { return sum + ((u8v)(a < b) & step); }
FC_INLINE u8v lookup16(const uint8_t table[16], u8v index) {
    return (u8v)vqtbl1q_u8(vld1q_u8(table), RAW8(index & 15));
}
FC_INLINE u8v lookup64(const uint8_t table[64], u8v index) {
    return (u8v)vqtbl4q_u8(vld1q_u8_x4(table), RAW8(index));
}
FC_INLINE u8v zip_low8(u8v a, u8v b) { return (u8v)vzip1q_u8(RAW8(a), RAW8(b)); }
FC_INLINE u8v zip_high8(u8v a, u8v b) { return (u8v)vzip2q_u8(RAW8(a), RAW8(b)); }

/* Each zero lane keeps a bit of its own, and the lanes of each half are then added up. */
FC_INLINE uint64_t zero_bytes(u8v x) {
    const u8v own_bits = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t kept = RAW8((u8v)(x == 0) & own_bits);
    return vaddv_u8(vget_low_u8(kept)) | (uint64_t)vaddv_u8(vget_high_u8(kept)) << 8;
}

FC_INLINE split_words split_and_interleave(u32v even, u32v odd) {
    return (split_words){.low = (u16v)vtrn1q_u16(RAW16(even), RAW16(odd)),
                         .high = (u16v)vtrn2q_u16(RAW16(even), RAW16(odd))};
}

/* A product is 32 bits wide, so the first four lanes and the last four each take a vector. */
FC_INLINE u16v roll_die16(split_words *word, u16v sides) {
    uint16x8_t low = RAW16(word->low), high = RAW16(word->high), by = RAW16(sides);
    uint32x4_t first = vsraq_n_u32(vmull_u16(vget_low_u16(high), vget_low_u16(by)),
                                   vmull_u16(vget_low_u16(low), vget_low_u16(by)), 16);
    uint32x4_t last = vsraq_n_u32(vmull_high_u16(high, by), vmull_high_u16(low, by), 16);
    word->low *= sides;
    word->high = (u16v)vuzp1q_u16(RAW16(first), RAW16(last));
    return (u16v)vuzp2q_u16(RAW16(first), RAW16(last));
}
FC_INLINE u16v min16(u16v a, u16v b) { return (u16v)vminq_u16(RAW16(a), RAW16(b)); }

FC_INLINE u16v unzip16(u16v a, u16v b, int odd) {
    return (u16v)(odd ? vuzp2q_u16(RAW16(a), RAW16(b)) : vuzp1q_u16(RAW16(a), RAW16(b)));
}
FC_INLINE u32v widen16(u16v x, int half) {
    return (u32v)(half ? vmovl_high_u16(RAW16(x)) : vmovl_u16(vget_low_u16(RAW16(x))));
}
FC_INLINE u64v load_words(const uint32_t *words) { return (u64v)vmovl_u32(vld1_u32(words)); }
FC_INLINE u64v multiply_low32(u64v x, uint32_t factor) {
    return (u64v)vmull_n_u32(vmovn_u64((uint64x2_t)x), factor);
}

FC_INLINE uint64_t deposit(uint64_t bits, uint64_t places) { return fc_deposit(bits, places); }

#include "vector.h"
