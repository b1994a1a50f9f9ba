/* Poker's kernels, for whichever lane vocabulary has been included. Each file uses those above. */
#include "../lanes/words.h"
#include "values.h"
#include "picks.h"
#include "games.h"
#include "showdowns.h"
#include "enumeration.h"
#include "sampling.h"
#include "sweep.h"
