/* Poker's kernels, compiled for AVX-512. */
#include "poker.h"

#ifdef FC_X86
#include "../lanes/avx512.h"
#include "kernels.h"
FC_TARGET_END
#endif
