/* cffi calls these functions as they are. */
#include "../combos.h"
