/* The lane vocabulary in AVX2. End the file that includes this with FC_TARGET_END. */
#define KERNEL(name) name##_avx2
#define LANES8 32
#define BACKEND_NAME "avx2"
#include "target.h"

#include "x86_intrinsics.h"

FC_TARGET_BEGIN("avx2,bmi,bmi2,popcnt")

#include "vocabulary.h"
#include "composed.h"

/* A vector as the type that the intrinsics take. */
#define RAW(vector) ((__m256i)(vector))

FC_INLINE u32v rotate(u32v x, int bits) {
    /* A rotation by whole bytes is one byte shuffle, whose pattern is the byte numbers rotated. */
    const u32v byte_numbers = 0x03020100 + 0x04040404 * (u32v){0, 1, 2, 3, 0, 1, 2, 3};
    const u32v pattern = byte_numbers << bits | byte_numbers >> (32 - bits);
    if (bits % 8 == 0)
        return (u32v)_mm256_shuffle_epi8(RAW(x), RAW(pattern));
    return x << bits | x >> (32 - bits);
}

FC_INLINE u8v if_equal8(u8v a, u8v b, u8v yes, u8v no) {
    return (u8v)_mm256_blendv_epi8(RAW(no), RAW(yes), RAW(a == b));
}
FC_INLINE u8v add_if_less8(u8v a, u8v b, u8v sum, u8v step) {
    return sum + ((u8v)_mm256_cmpgt_epi8(RAW(b), RAW(a)) & step);
}
FC_INLINE u8v lookup16(const uint8_t table[16], u8v index) {
    __m256i entries = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
    return (u8v)_mm256_shuffle_epi8(entries, RAW(index));
}
FC_INLINE u8v zip_low8(u8v a, u8v b) { return (u8v)_mm256_unpacklo_epi8(RAW(a), RAW(b)); }
FC_INLINE u8v zip_high8(u8v a, u8v b) { return (u8v)_mm256_unpackhi_epi8(RAW(a), RAW(b)); }

FC_INLINE u16v multiply_high16(u16v a, u16v b) { return (u16v)_mm256_mulhi_epu16(RAW(a), RAW(b)); }
/* A comparison gives -1 where it holds, so subtracting it adds 1. */
FC_INLINE u16v add_carry16(u16v to, u16v sum, u16v addend) { return to - (u16v)(sum < addend); }
FC_INLINE u16v min16(u16v a, u16v b) { return (u16v)_mm256_min_epu16(RAW(a), RAW(b)); }
FC_INLINE uint64_t zero_bytes(u8v x) { return (uint32_t)_mm256_movemask_epi8(RAW(x == 0)); }

FC_INLINE u16v unzip16(u16v a, u16v b, int odd) {
    u32v from_a = ((u32v)a >> (16 * odd)) & 0xffff;
    u32v from_b = ((u32v)b >> (16 * odd)) & 0xffff;
    /* Packing alternates 64 bits from a and 64 from b; the permutation puts a's first. */
    __m256i packed = _mm256_packus_epi32(RAW(from_a), RAW(from_b));
    return (u16v)_mm256_permute4x64_epi64(packed, _MM_SHUFFLE(3, 1, 2, 0));
}
FC_INLINE u32v widen16(u16v x, int half) {
    return (u32v)_mm256_cvtepu16_epi32(half ? _mm256_extracti128_si256(RAW(x), 1)
                                            : _mm256_castsi256_si128(RAW(x)));
}
FC_INLINE u64v load_words(const uint32_t *words) {
    return (u64v)_mm256_cvtepu32_epi64(_mm_loadu_si128((const __m128i *)words));
}
FC_INLINE u64v multiply_low32(u64v x, uint32_t factor) {
    return (u64v)_mm256_mul_epu32(RAW(x), RAW((u64v){0} + factor));
}

FC_INLINE uint64_t deposit(uint64_t bits, uint64_t places) {
    return FC_UNLIKELY(!fc_x86_pdep_is_quick()) ? fc_deposit(bits, places)
                                                : _pdep_u64(bits, places);
}

#include "vector.h"
