/* The backend of 64-bit ARM. Every such processor has NEON. */
#ifndef FC_ARM_H
#define FC_ARM_H

#if (defined(__GNUC__) || defined(__clang__)) && defined(__aarch64__) && defined(__ARM_NEON) &&    \
    !defined(__AARCH64EB__)
#include <stdbool.h>

#define FC_ARM
#define FC_EACH_VECTOR_BACKEND(apply, argument) apply(neon, argument)
#define FC_NARROWEST_KERNEL(name) name##_neon

static inline bool fc_supports_neon(void) { return true; }
#endif

#endif
