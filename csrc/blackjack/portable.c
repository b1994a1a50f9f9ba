/* The kernel of chances in plain C. */
#include "blackjack.h"

#include "../lanes/portable.h"
#include "chances.h"
