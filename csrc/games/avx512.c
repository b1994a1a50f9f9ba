/* The games' kernels, compiled for AVX-512. */
#include "../dealer/dealer.h"
#include "../poker/poker.h"

#if FC_X86
#include "../lanes/avx512.h"
#include "vector.h"
#include "kernels.h"
FC_TARGET_END
#endif
