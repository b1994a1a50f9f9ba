/* The core's lane kernels, compiled for NEON. */
#include "../unrolled.h"

#include "../backends.h"

#ifdef FC_ARM
#include "neon.h"
#include "rows.h"
#include "shuffle.h"
#include "deal.h"
#include "single.h"
#endif
