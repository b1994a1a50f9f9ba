/* The kernels of random play, compiled for NEON. */
#include "tricks.h"

#ifdef FC_ARM
#include "../lanes/neon.h"
#include "random_play.h"
#endif
