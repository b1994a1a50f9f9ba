/* Stands in for the compiler's header, with AVX-512 emulated by SIMDe on AVX2. It adds the six
 * intrinsics that SIMDe 0.7 lacks, as Intel's guide describes them. */
#pragma GCC system_header
#include_next <immintrin.h>

#ifndef EMULATED_AVX512
#define EMULATED_AVX512
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#define __mmask32 simde__mmask32
#define __mmask64 simde__mmask64

typedef union {
    simde__m512i whole;
    __m256i half;
    uint8_t u8[64];
    uint16_t u16[32];
    uint32_t u32[16];
    uint64_t u64[8];
} emulated;

/* A vector in which each lane, number i, is `value`. It may use the vectors a and b. */
#define EACH_LANE(lanes, first, second, value)                                                     \
    ({                                                                                             \
        emulated a = first, b = second, result;                                                    \
        for (unsigned i = 0; i < sizeof a.lanes / sizeof *a.lanes; i++)                            \
            result.lanes[i] = (value);                                                             \
        result.whole;                                                                              \
    })
/* A mask in which bit i is set if `test` holds for lane i. */
#define EACH_BIT(lanes, first, second, test)                                                       \
    ({                                                                                             \
        emulated a = first, b = second;                                                            \
        uint64_t mask = 0;                                                                         \
        for (unsigned i = 0; i < sizeof a.lanes / sizeof *a.lanes; i++)                            \
            mask |= (uint64_t)(test) << i;                                                         \
        mask;                                                                                      \
    })
#define WHOLE(vector) (emulated){.whole = vector}
#define HALF(vector) (emulated){.half = vector}

static inline uint64_t emulate_cmplt_epu16(simde__m512i x, simde__m512i y) {
    return EACH_BIT(u16, WHOLE(x), WHOLE(y), a.u16[i] < b.u16[i]);
}
static inline uint64_t emulate_testn_epi8(simde__m512i x, simde__m512i y) {
    return EACH_BIT(u8, WHOLE(x), WHOLE(y), (a.u8[i] & b.u8[i]) == 0);
}
static inline simde__m512i emulate_cvtepu16_epi32(__m256i x) {
    return EACH_LANE(u32, HALF(x), HALF(x), a.u16[i]);
}
static inline simde__m512i emulate_cvtepu32_epi64(__m256i x) {
    return EACH_LANE(u64, HALF(x), HALF(x), a.u32[i]);
}
static inline simde__m512i emulate_mulhi_epu16(simde__m512i x, simde__m512i y) {
    return EACH_LANE(u16, WHOLE(x), WHOLE(y), (uint32_t)a.u16[i] * b.u16[i] >> 16);
}
static inline simde__m512i emulate_mask_sub_epi16(simde__m512i kept, uint32_t chosen,
                                                  simde__m512i x, simde__m512i y) {
    emulated old = WHOLE(kept);
    return EACH_LANE(u16, WHOLE(x), WHOLE(y), chosen >> i & 1 ? a.u16[i] - b.u16[i] : old.u16[i]);
}

#define _mm512_cmplt_epu16_mask emulate_cmplt_epu16
#define _mm512_testn_epi8_mask emulate_testn_epi8
#define _mm512_cvtepu16_epi32 emulate_cvtepu16_epi32
#define _mm512_cvtepu32_epi64 emulate_cvtepu32_epi64
#define _mm512_mulhi_epu16 emulate_mulhi_epu16
#define _mm512_mask_sub_epi16 emulate_mask_sub_epi16
#endif
