/* cffi calls these functions as they are. */
#include "../combos.h"
#include "../suit_classes.h"
