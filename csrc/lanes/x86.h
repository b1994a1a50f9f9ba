/* The backends of x86-64, and the tests of whether this processor can run them. */
#ifndef FC_X86_H
#define FC_X86_H

#if defined(__GNUC__) && defined(__x86_64__) && !defined(_MSC_VER)
#include <stdbool.h>

#define FC_X86
#define FC_EACH_VECTOR_BACKEND(apply, argument) apply(avx2, argument) apply(avx512, argument)

static inline bool fc_supports_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

static inline bool fc_supports_avx512(void) {
    return fc_supports_avx2() && __builtin_cpu_supports("avx512f") &&
           __builtin_cpu_supports("avx512bw");
}
#endif

#endif
