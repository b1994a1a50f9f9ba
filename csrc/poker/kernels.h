/* Poker's kernels, for whichever lane vocabulary has been included. */
#include "../lanes/words.h"
#include "values.h"
#include "equity.h"
