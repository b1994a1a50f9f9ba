/* The kernel of totals, compiled for NEON. */
#include "masks.h"

#ifdef FC_ARM
#include "../lanes/neon.h"
#include "totals.h"
#endif
