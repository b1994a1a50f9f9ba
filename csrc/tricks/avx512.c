/* The kernels of random play, compiled for AVX-512. */
#include "tricks.h"

#ifdef FC_X86
#include "../lanes/avx512.h"
#include "random_play.h"
FC_TARGET_END
#endif
