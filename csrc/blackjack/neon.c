/* The kernel of chances, compiled for NEON. */
#include "blackjack.h"

#ifdef FC_ARM
#include "../lanes/neon.h"
#include "chances.h"
#endif
