/* The kernel of totals, compiled for AVX-512. */
#include "masks.h"

#ifdef FC_X86
#include "../lanes/avx512.h"
#include "totals.h"
FC_TARGET_END
#endif
