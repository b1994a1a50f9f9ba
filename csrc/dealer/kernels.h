/* The dealer's kernels, for whichever lane vocabulary has been included. Their loops run over the
 * lanes of a batch, and are simple enough for the compiler to turn into vector code. */
#include "../lanes/blocks.h"
#include "program.h"
#include "walk.h"
#include "search.h"
