/* The vector types, and the means to compile a stretch of one file for an instruction set, so that
 * the build needs no flags. Define LANES8, the bytes in a vector, before including this. */
#ifndef FC_TARGET_H
#define FC_TARGET_H

#define FC_PRAGMA(text) _Pragma(#text)

#ifdef __clang__
#define FC_TARGET_BEGIN(features)                                                                  \
    FC_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define FC_TARGET_END FC_PRAGMA(clang attribute pop)
#else
#define FC_TARGET_BEGIN(features) FC_PRAGMA(GCC push_options) FC_PRAGMA(GCC target(features))
#define FC_TARGET_END FC_PRAGMA(GCC pop_options)
#endif

#include "../dice.h"

#include <string.h>

/* Operators work lane by lane on these; the instruction set's header supplies all else. */
typedef uint8_t u8v __attribute__((vector_size(LANES8)));
typedef uint16_t u16v __attribute__((vector_size(LANES8)));
typedef uint32_t u32v __attribute__((vector_size(LANES8)));
typedef uint64_t u64v __attribute__((vector_size(LANES8)));
typedef double f64v __attribute__((vector_size(LANES8)));

enum { LANES16 = LANES8 / 2, LANES32 = LANES8 / 4, LANES64 = LANES8 / 8 };

#endif
