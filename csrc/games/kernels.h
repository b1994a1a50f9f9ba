/* The games' kernels, for whichever lane vocabulary has been included. */
#include "words.h"
#include "dealer_kernel.h"
#include "poker_values.h"
#include "poker_equity.h"
