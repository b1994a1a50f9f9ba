/* Poker's kernels, compiled for AVX2. */
#include "poker.h"

#ifdef FC_X86
#include "../lanes/avx2.h"
#include "kernels.h"
FC_TARGET_END
#endif
