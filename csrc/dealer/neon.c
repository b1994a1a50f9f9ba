/* The dealer's kernels, compiled for NEON. */
#include "dealer.h"

#ifdef FC_ARM
#include "../lanes/neon.h"
#include "kernels.h"
#endif
