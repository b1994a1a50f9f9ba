/* The kernels of random play, compiled for AVX2. */
#include "tricks.h"

#ifdef FC_X86
#include "../lanes/avx2.h"
#include "random_play.h"
FC_TARGET_END
#endif
