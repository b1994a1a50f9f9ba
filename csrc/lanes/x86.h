/* The backends of x86-64, and the tests of whether this processor can run them. */
#ifndef FC_X86_H
#define FC_X86_H

/* On Windows the kernels need Clang. MSVC has no vector extensions, and GCC there does not align
 * the stack for them. */
#if defined(__x86_64__) && (defined(__clang__) || (defined(__GNUC__) && !defined(_WIN32)))
#include <stdbool.h>

#define FC_X86
#define FC_EACH_VECTOR_BACKEND(apply, argument) apply(avx2, argument) apply(avx512, argument)
#define FC_NARROWEST_KERNEL(name) name##_avx2

enum { FC_X86_KNOWN = 1, FC_X86_AVX2 = 2, FC_X86_AVX512 = 4, FC_X86_QUICK_PDEP = 8 };

/* To ask the processor takes microseconds, so the answer is kept. It never changes. */
extern unsigned fc_x86_known_features;
unsigned fc_x86_ask_processor(void);

static inline bool fc_x86_has(unsigned feature) {
    unsigned features = __atomic_load_n(&fc_x86_known_features, __ATOMIC_RELAXED);
    return (features ? features : fc_x86_ask_processor()) & feature;
}

/* Whether to use PDEP. A kernel runs only after its backend was tested, so the answer is known. */
static inline bool fc_x86_pdep_is_quick(void) {
    return __atomic_load_n(&fc_x86_known_features, __ATOMIC_RELAXED) & FC_X86_QUICK_PDEP;
}

static inline bool fc_supports_avx2(void) { return fc_x86_has(FC_X86_AVX2); }
static inline bool fc_supports_avx512(void) { return fc_x86_has(FC_X86_AVX512); }
#endif

#endif
