/* The kernel of chances, compiled for AVX-512. */
#include "blackjack.h"

#ifdef FC_X86
#include "../lanes/avx512.h"
#include "chances.h"
FC_TARGET_END
#endif
