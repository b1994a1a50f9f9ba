/* The intrinsics of every instruction set that the x86 kernels use. */
#ifndef FC_X86_INTRINSICS_H
#define FC_X86_INTRINSICS_H

#include <immintrin.h>

/* In its MSVC mode, an older Clang leaves out the sets that no flag has turned on. Each of these
 * needs those before it. */
#ifdef _MSC_VER
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#include <avx512fintrin.h>
#include <bmi2intrin.h>
#include <bmiintrin.h>

#include <avx512bwintrin.h>
#endif

#endif
