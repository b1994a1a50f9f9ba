/* The core's lane kernels, compiled for AVX2. */
#include "../unrolled.h"

#include "../backends.h"

#ifdef FC_X86
#include "avx2.h"
#include "rows.h"
#include "shuffle.h"
#include "deal.h"
#include "single.h"
FC_TARGET_END
#endif
