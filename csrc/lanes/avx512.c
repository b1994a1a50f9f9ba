/* The core's lane kernels, compiled for AVX-512. Those of single calls stay narrow. */
#include "../unrolled.h"

#include "../backends.h"

#ifdef FC_X86
#include "avx512.h"
#include "rows.h"
#include "shuffle.h"
#include "deal.h"
FC_TARGET_END
#endif
