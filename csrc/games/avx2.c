/* The games' kernels, compiled for AVX2. */
#include "../dealer/dealer.h"
#include "../poker/poker.h"

#if FC_X86
#include "../lanes/avx2.h"
#include "vector.h"
#include "kernels.h"
FC_TARGET_END
#endif
