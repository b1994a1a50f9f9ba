/* Poker's kernels, compiled for NEON. */
#include "poker.h"

#ifdef FC_ARM
#include "../lanes/neon.h"
#include "kernels.h"
#endif
