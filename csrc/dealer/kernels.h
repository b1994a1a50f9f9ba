/* The dealer's kernels, for whichever lane vocabulary has been included. */
#include "../lanes/words.h"
#include "places.h"
#include "walk.h"
