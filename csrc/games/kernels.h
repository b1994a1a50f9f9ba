/* The games' kernels, for whichever lane vocabulary has been included. */
#include "../lanes/words.h"
#include "../dealer/walk.h"
#include "../poker/values.h"
#include "../poker/equity.h"
