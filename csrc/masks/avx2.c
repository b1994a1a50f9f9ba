/* The kernel of totals, compiled for AVX2. */
#include "masks.h"

#ifdef FC_X86
#include "../lanes/avx2.h"
#include "totals.h"
FC_TARGET_END
#endif
