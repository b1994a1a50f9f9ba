/* The kernel of chances, compiled for AVX2. */
#include "blackjack.h"

#ifdef FC_X86
#include "../lanes/avx2.h"
#include "chances.h"
FC_TARGET_END
#endif
