/* The lane vocabulary in AVX-512. End the file that includes this with FC_TARGET_END. */
#define KERNEL(name) name##_avx512
#define LANES8 64
#define BACKEND_NAME "avx512"
#include "target.h"

#include "x86_intrinsics.h"

FC_TARGET_BEGIN("avx512f,avx512bw,bmi,bmi2,popcnt")

#include "vocabulary.h"
#include "composed.h"

/* A vector as the type that the intrinsics take. */
#define RAW(vector) ((__m512i)(vector))

FC_INLINE u32v rotate(u32v x, int bits) { return x << bits | x >> (32 - bits); }

FC_INLINE u8v if_equal8(u8v a, u8v b, u8v yes, u8v no) {
    return (u8v)_mm512_mask_mov_epi8(RAW(no), _mm512_cmpeq_epi8_mask(RAW(a), RAW(b)), RAW(yes));
}
FC_INLINE u8v add_if_less8(u8v a, u8v b, u8v sum, u8v step) {
    __mmask64 less = _mm512_cmplt_epi8_mask(RAW(a), RAW(b));
    return (u8v)_mm512_mask_add_epi8(RAW(sum), less, RAW(sum), RAW(step));
}
FC_INLINE u8v lookup16(const uint8_t table[16], u8v index) {
    __m512i entries = _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)table));
    return (u8v)_mm512_shuffle_epi8(entries, RAW(index));
}
FC_INLINE u8v zip_low8(u8v a, u8v b) { return (u8v)_mm512_unpacklo_epi8(RAW(a), RAW(b)); }
FC_INLINE u8v zip_high8(u8v a, u8v b) { return (u8v)_mm512_unpackhi_epi8(RAW(a), RAW(b)); }

FC_INLINE u16v multiply_high16(u16v a, u16v b) { return (u16v)_mm512_mulhi_epu16(RAW(a), RAW(b)); }
FC_INLINE u16v add_carry16(u16v to, u16v sum, u16v addend) {
    __mmask32 carry = _mm512_cmplt_epu16_mask(RAW(sum), RAW(addend));
    return (u16v)_mm512_mask_sub_epi16(RAW(to), carry, RAW(to), _mm512_set1_epi16(-1));
}
FC_INLINE u16v min16(u16v a, u16v b) { return (u16v)_mm512_min_epu16(RAW(a), RAW(b)); }
FC_INLINE uint64_t zero_bytes(u8v x) { return _mm512_testn_epi8_mask(RAW(x), RAW(x)); }

FC_INLINE u16v unzip16(u16v a, u16v b, int odd) {
    const u32v pairs = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    /* As 16-bit lanes this is 0, 2, 4 ... 62, plus `odd`: the lanes to take from a and b. */
    u16v lanes = (u16v)(0x00040004 * pairs + 0x00020000) + (uint16_t)odd;
    return (u16v)_mm512_permutex2var_epi16(RAW(a), RAW(lanes), RAW(b));
}
FC_INLINE u32v widen16(u16v x, int half) {
    return (u32v)_mm512_cvtepu16_epi32(half ? _mm512_extracti64x4_epi64(RAW(x), 1)
                                            : _mm512_castsi512_si256(RAW(x)));
}
FC_INLINE u64v load_words(const uint32_t *words) {
    return (u64v)_mm512_cvtepu32_epi64(_mm256_loadu_si256((const __m256i *)words));
}
FC_INLINE u64v multiply_low32(u64v x, uint32_t factor) {
    return (u64v)_mm512_mul_epu32(RAW(x), RAW((u64v){0} + factor));
}

FC_INLINE uint64_t deposit(uint64_t bits, uint64_t places) { return _pdep_u64(bits, places); }

#include "vector.h"
